//===- Spelling.cpp - Names values at the place of a fix ------------------===//

#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::fixes {

using api::Role;
using Shape = ir::Syntax::Shape;

bool staysInScope(const ir::Module &M, Site Earlier, Site Here) {
  if (Earlier.In != Here.In || !Earlier.At->Within || !Here.At->Written)
    return false;
  const ir::Statement &First = M[Earlier.At->Within];
  const ir::Range &Place = M[Here.At->Written].Where;
  return First.Where.End <= Place.Begin && Place.End <= First.ScopeEnd;
}

/// Whether \p Written has the same value wherever its variables are in scope.
static bool isSteady(const ir::Module &M, Id<ir::Syntax> Written,
                     const Term &Known) {
  const ir::Syntax &E = M[Written];
  if (E.Is == Shape::Name)
    return !M[E.Named].IsModified;
  if (llvm::is_contained(
          {Shape::Cast, Shape::Sum, Shape::Difference, Shape::Product}, E.Is))
    return llvm::all_of(E.Operands, [&](Id<ir::Syntax> Part) {
      return !Part || isSteady(M, Part, Known);
    });
  const bool IsMacro = Known.constant() && llvm::all_of(E.Text, [](char C) {
                         return llvm::isAlnum(C) || C == '_';
                       });
  return E.Is == Shape::Number || E.Is == Shape::SizeOf || IsMacro;
}

std::string spellArgument(const Analysis &A, const Call &Earlier, Role Is,
                          Site Here) {
  const Operand *Given = Earlier.find(Is);
  if (!Given || !Given->isInteger() || Given->Bound->Member ||
      !Given->Written || !A.M[Given->Written].IsEditable ||
      !staysInScope(A.M, Earlier.Where, Here) ||
      !isSteady(A.M, Given->Written, *Given->Number))
    return {};
  return textAt(A.M[Given->Written], ir::Precedence::Product);
}

std::string spellExtent(const Analysis &A, const Snapshot &Buffer, Site Here) {
  const Object &Target = A[Buffer.Target];
  const Call *Origin = A.placeOf(Buffer.Target).Origin;
  if (Target.Is != Object::Kind::Variable)
    return Origin ? spellArgument(A, *Origin, Role::Bytes, Here) : "";
  const bool IsNamedHere = llvm::any_of(
      A.M[Here.At->Site].Arguments, [&](const ir::Argument &Given) {
        return Given.Written &&
               A.M.withoutCasts(Given.Written).Named == Target.Name;
      });
  return IsNamedHere ? "sizeof(" + A.M[Target.Name].Name + ")" : "";
}

std::string spellPitch(const Analysis &A, const Operand &Buffer, Site Here) {
  const ir::Module &M = A.M;
  const Call &Origin = *A.placeOf(Buffer.Target).Origin;
  const Operand &Place = *Origin.find(Role::OutPitch);
  if (!llvm::is_contained(Buffer.Intact, Role::OutPitch) || !Place.slot() ||
      Place.Bound->Member)
    return {};
  const ir::Variable &Holder = M[Place.slot()];
  if (Holder.Is == ir::Variable::Kind::Global) {
    // Another source file may not declare it.
    const Id<ir::File> File = Here.In->Function->Where.In;
    const bool IsDeclared =
        Holder.Where.In == File ||
        llvm::any_of(skim(M.Syntaxes), [&](const ir::Syntax &Other) {
          return Other.Named == Place.slot() && Other.Where.In == File;
        });
    return IsDeclared && M.is(Holder.OfType, ir::Type::Kind::Integer)
               ? Holder.Name
               : "";
  }
  if (Holder.Is != ir::Variable::Kind::Field) {
    const ir::Syntax &Address = M.withoutCasts(Place.Written);
    return Address.Is == Shape::AddressOf &&
                   M[Address.Operands[0]].Is == Shape::Name &&
                   staysInScope(M, Origin.Where, Here)
               ? Holder.Name
               : "";
  }
  // The pitch is a member beside the pointer.
  const Operand &Out = *Origin.find(Role::Out);
  if (!Buffer.Written || Out.Target != Place.Target ||
      M.withoutCasts(Buffer.Written).Named != Out.slot())
    return {};
  const ir::Syntax &Pointer = M.withoutCasts(Buffer.Written);
  if (Pointer.Is == Shape::Name)
    return Holder.Name;
  const bool IsPublic = !Holder.IsInSight ||
                        llvm::any_of(skim(M.Syntaxes),
                                     [&](const ir::Syntax &Other) {
                                       return Other.Named == Place.slot() &&
                                              Other.Is != Shape::Name;
                                     }) ||
                        Here.In->Function->IsMethod;
  return IsPublic ? M[Pointer.Operands[0]].Text +
                        (Pointer.Is == Shape::Arrow ? "->" : ".") + Holder.Name
                  : "";
}

const ir::Syntax *spellDeviceTwin(const Analysis &A, const Value &Host,
                                  Site Here) {
  const ir::Syntax *Twin = nullptr;
  for (const Call &Copy : A.Seen.Calls) {
    const Operand *To = Copy.find(Role::Destination);
    const Operand *From = Copy.find(Role::Source);
    if (!To || !From || Copy.Where.In != Here.In ||
        (To->Target != Host.Target && From->Target != Host.Target))
      continue;
    const Operand &Other = To->Target == Host.Target ? *From : *To;
    if (A.spaceOf(Other) != api::Space::Device || Other.Bound->Member ||
        !A.placeOf(Other.Target).Origin ||
        !staysInScope(A.M, A.placeOf(Other.Target).Origin->Where, Here))
      continue;
    const bool IsFreedBefore =
        llvm::any_of(A.Seen.Calls, [&](const Call &Free) {
          return Free.row().Does == api::Effect::Free &&
                 Free.find(Role::Pointer)->Target == Other.Target &&
                 !(Free.Where.In == Here.In &&
                   A.M[Free.Where.At->Written].Where.Begin >
                       A.M[Here.At->Written].Where.Begin);
        });
    if (IsFreedBefore)
      continue;
    const ir::Syntax &Name = A.M.withoutCasts(Other.Written);
    if (Name.Is != ir::Syntax::Shape::Name ||
        (Twin && Twin->Named != Name.Named))
      return nullptr;
    Twin = &Name;
  }
  return Twin;
}

/// A type that came from another file may not be declared in \p File.
static bool isKnownIn(const ir::Module &M, Id<ir::Type> T, Id<ir::File> File) {
  const bool IsBuiltIn =
      llvm::all_of(llvm::split(M[T].Spelling, ' '), [](llvm::StringRef Word) {
        return llvm::is_contained({"bool", "char", "short", "int", "long",
                                   "signed", "unsigned", "float", "double",
                                   "void", "const", "*", "**"},
                                  Word);
      });
  const auto Shows = [&](const auto &Row) {
    if (Row.Where.In == File)
      for (Id<ir::Type> Part = Row.OfType; Part; Part = M[Part].Element)
        if (M[Part].Spelling == M[T].Spelling)
          return true;
    return false;
  };
  return IsBuiltIn || llvm::any_of(skim(M.Syntaxes), Shows) ||
         llvm::any_of(skim(M.Variables), Shows);
}

std::string spellType(const ir::Module &M, Id<ir::Type> T,
                      const ir::Syntax &At) {
  return T && M[T].IsNameable && !At.IsInTemplate &&
                 isKnownIn(M, T, At.Where.In)
             ? M[T].Spelling
             : "";
}

} // namespace cudalint::fixes
