//===- Snippets.h - Makes a program of a pasted fragment --------*- C++ -*-===//
//
// A question on a forum shows statements outside any function, and "..." for
// what does not matter. Splices turn that into C++, and leave each line where
// it was.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_SNIPPETS_H
#define CUDALINT_PARSE_SNIPPETS_H

#include "parse/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace cudalint::parse {

/// Replaces some bytes of the file, or inserts where there are none.
struct Splice {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  friend auto membersOf(Splice &X) {
    return std::tie(X.Offset, X.Length, X.Text);
  }
};

/// The splices, in order, that complete a file in which Clang found errors at
/// these offsets. There are none unless it is a fragment.
std::vector<Splice> completeSnippet(const RawTokens &Tokens,
                                    llvm::ArrayRef<unsigned> Errors);

std::string applySplices(llvm::StringRef Source,
                         llvm::ArrayRef<Splice> Splices);

/// Where the byte at \p Offset of the spliced text is in the file. A byte of a
/// splice is at the splice's start.
unsigned offsetBeforeSplices(unsigned Offset, llvm::ArrayRef<Splice> Splices);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_SNIPPETS_H
