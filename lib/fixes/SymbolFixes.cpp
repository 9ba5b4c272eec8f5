//===- SymbolFixes.cpp - Rewrites calls of the symbol functions -----------===//

#include "fixes/SymbolFixes.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::fixes {

using api::Role;
using ir::Precedence;
using Shape = ir::Syntax::Shape;

std::string nameFromAnywhere(const ir::Module &M, Id<ir::Variable> Symbol) {
  const bool IsHidden = any_of(skim(M.Variables), [&](const ir::Variable &V) {
    return V.Hides == Symbol;
  });
  return M[Symbol].QualifiedName.substr(IsHidden ? 0 : 2);
}

/// Peels a symbol's name out of an address or an element, and collects the
/// byte offsets on the way. Returns null if the expression is anything else.
static const ir::Syntax *peel(const ir::Module &M, Id<ir::Syntax> Written,
                              SmallVectorImpl<std::string> &Offsets) {
  const ir::Syntax &E = M.withoutCasts(Written);
  if (E.Is == Shape::Name || E.Is == Shape::Other)
    return &E;
  if (E.Is == Shape::AddressOf || E.Is == Shape::Dereference)
    return peel(M, E.Operands[0], Offsets);
  if (!is_contained({Shape::Member, Shape::Subscript, Shape::Sum}, E.Is))
    return nullptr;
  const ir::Syntax *Root = peel(M, E.Operands[0], Offsets);
  const ir::Syntax &Base = M[E.Operands[0]];
  if (E.Is == Shape::Member) {
    const ir::Type &Class = M[Base.OfType];
    // A comma would split the macro's argument.
    if (!Class.IsNameable || E.IsInTemplate ||
        StringRef(Class.Spelling).contains(','))
      return nullptr;
    Offsets.push_back("offsetof(" + Class.Spelling + ", " + M[E.Named].Name +
                      ")");
    return Root;
  }
  const ir::Syntax &Index = M[E.Operands[1]];
  const Id<ir::Type> Element = M[Base.OfType].Element;
  if (!Element || !Index.IsEditable)
    return nullptr;
  if (Index.Text == "0")
    return Root;
  const std::string Size = M[Element].IsNameable && !E.IsInTemplate
                               ? M[Element].Spelling
                               : "*" + textAt(Base, Precedence::Prefix);
  Offsets.push_back(textAt(Index, Precedence::Product));
  if (M.sizeOf(Element) != 1 || E.IsInTemplate)
    Offsets.back() += " * sizeof(" + Size + ")";
  return Root;
}

Fix passSymbolItself(const Analysis &A, const Call &Event,
                     Id<ir::Variable> Symbol) {
  const ir::Module &M = A.M;
  const Operand &Given = *Event.find(Role::Symbol);
  const bool IsAtStart =
      (Given.Held.isPointer() ? Given.Held : Given).Number->constant() == 0;
  SmallVector<std::string> Offsets;
  const ir::Syntax *Root = peel(M, Given.Written, Offsets);
  FixBuilder Edits(M);
  const ir::Syntax &Bare = M.withoutCasts(Given.Written);
  if (!Root || !Root->IsEditable || Root->Named != Symbol) {
    if (!IsAtStart)
      return {};
    // A reference to the symbol is as good as its name, and any pointer to it
    // works with the overload for `const void *`.
    if (Bare.Is == Shape::AddressOf && M[Bare.Operands[0]].IsEditable)
      Edits.replace(M[Given.Written], M[Bare.Operands[0]].Text);
    else if (Bare.IsEditable)
      Edits.replace(M[Given.Written],
                    "(const void *)" + textAt(Bare, Precedence::Prefix));
    return Edits.take();
  }

  Edits.replace(M[Given.Written], Root->Text);
  const Operand *Offset = Event.find(Role::Offset);
  if (Offsets.empty() || (IsAtStart && !Offset))
    return Edits.take();
  if (!Offset)
    return {};
  const std::string Sum = join(Offsets, " + ");
  if (!Offset->Written)
    Edits.surround(M[Event.find(Role::Bytes)->Written], "", ", " + Sum);
  else if (M[Offset->Written].Text == "0")
    Edits.replace(M[Offset->Written], Sum);
  else
    Edits.replace(M[Offset->Written],
                  Sum + " + " +
                      textAt(M[Offset->Written], Precedence::Product));
  return Edits.take();
}

Fix copyToBuffer(const Analysis &A, const Call &Event, bool &IsSure) {
  const ir::Module &M = A.M;
  const Operand &Given = *Event.find(Role::Symbol);
  const Snapshot &Buffer = Given.Held.isPointer() ? Given.Held : Given;
  const Operand *Bytes = Event.find(Role::Bytes);
  const ir::Syntax &Pointer = M.withoutCasts(Given.Written);
  if (!Bytes || !M.is(Pointer.OfType, ir::Type::Kind::Pointer) ||
      !Pointer.IsEditable)
    return {};
  const Operand &Offset = *Event.find(Role::Offset);
  const bool HasOffset = Offset.Written && M[Offset.Written].Text != "0";
  const bool IsUpload = Event.find(Role::Source) != nullptr;
  // A kind in the place of the offset is another mistake.
  if (HasOffset && StringRef(M[Offset.Written].Text).starts_with("cudaMemcpy"))
    return {};

  FixBuilder Edits(M);
  const ir::CallSite &Site = M[Event.Where.At->Site];
  Edits.replace(Site.CalleeName, Event.row().has(api::Trait::Async)
                                     ? "cudaMemcpyAsync"
                                     : "cudaMemcpy");
  if (HasOffset)
    Edits.replace(M[Given.Written],
                  Twine(IsUpload ? "(char *)" : "(const char *)") +
                      textAt(Pointer, Precedence::Prefix) + " + " +
                      textAt(M[Offset.Written], Precedence::Product));
  else if (&Pointer != &M[Given.Written])
    Edits.replace(M[Given.Written], Pointer.Text);

  const std::string Kind =
      IsUpload ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost";
  const Operand &Direction = *Event.find(Role::Kind);
  if (!Offset.Written)
    Edits.surround(M[Bytes->Written], "", ", " + Kind);
  else if (!Direction.Written)
    Edits.replace(M[Offset.Written], Kind);
  else if (const ir::Range From = M[Offset.Written].Where;
           M[Offset.Written].IsEditable && M[Direction.Written].IsEditable)
    Edits.replace(
        ir::Range{From.In, From.Begin, M[Direction.Written].Where.Begin}, "");
  else
    Edits.spoil();

  if (!Bytes->isInteger() || !Buffer.Extent)
    return Edits.take();
  const Term *Start =
      A.Make.apply(ir::Operator::Add, Buffer.Number,
                   Offset.isInteger() ? Offset.Number : A.Make.symbol());
  const std::optional<bool> Overflows =
      units::exceeds(*A.Make.apply(ir::Operator::Add, Start, Bytes->Number),
                     *Buffer.Extent, A.Make);
  IsSure = Overflows.has_value();
  if (Overflows == true) {
    const std::string Fitting =
        Start->constant() == 0 ? spellExtent(A, Buffer, Event.Where) : "";
    if (Fitting.empty())
      return {};
    Edits.replace(M[Bytes->Written], Fitting);
  }
  return Edits.take();
}

Fix useSymbolCopy(const Analysis &A, const Call &Event, const Operand &Buffer) {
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
      A.symbolAt(*Other) || claimsDevice(Event, Buffer.Bound->Is) == false)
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

} // namespace cudalint::fixes
