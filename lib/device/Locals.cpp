//===- Locals.cpp - A thread's own memory ---------------------------------===//

#include "device/Locals.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

/// A region with more cells than this forgets them.
static constexpr size_t MaxCells = 48;

void Locals::start(const Table<Region> &Regions) {
  ByRegion.resize(Regions.size());
  for (const auto &[Own, Given] : llvm::zip_equal(ByRegion, Regions))
    Own.Cells.assign(Given.Cells.begin(), Given.Cells.end());
  Log.clear();
  ++Time;
}

Value Locals::fresh() {
  return Value::unknown(mix(++Made, 0), Trait::ByThread | Trait::Opaque);
}

llvm::SmallVectorImpl<Cell> &Locals::cellsOf(Id<Region> Target) {
  if (Target.index() >= ByRegion.size())
    ByRegion.resize(Target.index() + 1);
  return ByRegion[Target.index()].Cells;
}

static bool overlaps(const Cell &Old, int64_t Offset, uint64_t Size) {
  return Old.Offset < Offset + int64_t(Size) &&
         Offset < Old.Offset + int64_t(Old.Size);
}

/// What lies at \p Offset within a larger cell.
static Value partOf(const Cell &Whole, int64_t Offset) {
  if (Whole.Held.isNumber() && Whole.Held.Number == 0)
    return Whole.Held;
  Value Part = Value::unknown(mix(Whole.Held.identity(), Offset - Whole.Offset),
                              Whole.Held.Traits);
  Part.Reading = Whole.Held.Reading;
  return Part;
}

static Value heldIn(const Cell &Place, uint64_t TestedAt) {
  Value Held = Place.Held;
  if (Held.has(Trait::Counted) && Place.Time < TestedAt)
    Held.Traits |= Trait::Tested;
  return Held;
}

Value Locals::load(const Value &Address, uint64_t Size, uint64_t TestedAt) {
  if (Address.Token != 0)
    return fresh();
  for (const Cell &Each : llvm::reverse(cellsOf(Address.Target))) {
    if (!overlaps(Each, Address.Number, Size))
      continue;
    if (Each.Offset > Address.Number ||
        Each.Offset + Each.Size < Address.Number + Size)
      break;
    Value Found = Each.Size == Size ? heldIn(Each, TestedAt)
                                    : partOf(Each, Address.Number);
    Found.Traits |= Address.Traits;

    return Found;
  }
  return fresh();
}

void Locals::store(const Value &Address, uint64_t Size, const Value &Stored) {
  llvm::SmallVectorImpl<Cell> &Cells = cellsOf(Address.Target);
  if (std::exchange(ByRegion[Address.Target.index()].LoggedAt, Time) != Time)
    Log.emplace_back(Time, Address.Target);
  if (Address.Token != 0 || Cells.size() >= MaxCells)
    Cells.clear();
  if (Address.Token != 0)
    return;
  llvm::erase_if(Cells, [&](const Cell &Old) {
    return Address.Number <= Old.Offset &&
           Old.Offset + Old.Size <= Address.Number + Size;
  });
  Cells.push_back({Address.Number, Size, Stored, Time});
}

void Locals::copy(const Value &To, const Value &From, uint64_t Size,
                  uint64_t TestedAt) {
  llvm::SmallVector<Cell, 4> Parts = {{0, Size, fresh()}};
  if (From.Token == 0 && To.Token == 0) {
    for (const Cell &Each : cellsOf(From.Target)) {
      const int64_t Offset = Each.Offset - From.Number;
      if (Offset >= 0 && Offset + Each.Size <= Size)
        Parts.push_back({Offset, Each.Size, heldIn(Each, TestedAt)});
      else if (overlaps(Each, From.Number, Size))
        Parts.assign({{0, Size,
                       Offset <= 0 && Offset + Each.Size >= Size
                           ? partOf(Each, From.Number)
                           : fresh()}});
    }
  }
  for (const Cell &Each : Parts)
    store(advance(To, Value::number(Each.Offset), 1), Each.Size, Each.Held);
}

void Locals::forget(Id<Region> Target,
                    llvm::function_ref<void(const Value &)> Reached) {
  const llvm::SmallVector<Cell, 4> Old(llvm::ArrayRef(cellsOf(Target)));
  clear(Target);
  for (const Cell &Each : Old)
    if (Each.Held.Target)
      Reached(Each.Held);
}

void Locals::visitChanges(Mark Start, llvm::function_ref<void(Value &)> Visit) {
  const auto IsOlder = [&](const auto &Entry) { return Entry.first < Start; };
  const auto IsRepeated = [&](const auto &Entry) {
    return Entry.first != ByRegion[Entry.second.index()].LoggedAt;
  };
  const size_t Older = llvm::partition_point(Log, IsOlder) - Log.begin();
  // Dropping the repeats keeps the cost of a long loop linear.
  Log.erase(std::remove_if(Log.begin() + Older, Log.end(), IsRepeated),
            Log.end());
  for (const auto &[When, Changed] : llvm::drop_begin(Log, Older))
    for (Cell &Each : cellsOf(Changed))
      if (Each.Time >= Start)
        Visit(Each.Held);
}

} // namespace cudalint::device
