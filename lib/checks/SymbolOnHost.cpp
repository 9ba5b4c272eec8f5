//===- SymbolOnHost.cpp - cuda-symbol-on-host -----------------------------===//
//
// Host code uses a device variable as if it were its own. What it gets is a
// stand-in in host memory, which the device never sees.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "fixes/HostCopies.h"
#include "fixes/SymbolFixes.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using api::Role;

/// The variables whose stand-ins the host must leave alone. A program may use
/// a stand-in as a plain global if the device never names the variable, or as
/// a staging area if it copies between the two itself.
static llvm::DenseSet<Id<ir::Variable>> usedOnDevice(const Analysis &A) {
  llvm::DenseSet<Id<ir::Variable>> Used;
  for (const ir::Function &F : skim(A.M.Functions))
    if (F.RunsOn != ir::Function::Side::Host)
      for (const ir::Block &B : F.Blocks)
        for (const ir::Instruction &I : B.Instructions)
          if (I.Op == ir::Opcode::Address && !A.M[I.Subject].IsConst)
            Used.insert(I.Subject);
  llvm::SmallVector<Id<ir::Variable>> Staged;
  for (const Call &Event : A.Seen.Calls) {
    const Operand *Symbol = Event.find(Role::Symbol);
    const Id<ir::Variable> Named =
        Symbol ? A.symbolAt(*Symbol) : Id<ir::Variable>();
    if (Named && !A.M[Named].IsConst)
      Used.insert(Named);
    for (const Role Side : {Role::Source, Role::Destination})
      if (const Operand *Buffer = Event.find(Side);
          Named && Buffer && A.symbolAt(*Buffer) == Named)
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
                  A.symbolAt(*Event.find(Role::Symbol)) == Symbol;
         });
}

static std::string nameOf(const ir::Variable &Symbol) {
  return (Symbol.In == ir::Variable::Storage::Constant
              ? "the __constant__ variable "
              : "the __device__ variable ") +
         quote(Symbol.Name);
}

static void reportOnDevice(Context &C, const Access &Event,
                           const ir::Variable &Symbol) {
  const Handover Given = handoverOf(C.A, Event);
  C.report(C.M[Given.Written].Where,
           "the device is given the host's address of " + nameOf(Symbol) +
               ", and fails with cudaErrorIllegalAddress; get its address with "
               "cudaGetSymbolAddress, or name it in the kernel")
      .noteCalls(Given.Where)
      .note(Symbol.Where, quote(Symbol.Name) + " is declared here");
}

static void reportOnHost(Context &C, const Access &Event,
                         const ir::Variable &Symbol, Fix UseCopy) {
  Report R = C.report(
      C.M[Event.Written].Where,
      Event.Writes
          ? "host code writes " + nameOf(Symbol) +
                "; the device never sees the value; use cudaMemcpyToSymbol"
          : "host code reads " + nameOf(Symbol) +
                "; it never sees the device's value; use cudaMemcpyFromSymbol");
  R.noteCalls(Event.Where)
      .note(Symbol.Where, quote(Symbol.Name) + " is declared here");
  if (!UseCopy.empty())
    R.note(C.M[Event.Written].Where, "the host can work on a copy",
           std::move(UseCopy));
}

static void reportCall(Context &C, const Call &Event, const Operand &Buffer,
                       const ir::Variable &Symbol) {
  const Role Side = Buffer.Bound->Is;
  C.report(C.M[Buffer.Written].Where,
           Event.Api->Name + " is given the host's address of " +
               nameOf(Symbol) +
               (claimsDevice(Event, Side) == true
                    ? "; the call fails with cudaErrorInvalidValue"
                    : "; the device's variable is not touched") +
               "; use " +
               (Event.row().Does != api::Effect::Copy ? "cudaGetSymbolAddress"
                : Side == Role::Source                ? "cudaMemcpyFromSymbol"
                                                      : "cudaMemcpyToSymbol"))
      .fix(fixes::useSymbolCopy(C.A, Event, Buffer))
      .noteCalls(Event.Where)
      .note(Symbol.Where, quote(Symbol.Name) + " is declared here");
}

void checkSymbolOnHost(Context &C) {
  const llvm::DenseSet<Id<ir::Variable>> Used = usedOnDevice(C.A);
  fixes::HostCopies Copies(C.A);
  llvm::DenseSet<std::tuple<const Frame *, Id<ir::Statement>, Id<ir::Variable>>>
      Reported;
  for (const Access &Event : C.A.Seen.Accesses) {
    const Id<ir::Variable> Symbol = C.A.symbolAt(Event.Pointer);
    if (Symbol && Event.IsOnDevice)
      reportOnDevice(C, Event, C.M[Symbol]);
    else if (Symbol && Used.contains(Symbol) &&
             (Event.Writes || !keepsItsInitializer(C.A, Symbol)) &&
             Reported.insert({Event.Where.In, Event.Where.At->Within, Symbol})
                 .second)
      reportOnHost(C, Event, C.M[Symbol], Copies.fixFor(Event.Where, Symbol));
  }
  for (const Call &Event : C.certainCalls()) {
    for (const Role Side : {Role::Destination, Role::Source}) {
      const Operand *Buffer =
          Event.row().has(api::Trait::Cuda) ? Event.find(Side) : nullptr;
      const Id<ir::Variable> Symbol =
          Buffer ? C.A.symbolAt(*Buffer) : Id<ir::Variable>();
      if (Symbol &&
          (claimsDevice(Event, Side) == true || Used.contains(Symbol)))
        reportCall(C, Event, *Buffer, C.M[Symbol]);
    }
  }
}

} // namespace cudalint::checks
