//===- UnallocatedPointer.cpp - cuda-unallocated-pointer ------------------===//
//
// An allocation does not reach its pointer, or a pointer never gets one.
//
//===----------------------------------------------------------------------===//

#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using Kind = ir::Type::Kind;
using Shape = ir::Syntax::Shape;

static bool isMissing(const Value &Pointer) {
  return Pointer.isUninitialized() || Pointer.isNull();
}

static const Frame *entryOf(Site Where) {
  while (Where.In->Caller)
    Where = Where.In->Caller;
  return Where.In;
}

/// Whether a copy, a memset or a launch gets a variable that holds no pointer.
/// \p Only, if set, is the one variable or member that counts.
static bool usesMissingPointer(const Analysis &A, const Frame *Entry,
                               Id<ir::Variable> Only = {}) {
  const auto IsOne = [&](const Value &Given, Id<ir::Syntax> Written) {
    return isMissing(Given) && Written && A.M.withoutCasts(Written).Named &&
           (!Only || A.M.withoutCasts(Written).Named == Only) &&
           A.M.is(A.M.withoutCasts(Written).OfType, Kind::Pointer);
  };
  return llvm::any_of(A.Seen.Calls,
                      [&](const Call &Event) {
                        return Event.row().has(api::Trait::Cuda) &&
                               entryOf(Event.Where) == Entry &&
                               llvm::any_of(
                                   Event.Operands, [&](const Operand &Each) {
                                     return api::isBuffer(Each.Bound->Is) &&
                                            IsOne(Each, Each.Written);
                                   });
                      }) ||
         llvm::any_of(A.Seen.Launches, [&](const Launch &Event) {
           const auto Arguments = llvm::drop_begin(
               A.M[Event.Where.At->Site].Arguments, ir::FirstKernelArgument);
           return entryOf(Event.Where) == Entry &&
                  llvm::any_of(llvm::zip(Event.Arguments, Arguments),
                               [&](const auto &Pair) {
                                 return IsOne(std::get<0>(Pair),
                                              std::get<1>(Pair).Written);
                               });
         });
}

/// `cudaMalloc((void **)p, n)`.
static bool checkMissingAmpersand(Context &C, const Call &Event,
                                  const Operand &Out) {
  const ir::Module &M = C.M;
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  const Id<ir::Type> Pointee = M.pointee(Given.OfType);
  const bool IsData = !Event.row().has(api::Trait::IntegerAddresses) &&
                      !Out.slot() &&
                      (M.is(Pointee, Kind::Floating) ||
                       (M.is(Pointee, Kind::Integer) && M.sizeOf(Pointee) > 1 &&
                        M.sizeOf(Pointee) < 8));
  if (Given.Is == Shape::AddressOf || (!isMissing(Out) && !IsData))
    return false;
  FixBuilder Edits(M);
  // A null that a caller passed is the caller's mistake.
  const bool IsOwn =
      Given.Named &&
      (M[Given.Named].Is != ir::Variable::Kind::Parameter || IsData);
  if (IsOwn || Given.Is == Shape::Subscript)
    Edits.surround(Given, &Given == &M[Out.Written] ? "(void **)&" : "&", "");
  C.report(M[Out.Written].Where,
           Event.Api->Name + " needs the address of a pointer, but is given " +
               quote(Given.Text) +
               " itself; the pointer gets no memory, and the call fails or "
               "crashes; pass " +
               quote("&" + Given.Text))
      .fix(Edits.take())
      .noteCalls(Event.Where);
  return true;
}

static void reportCopy(Context &C, const Call &Event,
                       const ir::Variable &Parameter, bool IsOutParameter) {
  const ir::Module &M = C.M;
  const Operand &Out = *Event.find(Role::Out);
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  Report R =
      C.report(M[Out.Written].Where,
               Event.Api->Name + " stores the address in the parameter " +
                   quote(Parameter.Name) +
                   ", a copy that the caller never sees; the caller's pointer "
                   "gets no memory; " +
                   (IsOutParameter ? "drop the '&'"
                                   : "take the parameter by reference"));
  FixBuilder Edits(M);
  if (IsOutParameter) {
    Edits.replace(Given, M[Given.Operands[0]].Text);
    R.fix(Edits.take());
  } else {
    Edits.replace(Parameter.DeclarationStart, "&");
    R.note(Parameter.Where, quote(Parameter.Name) + " is passed by value",
           Edits.take());
  }
  R.noteCalls(Event.Where);
}

