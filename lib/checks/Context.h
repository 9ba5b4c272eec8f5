//===- Context.h - What a check works with ----------------------*- C++ -*-===//
//
// A check decides, from the analysis, what is wrong, and then reports it. It is
// run once, but sees a place once for each chain of calls that reaches it; of
// the findings at one place, the one with the shortest explanation is kept.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_CONTEXT_H
#define CUDALINT_CHECKS_CONTEXT_H

#include "checks/Report.h"
#include "fixes/SizeFixes.h"

namespace cudalint::checks {

class Context {
public:
  Context(const Analysis &A, bool AllowsPageableAccess)
      : A(A), M(A.M), Sizes(A), SizeEdits(A, Sizes),
        AllowsPageableAccess(AllowsPageableAccess) {}

  Report report(ir::Range Where, const llvm::Twine &Message);
  /// The calls that may be blamed for the memory that they are given.
  auto certainCalls() const {
    return llvm::make_filter_range(
        A.Seen.Calls, [](const Call &Each) { return !Each.IsGuessed; });
  }
  /// With those that are made on just one path. A guessed one is among them
  /// too.
  auto callsOnAnyPath() const {
    return llvm::concat<const Call>(A.Seen.Calls, A.Seen.CallsOnOnePath);
  }
  auto accessesOnAnyPath() const {
    return llvm::concat<const Access>(A.Seen.Accesses,
                                      A.Seen.AccessesOnOnePath);
  }
  /// The expression, in quotes.
  std::string quoted(Id<ir::Syntax> Written) const {
    return quote(M[Written].Text);
  }
  /// The findings since the last call, one per place.
  std::vector<Finding> takeFindings(llvm::StringRef Check);

  const Analysis &A;
  const ir::Module &M;
  const units::Sizes Sizes;
  const fixes::SizeFixes SizeEdits;
  const bool AllowsPageableAccess;

private:
  std::deque<Finding> Reported;
};

#define CHECK(Id, Name, Summary) void check##Id(Context &C);
#include "checks/Checks.def"

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_CONTEXT_H
