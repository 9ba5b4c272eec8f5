//===- SizeFixes.h - Where a missing sizeof belongs -------------*- C++ -*-===//
//
// A size often reaches its call through variables. If one of them serves only
// as a size, the mistake is in its definition, and mending that mends every
// call that it sizes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_SIZEFIXES_H
#define CUDALINT_FIXES_SIZEFIXES_H

#include "fixes/FixBuilder.h"
#include <map>
#include <set>

namespace cudalint::fixes {

class SizeFixes {
public:
  SizeFixes(const Analysis &A, const units::Sizes &All);

  struct Culprit {
    /// The argument that takes the warning, and its call.
    Id<ir::Syntax> Argument;
    Site Where;
    /// The expression that needs the factor; unset if no edit is safe.
    Id<ir::Syntax> Edited;
    /// The variable that Edited is assigned to, if it is not Argument.
    Id<ir::Variable> Defines;
  };
  Culprit culpritOf(const SizeUse &Use) const;

  /// Mends \p Use, and the sizes that would be too small once it is mended.
  Fix fixFor(const SizeUse &Use) const;

private:
  using Place = std::pair<uint32_t, unsigned>;
  /// An expression, and the value that it had.
  struct Link {
    Id<ir::Syntax> Written;
    const Term *Value;
  };

  llvm::SmallVector<Link, 4> chainOf(const SizeUse &Use) const;
  bool servesOnlyAsSize(const Term &Named, const SizeUse &Use) const;
  std::string sizeOfText(const SizeUse &Use, const Culprit &Found) const;
  void mend(const SizeUse &Use, const SizeUse &Like, FixBuilder &Edits) const;
  void parenthesize(const SizeUse &Use, FixBuilder &Edits) const;
  Place placeOf(Id<ir::Syntax> Written) const {
    return {M[Written].Where.In.index(), M[Written].Where.Begin};
  }

  const Analysis &A;
  const ir::Module &M;
  /// For a variable, the places where it is read to be a size.
  std::map<Id<ir::Variable>, std::set<Place>> SizeReads;
  /// The variables that are a wrong size where their definition is unknown.
  std::set<Id<ir::Variable>> Untraced;
  /// For an expression, the uses that its value reaches.
  std::map<Place, std::vector<const SizeUse *>> Reached;
  llvm::DenseMap<const Call *, llvm::SmallVector<const SizeUse *, 1>> ByCall;
};

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_SIZEFIXES_H
