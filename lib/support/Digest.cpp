#include "support/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

std::string digest(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, DigestLength / 2) +
         utohexstr(Hash.low64, /*LowerCase=*/true, DigestLength / 2);
}

} // namespace cudalint
