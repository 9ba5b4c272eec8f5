//===- Driver.cpp - The CUDA driver API -----------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

/// The members of a CUDA_MEMCPY2D, in which a side's memory type says which of
/// its pointers counts.
static std::vector<Parameter> described(const std::vector<Parameter> &More) {
  constexpr unsigned Host = 1, Device = 2, Unified = 4;
  std::vector<Parameter> Members = {
      Parameter(Role::Destination, 0, "dstHost").when("dstMemoryType", {Host}),
      Parameter(Role::Destination, 0, "dstDevice")
          .when("dstMemoryType", {Device, Unified}),
      Parameter(Role::Source, 0, "srcHost").when("srcMemoryType", {Host}),
      Parameter(Role::Source, 0, "srcDevice")
          .when("srcMemoryType", {Device, Unified}),
      Parameter(Role::DestinationPitch, 0, "dstPitch")
          .when("dstMemoryType", {Host, Device, Unified}),
      Parameter(Role::SourcePitch, 0, "srcPitch")
          .when("srcMemoryType", {Host, Device, Unified}),
      {Role::Width, 0, "WidthInBytes"},
      {Role::Height, 0, "Height"}};
  llvm::append_range(Members, More);
  return Members;
}

std::vector<Function> driverFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Space Device = Space::Device;
  constexpr Space Host = Space::Pageable;
  constexpr Family NoFamily = Family::None;
  const Trait Cuda = Trait::Cuda | Trait::IntegerAddresses;
  const Trait Async = Cuda | Trait::Async;
  const std::vector<Parameter> Copy = {R::Destination, R::Source, R::Bytes};
  const std::vector<Parameter> CopyAsync = {R::Destination, R::Source, R::Bytes,
                                            R::Stream};

  // clang-format off
  return {
    {"cuMemAlloc", E::Allocate, {R::Out, R::Bytes}, Cuda, Device, Family::Cuda},
    {"cuMemAllocAsync", E::Allocate, {R::Out, R::Bytes, R::Stream}, Async, Device, Family::Cuda},
    {"cuMemAllocFromPoolAsync", E::Allocate, {R::Out, R::Bytes, R::Value, R::Stream}, Async, Device, Family::Cuda},
    {"cuMemAllocPitch", E::Allocate, {R::Out, R::OutPitch, R::Width, R::Height},
     Cuda, Device, Family::Cuda},
    {"cuMemAllocManaged", E::Allocate, {R::Out, R::Bytes}, Cuda, Space::Managed, Family::Cuda},
    {"cuMemAllocHost|cuMemHostAlloc", E::Allocate, {R::Out, R::Bytes},
     Cuda, Space::Pinned, Family::CudaHost},
    {"cuMemHostRegister", E::Register, {R::Destination, R::Bytes}, Cuda},
    {"cuMemHostUnregister", E::Unregister, {R::Value}, Trait::Opaque},
    {"cuMemHostGetDevicePointer", E::Identity, {R::Out, R::Pointer}, Cuda},
    {"cuMemFree", E::Free, {R::Pointer}, Cuda, Space::Unknown, Family::Cuda},
    {"cuMemFreeAsync", E::Free, {R::Pointer, R::Stream}, Async, Space::Unknown, Family::Cuda},
    {"cuMemFreeHost", E::Free, {R::Pointer}, Cuda, Space::Unknown, Family::CudaHost},

    {"cuMemcpy", E::Copy, Copy, Cuda},
    {"cuMemcpyHtoD", E::Copy, Copy, Cuda, Device, NoFamily, Host},
    {"cuMemcpyDtoH", E::Copy, Copy, Cuda, Host, NoFamily, Device},
    {"cuMemcpyDtoD", E::Copy, Copy, Cuda, Device, NoFamily, Device},
    {"cuMemcpyAsync", E::Copy, CopyAsync, Async},
    {"cuMemcpyHtoDAsync", E::Copy, CopyAsync, Async, Device, NoFamily, Host},
    {"cuMemcpyDtoHAsync", E::Copy, CopyAsync, Async, Host, NoFamily, Device},
    {"cuMemcpyDtoDAsync", E::Copy, CopyAsync, Async, Device, NoFamily, Device},
    {"cuMemcpyHtoA|cuMemcpyDtoA", E::Copy, {R::ByteArray, R::Ignored, R::Source, R::Bytes}, Cuda},
    {"cuMemcpyAtoH|cuMemcpyAtoD", E::Copy, {R::Destination, R::ByteArray, R::Ignored, R::Bytes}, Cuda},
    {"cuMemcpyHtoAAsync", E::Copy, {R::ByteArray, R::Ignored, R::Source, R::Bytes, R::Stream}, Async},
    {"cuMemcpyAtoHAsync", E::Copy, {R::Destination, R::ByteArray, R::Ignored, R::Bytes, R::Stream}, Async},
    {"cuMemcpyPeer", E::Copy, {R::Destination, R::Ignored, R::Source, R::Ignored, R::Bytes}, Cuda},
    {"cuMemcpyPeerAsync", E::Copy, {R::Destination, R::Ignored, R::Source, R::Ignored, R::Bytes, R::Stream}, Async},
    {"cuMemcpy2D|cuMemcpy2DUnaligned", E::Copy, described({}), Cuda},
    {"cuMemcpy2DAsync", E::Copy, described({{R::Stream, 1}}), Async},
    {"cuMemcpy3D|cuMemcpy3DPeer", E::Copy, described({{R::Depth, 0, "Depth"}}), Cuda},
    {"cuMemcpy3DAsync|cuMemcpy3DPeerAsync", E::Copy, described({{R::Depth, 0, "Depth"}, {R::Stream, 1}}), Async},

    {"cuMemsetD8", E::Set, {R::Destination, R::Value, R::Bytes}, Cuda},
    {"cuMemsetD8Async", E::Set, {R::Destination, R::Value, R::Bytes, R::Stream}, Async},
    {"cuMemsetD2D8", E::Set,
     {R::Destination, R::DestinationPitch, R::Value, R::Width, R::Height}, Cuda},
    {"cuMemsetD16|cuMemsetD32|cuMemsetD2D16|cuMemsetD2D32", E::Set, {R::Destination}, Cuda},
    {"cuMemsetD16Async|cuMemsetD32Async|cuMemsetD2D16Async|cuMemsetD2D32Async", E::Set, {R::Destination, {R::Stream, "hStream"}}, Async},
    {"cuMemsetD2D8Async", E::Set, {R::Destination, R::DestinationPitch, R::Value, R::Width, R::Height, R::Stream}, Async},
    {"cuMemPrefetchAsync|cuMemAdvise", E::None, {R::Pointer, R::Bytes}, Cuda},

    {"cuLaunchKernel|cuLaunchCooperativeKernel", E::RunOnDevice, {{R::Stream, 8}}, Async},
    {"cuGraphLaunch", E::RunOnDevice, {R::Ignored, R::Stream}, Async | Trait::Replays},
    {"cuCtxCreate*|cuCtxPushCurrent|cuCtxPopCurrent|cuCtxSetCurrent", E::SetDevice, {}, Trait::Opaque},
    {"cuMemHostGetFlags", E::Locate, {R::Ignored, R::Pointer}, Trait::Opaque},
    {"cuStreamBeginCapture|cuStreamBeginCaptureToGraph", E::Capture, {}, Cuda},
    {"cuPointerGetAttribute", E::Locate, {R::Ignored, R::Ignored, R::Pointer},
     Trait::Opaque | Trait::IntegerAddresses},
    {"cuCtxSynchronize", E::WaitForDevice, {}, Cuda},
    {"cuStreamSynchronize|cuStreamQuery", E::WaitForStream, {R::Stream}},
    {"cuEventSynchronize|cuEventQuery", E::WaitForEvent, {R::Event}},
    {"cuStreamWaitEvent", E::LinkStreams, {R::Stream, R::Event}},
    {"cuStreamAttachMemAsync", E::WaitForSome, {}, Trait::Opaque},
    {"cuLaunchHostFunc|cuStreamAddCallback", E::None, {}, Trait::Opaque | Trait::Prompt | Trait::CallsBack},
    {"cuMemGet*|cuDeviceGet*|cuCtxGet*|cuFuncGet*|cuFuncSet*|cuOccupancy*|cuStreamGet*|cuStreamIsCapturing|"
     "cuMemPoolGet*|cuMemPoolSet*|cuMemRangeGet*|cuArray*Get*|cuTexObjectGet*|cuSurfObjectGet*|cuGetError*|"
     "cuGraphAdd*|cuGraphGet*|cuGraph*Node*", E::None, {}, Trait::Opaque | Trait::Prompt},
    {"cuEventRecord|cuEventRecordWithFlags", E::RecordEvent, {R::Event, R::Stream}, Cuda},
  };
  // clang-format on
}

} // namespace cudalint::api
