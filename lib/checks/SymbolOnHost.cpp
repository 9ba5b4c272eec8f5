//===- SymbolOnHost.cpp - cuda-symbol-on-host -----------------------------===//
//
// Host code uses a device variable as if it were its own. What it gets is a
// stand-in in host memory, which the device never sees.
//
//===----------------------------------------------------------------------===//

#include "checks/HostCopies.h"
#include "checks/Mistakes.h"
#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;

static Id<ir::Variable> symbolOf(const Analysis &A, const Value &Pointer) {
  const bool IsOne = A.spaceOf(Pointer) == api::Space::Symbol &&
                     A[Pointer.Target].Is == Object::Kind::Variable;
  return IsOne ? A[Pointer.Target].Name : Id<ir::Variable>();
}

/// The variables whose stand-ins the host must leave alone. A program may use
/// a stand-in as a plain global if the device never names the variable, or as
/// a staging area if it copies between the two itself.
static llvm::DenseSet<Id<ir::Variable>> usedOnDevice(const Analysis &A) {
  llvm::DenseSet<Id<ir::Variable>> Used;
  for (const ir::Function &F : A.M.Functions)
    if (F.RunsOn != ir::Function::Side::Host)
      for (const ir::Block &B : F.Blocks)
        for (const ir::Instruction &I : B.Instructions)
          if (I.Op == ir::Opcode::Address && !A.M[I.Subject].IsConst)
            Used.insert(I.Subject);
  llvm::SmallVector<Id<ir::Variable>> Staged;
  for (const Call &Event : A.Seen.Calls) {
    const Operand *Symbol = Event.find(Role::Symbol);
    const Id<ir::Variable> Named =
        Symbol ? symbolOf(A, *Symbol) : Id<ir::Variable>();
    if (Named && !A.M[Named].IsConst)
      Used.insert(Named);
    for (const Role Side : {Role::Source, Role::Destination})
      if (const Operand *Buffer = Event.find(Side);
          Named && Buffer && symbolOf(A, *Buffer) == Named)
        Staged.push_back(Named);
  }
  for (const Id<ir::Variable> Each : Staged)
    Used.erase(Each);
  return Used;
}

/// The stand-in starts with the same value, so it is right until that changes.
static bool keepsItsInitializer(const Analysis &A, Id<ir::Variable> Symbol) {
  const ir::Variable &V = A.M[Symbol];
  const bool HasValue =
      V.Initializer &&
      llvm::any_of(A.M[V.Initializer].Blocks.front().Instructions,
                   [](const ir::Instruction &I) {
                     return I.Op == ir::Opcode::Store ||
                            I.Op == ir::Opcode::Copy;
                   });
  return HasValue &&
         (V.In == ir::Variable::Storage::Constant || !V.IsModified) &&
         llvm::none_of(A.Seen.Calls, [&](const Call &Event) {
           return Event.find(Role::Symbol) && !Event.find(Role::Destination) &&
                  symbolOf(A, *Event.find(Role::Symbol)) == Symbol;
         });
}

