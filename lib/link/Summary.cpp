//===- Summary.cpp - What a module defines and needs ----------------------===//

#include "link/Symbols.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace cudalint::ir;

namespace cudalint::link {

Summary summarize(const Module &M, StringRef Source) {
  const ModuleSymbols Symbols(M, xxh3_64bits(Source));
  Summary S;
  S.Source = Source;
  S.Fingerprint = xxh3_64bits(serialize(M));
  for (const Id<Function> F : idsOf(M.Functions)) {
    const Symbol Name = Symbols.symbol(F);
    if (M[F].Name == "main" && Symbols.defines(F))
      S.HasMain = true;
    else if (Name != Private && Symbols.defines(F))
      S.Definitions.push_back({Name, Symbols.fingerprint(F), !M[F].IsInline});
    else if (Name != Private && !M[F].IsLibrary)
      S.NeededFunctions.push_back(Name);
  }
  for (const Id<Variable> V : idsOf(M.Variables)) {
    const Symbol Name = Symbols.symbol(V);
    // Inline, tentative and device variables may all be defined many times.
    if (Name != Private && Symbols.defines(V))
      S.Definitions.push_back({Name, Symbols.fingerprint(V), false});
    else if (Name != Private && (M[V].Is == Variable::Kind::Field ||
                                 M[V].Uses != 0 || M[V].Reads != 0))
      S.NeededVariables.push_back(Name);
  }
  return S;
}

} // namespace cudalint::link