/// `void f(float *p) { cudaMalloc(&p, n); }`.
static bool checkLostAllocation(Context &C, const Call &Event,
                                const Operand &Out) {
  const ir::Module &M = C.M;

  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  if (!llvm::is_contained(Event.Where.In->Function->Parameters, Out.slot()) ||
      Given.Is != Shape::AddressOf || C.A[Event.Allocated].IsKept ||
      Event.Where.In->Function->HasErrors)
    return false;
  // The function may use the parameter as a local, unless a caller waits for
  // it.
  const ir::Variable &Parameter = M[Out.slot()];
  const bool IsAwaited =
      Event.Where.In->Caller && usesMissingPointer(C.A, entryOf(Event.Where));
  const bool IsOutParameter =
      M.is(M.pointee(Parameter.OfType), Kind::Pointer) && !IsAwaited;
  if (!IsAwaited && Parameter.Uses != 1 &&
      !(IsOutParameter && Event.number(Role::Bytes) &&
        Event.number(Role::Bytes)->scale() &&
        !M.is(Event.number(Role::Bytes)->scale(), Kind::Pointer)))
    return false;
  reportCopy(C, Event, Parameter, IsOutParameter);
  return true;
}

/// `void f(Mesh m) { cudaMalloc(&m.points, n); }`.
static bool checkLostMember(Context &C, const Call &Event, const Operand &Out) {
  const ir::Module &M = C.M;
  const Site Caller = Event.Where.In->Caller;
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  if (!Caller || Given.Is != Shape::AddressOf ||
      M[Given.Operands[0]].Is != Shape::Member)
    return false;
  const Id<ir::Variable> Whole = M[M[Given.Operands[0]].Operands[0]].Named;
  const bool IsCopy =
      llvm::any_of(llvm::zip(Event.Where.In->Function->Parameters,
                             M[Caller.At->Site].Arguments),
                   [&](const auto &Pair) {
                     return std::get<0>(Pair) == Whole &&
                            std::get<1>(Pair).Passed == ir::Passing::Copy;
                   });
  if (!IsCopy || !usesMissingPointer(C.A, entryOf(Caller), Out.slot()))
    return false;
  reportCopy(C, Event, M[Whole], /*IsOutParameter=*/false);
  return true;
}

static std::string stateOf(const Value &Pointer) {
  return Pointer.isNull() ? " is null" : " is uninitialized";
}

void checkUnallocatedPointer(Context &C) {
  const ir::Module &M = C.M;
  // What follows from a failed allocation is the same mistake.
  llvm::DenseSet<const Frame *> Explained;
  for (const Call &Event : C.A.Seen.Calls)
    if (const Operand *Out = Event.find(Role::Out);
        Out && Event.row().Does == api::Effect::Allocate &&
        !Out->Bound->Member &&
        (checkMissingAmpersand(C, Event, *Out) ||
         checkLostAllocation(C, Event, *Out) ||
         checkLostMember(C, Event, *Out)))
      Explained.insert(entryOf(Event.Where));
  // So is the use of a pointer whose address went to the wrong place.
  for (const Access &Event : C.A.Seen.Accesses)
    if (Event.Through && Event.Through->Allocated && Event.Writes)
      Explained.insert(entryOf(Event.Where));
  const auto IsCertain = [&](Site Where) {
    return !Explained.contains(entryOf(Where)) && !isInBrokenCode(Where);
  };

  for (const Call &Event : C.certainCalls()) {
    const Term *Size =
        Event.number(Event.find(Role::Bytes) ? Role::Bytes : Role::Width);
    if (!Event.row().has(api::Trait::Cuda) || !Size || Size->constant() == 0 ||
        !IsCertain(Event.Where))
      continue;
    for (const Role Side : {Role::Destination, Role::Source}) {
      const Operand *Buffer = Event.find(Side);
      // An empty buffer is often null, and a size out of sight may be zero.
      if (!Buffer || !isMissing(*Buffer) || Buffer->Bound->Member ||
          (Buffer->isNull() && !Size->constant() && Event.Where.In->Caller))
        continue;
      const Id<ir::Variable> Named = M.withoutCasts(Buffer->Written).Named;
      Report R =
          C.report(M[Buffer->Written].Where,
                   quote(M[Buffer->Written].Text) + stateOf(*Buffer) +
                       ", since it was never allocated; " + Event.Api->Name +
                       " fails or crashes; allocate it first");
      R.noteCalls(Event.Where);
      if (Named)
        R.note(M[Named].Where, quote(M[Named].Name) + " is declared here");
    }
  }
  for (const Access &Event : C.A.Seen.Accesses) {
    if (!isMissing(Event.Pointer) || !IsCertain(Event.Where))
      continue;
    const Handover Given = handoverOf(C.A, Event);
    C.report(M[Given.Written].Where,
             (Given.IsDirect ? quote(M[Given.Written].Text)
                             : "a pointer in the kernel's arguments") +
                 stateOf(Event.Pointer) +
                 ", since it was never allocated; the kernel fails with "
                 "cudaErrorIllegalAddress; allocate it first")
        .noteCalls(Given.Where)
        .note(M[Event.Written].Where, "the kernel dereferences it here");
  }
}

} // namespace cudalint::checks
