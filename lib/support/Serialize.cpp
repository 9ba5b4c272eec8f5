#include "support/Serialize.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

static constexpr size_t ChecksumSize = sizeof(uint64_t);
static constexpr size_t MaxNumberSize = 10;

void ByteWriter::writeNumber(uint64_t Number) {
  uint8_t Buffer[MaxNumberSize];
  for (const uint8_t Byte : ArrayRef(Buffer, encodeULEB128(Number, Buffer)))
    Bytes += char(Byte);
}

void ByteWriter::seal() {
  char Checksum[ChecksumSize];
  support::endian::write64le(Checksum, xxh3_64bits(Bytes));
  Bytes.append(Checksum, ChecksumSize);
}

void ByteReader::unseal() {
  if (Rest.size() < ChecksumSize)
    return fail();
  Rest = Rest.drop_back(ChecksumSize);
  if (xxh3_64bits(Rest) != support::endian::read64le(Rest.end()))
    fail();
}

Error ByteReader::finish() const {
  if (IsDamaged || !Rest.empty())
    return createStringError("the stored data is damaged");
  return Error::success();
}

uint64_t ByteReader::readLongNumber() {
  unsigned Size = 0;
  const char *Malformed = nullptr;
  const uint64_t Number =
      decodeULEB128(Rest.bytes_begin(), &Size, Rest.bytes_end(), &Malformed);
  Rest = Rest.drop_front(Size);
  if (Malformed)
    fail();
  return Number;
}

/// Each element takes a byte or more, which bounds what is allocated for them.
size_t ByteReader::readSize() {
  const uint64_t Size = readNumber();
  if (Size <= Rest.size())
    return Size;
  fail();
  return 0;
}

void ByteReader::fail() {
  IsDamaged = true;
  Rest = "";
}

} // namespace cudalint
