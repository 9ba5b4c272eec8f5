#include "report/Fingerprint.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudalint::report {

std::vector<std::string> fingerprints(ArrayRef<ReportedFinding> Findings,
                                      Sources &Files, StringRef Root) {
  constexpr size_t HashBytes = 12;
  StringMap<unsigned> Occurrences;
  std::vector<std::string> Result;
  for (const Finding &F : Findings) {
    std::string Key = F.Check + '\n' + relativePath(F.Where.File, Root) + '\n';
    copy_if(Files.line(F.Where.File, F.Where.Begin), std::back_inserter(Key),
            [](char C) { return !isSpace(C); });
    auto Digest = SHA256::hash(arrayRefFromStringRef(Key));
    std::string Hash =
        toHex(ArrayRef(Digest).take_front(HashBytes), /*LowerCase=*/true);
    Result.push_back(Hash + ':' + std::to_string(++Occurrences[Hash]));
  }
  return Result;
}

} // namespace cudalint::report
