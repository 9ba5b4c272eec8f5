//===- UnallocatedPointer.cpp - cuda-unallocated-pointer ------------------===//
//
// An allocation does not reach its pointer, or a pointer never gets one.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using api::Role;
using Kind = ir::Type::Kind;
using Shape = ir::Syntax::Shape;

static bool isMissing(const Value &Pointer) {
  return Pointer.isUninitialized() || Pointer.isNull();
}

/// Whether a copy, a memset or a launch gets a variable that holds no pointer.
/// \p Only, if set, is the one variable or member that counts.
static bool usesMissingPointer(const Analysis &A, const Frame &Entry,
                               Id<ir::Variable> Only = {},
                               bool FreesCount = true) {
  const auto IsOne = [&](const Value &Given, Id<ir::Syntax> Written) {
    if (!isMissing(Given) || !Written)
      return false;
    const ir::Syntax &Name = A.M.withoutCasts(Written);
    return Name.Named && (!Only || Name.Named == Only) &&
           A.M.is(Name.OfType, Kind::Pointer);
  };
  for (const Call &Event : A.Seen.Calls)
    if (Event.row().has(api::Trait::Cuda) && Event.Where.In->isWithin(&Entry) &&
        (FreesCount || Event.row().Does != api::Effect::Free))
      for (const Operand &Each : Event.Operands)
        if (api::isBuffer(Each.Bound->Is) && IsOne(Each, Each.Written))
          return true;
  for (const Launch &Event : A.Seen.Launches)
    if (Event.Where.In->isWithin(&Entry))
      for (const auto &[Position, Given] : llvm::enumerate(Event.Arguments))
        if (IsOne(Given, Event.written(A.M, Position)))
          return true;
  return false;
}

/// Whether the place for the address is a buffer of numbers.
static bool pointsToData(const ir::Module &M, const Call &Event,
                         const Operand &Out) {
  const Id<ir::Type> Pointee = M.pointee(M.withoutCasts(Out.Written).OfType);
  return !Event.row().has(api::Trait::IntegerAddresses) && !Out.slot() &&
         (M.is(Pointee, Kind::Floating) ||
          (M.is(Pointee, Kind::Integer) && M.sizeOf(Pointee) > 1 &&
           M.sizeOf(Pointee) < 8));
}

/// `cudaMalloc((void **)p, n)`.
static bool lacksAmpersand(const ir::Module &M, const Call &Event,
                           const Operand &Out) {
  return M.withoutCasts(Out.Written).Is != Shape::AddressOf &&
         (isMissing(Out) || pointsToData(M, Event, Out));
}

namespace {
/// `cudaMalloc((void **)&object, n)`, where the object does not start with a
/// pointer.
static bool overwritesObject(const ir::Module &M, const Operand &Out) {
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  if (Given.Is != Shape::AddressOf || M[Given.Operands[0]].Is != Shape::Name)
    return false;
  const Id<ir::Type> T = M[Given.Operands[0]].OfType;
  if (M.is(T, Kind::Record))
    return Out.HoldsShortNumber && M[T].Destructor;
  const Id<ir::Type> Element = M.innermostElement(T);
  return M.is(Element, Kind::Floating) ||
         (M.is(Element, Kind::Integer) && M.sizeOf(Element) == sizeof(int32_t));
}

/// An allocation that is stored in a callee's copy of something.
struct LostAllocation {
  Id<ir::Variable> Parameter;
  /// Whether the parameter already is the address of the caller's pointer.
  bool IsOutParameter;
};
} // namespace

/// `void f(float *p) { cudaMalloc(&p, n); }`.
static std::optional<LostAllocation>
findLostInParameter(const Analysis &A, const Call &Event, const Operand &Out) {
  const ir::Module &M = A.M;
  const Frame &In = *Event.Where.In;
  if (!llvm::is_contained(In.Function->Parameters, Out.slot()) ||
      M.withoutCasts(Out.Written).Is != Shape::AddressOf ||
      A[Event.Allocated].IsKept || In.Function->HasErrors)
    return std::nullopt;
  // The function may use the parameter as a local, unless a caller waits for
  // it.
  const ir::Variable &Parameter = M[Out.slot()];
  const bool IsAwaited = In.Caller && usesMissingPointer(A, In.entry());
  const bool IsOutParameter =
      M.is(M.pointee(Parameter.OfType), Kind::Pointer) && !IsAwaited;
  const Term *Bytes = Event.number(Role::Bytes);
  const bool IsForData =
      Bytes && Bytes->scale() && !M.is(Bytes->scale(), Kind::Pointer);
  if (IsAwaited || Parameter.Uses == 1 || (IsOutParameter && IsForData))
    return LostAllocation{Out.slot(), IsOutParameter};
  return std::nullopt;
}

