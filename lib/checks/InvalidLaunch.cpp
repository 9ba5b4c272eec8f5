//===- InvalidLaunch.cpp - cuda-invalid-launch ----------------------------===//
//
// The hardware refuses a launch, or its grid leaves data unprocessed.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "checks/Threads.h"
#include "fixes/KernelFixes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using llvm::formatv;
using models::GridFormula;
using models::LaunchShape;

static constexpr int64_t SharedBytesWithoutOptIn = 48 * 1024;

namespace {

struct Refusal {
  std::string Problem;
  llvm::StringRef Advice;
  const GridFormula *RoundedDown = nullptr;
};

} // namespace

/// Whoever is handed the kernel may set its attributes.
static bool isHandedOn(const ir::Module &M, const ir::Function &Kernel) {
  for (const ir::Function &F : skim(M.Functions))
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.Callee && &M[I.Callee] == &Kernel)
          return true;
  return false;
}

static std::optional<Refusal> findRefusal(const ir::Module &M,
                                          const LaunchShape &Shape) {
  const ir::Function *Kernel = Shape.Of->Kernel;
  if (Shape.IsWithinLimit)
    return std::nullopt;
  if (Shape.IsSwapped && !isInBrokenCode(Shape.Of->Where))
    return Refusal{
        "the block is given the number of blocks, and the grid that of "
        "threads, which passes the limit of 1024 threads for a large input",
        "swap the two"};
  if (Shape.HasBlockOfAll && !isInBrokenCode(Shape.Of->Where))
    return Refusal{"the block is given the number of all elements, which "
                   "passes the limit of 1024 threads for a large input",
                   "pass the number that the grid is divided by"};
  if (const std::string Limit = Shape.brokenLimit(); !Limit.empty())
    return Refusal{Limit, llvm::StringRef(Limit).starts_with("the grid")
                              ? "put the large count in x"
                              : "use smaller blocks, and more of them"};
  for (const auto &[Blocks, Formula] :
       llvm::zip_equal(Shape.Grid, Shape.Formulas))
    if (Blocks == 0 && Formula.Dividend > 0 && Formula.Divisor &&
        (!Formula.RoundsUp || Formula.CeilsInteger))
      return Refusal{
          formatv("the grid has no blocks, since {0} / {1} is rounded down",
                  *Formula.Dividend, *Formula.Divisor),
          "round it up", &Formula};
  const int64_t Threads = Shape.Block[0].value_or(1) *
                          Shape.Block[1].value_or(1) *
                          Shape.Block[2].value_or(1);
  if (Kernel && Kernel->MaxThreads != 0 && Threads > Kernel->MaxThreads)
    return Refusal{formatv("a block has {0} threads, but the __launch_bounds__ "
                           "of {1} allow {2}",
                           Threads, quote(Kernel->Name), Kernel->MaxThreads),
                   "use smaller blocks, or raise the bound"};
  if (Shape.SharedBytes > SharedBytesWithoutOptIn && Kernel &&
      !isHandedOn(M, *Kernel) && !isInBrokenCode(Shape.Of->Where))
    return Refusal{formatv("a block asks for {0} bytes of dynamic shared "
                           "memory, but gets at most {1} by default",
                           *Shape.SharedBytes, SharedBytesWithoutOptIn),
                   "raise cudaFuncAttributeMaxDynamicSharedMemorySize with "
                   "cudaFuncSetAttribute first"};
  return std::nullopt;
}

/// Whether another launch may do the rest, as one for the last few elements
/// does.
static bool hasPartner(const Analysis &A, const Replay &Run) {
  const Launch &Own = *Run.Shape->Of;
  const auto Numbers = [](const Launch &Event) {
    return llvm::map_to_vector(Event.Arguments, [](const Snapshot &Each) {
      return Each.Number ? Each.Number->Value : nullptr;
    });
  };
  const auto WritesTheSame = [&](const Work::Use &Use) {
    return Use.Writes && llvm::any_of(Own.Uses, [&](const Work::Use &Mine) {
             return Mine.Writes && Mine.Target == Use.Target;
           });
  };
  return llvm::any_of(A.Seen.Launches, [&](const Launch &Other) {
    if (&Other == &Own || &Other.Where.In->entry() != &Own.Where.In->entry() ||
        llvm::none_of(Other.Uses, WritesTheSame))
      return false;
    return Other.Kernel == Own.Kernel ? Numbers(Other) != Numbers(Own)
                                      : Other.Where.In == Own.Where.In &&
                                            Other.Grid[0]->constant() == 1;
  });
}

static void offerRounding(const Context &C, const GridFormula &Formula,
                          Report &R) {
  if (Fix Edits = fixes::roundUp(C.M, Formula); !Edits.empty())
    R.note(C.M[Formula.Quotient].Where, "this rounds down", std::move(Edits));
}

static void reportShortfall(Context &C, const Replay &Run) {
  const unsigned Axis = Run.Found.Uncovered->Axis;
  const device::Deed &Missing = Run.Found.Uncovered->Missing;
  const GridFormula &Formula = Run.Shape->Formulas[Axis];
  const int64_t Block = Run.Launch.Block[Axis];
  const bool HasOtherDivisor =
      Formula.Divisor > Block && Formula.RoundsUp && !Formula.CeilsInteger;
  const std::string Cause =
      !Formula.Divides
          ? formatv("the kernel has an index in {0}, but the launch has one "
                    "thread there; give the block and the grid as 'dim3'",
                    "xyz"[Axis])
                .str()
      : HasOtherDivisor
          ? formatv("the grid is computed for blocks of {0}, but they have {1} "
                    "threads; use one number for both",
                    *Formula.Divisor, Block)
                .str()
      : Formula.CeilsInteger
          ? "the quotient of two integers is rounded down before 'ceil' sees "
            "it; round it up in integers"
      : Formula.RoundsUp
          ? "the grid is too small; compute it from the size that the kernel's "
            "guard tests"
          : "the grid is too small; round the number of blocks up";
  const Site Where = Run.Shape->Of->Where;
  Report R =
      C.report(C.M[Where.At->Written].Where,
               "the launch leaves part of the data unprocessed: " + Cause);
  R.noteCalls(Where);
  if (Missing.Written)
    R.note(C.M[Missing.Written].Where,
           describeInputs(C.M, Run) +
               formatv("the grid has {0} threads in {1}, and the next would "
                       "still write {2}",
                       Run.Launch.Grid[Axis] * Block, "xyz"[Axis],
                       C.quoted(Missing.Written))
                   .str());
  offerRounding(C, Formula, R);
}

void checkInvalidLaunch(Context &C) {
  for (const LaunchShape &Shape : C.A.Witnessed.Shapes) {
    if (const std::optional<Refusal> Found = findRefusal(C.M, Shape)) {
      Report R = C.report(
          C.M[Shape.Of->Where.At->Written].Where,
          Found->Problem + "; the launch fails, and the kernel never runs; " +
              Found->Advice);
      R.noteCalls(Shape.Of->Where);
      if (Found->RoundedDown)
        offerRounding(C, *Found->RoundedDown, R);
    }
  }
  for (const Replay &Run : C.A.Witnessed.Replays)
    if (Run.Found.Uncovered && isMeantToCover(Run) && !hasPartner(C.A, Run))
      reportShortfall(C, Run);
}

} // namespace cudalint::checks
