//===- SizeFixes.h - Where a missing sizeof belongs -------------*- C++ -*-===//
//
// A size often reaches its call through variables. If one of them serves only
// as a size, the mistake is in its definition, and mending that mends every
// call that it sizes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SIZEFIXES_H
#define CUDALINT_CHECKS_SIZEFIXES_H

#include "checks/Context.h"
#include <set>

namespace cudalint::checks {

class SizeFixes {
public:
  explicit SizeFixes(Context &C);

  struct Culprit {
    /// The argument that takes the warning, and its call.
    Id<ir::Syntax> Argument;
    analysis::Site Where;
    /// The expression that needs the factor; unset if no edit is safe.
    Id<ir::Syntax> Edited;
    /// The variable that Edited is assigned to, if it is not Argument.
    Id<ir::Variable> Defines;
  };
  Culprit culpritOf(const analysis::SizeUse &Use) const;

  /// Mends \p Use, and the sizes that would be too small once it is mended.
  Fix fixFor(const analysis::SizeUse &Use) const;

private:
  using Place = std::pair<uint32_t, unsigned>;
  /// An expression, and the value that it had.
  struct Link {
    Id<ir::Syntax> Written;
    const analysis::Term *Value;
  };

  llvm::SmallVector<Link, 4> chainOf(const analysis::SizeUse &Use) const;
  bool servesOnlyAsSize(const analysis::Term &Named,
                        const analysis::SizeUse &Use) const;
  std::string sizeOfText(const analysis::SizeUse &Use,
                         const Culprit &Found) const;
  void mend(const analysis::SizeUse &Use, const analysis::SizeUse &Like,
            FixBuilder &Edits) const;
  void parenthesize(const analysis::SizeUse &Use, FixBuilder &Edits) const;
  Place placeOf(Id<ir::Syntax> Written) const {
    return {M[Written].Where.In.index(), M[Written].Where.Begin};
  }

  const analysis::Analysis &A;
  const ir::Module &M;
  /// For a variable, the places where it is read to be a size.
  std::map<Id<ir::Variable>, std::set<Place>> SizeReads;
  /// The variables that are a wrong size where their definition is unknown.
  std::set<Id<ir::Variable>> Untraced;
  /// For an expression, the uses that its value reaches.
  std::map<Place, std::vector<const analysis::SizeUse *>> Reached;
  llvm::DenseMap<const analysis::Call *,
                 llvm::SmallVector<const analysis::SizeUse *, 1>>
      ByCall;
};

/// Reports a size that counts elements. \p Wanted names what the callee takes,
/// and \p Outcome says what is then done to only a part of the data.
void reportElementCount(Context &C, const SizeFixes &Fixes,
                        const analysis::SizeUse &Use, llvm::StringRef Wanted,
                        llvm::StringRef Outcome);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_SIZEFIXES_H
