//===- Serialize.h - Plain data as bytes ------------------------*- C++ -*-===//
//
// For pipes, the cache and shards. The format is private to one build of the
// tool, so whoever stores it must also store what wrote it. JSON would not do:
// paths and quoted source need not be UTF-8.
//
// Plain data is an integer, an enumerator, a string, a list of plain data, or a
// struct for which argument-dependent lookup finds a membersOf() that returns
// references to all its members. A class with writeTo() and readFrom() has a
// format of its own.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_SERIALIZE_H
#define CUDALINT_SUPPORT_SERIALIZE_H

#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <tuple>

namespace cudalint {

class ByteWriter;

template <typename T>
using WriteToOf =
    decltype(std::declval<T &>().writeTo(std::declval<ByteWriter &>()));
template <typename T> using IteratorOf = decltype(std::declval<T &>().begin());
template <typename T> using ResizeOf = decltype(std::declval<T &>().resize(0));

template <typename T>
constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T>
constexpr bool IsList = llvm::is_detected<IteratorOf, T>::value;
template <typename T>
constexpr bool IsResizable = llvm::is_detected<ResizeOf, T>::value;
template <typename T>
constexpr bool HasOwnFormat = llvm::is_detected<WriteToOf, T>::value;

/// Appends plain data to a string.
class ByteWriter {
public:
  explicit ByteWriter(std::string &Bytes) : Bytes(Bytes) {}

  template <typename T> void write(const T &X) {
    if constexpr (IsNumber<T>) {
      writeNumber(uint64_t(X));
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      writeNumber(X.size());
      Bytes += X;
    } else if constexpr (HasOwnFormat<T>) {
      X.writeTo(*this);
    } else if constexpr (IsList<T>) {
      if constexpr (IsResizable<T>)
        writeNumber(X.size());
      for (const auto &Each : X)
        write(Each);
    } else {
      // One list of members serves both directions.
      std::apply([&](const auto &...Member) { (write(Member), ...); },
                 membersOf(const_cast<T &>(X)));
    }
  }

  /// Ends the bytes with their checksum.
  void seal();

private:
  void writeNumber(uint64_t Number);

  std::string &Bytes;
};

/// Reads what a ByteWriter wrote, and never reads past its end.
class ByteReader {
public:
  explicit ByteReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  /// A llvm::StringRef that is read points into the bytes.
  template <typename T> void read(T &X) {
    if constexpr (IsNumber<T>) {
      X = T(readNumber());
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      const size_t Size = readSize();
      X = Rest.take_front(Size);
      Rest = Rest.drop_front(Size);
    } else if constexpr (HasOwnFormat<T>) {
      X.readFrom(*this);
    } else if constexpr (IsList<T>) {
      if constexpr (IsResizable<T>)
        X.resize(readSize());
      for (auto &Each : X)
        read(Each);
    } else {
      std::apply([&](auto &...Member) { (read(Member), ...); }, membersOf(X));
    }
  }

  /// Takes the checksum off the end. If it is wrong, nothing is left to read.
  void unseal();

  /// Fails unless the bytes were just those of what has been read.
  llvm::Error finish() const;

private:
  uint64_t readNumber() {
    // Nearly all numbers take one byte.
    if (Rest.empty() || uint8_t(Rest.front()) >= 0x80)
      return readLongNumber();
    const uint8_t Number = Rest.front();
    Rest = Rest.drop_front();
    return Number;
  }
  uint64_t readLongNumber();
  size_t readSize();
  void fail();

  llvm::StringRef Rest;
  bool IsDamaged = false;
};

template <typename... Ts> std::string serialize(const Ts &...Values) {
  std::string Bytes;
  ByteWriter Out(Bytes);
  (Out.write(Values), ...);
  Out.seal();
  return Bytes;
}

/// Fails on bytes that were truncated or changed.
template <typename T> llvm::Expected<T> deserialize(llvm::StringRef Bytes) {
  T Value;
  ByteReader In(Bytes);
  In.unseal();
  In.read(Value);
  if (llvm::Error Damaged = In.finish())
    return Damaged;
  return Value;
}

} // namespace cudalint

#endif // CUDALINT_SUPPORT_SERIALIZE_H