static Fix useSymbolCopy(const Analysis &A, const Call &Event,
                         const Operand &Buffer) {
  const ir::Module &M = A.M;
  const ir::Syntax *Name = &M.withoutCasts(Buffer.Written);
  if (Name->Is == ir::Syntax::Shape::AddressOf)
    Name = &M.withoutCasts(Name->Operands[0]);
  const bool IsUpload = Buffer.Bound->Is == Role::Destination;
  const Operand *Other =
      Event.find(IsUpload ? Role::Source : Role::Destination);
  if ((Event.Api->Name != "cudaMemcpy" &&
       Event.Api->Name != "cudaMemcpyAsync") ||
      !Name->IsEditable || Name->Named != A[Buffer.Target].Name ||
      symbolOf(A, *Other) || claimsDevice(Event, Buffer.Bound->Is) == false)
    return {};
  FixBuilder Edits(M);
  Edits.replace(
      M[Event.Where.At->Site].CalleeName,
      llvm::Twine(IsUpload ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol") +
          (Event.row().has(api::Trait::Async) ? "Async" : ""));
  if (Name != &M[Buffer.Written])
    Edits.replace(M[Buffer.Written], Name->Text);
  Edits.surround(M[Event.find(Role::Kind)->Written], "0, ", "");
  return Edits.take();
}

void checkSymbolOnHost(Context &C) {
  const ir::Module &M = C.M;
  const llvm::DenseSet<Id<ir::Variable>> Used = usedOnDevice(C.A);
  HostCopies Copies(C.A);
  const auto NameOf = [&](Id<ir::Variable> Symbol) {
    return std::string(M[Symbol].In == ir::Variable::Storage::Constant
                           ? "the __constant__ variable "
                           : "the __device__ variable ") +
           quote(M[Symbol].Name);
  };
  llvm::DenseSet<std::tuple<const Frame *, Id<ir::Statement>, Id<ir::Variable>>>
      Reported;
  for (const Access &Event : C.A.Seen.Accesses) {
    const Id<ir::Variable> Symbol = symbolOf(C.A, Event.Pointer);
    if (!Symbol)
      continue;
    if (Event.IsOnDevice) {
      const Handover Given = handoverOf(C.A, Event);
      C.report(M[Given.Written].Where,
               "the device is given the host's address of " + NameOf(Symbol) +
                   ", and fails with cudaErrorIllegalAddress; get its address "
                   "with cudaGetSymbolAddress, "
                   "or name it in the kernel")
          .noteCalls(Given.Where)
          .note(M[Symbol].Where, quote(M[Symbol].Name) + " is declared here");
    } else if (Used.contains(Symbol) &&
               (Event.Writes || !keepsItsInitializer(C.A, Symbol)) &&
               Reported.insert({Event.Where.In, Event.Where.At->Within, Symbol})
                   .second) {
      Report R = C.report(
          M[Event.Written].Where,
          "host code " + llvm::Twine(Event.Writes ? "writes " : "reads ") +
              NameOf(Symbol) +
              (Event.Writes ? "; the device never sees the value; use "
                              "cudaMemcpyToSymbol"
                            : "; it never sees the device's value; use "
                              "cudaMemcpyFromSymbol"));
      R.noteCalls(Event.Where)
          .note(M[Symbol].Where, quote(M[Symbol].Name) + " is declared here");
      if (Fix Edits = Copies.fixFor(Event.Where, Symbol); !Edits.empty())
        R.note(M[Event.Written].Where, "the host can work on a copy",
               std::move(Edits));
    }
  }
  for (const Call &Event : C.certainCalls()) {
    for (const Role Side : {Role::Destination, Role::Source}) {
      const Operand *Buffer =
          Event.row().has(api::Trait::Cuda) ? Event.find(Side) : nullptr;
      const Id<ir::Variable> Symbol =
          Buffer ? symbolOf(C.A, *Buffer) : Id<ir::Variable>();
      const bool Fails = claimsDevice(Event, Side) == true;
      if (!Symbol || (!Fails && !Used.contains(Symbol)))
        continue;
      C.report(M[Buffer->Written].Where,
               Event.Api->Name + " is given the host's address of " +
                   NameOf(Symbol) +
                   (Fails ? "; the call fails with cudaErrorInvalidValue"
                          : "; the device's variable is not touched") +
                   "; use " +
                   (Event.row().Does != api::Effect::Copy
                        ? "cudaGetSymbolAddress"
                    : Side == Role::Source ? "cudaMemcpyFromSymbol"
                                           : "cudaMemcpyToSymbol"))
          .fix(useSymbolCopy(C.A, Event, *Buffer))
          .noteCalls(Event.Where)
          .note(M[Symbol].Where, quote(M[Symbol].Name) + " is declared here");
    }
  }
}

} // namespace cudalint::checks