/// `void f(Mesh m) { cudaMalloc(&m.points, n); }`.
static std::optional<LostAllocation>
findLostInMember(const Analysis &A, const Call &Event, const Operand &Out) {
  const ir::Module &M = A.M;
  const Frame &In = *Event.Where.In;
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  if (!In.Caller || Given.Is != Shape::AddressOf ||
      M[Given.Operands[0]].Is != Shape::Member)
    return std::nullopt;
  const Id<ir::Variable> Whole = M[M[Given.Operands[0]].Operands[0]].Named;
  for (const auto &[Parameter, Argument] :
       llvm::zip(In.Function->Parameters, M[In.Caller.At->Site].Arguments))
    if (Parameter == Whole && Argument.Passed == ir::Passing::Copy &&
        usesMissingPointer(A, In.entry(), Out.slot()))
      return LostAllocation{Whole, /*IsOutParameter=*/false};
  return std::nullopt;
}

static bool lacksBuffer(const Call &Event, const Operand &Buffer) {
  const Term *Size =
      Event.number(Event.find(Role::Bytes) ? Role::Bytes : Role::Width);
  // An empty buffer is often null, and a size out of sight may be zero.
  return Event.row().has(api::Trait::Cuda) && Size && Size->constant() != 0 &&
         isMissing(Buffer) && !Buffer.Bound->Member &&
         !(Buffer.isNull() && !Size->constant() && Event.Where.In->Caller);
}

static void reportAmpersand(Context &C, const Call &Event, const Operand &Out) {
  const ir::Module &M = C.M;
  const ir::Syntax &Given = M.withoutCasts(Out.Written);
  FixBuilder Edits(M);
  // A null that a caller passed is the caller's mistake.
  const bool IsOwn =
      Given.Named && (M[Given.Named].Is != ir::Variable::Kind::Parameter ||
                      pointsToData(M, Event, Out));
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
}

static void reportOverwritten(Context &C, const Call &Event,
                              const Operand &Out) {
  const ir::Syntax &Victim = C.M[C.M.withoutCasts(Out.Written).Operands[0]];
  C.report(C.M[Out.Written].Where,
           Event.Api->Name + " stores an address in " + quote(Victim.Text) +
               ", whose type " + quote(C.M[Victim.OfType].Spelling) +
               " is not a pointer; that overwrites its value, and the new "
               "memory is lost; pass the address of a pointer")
      .noteCalls(Event.Where)
      .note(C.M[Victim.Named].Where, quote(Victim.Text) + " is declared here");
}

static void reportLost(Context &C, const Call &Event, const Operand &Out,
                       const LostAllocation &Lost) {
  const ir::Module &M = C.M;
  const ir::Variable &Parameter = M[Lost.Parameter];
  Report R =
      C.report(M[Out.Written].Where,
               Event.Api->Name + " stores the address in the parameter " +
                   quote(Parameter.Name) +
                   ", a copy that the caller never sees; the caller's pointer "
                   "gets no memory; " +
                   (Lost.IsOutParameter ? "drop the '&'"
                                        : "take the parameter by reference"));
  FixBuilder Edits(M);
  if (Lost.IsOutParameter) {
    const ir::Syntax &Given = M.withoutCasts(Out.Written);
    Edits.replace(Given, M[Given.Operands[0]].Text);
    R.fix(Edits.take());
  } else {
    Edits.replace(Parameter.DeclarationStart, "&");
    R.note(Parameter.Where, quote(Parameter.Name) + " is passed by value",
           Edits.take());
  }
  R.noteCalls(Event.Where);
}

static std::string stateOf(const Value &Pointer) {
  return std::string(Pointer.isNull() ? " is null" : " is uninitialized") +
         ", since it was never given a buffer; ";
}

