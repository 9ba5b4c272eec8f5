//===- Inputs.cpp - Numbers that come from outside ------------------------===//

#include "models/Inputs.h"
#include "engine/Evaluate.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using llvm::StringRef;

namespace {

/// What is left to read of a string or a stream, until code out of sight
/// changes it.
struct HeldText {
  StringRef Text;
  uint64_t Epoch = 0;
};

} // namespace

StringRef Inputs::defaultTextOf(const Value &Source, const State &S) const {
  if (!Source.isPointer() || Source.Number->constant() != 0)
    return {};
  if (const Contents *C = Store.find(S, Source.Target))
    if (const HeldText &Held = C->Modelled.get<HeldText>();
        !Held.Text.empty() && Held.Epoch == C->Epoch)
      return Held.Text;
  // In `argc > 1 ? argv[1] : "1000"`, the literal is the default.
  llvm::SmallVector<StringRef, 1> Literals;
  for (const Id<Object> Each : llvm::concat<const Id<Object>>(
           llvm::ArrayRef(Source.Target), Objects[Source.Target].Members))
    if (Objects[Each].Text)
      Literals.push_back(M.Strings[Objects[Each].Text]);
  return Literals.size() == 1 ? Literals.front() : "";
}

void Inputs::hold(const Value &Holder, StringRef Text, State &S) {
  if (!Holder.isPointer())
    return;
  Contents &C = Store.edit(S, Holder.Target);
  C.Modelled.edit<HeldText>() = {Text, C.Epoch};
}

Value Inputs::takeNumber(StringRef &Text, Id<ir::Type> T, unsigned Ordinal) {
  std::optional<int64_t> Default;
  Text = Text.ltrim();
  // A leading zero may start another base.
  if (int64_t Number = 0; !Text.starts_with("0") &&
                          !Text.consumeInteger(10, Number) &&
                          formatOf(M, T).wrap(Number) == Number)
    Default = Number;
  else
    Text = {};
  return Store.given(T, symbolic::Origin::Input, Ordinal, Default);
}

Value Inputs::parse(const Call &Own, State &S) {
  const Operand &Source = Own.Operands.front();
  StringRef Text = defaultTextOf(Source, S);
  const Operand *Target = Own.find(Role::Parsed);
  if (!Target)
    return takeNumber(Text, Own.Where.At->OfType);
  const Id<ir::Type> T = M.pointee(Target->Bound->OfType);
  assign(E, S, *Target, T, M.sizeOf(T) > 1 ? takeNumber(Text, T) : Value(), {});
  hold(Source, M.sizeOf(T) > 1 ? Text : "", S);
  return Source;
}

Value Inputs::scan(const Call &Own, State &S) {
  const ir::Instruction &I = *Own.Where.At;
  const Operand &Given = *Own.find(Role::Format);
  const Operand *Source = Own.find(Role::HostReads);
  StringRef Format = Given.isPointer() && Objects[Given.Target].Text
                         ? defaultTextOf(Given, S)
                         : "";
  StringRef Text = Source ? defaultTextOf(*Source, S) : "";
  for (unsigned Position = Given.Bound->Position + 1;
       Position < M[I.Site].Arguments.size(); ++Position) {
    const auto [Separator, Rest] = Format.split('%');
    Format = Rest.ltrim("hlz");
    const Id<ir::Type> T = M.pointee(M[I.Site].Arguments[Position].OfType);
    if (Format.empty() || !StringRef("diu").contains(Format.front()) ||
        !M.is(T, ir::Type::Kind::Integer))
      break;
    Format = Format.drop_front();
    if (!Text.consume_front(Separator.trim()))
      Text = {};
    const Value Target = E.operand(S, I, Position);
    assign(E, S, Target, T, takeNumber(Text, T, Position), {});
  }
  return Store.unknown(I.OfType);
}

std::optional<Value> Inputs::applyCall(const Call &Own, const Call &,
                                       State &S) {
  switch (Own.row().Does) {
  case Effect::Parse:
    return parse(Own, S);
  case Effect::Scan:
    return scan(Own, S);
  case Effect::HoldText:
    hold(Own.Operands[0], defaultTextOf(Own.Operands[1], S), S);
    return std::nullopt;
  case Effect::NextOption:
    return Store.given(Own.Where.At->OfType, symbolic::Origin::Input,
                       /*Ordinal=*/0, /*Default=*/-1);
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::models
