//===- LazyVector.h - Rows that are unpacked on demand ----------*- C++ -*-===//
//
// Templates can give a program tens of millions of rows, of which the analysis
// runs only a part. Packed, a row takes a twentieth of the memory.
//
// Reading a packed vector unpacks it for good, so references stay valid, unless
// it is read during a skim. So a pass over a whole module is written as
//
//   for (const Function &F : skim(M.Functions))
//
// and keeps no pointer into what it has read.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_LAZYVECTOR_H
#define CUDALINT_IR_LAZYVECTOR_H

#include "support/Serialize.h"
#include "llvm/ADT/iterator.h"
#include "llvm/Support/Compiler.h"
#include <functional>
#include <memory>
#include <vector>

namespace cudalint::ir {

/// A std::vector that can be held as compressed bytes. While it is packed, not
/// even reading it is thread-safe.
template <typename T> class LazyVector {
public:
  size_t size() const { return IsUnpacked ? Rows.size() : PackedCount; }
  bool empty() const { return size() == 0; }

  const T *data() const { return rows().data(); }
  const T *begin() const { return data(); }
  const T *end() const { return begin() + size(); }
  const T &operator[](size_t Index) const { return rows()[Index]; }
  const T &front() const { return rows().front(); }
  const T &back() const { return rows().back(); }

  T *begin() { return rowsToChange().data(); }
  T *end() { return begin() + size(); }
  T &operator[](size_t Index) { return rowsToChange()[Index]; }
  // NOLINTNEXTLINE(readability-identifier-naming): stands in for std::vector.
  T &emplace_back() { return rowsToChange().emplace_back(); }
  void reserve(size_t Size) { rowsToChange().reserve(Size); }
  void resize(size_t Size) { rowsToChange().resize(Size); }

  /// Invalidates references to the rows.
  void pack();

  void writeTo(ByteWriter &Out) const;
  /// Leaves the rows packed in the reader's bytes, which must outlive them.
  void readFrom(ByteReader &In);

private:
  const std::vector<T> &rows() const {
    if (LLVM_UNLIKELY(!IsUnpacked))
      unpackToRead();
    return Rows;
  }
  std::vector<T> &rowsToChange() {
    if (LLVM_UNLIKELY(!Bytes.empty()))
      unpackToChange();
    return Rows;
  }
  void unpackToRead() const;
  void unpackToChange();
  void dropRows() const;

  mutable std::vector<T> Rows;
  /// Empty unless the rows have been packed and not changed since.
  llvm::StringRef Bytes;
  /// Holds the bytes, unless they are a reader's.
  std::shared_ptr<const std::string> Storage;
  uint32_t PackedCount = 0;
  mutable bool IsUnpacked = true;
};

/// What this thread unpacks by reading while the scope lives is packed again,
/// at the latest when it ends. Those vectors must stay in place until then.
class SkimScope {
public:
  /// Events point at instructions, so a run of the analysis leaves those to the
  /// scope around it.
  enum class Packs : uint8_t { Everything, AllButCode };

  explicit SkimScope(Packs Which = Packs::Everything);
  SkimScope(const SkimScope &) = delete;
  SkimScope &operator=(const SkimScope &) = delete;
  ~SkimScope();

  /// Marks a point where nothing that was read is referred to any more.
  void advance() {
    if (Unpacked.size() >= MaxUnpacked)
      release();
  }

private:
  template <typename T> friend class LazyVector;

  /// Neighbours read the same pages, so some are kept from step to step.
  static constexpr size_t MaxUnpacked = 256;

  void release();

  SkimScope *Outer;
  Packs Which;
  /// For each vector, what packs it again.
  std::vector<std::function<void()>> Unpacked;
};

/// See skim().
template <typename Wrapped> class Skim {
public:
  class Iterator
      : public llvm::iterator_adaptor_base<Iterator, Wrapped,
                                           std::forward_iterator_tag> {
  public:
    Iterator(Wrapped At, SkimScope &Scope)
        : Iterator::iterator_adaptor_base(At), Scope(&Scope) {}

    Iterator &operator++() {
      Scope->advance();
      ++this->I;
      return *this;
    }

  private:
    SkimScope *Scope;
  };

  Skim(Wrapped First, Wrapped Last) : First(First), Last(Last) {}

  Iterator begin() { return {First, Scope}; }
  Iterator end() { return {Last, Scope}; }

private:
  Wrapped First, Last;
  SkimScope Scope;
};

/// The elements of \p Rows, for one pass that leaves the module as packed as it
/// was. A reference to a block, an instruction or a row of a PagedTable that is
/// taken at one element is not valid at the next, or after the pass.
template <typename Range> auto skim(const Range &Rows) {
  return Skim(Rows.begin(), Rows.end());
}

} // namespace cudalint::ir

#endif // CUDALINT_IR_LAZYVECTOR_H
