//===- MemsetValue.cpp - cuda-memset-value --------------------------------===//
//
// A memset is given a value that is meant for each element, not for each byte.
//
//===----------------------------------------------------------------------===//

#include "checks/Context.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::checks {

using Kind = ir::Type::Kind;

/// What an element of \p Size bytes holds when each is the low byte of \p
/// Value.
static uint64_t repeated(int64_t Value, uint64_t Size) {
  return (uint64_t(uint8_t(Value)) * 0x0101010101010101U) &
         llvm::maskTrailingOnes<uint64_t>(8 * Size);
}

/// The literal that \p F initializes \p V with, if any.
static Id<ir::Syntax> initializerOf(const ir::Function &F, Id<ir::Variable> V) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Op == ir::Opcode::Store &&
          B.Instructions[I.Operands[0]].Subject == V)
        return I.Source;
  return {};
}

/// The analysis keeps no derivation of a floating-point value, so this follows
/// the names of variables that are never modified.
static const ir::Syntax &traceFloat(const ir::Module &M, const ir::Syntax &E,
                                    const Frame &In) {
  if (E.Is != ir::Syntax::Shape::Name || M[E.Named].IsModified)
    return E;
  const ir::Variable &V = M[E.Named];
  const auto &Parameters = In.Function->Parameters;
  if (const auto Found = llvm::find(Parameters, E.Named);
      Found != Parameters.end() && In.Caller) {
    const auto &Arguments = M[In.Caller.At->Site].Arguments;
    const size_t Position = Found - Parameters.begin();
    if (Position < Arguments.size() && Arguments[Position].Written)
      return traceFloat(M, M.withoutCasts(Arguments[Position].Written),
                        *In.Caller.In);
  }
  Id<ir::Syntax> First;
  if (V.Is == ir::Variable::Kind::Local)
    First = initializerOf(*In.Function, E.Named);
  else if (V.IsConst && V.Initializer)
    First = initializerOf(M[V.Initializer], E.Named);
  return First ? M.withoutCasts(First) : E;
}

/// The expression that the value started as, through variables and parameters.
static const ir::Syntax &sourceOf(const ir::Module &M, const Operand &Given,
                                  const Frame &In) {
  Id<ir::Syntax> Written = Given.Written;
  for (const Term *T = Given.term();
       T && T->Is == Term::Kind::Named && T->Written; T = T->Left)
    Written = T->Written;
  const ir::Syntax &Source = M.withoutCasts(Written);
  return M.is(Source.OfType, Kind::Floating) ? traceFloat(M, Source, In)
                                             : Source;
}

/// Whether the call's own pointer or size speaks of elements.
static bool namesElements(const Call &Event) {
  const auto IsScaled = [&](api::Role Size) {
    return Event.number(Size) && Event.number(Size)->scale();
  };
  return Event.find(api::Role::Destination)->Pointee ||
         IsScaled(api::Role::Bytes) || IsScaled(api::Role::Width);
}

static bool isPerElement(const ir::Module &M, const Call &Event,
                         const ir::Syntax &Source, uint64_t Size) {
  const std::optional<int64_t> Number =
      Event.find(api::Role::Value)->constant();
  if (M.is(Source.OfType, Kind::Floating) ||
      (!Number && Source.Is == ir::Syntax::Shape::Number)) {
    if (double Written = 0;
        llvm::to_float(llvm::StringRef(Source.Text).rtrim("fFlL"), Written))
      return Written != 0;
    // A variable may be zero, but a constant that no int can hold is not.
    return Number ? *Number != 0
                  : Source.Is == ir::Syntax::Shape::Other &&
                        Source.Text.back() != ')';
  }
  // `true` asks for no more than elements that are not zero.
  if (!Number ||
      (Source.OfType && llvm::is_contained<llvm::StringRef>(
                            {"bool", "_Bool"}, M[Source.OfType].Spelling)))
    return false;
  // Other small numbers are common as poison, and so is 1 when it is in hex.
  if (*Number >= INT8_MIN && *Number <= UINT8_MAX)
    return *Number == 1 && namesElements(Event) &&
           !llvm::StringRef(Source.Text).starts_with_insensitive("0x");
  const uint64_t Width = std::min<uint64_t>(Size, sizeof(int));
  return (uint64_t(*Number) & llvm::maskTrailingOnes<uint64_t>(8 * Width)) !=
             repeated(*Number, Width) &&
         uint64_t(*Number) != repeated(*Number, 2);
}

/// `cudaMemset(p, n * sizeof(T), 0)`.
static bool areSwapped(const Call &Event) {
  const Term *Fill = Event.number(api::Role::Value);
  const Operand *Bytes = Event.find(api::Role::Bytes);
  return Bytes && Bytes->isNull() && Fill && Fill->scale();
}

/// Whether the call sets whole numbers of more than one byte.
static bool setsNumbers(const ir::Module &M, const Call &Event,
                        Id<ir::Type> Element) {
  // Setting one byte of an element sets the element, if the others are zero.
  const Term *Bytes = Event.number(
      Event.find(api::Role::Width) ? api::Role::Width : api::Role::Bytes);
  return (M.is(Element, Kind::Integer) || M.is(Element, Kind::Floating)) &&
         M.sizeOf(Element) > 1 && M.sizeOf(Element) <= sizeof(uint64_t) &&
         !(Bytes && Bytes->constant() == 1);
}

static void reportSwapped(Context &C, const Call &Event) {
  const ir::Syntax &Fill = C.M[Event.find(api::Role::Value)->Written];
  const ir::Syntax &Bytes = C.M[Event.find(api::Role::Bytes)->Written];
  FixBuilder Edits(C.M);
  if (Bytes.Is == ir::Syntax::Shape::Number)
    Edits.swap(Fill, Bytes);
  C.report(Fill.Where,
           Event.Api->Name + " is given the size " + quote(Fill.Text) +
               " as its value, and 0 as its size; nothing is set; swap them")
      .fix(Edits.take())
      .noteCalls(Event.Where);
}

static void reportValue(Context &C, const Call &Event, const ir::Syntax &Source,
                        const ir::Type &Element) {
  const Operand &Given = *Event.find(api::Role::Value);
  const std::string Outcome =
      Given.constant()
          ? "gets the bits 0x" +
                llvm::utohexstr(repeated(*Given.constant(), Element.Size),
                                /*LowerCase=*/true, 2 * Element.Size)
          : "does not get that value";
  C.report(C.M[Given.Written].Where,
           Event.Api->Name + " sets bytes, not elements, so with " +
               quote(Source.Text) + " each " + quote(Element.Spelling) + " " +
               Outcome + "; fill the buffer with a kernel or thrust::fill")
      .noteCalls(Event.Where);
}

void checkMemsetValue(Context &C) {
  for (const Call &Event : C.A.Seen.Calls) {
    const Operand *Given = Event.find(api::Role::Value);
    if (!Event.row().isTransfer() || !Given)
      continue;
    const Id<ir::Type> Element =
        elementOf(C.A, *Event.find(api::Role::Destination));
    const ir::Syntax &Source = sourceOf(C.M, *Given, *Event.Where.In);
    if (areSwapped(Event))
      reportSwapped(C, Event);
    else if (setsNumbers(C.M, Event, Element) &&
             isPerElement(C.M, Event, Source, C.M.sizeOf(Element)))
      reportValue(C, Event, Source, C.M[Element]);
  }
}

} // namespace cudalint::checks
