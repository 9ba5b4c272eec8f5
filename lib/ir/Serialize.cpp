//===- Serialize.cpp - The IR as bytes ------------------------------------===//

#include "ir/Serialize.h"
#include "ir/Members.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint::ir {

template <typename T> static void write(raw_ostream &OS, const T &X) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    encodeULEB128(uint64_t(X), OS);
  } else if constexpr (IsId<T>::value) {
    // The unset index wraps around to 0, which takes one byte.
    write(OS, uint32_t(X.index() + 1));
  } else if constexpr (std::is_same_v<T, std::string>) {
    write(OS, X.size());
    OS << X;
  } else if constexpr (IsList<T>::value) {
    write(OS, X.size());
    for (const auto &Each : X)
      write(OS, Each);
  } else {
    std::apply([&](const auto &...Member) { (write(OS, Member), ...); },
               membersOf(X));
  }
}

template <typename T> static void resize(T &List, size_t Size) {
  List.resize(Size);
}
template <typename T, size_t N>
static void resize(std::array<T, N> &, size_t) {}

/// The checksum has vouched for the bytes.
template <typename T> static void read(const uint8_t *&Next, T &X) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    X = T(decodeULEB128AndIncUnsafe(Next));
  } else if constexpr (IsId<T>::value) {
    X = T(uint32_t(decodeULEB128AndIncUnsafe(Next) - 1));
  } else if constexpr (std::is_same_v<T, std::string>) {
    const size_t Size = decodeULEB128AndIncUnsafe(Next);
    X.assign(Next, Next + Size);
    Next += Size;
  } else if constexpr (IsList<T>::value) {
    resize(X, decodeULEB128AndIncUnsafe(Next));
    for (auto &Each : X)
      read(Next, Each);
  } else {
    std::apply([&](auto &...Member) { (read(Next, Member), ...); },
               membersOf(X));
  }
}

std::string serialize(const Module &M) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  write(OS, M);
  support::endian::write<uint64_t>(OS, xxh3_64bits(Bytes), endianness::little);
  return Bytes;
}

Expected<Module> deserialize(StringRef Bytes) {
  constexpr size_t ChecksumSize = sizeof(uint64_t);
  if (Bytes.size() <= ChecksumSize ||
      xxh3_64bits(Bytes.drop_back(ChecksumSize)) !=
          support::endian::read64le(Bytes.end() - ChecksumSize))
    return createStringError("the stored IR is damaged");
  Module M;
  const uint8_t *Next = Bytes.bytes_begin();
  read(Next, M);
  return M;
}

} // namespace cudalint::ir
