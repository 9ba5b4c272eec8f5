//===- TensorOptions.cpp - Which device a PyTorch call asks for -----------===//

#include "models/TensorOptions.h"

namespace cudalint::models {

using api::Space;
using llvm::StringRef;

/// Stands for options that name no device.
static constexpr int64_t NoWish = -1;

bool isTensor(const ir::Module &M, Id<ir::Type> T) {
  return T &&
         (M[T].ClassName == "at::Tensor" || M[T].ClassName == "at::TensorBase");
}

/// The wish of a c10::DeviceType.
DeviceWish TensorOptions::wishOfType(const Value &Given, bool IsReference,
                                     State &S) {
  constexpr int64_t Cpu = 0, Cuda = 1;
  std::optional<int64_t> Type =
      (IsReference ? Store.loadInteger(S, Given, /*Size=*/1) : Given)
          .constant();
  // The initializers of a library's constants are not kept.
  if (const ir::Variable *V =
          Given.isPointer() ? Store.variableOf(Given.Target) : nullptr;
      V && !V->Where && V->IsConst)
    Type = V->Name == "kCUDA" ? Cuda : V->Name == "kCPU" ? Cpu : Type;
  return Type == Cuda  ? Space::Device
         : Type == Cpu ? Space::Pageable
                       : Space::Unknown;
}

DeviceWish TensorOptions::wishAt(const ir::Instruction &I, unsigned Position,
                                 State &S) {
  const ir::Argument &Given = M[I.Site].Arguments[Position];
  const Value &Passed = E.operand(S, I, Position);
  const bool IsIndirect = Given.Passed != ir::Passing::Value ||
                          (Position == 0 && M[M[I.Site].Callee].IsMethod);
  const Id<ir::Type> T = IsIndirect ? M.pointee(Given.OfType) : Given.OfType;
  if (!T || Given.IsDefaulted)
    return std::nullopt;
  if (isTensor(M, T))
    return Places.spaceOf(Store.loadPointer(S, Passed));
  if (M[T].ClassName == "c10::TensorOptions" ||
      M[T].ClassName == "c10::Device") {
    const std::optional<int64_t> Held =
        Store.loadInteger(S, Passed, M.sizeOf(T)).constant();
    return Held == NoWish
               ? std::nullopt
               : DeviceWish(Space(Held.value_or(int64_t(Space::Unknown))));
  }
  const StringRef Spelling = M[T].Spelling;
  if (Spelling.ends_with("DeviceType"))
    return wishOfType(Passed, IsIndirect, S);
  // A string, or an optional, may name one too.
  const bool IsHarmless =
      M.is(T, ir::Type::Kind::Floating) ||
      (M.is(T, ir::Type::Kind::Integer) && !Spelling.ends_with("Backend")) ||
      llvm::any_of(std::array{"ArrayRef", "Scalar", "TypeMeta", "MemoryFormat",
                              "Layout"},
                   [&](StringRef Part) { return Spelling.contains(Part); });
  return IsHarmless ? std::nullopt : DeviceWish(Space::Unknown);
}

DeviceWish TensorOptions::wishOf(const ir::Instruction &I, unsigned First,
                                 State &S) {
  DeviceWish Last;
  for (const unsigned Position :
       llvm::seq<unsigned>(First, M[I.Site].Arguments.size()))
    if (const DeviceWish Own = wishAt(I, Position, S))
      Last = Own;
  return Last;
}

std::optional<Value> TensorOptions::applyCall(const Call &Own, const Call &,
                                              State &S) {
  if (Own.row().Does != api::Effect::TensorOptions)
    return std::nullopt;
  const ir::Instruction &I = *Own.Where.At;
  const ir::CallSite &Site = M[I.Site];
  const bool Constructs = Own.Api->Name.ends_with("(constructor)");
  if (!Constructs && !Site.HasResultSlot)
    return std::nullopt;
  const DeviceWish Wish = wishOf(I, Constructs ? 1 : 0, S);
  const Value Target = E.operand(S, I, Constructs ? 0 : Site.Arguments.size());
  Store.store(
      S, Target,
      M.sizeOf(Constructs ? M.pointee(Site.Arguments[0].OfType) : I.OfType),
      Value::integer(Make.literal(Wish ? int64_t(*Wish) : NoWish)));
  return Target;
}

} // namespace cudalint::models
