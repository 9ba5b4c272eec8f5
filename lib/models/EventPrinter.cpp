//===- EventPrinter.cpp - The events as text ------------------------------===//

#include "models/EventPrinter.h"
#include "models/Streams.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudalint::models {

llvm::raw_ostream &EventPrinter::startLine(Site Where, const Paths &P) {
  if (const Frame *Own = &Where.In->entry(); std::exchange(Entry, Own) != Own)
    OS << "entry " << Own->Function->Name << '\n';
  OS << "  ";
  if (const ir::Range Place =
          Where.At->Written ? M[Where.At->Written].Where : ir::Range())
    OS << llvm::sys::path::filename(M.Files[Place.In].Path) << ':' << Place.Line
       << ": ";
  if (Where.In->Caller)
    OS << "in " << Where.In->Function->Name << ": ";
  if (P.size() > 1)
    OS << P.size() << " paths: ";
  if (const size_t Pending = pendingWork(P.front()).size())
    OS << Pending << " pending: ";
  return OS;
}

void EventPrinter::print(const Polynomial &Number) {
  if (Number.monomials().empty())
    OS << '0';
  llvm::ListSeparator Plus(" + ");
  for (const symbolic::Monomial &Each : Number.monomials()) {
    llvm::ListSeparator Times("*");
    OS << Plus;
    if (Each.Coefficient != 1 || Each.Atoms.empty())
      OS << Times << Each.Coefficient;
    for (const symbolic::Atom Unknown : Each.Atoms)
      OS << Times << '$' << Unknown;
  }
}

void EventPrinter::print(const Snapshot &V) {
  if (V.isInteger())
    return print(*V.Number->Value);
  if (!V.isPointer()) {
    OS << (V.isUninitialized() ? "uninitialized" : "unknown");
    return;
  }
  if (const ir::Variable *Named = Store.variableOf(V.Target))
    OS << '&' << Named->Name;
  else
    OS << '#' << V.Target.index();
  OS << " [" << describe(Observed.spaceOf(V)) << ", at ";
  print(*V.Number->Value);
  if (V.Extent) {
    OS << " of ";
    print(*V.Extent->Value);
  }
  OS << (V.Freed ? ", freed]" : "]");
}

void EventPrinter::onCall(const Call &Event, Paths &P) {
  startLine(Event.Where, P) << "call " << Event.Api->Name << '(';
  llvm::interleaveComma(Event.Operands, OS,
                        [&](const Operand &Each) { print(Each); });
  OS << ')';
  if (Event.Allocated)
    OS << " makes #" << Event.Allocated.index();
  OS << '\n';
}

void EventPrinter::onAccess(const Access &Event, const Paths &P) {
  startLine(Event.Where, P) << (Event.IsOnDevice ? "device " : "host ")
                            << (Event.Writes ? "writes " : "reads ");
  print(Event.Pointer);
  OS << '\n';
}

void EventPrinter::onLaunch(const Launch &Event, Paths &P) {
  startLine(Event.Where, P) << "launch";
  for (const Launch::Dimensions &Sizes : {Event.Grid, Event.Block}) {
    OS << " <";
    llvm::interleaveComma(Sizes, OS,
                          [&](const Term *Each) { print(*Each->Value); });
    OS << '>';
  }
  OS << " (";
  llvm::interleaveComma(Event.Arguments, OS,
                        [&](const Snapshot &Each) { print(Each); });
  OS << (Event.IsComplete ? ")\n" : ") not followed in full\n");
}

} // namespace cudalint::models