static void reportBuffer(Context &C, const Call &Event, const Operand &Buffer) {
  Report R = C.report(
      C.M[Buffer.Written].Where,
      C.quoted(Buffer.Written) + stateOf(Buffer) + Event.Api->Name +
          " fails or crashes; allocate one, or pass on the one that is meant");
  R.noteCalls(Event.Where);
  if (const Id<ir::Variable> Named = C.M.withoutCasts(Buffer.Written).Named)
    R.note(C.M[Named].Where, quote(C.M[Named].Name) + " is declared here");
}

static void reportInKernel(Context &C, const Access &Event) {
  const Handover Given = handoverOf(C.A, Event);
  C.report(C.M[Given.Written].Where,
           (Given.IsDirect ? C.quoted(Given.Written)
                           : "a pointer in the kernel's arguments") +
               stateOf(Event.Pointer) +
               "the kernel fails with cudaErrorIllegalAddress; allocate one, "
               "or pass on the one that is meant")
      .noteCalls(Given.Where)
      .note(C.M[Event.Written].Where, "the kernel dereferences it here");
}

/// Freeing null does nothing, but an uninitialized pointer may be anything.
static bool freesUnsetPointer(const Call &Event) {
  const Operand *Pointer = Event.find(Role::Pointer);
  return Event.row().Does == api::Effect::Free && !Event.IsGuessed &&
         Event.row().has(api::Trait::Cuda) && Pointer->isUninitialized() &&
         Pointer->Written && !Event.Via.Failure;
}

static void reportFree(Context &C, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  Report R =
      C.report(C.M[Pointer.Written].Where,
               C.quoted(Pointer.Written) + stateOf(Pointer) + Event.Api->Name +
                   " fails, or frees another buffer; initialize the "
                   "pointer to null");
  R.noteCalls(Event.Where);
  if (const Id<ir::Variable> Named = C.M.withoutCasts(Pointer.Written).Named)
    R.note(C.M[Named].Where, quote(C.M[Named].Name) + " is declared here");
  R.noteRoute(Event.Via);
}

/// Returns whether the address goes astray.
static bool checkAllocation(Context &C, const Call &Event) {
  const Operand *Out = Event.find(Role::Out);
  if (!Out || Event.row().Does != api::Effect::Allocate || Out->Bound->Member)
    return false;
  if (lacksAmpersand(C.M, Event, *Out))
    reportAmpersand(C, Event, *Out);
  else if (overwritesObject(C.M, *Out))
    reportOverwritten(C, Event, *Out);
  else if (const auto InParameter = findLostInParameter(C.A, Event, *Out))
    reportLost(C, Event, *Out, *InParameter);
  else if (const auto InMember = findLostInMember(C.A, Event, *Out))
    reportLost(C, Event, *Out, *InMember);
  else
    return false;
  return true;
}

void checkUnallocatedPointer(Context &C) {
  // What follows from a failed allocation is the same mistake.
  llvm::DenseSet<const Frame *> Explained;
  for (const Call &Event : C.A.Seen.Calls)
    if (checkAllocation(C, Event))
      Explained.insert(&Event.Where.In->entry());
  // So is the use of a pointer whose address went to the wrong place.
  for (const Access &Event : C.A.Seen.Accesses)
    if (Event.Through && Event.Through->Allocated && Event.Writes)
      Explained.insert(&Event.Where.In->entry());
  const auto IsCertain = [&](Site Where) {
    return !Explained.contains(&Where.In->entry()) && !isInBrokenCode(Where);
  };

  for (const Call &Event : C.certainCalls())
    for (const Role Side : {Role::Destination, Role::Source})
      if (const Operand *Buffer = Event.find(Side);
          Buffer && lacksBuffer(Event, *Buffer) && IsCertain(Event.Where))
        reportBuffer(C, Event, *Buffer);
  for (const Access &Event : C.A.Seen.Accesses)
    if (isMissing(Event.Pointer) && IsCertain(Event.Where))
      reportInKernel(C, Event);
  // The free of a pointer that was also used is no second mistake.
  for (const Call &Event : C.callsOnAnyPath())
    if (freesUnsetPointer(Event) && IsCertain(Event.Where) &&
        !usesMissingPointer(
            C.A, Event.Where.In->entry(),
            C.M.withoutCasts(Event.Operands.front().Written).Named,
            /*FreesCount=*/false))
      reportFree(C, Event);
}

} // namespace cudalint::checks
