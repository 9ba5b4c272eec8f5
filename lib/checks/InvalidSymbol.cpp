//===- InvalidSymbol.cpp - cuda-invalid-symbol ----------------------------===//
//
// A symbol function is given something that is not a device variable.
//
// The overload decides. The template takes a reference and passes its address,
// and the C function passes its `const void *` as it is. In the IR both are an
// address, which is valid just if it is the start of a device variable.
//
//===----------------------------------------------------------------------===//

#include "checks/Context.h"
#include "fixes/SymbolFixes.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cudalint::checks {

using api::Space;
using Storage = ir::Variable::Storage;

static bool isSymbol(const ir::Variable &V) {
  return V.Is == ir::Variable::Kind::Global &&
         llvm::is_contained(
             {Storage::Device, Storage::Constant, Storage::Managed}, V.In);
}

/// The device or managed variable that the host's \p Pointer points into.
static Id<ir::Variable> symbolOf(const Analysis &A, const Value &Pointer) {
  const Object &Target = A[Pointer.Target];
  const bool IsOne = Target.Is == Object::Kind::Variable &&
                     A.spaceOf(Pointer) != Space::Device &&
                     isSymbol(A.M[Target.Name]);
  return IsOne ? Target.Name : Id<ir::Variable>();
}

static bool isValid(const Analysis &A, const Operand &Given) {
  if (!Given.isPointer())
    return true;
  const Placement &Place = A.placeOf(Given.Target);
  // A variable that the host allocated into is the host's, and no member but
  // the first starts a variable.
  if (Place.In == Space::Unknown) {
    const Call *Origin =
        Given.Held.isPointer() ? A.placeOf(Given.Held.Target).Origin : nullptr;
    return !(Origin && Origin->Allocated) &&
           !(Given.slot() && A.M[Given.slot()].Offset != 0);
  }
  const bool MayBeSymbol = Place.In == Space::Symbol || symbolOf(A, Given) ||
                           (Place.In == Space::Managed && !Place.Origin);
  return MayBeSymbol && (Given.Number->constant() == 0 ||
                         A[Given.Target].Is == Object::Kind::Summary);
}

static llvm::SmallVector<Id<ir::Variable>, 1>
symbolsNamed(const ir::Module &M, llvm::StringRef Name) {
  llvm::SmallVector<Id<ir::Variable>, 1> Found;
  for (const Id<ir::Variable> V : ir::skim(idsOf(M.Variables)))
    if (isSymbol(M[V]) && M[V].QualifiedName == ("::" + Name).str())
      Found.push_back(V);
  return Found;
}

namespace {

/// Says what an invalid argument is instead.
class SymbolReporter {
public:
  SymbolReporter(Context &C, const Call &Event)
      : C(C), M(C.M), Event(Event), Given(*Event.find(api::Role::Symbol)) {}

  /// \p Mentions are the places where each variable is given as a symbol.
  void run(const std::map<Id<ir::Variable>, std::set<unsigned>> &Mentions) {
    const Id<ir::Variable> Named = M.withoutCasts(Given.Written).Named;
    const Snapshot &Meant = Given.Held.isPointer() ? Given.Held : Given;
    const Space In = C.A.spaceOf(Meant);
    if (const Id<ir::Variable> Symbol = symbolOf(C.A, Meant))
      reportAddress(Symbol, Meant);
    else if (Named && M[Named].Hides)
      reportHidden(Named);
    else if (C.A[Meant.Target].Is == Object::Kind::Text)
      reportText(M.Strings[C.A[Meant.Target].Text]);
    else if (In == Space::Device || In == Space::Managed)
      reportBuffer(Meant);
    else
      reportHostVariable(Named,
                         Mentions.count(Named) ? Mentions.at(Named).size() : 0);
  }

private:
  Report report(const llvm::Twine &What, const llvm::Twine &Advice) {
    Report R =
        C.report(M[Given.Written].Where,
                 Event.Api->Name + " needs a device variable, but " +
                     quote(M[Given.Written].Text) + " is " + What +
                     "; the call fails with cudaErrorInvalidSymbol; " + Advice);
    R.noteCalls(Event.Where);
    return R;
  }

