#include "report/Fingerprint.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudalint::report {

std::vector<std::string> fingerprints(ArrayRef<ReportedFinding> Findings,
                                      Sources &Files, StringRef Root) {
  constexpr size_t HashBytes = 12;
  StringMap<unsigned> Occurrences;
  std::vector<std::string> Result;
  for (const Finding &F : Findings) {
    std::string Key = F.Check + '\n' +
                      relativePath(Files.storedFile(F.Where.File), Root) + '\n';
    copy_if(Files.line(F.Where.File, F.Where.Begin), std::back_inserter(Key),
            [](char C) { return !isSpace(C); });
    auto Digest = SHA256::hash(arrayRefFromStringRef(Key));
    std::string Hash =
        toHex(ArrayRef(Digest).take_front(HashBytes), /*LowerCase=*/true);
    Result.push_back(Hash + ':' + std::to_string(++Occurrences[Hash]));
  }
  return Result;
}

std::vector<std::string> lineHashes(StringRef Text) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  constexpr UTF16 EndMark = 0xFFFF;

  // The code units without blanks, and with one kind of line break.
  SmallVector<UTF16, 0> Written, Units;
  convertUTF8ToUTF16String(validUtf8(Text), Written);
  std::vector<size_t> Starts = {0};
  UTF16 Previous = 0;
  for (const UTF16 Unit : Written) {
    const bool EndsPair = std::exchange(Previous, Unit) == '\r' && Unit == '\n';
    if (Unit == ' ' || Unit == '\t' || EndsPair)
      continue;
    Units.push_back(Unit == '\r' ? '\n' : Unit);
    if (Units.back() == '\n')
      Starts.push_back(Units.size());
  }
  Units.push_back(EndMark);
  Units.append(Window, 0);

  StringMap<unsigned> Occurrences;
  std::vector<std::string> Result;
  for (const size_t Start : Starts) {
    uint64_t Sum = 0;
    for (const UTF16 Unit : ArrayRef(Units).slice(Start, Window))
      Sum = Sum * Base + Unit;
    const std::string Hash = utohexstr(Sum, /*LowerCase=*/true);
    Result.push_back(Hash + ':' + std::to_string(++Occurrences[Hash]));
  }
  return Result;
}

} // namespace cudalint::report
