//===- Context.h - What a check works with ----------------------*- C++ -*-===//
//
// A check reads the analysis and reports findings. It is run once, but sees a
// place once for each chain of calls that reaches it; of the findings at one
// place, the one with the shortest explanation is kept.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_CONTEXT_H
#define CUDALINT_CHECKS_CONTEXT_H

#include "analysis/Sizes.h"
#include "checks/Finding.h"
#include "llvm/ADT/Twine.h"
#include <map>

namespace cudalint::checks {

/// The edits of one fix. It is spoiled if any part cannot be made.
class FixBuilder {
public:
  explicit FixBuilder(const ir::Module &M) : M(M) {}

  void replace(ir::Range Where, const llvm::Twine &Text);
  void replace(const ir::Syntax &Written, const llvm::Twine &Text);
  void surround(const ir::Syntax &Written, llvm::StringRef Before,
                const llvm::Twine &After);
  void insertBefore(const ir::Statement &Next,
                    llvm::ArrayRef<std::string> Statements);
  void insertAfter(const ir::Statement &Previous, llvm::StringRef Code);
  void spoil() { IsSpoiled = true; }

  /// Empty if it was spoiled.
  Fix take();

private:
  const ir::Module &M;
  Fix Edits;
  bool IsSpoiled = false;
};

/// A finding that is being written.
class Report {
public:
  Report(const analysis::Analysis &A, Finding &Result) : A(A), Result(Result) {}

  Report &note(ir::Range Where, const llvm::Twine &Message, Fix Edits = {});
  /// Notes the calls that lead to \p Inner, except those that also lead to
  /// \p Known.
  Report &noteCalls(analysis::Site Inner, analysis::Site Known = {});
  /// Notes where the memory comes from, as seen from \p Use.
  Report &noteOrigin(const analysis::Value &Pointer, analysis::Site Use);
  Report &fix(Fix Edits);

private:
  const analysis::Analysis &A;
  Finding &Result;
};

class Context {
public:
  explicit Context(const analysis::Analysis &A) : A(A), M(A.M) {}

  Report report(ir::Range Where, const llvm::Twine &Message);
  /// The calls that may be blamed for the memory that they are given.
  auto certainCalls() const {
    return llvm::make_filter_range(
        A.Seen.Calls,
        [](const analysis::Call &Each) { return !Each.IsGuessed; });
  }
  const std::deque<analysis::SizeUse> &sizes();
  /// The use of one of a call's numbers as a size, or null.
  const analysis::SizeUse *sizeOf(const analysis::Call &Event, api::Role Is);
  /// The findings since the last call, one per place.
  std::vector<Finding> takeFindings(llvm::StringRef Check);

  const analysis::Analysis &A;
  const ir::Module &M;
  bool AllowsPageableAccess = false;

private:
  llvm::DenseMap<std::pair<const analysis::Call *, api::Role>,
                 const analysis::SizeUse *>
      SizesByCall;
  std::deque<Finding> Reported;
  std::optional<std::deque<analysis::SizeUse>> Sizes;
};

/// Where host code hands memory to the code that accesses it.
struct Handover {
  analysis::Site Where;
  /// The argument that is the pointer or, if there is none, the whole launch.
  Id<ir::Syntax> Written;
  bool IsDirect;
};

/// For a kernel's access, the launch; for any other, the access itself.
Handover handoverOf(const analysis::Analysis &A, const analysis::Access &Event);
/// The launch that leads to a place in device code.
analysis::Site launchOf(analysis::Site Where);
/// Whether Clang dropped code on the way there, so that the absence of
/// something shows nothing.
bool isInBrokenCode(analysis::Site Where);
/// Whether the number is one of the cudaMemcpyKind enumerators.
bool isKind(const ir::Module &M, const analysis::Term &Number);

FileRange fileRange(const ir::Module &M, ir::Range Where);

/// \p Text in quotes, on one line, and shortened if it is long.
std::string quote(llvm::StringRef Text);

/// The text of \p Written, in parentheses unless it binds as tightly as \p
/// Needed.
std::string textAt(const ir::Syntax &Written, ir::Precedence Needed);

/// "device memory", "pinned host memory" and so on.
llvm::StringRef describe(api::Space In);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_CONTEXT_H