  void reportAddress(Id<ir::Variable> Symbol, const Value &Pointer) {
    const std::string Name = quote(M[Symbol].Name);
    const bool IsPointer = Given.Held.isPointer();
    const bool IsWhole = IsPointer && Pointer.Number == C.A.Make.literal(0);
    report((IsWhole     ? "a pointer to "
            : IsPointer ? "a pointer into "
                        : "a part of ") +
               Name,
           "pass " + Name +
               (IsWhole ? " itself"
                : Event.find(api::Role::Offset)
                    ? " itself, with an offset in bytes"
                    : " itself, and add the offset afterwards"))
        .note(M[Symbol].Where, Name + " is declared here")
        .fix(fixes::passSymbolItself(C.A, Event, Symbol));
  }

  void reportHidden(Id<ir::Variable> Local) {
    const ir::Variable &Symbol = M[M[Local].Hides];
    FixBuilder Edits(M);
    Edits.replace(M[Given.Written], Symbol.QualifiedName);
    report("a host variable that hides the device variable",
           "write " + quote(Symbol.QualifiedName))
        .note(M[Local].Where, "the host variable is declared here")
        .note(Symbol.Where, "the device variable is declared here")
        .fix(Edits.take());
  }

  void reportText(llvm::StringRef Text) {
    Report R = report("a string", "pass the variable itself, without quotes");
    const ir::Syntax &Written = M[Given.Written];
    for (const Id<ir::Variable> Symbol : symbolsNamed(M, Text)) {
      const ir::Variable &V = M[Symbol];
      R.note(V.Where, quote(V.Name) + " is declared here");
      // The variable must be declared by then, and the string be written here.
      const bool IsDeclared =
          V.Where.In == Written.Where.In
              ? V.Where.Begin < Written.Where.Begin
              : llvm::StringRef(M.Files[Written.Where.In].Path)
                    .ends_with(".cu");
      FixBuilder Edits(M);
      if (IsDeclared &&
          M.withoutCasts(Given.Written).Text == ("\"" + Text + "\"").str())
        Edits.replace(Written, fixes::nameFromAnywhere(M, Symbol));
      R.fix(Edits.take());
    }
  }

  void reportBuffer(const Value &Buffer) {
    const bool IsCopy = Event.find(api::Role::Bytes) != nullptr;
    Report R = report("a pointer to " + describe(C.A.spaceOf(Buffer)),
                      IsCopy ? "use cudaMemcpy"
                             : "the pointer is already the address");
    R.noteOrigin(Buffer, Event.Where);
    bool IsSure = true;
    Fix Edits = fixes::copyToBuffer(C.A, Event, IsSure);
    if (IsSure)
      R.fix(std::move(Edits));
    else if (!Edits.empty())
      R.note(M[Event.Where.At->Written].Where,
             "cudaMemcpy works if the size fits the buffer", std::move(Edits));
  }

  void reportHostVariable(Id<ir::Variable> Named, size_t Mentions) {
    const bool IsGlobal = Named && M[Named].Is == ir::Variable::Kind::Global;
    Report R = report(Named ? "a host variable" : "not one",
                      IsGlobal ? "declare it __device__ or __constant__"
                               : "pass a __device__ or __constant__ variable, "
                                 "or use cudaMemcpy for a buffer");
    if (!Named)
      return;
    const ir::Variable &V = M[Named];
    // Host code that touches the variable would break.
    FixBuilder Edits(M);
    if (IsGlobal && V.IsInSight && !V.IsConst && V.Uses == Mentions &&
        &M.withoutCasts(Given.Written) == &M[Given.Written])
      Edits.replace(V.DeclarationStart, "__device__ ");
    R.note(V.Where, quote(V.Name) + " is declared here, on the host",
           Edits.take());
  }

  Context &C;
  const ir::Module &M;
  const Call &Event;
  const Operand &Given;
};

} // namespace

void checkInvalidSymbol(Context &C) {
  std::map<Id<ir::Variable>, std::set<unsigned>> Mentions;
  for (const Call &Event : C.A.Seen.Calls)
    if (const Operand *Given = Event.find(api::Role::Symbol);
        Given && Given->Written)
      Mentions[C.M[Given->Written].Named].insert(
          C.M[Given->Written].Where.Begin);
  for (const Call &Event : C.A.Seen.Calls)
    if (const Operand *Given = Event.find(api::Role::Symbol);
        Given && Given->Written && !isValid(C.A, *Given))
      SymbolReporter(C, Event).run(Mentions);
}

} // namespace cudalint::checks
