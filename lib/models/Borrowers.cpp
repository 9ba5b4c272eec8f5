//===- Borrowers.cpp - Functions that keep no pointer ---------------------===//

#include "models/Borrowers.h"
#include "api/Function.h"
#include "engine/Memory.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::models {

using api::Effect;
using ir::Opcode;

bool keepsNothing(const api::Function &Row) {
  return llvm::is_contained(
      {Effect::None,          Effect::Allocate,     Effect::Free,
       Effect::Copy,          Effect::RunOnDevice,  Effect::Set,
       Effect::Print,         Effect::Register,     Effect::Unregister,
       Effect::Locate,        Effect::CreateHandle, Effect::DestroyHandle,
       Effect::Select,        Effect::TextLength,   Effect::CopyText,
       Effect::TensorData,    Effect::Parse,        Effect::Data,
       Effect::End,           Effect::Element,      Effect::Length,
       Effect::IsEmpty,       Effect::SetHandle,    Effect::Swap,
       Effect::WaitForStream, Effect::WaitForEvent, Effect::Equal,
       Effect::RecordEvent,   Effect::LinkStreams,  Effect::NotEqual,
       Effect::WaitForSome,   Effect::Advance},
      Row.Does);
}

static bool mayHoldAddress(const ir::Module &M, Id<ir::Type> T) {
  return !M.is(T, ir::Type::Kind::Floating) &&
         M.sizeOf(T) >= engine::Memory::PointerSize;
}

/// The local that \p Address is the whole of, if any.
static Id<ir::Variable> localAt(const ir::Module &M, const ir::Block &B,
                                ir::Register Address) {
  const ir::Instruction *I = &B.Instructions[Address];
  while (I->Op == Opcode::View)
    I = &B.Instructions[I->Operands[0]];
  return (I->Op == Opcode::Address || I->Op == Opcode::Declare) &&
                 !M[I->Subject].isMemberOrGlobal()
             ? I->Subject
             : Id<ir::Variable>();
}

bool Borrowers::isHarmlessCall(const ir::Block &B, const ir::Instruction &I) {
  const ir::CallSite &Site = M[I.Site];
  const auto IsPlain = [&](const ir::Argument &Given) {
    const bool IsText =
        Given.IsReadOnly && M.sizeOf(M.pointee(Given.OfType)) == 1;
    return !mayHoldAddress(M, Given.OfType) || IsText;
  };
  if (!Site.Callee || Site.IsVirtual)
    return llvm::all_of(Site.Arguments, IsPlain);
  const ir::Function &Callee = M[Site.Callee];
  // The bytes of a local pointer may be copied anywhere.
  for (const ir::Register Each : I.Operands)
    if (const Id<ir::Variable> Local = localAt(M, B, Each);
        Local && M.is(M[Local].OfType, ir::Type::Kind::Pointer))
      return false;
  if (Callee.hasBody())
    return contains(Callee);
  if (llvm::all_of(Site.Arguments, IsPlain))
    return true;
  if (const api::BoundFunction *Api = Library.find(I.Site))
    return (keepsNothing(*Api->Row) &&
            !llvm::is_contained(
                {Effect::Free, Effect::DestroyHandle, Effect::Swap},
                Api->Row->Does)) ||
           Api->Row->Does == Effect::Identity ||
           (Api->Row->Does == Effect::Construct && Callee.IsMethod);
  return api::custodyOf(Callee) == api::Custody::Uses;
}

bool Borrowers::isHarmless(const ir::Function &F, const ir::Block &B,
                           const ir::Instruction &I) {
  // Device code frees nothing, but may leave a pointer for the host to fetch.
  if (F.RunsOn == ir::Function::Side::Kernel ||
      F.RunsOn == ir::Function::Side::Device) {
    const Id<ir::Function> Callee =
        I.Site ? M[I.Site].Callee : Id<ir::Function>();
    if (Callee && M[Callee].hasBody())
      return contains(M[Callee]);
    return I.Op != Opcode::Store || !M.is(I.OfType, ir::Type::Kind::Pointer) ||
           localAt(M, B, I.Operands[0]);
  }
  if (I.Op == Opcode::Store || I.Op == Opcode::Copy) {
    const Id<ir::Variable> Local = localAt(M, B, I.Operands[0]);
    return !mayHoldAddress(M, I.OfType) || (Local && Local != F.Result);
  }
  return I.Site ? isHarmlessCall(B, I)
                : I.Op != Opcode::Forget && I.Op != Opcode::Throw;
}

bool Borrowers::contains(const ir::Function &F) {
  constexpr unsigned MaxDepth = 16;
  // A recursive call finds this refusal.
  if (const auto [Known, IsNew] = Verdicts.try_emplace(&F, false); !IsNew)
    return Known->second;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const ir::SkimScope Briefly;
  const bool Borrows =
      F.hasBody() && !F.HasErrors && Depth <= MaxDepth &&
      llvm::all_of(F.Blocks, [&](const ir::Block &B) {
        return llvm::all_of(B.Instructions, [&](const ir::Instruction &I) {
          return isHarmless(F, B, I);
        });
      });
  return Verdicts[&F] = Borrows;
}

} // namespace cudalint::models
