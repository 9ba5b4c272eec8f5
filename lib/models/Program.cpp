//===- Program.cpp - A module, and what it does with CUDA -----------------===//

#include "models/Program.h"
#include "engine/Entries.h"
#include "models/Accesses.h"
#include "models/Callbacks.h"
#include "models/Containers.h"
#include "models/Guesses.h"
#include "models/HandleTables.h"
#include "models/Handles.h"
#include "models/Inputs.h"
#include "models/LibraryCalls.h"
#include "models/Overflows.h"
#include "models/Ownership.h"
#include "models/PitchedMemory.h"
#include "models/Registrations.h"
#include "models/Replays.h"
#include "models/Retention.h"
#include "models/Routes.h"
#include "models/Shutdown.h"
#include "models/SmartPointers.h"
#include "models/Spans.h"
#include "models/StreamOrder.h"
#include "models/Streams.h"
#include "models/Tensors.h"
#include "models/Transfers.h"
#include "models/UnseenWrites.h"
#include "models/UnsetMemory.h"
#include "models/Utilities.h"
#include "models/WrittenParts.h"

namespace cudalint::models {

/// The models, in the order in which they hear of things.
struct Program::Others {
  World &W;
  Spaces &Places;
  KernelEvents &Witnessed;
  bool AssumesLargeBuffers;
  const Batch *Only;
  Heap Buffers{W, Places};
  Shutdown AtExit{W, Places, Buffers};
  Callbacks UserCode{W};
  Tensors Torch{W, Places, Buffers};
  LibraryCalls Library{W, Places, Buffers};
  Spans Extents{W, Places};
  Launches Kernels{W, Places, Buffers, Only};
  Accesses Touches{W, Places, Buffers, Kernels};
  Streams Queues{W, Places, Buffers};
  Transfers Copies{W, Places, Buffers};
  Handles Opaque{W, Places, Buffers};
  HandleTables Pools{W, Places};
  Containers Vectors{W, Places, Buffers};
  SmartPointers Owners{W, Places, Buffers};
  Utilities Helpers{W};
  Precautions Host{W, Witnessed};
  UnseenWrites Strays{W, Places, Kernels};
  Replays Threads{W, Places, Buffers, Host, Witnessed};
  UnsetMemory Unset{W, Places, Kernels, Witnessed};
  WrittenParts Gaps{W, Places, Buffers, Kernels, Witnessed};
  Overflows Wraps{W, Places, Witnessed, AssumesLargeBuffers};
  PitchedMemory Pitched{W, Places, Buffers};
  StreamOrder Order{W, Places, Buffers, Kernels};
  Registrations Pins{W};
  Ownership Holders{W, Places, Kernels};
  Inputs Outside{W};
  Guesses Doubts{W};
  Routes Detours{W};
  Retention Keeper{W};
};

static bool touchesCuda(const ir::Module &M, const api::Wrappers &Declared,
                        const ir::Function &F) {
  const llvm::StringRef Name = F.Name;
  if (F.RunsOn == ir::Function::Side::Kernel || Declared.rowFor(M, F) ||
      (F.IsLibrary && (Name.starts_with("cu") || Name.starts_with("thrust::") ||
                       Name.starts_with("at::Tensor"))))
    return true;
  return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
    return llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
      return I.Op == ir::Opcode::Address && !M[I.Subject].mayBeOrdinary();
    });
  });
}

Subject::Subject(const ir::Module &M, const api::Wrappers &Declared,
                 engine::Budgets Limits, bool AssumesLargeBuffers)
    : M(M), Declared(Declared), Limits(Limits),
      AssumesLargeBuffers(AssumesLargeBuffers),
      Graph(M,
            [&](const ir::Function &F) { return touchesCuda(M, Declared, F); }),
      Unwritten(M) {}

Program::Program(const Subject &Of, const Batch *Only)
    : M(Of.M), Library(M, Of.Declared),
      Engine(M, Of.Graph, Of.Unwritten, Of.Limits),
      Shared{Engine, Library, Seen}, Places(Shared),
      Models(new Others{Shared, Places, Witnessed, Of.AssumesLargeBuffers,
                        Only}) {}

Program::~Program() = default;

Id<ir::Variable> Program::symbolAt(const Value &Pointer) const {
  const bool IsOne = spaceOf(Pointer) == api::Space::Symbol &&
                     (*this)[Pointer.Target].Is == Object::Kind::Variable;
  return IsOne ? (*this)[Pointer.Target].Name : Id<ir::Variable>();
}

void Program::run() {
  Covered = runEntries(Engine);
  Models->Holders.conclude();
}

} // namespace cudalint::models
