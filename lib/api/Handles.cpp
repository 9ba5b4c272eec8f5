//===- Handles.cpp - What CUDA and its libraries create and destroy -------===//

#include "api/Catalog.h"

#include "llvm/ADT/StringSwitch.h"

namespace cudalint::api {

using llvm::StringRef;

std::vector<Function> handleFunctions() {
  using R = Role;
  using F = Family;
  constexpr Trait Cuda = Trait::Cuda;
  constexpr Trait Opaque = Trait::Opaque;
  const auto Creates = [](StringRef Names, Family Of, Trait Traits,
                          std::vector<Parameter> Parameters = {R::Out}) {
    return Function{Names,  Effect::CreateHandle, std::move(Parameters),
                    Traits, Space::Unknown,       Of};
  };
  const auto Destroys = [](StringRef Names, Family Of,
                           Trait Traits = Trait::Opaque) {
    return Function{Names,  Effect::DestroyHandle, {R::Value},
                    Traits, Space::Unknown,        Of};
  };
  const auto OnDevice = [](Function Row) {
    Row.In = Space::Device;
    return Row;
  };
  constexpr unsigned Linear = 2;
  const std::vector<Parameter> Volume = {
      R::Out, {R::Array, 0U}, {R::Width, 2, "width"}};

  // clang-format off
  return {
    Creates("cudaStreamCreate", F::Stream, Cuda),
    Creates("cudaStreamCreateWithFlags|cudaStreamCreateWithPriority|cuStreamCreate|"
            "cuStreamCreateWithPriority", F::Stream, Cuda, {R::Out, R::Value}),
    Destroys("cudaStreamDestroy|cuStreamDestroy", F::Stream, Cuda),
    Creates("cudaEventCreate|cudaEventCreateWithFlags|cuEventCreate", F::Event, Cuda),
    Destroys("cudaEventDestroy|cuEventDestroy", F::Event, Cuda),

    Creates("cudaMallocArray|cuArrayCreate|cuArray3DCreate", F::Array, Cuda),
    Creates("cudaMalloc3DArray", F::Array, Cuda, Volume),
    Destroys("cudaFreeArray|cuArrayDestroy", F::Array),
    Creates("cudaMallocMipmappedArray", F::MipmappedArray, Cuda, Volume),
    Destroys("cudaFreeMipmappedArray|cuMipmappedArrayDestroy", F::MipmappedArray),
    Creates("cudaCreateTextureObject", F::Texture, Cuda,
            {R::Out, Parameter(R::DeviceReads, 1, "res.linear.devPtr").when("resType", {Linear}),
             Parameter(R::Bytes, 1, "res.linear.sizeInBytes").when("resType", {Linear})}),
    Creates("cudaCreateTextureObject|cuTexObjectCreate", F::Texture, Cuda),
    Destroys("cudaDestroyTextureObject|cuTexObjectDestroy", F::Texture),
    Creates("cudaCreateSurfaceObject|cuSurfObjectCreate", F::Surface, Cuda),
    Destroys("cudaDestroySurfaceObject|cuSurfObjectDestroy", F::Surface),

    Creates("cudaGraphCreate|cudaGraphClone|cudaGraphInstantiate|cudaGraphInstantiateWithFlags|"
            "cuGraphCreate|cuGraphInstantiate|cuGraphInstantiateWithFlags", F::Graph, Opaque),
    Creates("cudaStreamEndCapture|cuStreamEndCapture", F::Graph, Opaque | Trait::EndsCapture, {R::Ignored, R::Out}),
    Destroys("cudaGraphDestroy|cudaGraphExecDestroy|cuGraphDestroy|cuGraphExecDestroy", F::Graph),

    Creates("cublasCreate", F::Library, Cuda),
    Destroys("cublasDestroy", F::Library, Cuda | Trait::Waits),
    Creates("cudaMemPoolCreate|cuMemPoolCreate", F::Pool, Cuda, {R::Out, {R::Value, 1, "location.type"}}),
    OnDevice(Creates("cudaDeviceGetDefaultMemPool|cuDeviceGetDefaultMemPool", F::Pool, Cuda)),
    Destroys("cudaMemPoolDestroy|cuMemPoolDestroy", F::Pool),
    OnDevice(Creates("curandCreateGenerator", F::Library, Opaque)),
    Creates("cufftPlan1d", F::Library, Opaque, {R::Out, R::Count, R::Ignored, R::Count}),
    Creates("cufftPlan2d", F::Library, Opaque, {R::Out, {R::Count, 2}, {R::Count, 1}}),
    Creates("cufftPlan3d", F::Library, Opaque, {R::Out, {R::Count, 3}, {R::Count, 2}, {R::Count, 1}}),
    Creates("cublasLtCreate|cusparseCreate|cusolverDnCreate|cusolverSpCreate|cudnnCreate|"
            "curandCreateGeneratorHost|cufftCreate|cufftPlanMany", F::Library, Opaque),
    Destroys("cublasLtDestroy|cusparseDestroy|cusolverDnDestroy|cusolverSpDestroy|cudnnDestroy|"
             "curandDestroyGenerator|cufftDestroy", F::Library),
  };
  // clang-format on
}

Family handleFamilyOf(const ir::Module &M, Id<ir::Type> T) {
  if (!M.is(T, ir::Type::Kind::Pointer) || !M[T].Element)
    return Family::None;
  return llvm::StringSwitch<Family>(M[M[T].Element].ClassName)
      .Case("CUstream_st", Family::Stream)
      .Case("CUevent_st", Family::Event)
      .Cases({"cudaArray", "CUarray_st"}, Family::Array)
      .Case("cudaMipmappedArray", Family::MipmappedArray)
      .Cases({"CUgraph_st", "CUgraphExec_st"}, Family::Graph)
      .Cases({"cublasContext", "cusparseContext", "cusolverDnContext",
              "cusolverSpContext", "cudnnContext", "curandGenerator_st"},
             Family::Library)
      .Default(Family::None);
}

static bool hasAny(StringRef Name, llvm::ArrayRef<StringRef> Words) {
  return llvm::any_of(
      Words, [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

static bool isOfCuda(const ir::Function &F) {
  const StringRef Name = F.Name;
  return F.IsLibrary && (Name.starts_with("cu") || Name.starts_with("npp") ||
                         Name.starts_with("nv") || Name.starts_with("nccl") ||
                         Name.starts_with("thrust::"));
}

Custody custodyOf(const ir::Function &Callee) {
  const StringRef Name = Callee.Name;
  if (!isOfCuda(Callee) || Callee.IsMethod || Name.starts_with("cuda::") ||
      hasAny(Name, {"free", "destroy", "release", "delete", "dealloc", "ipc",
                    "export", "make_", "_cast"}))
    return Custody::Takes;
  return hasAny(Name, {"create", "set", "bind", "add", "init", "register"})
             ? Custody::Borrows
             : Custody::Uses;
}

bool endsProgram(const ir::Function &Callee) {
  return Callee.IsLibrary && Callee.Name == "exit";
}

bool returnsStatus(const ir::Module &M, const ir::Function &Callee,
                   Id<ir::Type> Result) {
  return M.is(Result, ir::Type::Kind::Integer) &&
         (isOfCuda(Callee) ||
          hasAny(M[Result].Spelling, {"cudaError", "CUresult", "Status_t"}));
}

} // namespace cudalint::api
