//===- EventPrinter.h - The events as text ----------------------*- C++ -*-===//
//
// For debugging. It prints each event as it happens, with what all the paths
// agree on.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_EVENTPRINTER_H
#define CUDALINT_MODELS_EVENTPRINTER_H

#include "models/Program.h"

namespace cudalint::models {

class EventPrinter final : public CudaModel {
public:
  EventPrinter(Program &Observed, llvm::raw_ostream &OS)
      : CudaModel(Observed.world()), Observed(Observed), OS(OS) {}

private:
  void onCall(const Call &Event, Paths &P) override;
  void onAccess(const Access &Event, const Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;

  llvm::raw_ostream &startLine(Site Where, const Paths &P);
  void print(const Polynomial &Number);
  void print(const Snapshot &V);

  const Program &Observed;
  llvm::raw_ostream &OS;
  const Frame *Entry = nullptr;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_EVENTPRINTER_H
