//===- Id.h - Typed indices -------------------------------------*- C++ -*-===//
//
// The IR refers to its parts by index, never by pointer, so that it can be
// copied and stored as it is.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_ID_H
#define CUDALINT_IR_ID_H

#include "llvm/ADT/DenseMapInfo.h"
#include <cassert>
#include <cstdint>
#include <deque>
#include <tuple>

namespace cudalint {

/// An index into a Table<T>, or nothing.
template <typename T> class Id {
public:
  constexpr Id() = default;
  constexpr explicit Id(uint32_t Index) : Number(Index + 1) {}

  explicit operator bool() const { return Number != 0; }
  uint32_t index() const { return Number - 1; }

  friend bool operator==(Id A, Id B) { return A.Number == B.Number; }
  friend bool operator!=(Id A, Id B) { return A.Number != B.Number; }
  friend bool operator<(Id A, Id B) { return A.index() < B.index(); }
  friend auto membersOf(Id &X) { return std::tie(X.Number); }

private:
  /// Counted from 1, so that an unset id is serialized in one byte.
  uint32_t Number = 0;
};

/// A list that only grows. References to its rows stay valid.
template <typename T> class Table {
public:
  Id<T> add(T Row) {
    Rows.push_back(std::move(Row));
    return Id<T>(Rows.size() - 1);
  }

  T &operator[](Id<T> Row) {
    assert(Row.index() < Rows.size());
    return Rows[Row.index()];
  }
  const T &operator[](Id<T> Row) const {
    assert(Row.index() < Rows.size());
    return Rows[Row.index()];
  }

  uint32_t size() const { return Rows.size(); }
  void resize(size_t Size) { Rows.resize(Size); }
  auto begin() { return Rows.begin(); }
  auto end() { return Rows.end(); }
  auto begin() const { return Rows.begin(); }
  auto end() const { return Rows.end(); }

private:
  std::deque<T> Rows;
};

} // namespace cudalint

template <typename T> struct llvm::DenseMapInfo<cudalint::Id<T>> {
  using Key = cudalint::Id<T>;
  static Key getEmptyKey() { return Key(UINT32_MAX - 1); }
  static Key getTombstoneKey() { return Key(UINT32_MAX - 2); }
  static unsigned getHashValue(Key K) {
    return DenseMapInfo<uint32_t>::getHashValue(K.index());
  }
  static bool isEqual(Key A, Key B) { return A == B; }
};

#endif // CUDALINT_IR_ID_H
