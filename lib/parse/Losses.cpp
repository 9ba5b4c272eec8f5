#include "parse/Losses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include <set>

using namespace clang;

namespace cudalint::parse {

namespace {

class Counter : public ConstDynamicRecursiveASTVisitor {
public:
  Counter(const SourceManager &Sources, ArrayRef<SourceLocation> Places)
      : Sources(Sources) {
    for (const SourceLocation Place : Places)
      Faults.insert(Sources.getExpansionLoc(Place));
  }

  bool TraverseDecl(const Decl *D) override {
    if (!D || Sources.isInSystemHeader(D->getLocation()))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function)
      return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
    if (!Function->doesThisDeclarationHaveABody())
      return true;
    // The locations of one file are consecutive.
    const CharSourceRange Whole =
        Sources.getExpansionRange(Function->getSourceRange());
    const auto Next = Faults.lower_bound(Whole.getBegin());
    ++Counted.Functions;
    Counted.Affected += Next != Faults.end() && !(Whole.getEnd() < *Next);
    return true;
  }

  Losses Counted;

private:
  const SourceManager &Sources;
  std::set<SourceLocation> Faults;
};

} // namespace

Losses countLosses(ASTContext &Context, ArrayRef<SourceLocation> Faults) {
  Counter Visitor(Context.getSourceManager(), Faults);
  Visitor.TraverseAST(Context);
  return Visitor.Counted;
}

} // namespace cudalint::parse
