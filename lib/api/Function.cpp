//===- Function.cpp - What a library function does ------------------------===//

#include "api/Function.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

namespace cudalint::api {

std::optional<ir::Operator> operatorOf(Effect Does) {
  switch (Does) {
  case Effect::Minimum:
    return ir::Operator::Minimum;
  case Effect::Maximum:
    return ir::Operator::Maximum;
  case Effect::Ceiling:
    return ir::Operator::Ceiling;
  case Effect::Floor:
    return ir::Operator::Floor;
  case Effect::SquareRoot:
    return ir::Operator::SquareRoot;
  case Effect::Absolute:
    return ir::Operator::Absolute;
  default:
    return std::nullopt;
  }
}

static bool matchesOne(llvm::StringRef Pattern, llvm::StringRef Name) {
  const auto [Start, Rest] = Pattern.split('*');
  if (!Name.consume_front(Start))
    return false;
  if (Start.size() == Pattern.size())
    return Name.empty();
  return llvm::any_of(llvm::seq(Name.size() + 1),
                      [&, Rest = Rest](size_t Skipped) {
                        return matchesOne(Rest, Name.drop_front(Skipped));
                      });
}

bool matches(llvm::StringRef Pattern, llvm::StringRef Name) {
  return llvm::any_of(llvm::split(Pattern, '|'), [&](llvm::StringRef Each) {
    return matchesOne(Each, Name);
  });
}

Parameter Parameter::when(llvm::StringRef Tag,
                          std::initializer_list<unsigned> Values) const {
  Parameter Result = *this;
  Result.Selector = Tag;
  for (const unsigned Each : Values)
    Result.Selected |= 1U << Each;
  return Result;
}

llvm::StringRef describe(Family Of) {
  switch (Of) {
  case Family::Array:
  case Family::MipmappedArray:
    return "CUDA array";
  case Family::Texture:
    return "texture object";
  case Family::Surface:
    return "surface object";
  case Family::Stream:
    return "stream";
  case Family::Event:
    return "event";
  case Family::Graph:
    return "graph";
  case Family::Pool:
    return "memory pool";
  case Family::Library:
    return "handle";
  default:
    return "memory";
  }
}

llvm::StringRef describe(Space In) {
  switch (In) {
  case Space::Unknown:
    return "memory";
  case Space::Pageable:
    return "pageable host memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Managed:
    return "managed memory";
  case Space::Device:
    return "device memory";
  case Space::Symbol:
    return "a device variable";
  case Space::Shared:
    return "shared memory";
  }
  llvm_unreachable("covered switch");
}

} // namespace cudalint::api
