#include "tidy/Intercept.h"

using namespace clang;

namespace cudalint::tidy {
namespace {

/// Clang's own forwarding consumer does not pass on the start and end of files.
class InterceptingConsumer : public DiagnosticConsumer {
public:
  InterceptingConsumer(DiagnosticsEngine &Engine, Interceptor See)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        See(std::move(See)) {
    copyCounts();
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    Next.HandleDiagnostic(See(Level, Info), Info);
    copyCounts();
  }

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }
  bool IncludeInDiagnosticCounts() const override {
    return Next.IncludeInDiagnosticCounts();
  }

private:
  /// The compiler takes its verdict from the installed consumer's counts.
  void copyCounts() {
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  Interceptor See;
};

} // namespace

void interceptDiagnostics(DiagnosticsEngine &Engine, Interceptor See) {
  Engine.setClient(new InterceptingConsumer(Engine, std::move(See)),
                   /*ShouldOwnClient=*/true);
}

} // namespace cudalint::tidy
