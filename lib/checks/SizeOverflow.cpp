//===- SizeOverflow.cpp - cuda-size-overflow ------------------------------===//
//
// A size, an offset or an index wraps before it is widened.
//
//===----------------------------------------------------------------------===//

#include "checks/Threads.h"
#include "fixes/KernelFixes.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using models::Overflow;

static Report report(Context &C, Id<ir::Syntax> Written, bool IsConversion,
                     bool HasWitness, llvm::StringRef Outcome) {
  return C.report(
      C.M[Written].Where,
      C.quoted(Written) +
          (IsConversion ? " is cut to 32 bits" : " is computed in 32 bits") +
          (HasWitness ? " and overflows; "
                      : ", which a large buffer overflows; ") +
          Outcome +
          (IsConversion
               ? "; keep it in a 'size_t'"
               : "; convert to 'size_t' before the arithmetic, not after"));
}

static void offerFix(const Context &C, Id<ir::Syntax> Written, Report &R) {
  if (Fix Edits = fixes::widenFirst(C.M, Written); !Edits.empty())
    R.note(C.M[Written].Where,
           "with a wide first operand, all of it is computed in 64 bits",
           std::move(Edits));
}

static void reportOnHost(Context &C, const Overflow &Event) {
  const ir::Instruction &Use = *Event.Where.At;
  const bool IsSize = Use.Op == ir::Opcode::Call;
  Report R =
      report(C, Event.Written, Event.IsConversion, Event.Numbers.has_value(),
             IsSize ? "the size is wrong" : "the address is wrong");
  if (const auto &Numbers = Event.Numbers)
    R.note(C.M[Event.Written].Where,
           Event.IsConversion
               ? llvm::formatv("{0} becomes {1}", (*Numbers)[0], (*Numbers)[2])
                     .str()
               : llvm::formatv("{0} and {1} give {2}", (*Numbers)[0],
                               (*Numbers)[1], (*Numbers)[2])
                     .str());
  if (Use.Written && !C.M[Use.Written].Where.contains(C.M[Event.Written].Where))
    R.note(C.M[Use.Written].Where, "the result is used here");
  R.noteCalls(Event.Where);
  offerFix(C, Event.Written, R);
}

static void reportInKernel(Context &C, const Replay &Run,
                           const device::Misstep &Fault) {
  const ir::Instruction &Cause = *Fault.Address.Overflow;
  Report R = report(C, Cause.Written, Cause.Op == ir::Opcode::Convert,
                    /*HasWitness=*/true, "the address is wrong");
  if (!C.M[Fault.Written].Where.contains(C.M[Cause.Written].Where))
    R.note(C.M[Fault.Written].Where, "the result is used here");
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) + nameThreadOfGrid(Run, Fault.By) +
                 " ends up at byte " + llvm::Twine(Fault.Address.Number));
  offerFix(C, Cause.Written, R);
}

void checkSizeOverflow(Context &C) {
  for (const Replay &Run : C.A.Witnessed.Replays)
    for (const device::Misstep &Each : Run.Found.Missteps)
      if (Each.Is == device::Misstep::Kind::Overflow)
        reportInKernel(C, Run, Each);
  for (const Overflow &Event : C.A.Witnessed.Overflows)
    reportOnHost(C, Event);
}

} // namespace cudalint::checks
