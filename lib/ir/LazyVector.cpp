#include "ir/LazyVector.h"
#include "ir/Members.h"
#include "support/Compression.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::ir {

static thread_local SkimScope *InnermostScope = nullptr;

SkimScope::SkimScope(Packs Which)
    : Outer(std::exchange(InnermostScope, this)), Which(Which) {}

SkimScope::~SkimScope() {
  release();
  InnermostScope = Outer;
}

void SkimScope::release() {
  for (const std::function<void()> &Pack : Unpacked)
    Pack();
  Unpacked.clear();
}

/// Calls \p Convert on each id that counts up as code is lowered, with a place
/// to keep the last index of its kind. Stored as steps from that index, such
/// ids are short, and the same in each instantiation of a template.
template <typename T, typename Converter>
static void convertIds(std::vector<T> &Rows, Converter Convert) {
  std::tuple<Id<Variable>, Id<CallSite>, Id<Syntax>, Id<Statement>> Last;
  auto Visit = [&](auto &Leaf) {
    using Kind = std::decay_t<decltype(Leaf)>;
    if constexpr (is_one_of<Kind, Id<Variable>, Id<CallSite>, Id<Syntax>,
                            Id<Statement>>::value)
      if (Leaf)
        Convert(Leaf, std::get<Kind>(Last));
  };
  forEachLeaf(Rows, Visit);
}

template <typename T> static std::string packRows(std::vector<T> Rows) {
  convertIds(Rows, [](auto &Row, auto &Last) {
    const int32_t Step = Row.index() - std::exchange(Last, Row).index();
    // The sign goes in the lowest bit.
    Row = std::decay_t<decltype(Row)>(Step < 0 ? -2 * Step - 1 : 2 * Step);
  });
  return compress(serialize(Rows));
}

template <typename T> static std::vector<T> unpackRows(StringRef Bytes) {
  std::string Plain;
  std::vector<T> Rows;
  // The checksum of the stored module has vouched for the bytes.
  if (Error Damaged = decompress(Bytes).moveInto(Plain))
    reportFatalInternalError(std::move(Damaged));
  if (Error Damaged = deserialize<std::vector<T>>(Plain).moveInto(Rows))
    reportFatalInternalError(std::move(Damaged));
  convertIds(Rows, [](auto &Row, auto &Last) {
    const uint32_t Step =
        Row.index() % 2 ? ~(Row.index() / 2) : Row.index() / 2;
    Row = Last = std::decay_t<decltype(Row)>(Last.index() + Step);
  });
  return Rows;
}

template <typename T> void LazyVector<T>::pack() {
  if (Bytes.empty() && !Rows.empty()) {
    PackedCount = Rows.size();
    Storage = std::make_shared<std::string>(packRows(std::move(Rows)));
    Bytes = *Storage;
  }
  dropRows();
}

template <typename T> void LazyVector<T>::writeTo(ByteWriter &Out) const {
  Out.write(size());
  if (!Bytes.empty())
    Out.write(Bytes);
  else if (!Rows.empty())
    Out.write(packRows(Rows));
}

template <typename T> void LazyVector<T>::readFrom(ByteReader &In) {
  *this = {};
  In.read(PackedCount);
  if (PackedCount != 0)
    In.read(Bytes);
  dropRows();
}

template <typename T> void LazyVector<T>::unpackToRead() const {
  Rows = unpackRows<T>(Bytes);
  IsUnpacked = true;
  SkimScope *Scope = InnermostScope;
  while (std::is_same_v<T, Block> && Scope &&
         Scope->Which == SkimScope::Packs::AllButCode)
    Scope = Scope->Outer;
  if (Scope)
    Scope->Unpacked.emplace_back([this] { dropRows(); });
}

template <typename T> void LazyVector<T>::unpackToChange() {
  if (!std::exchange(IsUnpacked, true))
    Rows = unpackRows<T>(Bytes);
  Bytes = {};
  Storage.reset();
}

/// Frees the rows if the bytes can bring them back.
template <typename T> void LazyVector<T>::dropRows() const {
  if (Bytes.empty())
    return;
  Rows = std::vector<T>();
  IsUnpacked = false;
}

template class LazyVector<Block>;
template class LazyVector<CallSite>;
template class LazyVector<Statement>;
template class LazyVector<Syntax>;
template class LazyVector<Variable>;

} // namespace cudalint::ir
