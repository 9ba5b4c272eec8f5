#include "support/Compression.h"
#include "support/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace cudalint {

namespace zstd = compression::zstd;

/// Fewer bytes than this are not worth setting zstd up for.
static constexpr size_t MinSize = 1024;

// The format is the original size, or 0 if the bytes are stored as they are,
// and then the bytes.

std::string compress(StringRef Bytes) {
  SmallVector<uint8_t, 0> Smaller;
  if (Bytes.size() >= MinSize && zstd::isAvailable())
    zstd::compress(arrayRefFromStringRef(Bytes), Smaller,
                   zstd::BestSpeedCompression);
  const StringRef Kept = Smaller.empty() ? Bytes : toStringRef(Smaller);
  std::string Result;
  ByteWriter Out(Result);
  Out.write(Smaller.empty() ? 0 : Bytes.size());
  Out.write(Kept);
  return Result;
}

Expected<std::string> decompress(StringRef Compressed) {
  size_t Size = 0;
  StringRef Kept;
  ByteReader In(Compressed);
  In.read(Size);
  In.read(Kept);
  if (Error Damaged = In.finish())
    return Damaged;
  if (Size == 0)
    return Kept.str();
  std::string Bytes(Size, '\0');
  if (Error Damaged =
          zstd::decompress(arrayRefFromStringRef(Kept),
                           reinterpret_cast<uint8_t *>(Bytes.data()), Size))
    return Damaged;
  return Bytes;
}

} // namespace cudalint
