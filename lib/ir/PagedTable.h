//===- PagedTable.h - A table that can be packed ----------------*- C++ -*-===//
//
// For the rows whose number grows with a program's instructions.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_PAGEDTABLE_H
#define CUDALINT_IR_PAGEDTABLE_H

#include "ir/Id.h"
#include "ir/LazyVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::ir {

/// The ids of the rows of a Table or a PagedTable.
template <template <typename> class Rows, typename T>
auto idsOf(const Rows<T> &All) {
  return llvm::map_range(llvm::seq(All.size()),
                         [](uint32_t Index) { return Id<T>(Index); });
}

/// A Table whose rows lie in pages, each of them a LazyVector.
template <typename T> class PagedTable {
public:
  class Iterator
      : public llvm::indexed_accessor_iterator<Iterator, const PagedTable *,
                                               const T> {
  public:
    Iterator(const PagedTable *Rows, ptrdiff_t Index)
        : Iterator::indexed_accessor_iterator(Rows, Index) {}

    const T &operator*() const { return (*this->base)[Id<T>(this->index)]; }
  };

  Id<T> add(T Row) {
    if (size() % PageSize == 0)
      Pages.emplace_back();
    Pages.back().reserve(PageSize);
    Pages.back().emplace_back() = std::move(Row);
    return Id<T>(size() - 1);
  }

  T &operator[](Id<T> Row) {
    assert(Row.index() < size());
    return Pages[Row.index() / PageSize][Row.index() % PageSize];
  }
  const T &operator[](Id<T> Row) const {
    assert(Row.index() < size());
    return Pages[Row.index() / PageSize][Row.index() % PageSize];
  }

  uint32_t size() const {
    return Pages.empty() ? 0
                         : (Pages.size() - 1) * PageSize + Pages.back().size();
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  /// Packs the page that the last add() has filled, if it has filled one.
  void packFilledPage() {
    if (Pages.back().size() == PageSize)
      Pages.back().pack();
  }

  void writeTo(ByteWriter &Out) const { Out.write(Pages); }
  void readFrom(ByteReader &In) { In.read(Pages); }

private:
  static constexpr uint32_t PageSize = 256;

  std::vector<LazyVector<T>> Pages;
};

} // namespace cudalint::ir

#endif // CUDALINT_IR_PAGEDTABLE_H
