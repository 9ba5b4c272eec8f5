//===- Driver.cpp - The CUDA driver API -----------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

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
    // The memory type says which of a side's two pointers counts; the one that
    // is set stands for it here.
    {"cuMemcpy2D|cuMemcpy2DUnaligned|cuMemcpy2DAsync|cuMemcpy3D|cuMemcpy3DAsync", E::Copy,
     {{R::Destination, 0, "dstHost"}, {R::Destination, 0, "dstDevice"},
      {R::Source, 0, "srcHost"}, {R::Source, 0, "srcDevice"},
      {R::DestinationPitch, 0, "dstPitch"}, {R::SourcePitch, 0, "srcPitch"},
      {R::Width, 0, "WidthInBytes"}, {R::Height, 0, "Height"}}, Cuda},
    {"cuMemsetD8", E::Set, {R::Destination, R::Value, R::Bytes}, Cuda},
    {"cuMemsetD8Async", E::Set, {R::Destination, R::Value, R::Bytes, R::Stream}, Async},
    {"cuMemsetD2D8", E::Set,
     {R::Destination, R::DestinationPitch, R::Value, R::Width, R::Height}, Cuda},
    {"cuMemsetD16|cuMemsetD32|cuMemsetD2D16|cuMemsetD2D32", E::Set, {R::Destination}, Cuda},

    {"cuLaunchKernel|cuLaunchCooperativeKernel", E::RunOnDevice, {{R::Stream, 8}}, Async},
    {"cuGraphLaunch", E::RunOnDevice, {R::Ignored, R::Stream}, Async | Trait::Replays},
    {"cuStreamBeginCapture", E::Capture, {}, Cuda},
    {"cuPointerGetAttribute", E::Locate, {R::Ignored, R::Ignored, R::Pointer},
     Trait::Opaque | Trait::IntegerAddresses},
    {"cuCtxSynchronize", E::WaitForDevice, {}, Cuda},
    {"cuStreamSynchronize|cuStreamQuery", E::WaitForStream, {R::Stream}},
    {"cuEventSynchronize|cuEventQuery", E::WaitForEvent, {R::Event}},
    {"cuStreamWaitEvent", E::LinkStreams, {R::Stream, R::Event}},
    {"cuLaunchHostFunc", E::WaitForSome, {}, Trait::Opaque},
    {"cuEventRecord", E::RecordEvent, {R::Event, R::Stream}, Cuda},
  };
  // clang-format on
}

} // namespace cudalint::api
