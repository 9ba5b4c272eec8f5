//===- LinkSummary.cpp - What a module defines and needs ------------------===//

#include "ir/LinkSymbols.h"
#include "ir/Serialize.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint::ir {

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

std::string serialize(const Summary &S) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  support::endian::Writer Out(OS, endianness::little);
  OS << S.Source << '\0';
  Out.write<uint64_t>(S.Fingerprint);
  Out.write<uint8_t>(S.HasMain);
  Out.write<uint32_t>(S.Definitions.size());
  for (const Summary::Definition &Each : S.Definitions) {
    Out.write<uint64_t>(Each.Name);
    Out.write<uint64_t>(Each.Fingerprint);
    Out.write<uint8_t>(Each.IsExclusive);
  }
  for (const auto *Needed : {&S.NeededFunctions, &S.NeededVariables}) {
    Out.write<uint32_t>(Needed->size());
    Out.write(ArrayRef(*Needed));
  }
  Out.write<uint64_t>(xxh3_64bits(Bytes));
  return Bytes;
}

Expected<Summary> deserializeSummary(StringRef Bytes) {
  constexpr size_t ChecksumSize = sizeof(uint64_t);
  if (Bytes.size() <= ChecksumSize ||
      xxh3_64bits(Bytes.drop_back(ChecksumSize)) !=
          support::endian::read64le(Bytes.end() - ChecksumSize))
    return createStringError("the stored summary is damaged");

  const DataExtractor In(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  DataExtractor::Cursor Next(0);
  Summary S;
  S.Source = In.getCStrRef(Next);
  S.Fingerprint = In.getU64(Next);
  S.HasMain = In.getU8(Next) != 0;
  for (uint32_t Left = In.getU32(Next); Left != 0 && Next; --Left)
    S.Definitions.push_back(
        {In.getU64(Next), In.getU64(Next), In.getU8(Next) != 0});
  for (auto *Needed : {&S.NeededFunctions, &S.NeededVariables})
    for (uint32_t Left = In.getU32(Next); Left != 0 && Next; --Left)
      Needed->push_back(In.getU64(Next));
  if (Error Failure = Next.takeError())
    return Failure;
  return S;
}

} // namespace cudalint::ir
