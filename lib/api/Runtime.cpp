//===- Runtime.cpp - The CUDA runtime API ---------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

std::vector<Function> runtimeFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Role Any = Role::Ignored;
  constexpr Trait Cuda = Trait::Cuda;
  const Trait Async = Trait::Cuda | Trait::Async;

  const Trait Prompt = Trait::Opaque | Trait::Prompt;
  const std::vector<Parameter> Copy3D = {
      {R::Destination, 0, "dstPtr.ptr"},
      {R::DestinationPitch, 0, "dstPtr.pitch"},
      {R::Source, 0, "srcPtr.ptr"},
      {R::SourcePitch, 0, "srcPtr.pitch"},
      {R::Array, 0, "dstArray"},
      {R::Array, 0, "srcArray"},
      {R::Width, 0, "extent.width"},
      {R::Height, 0, "extent.height"},
      {R::Depth, 0, "extent.depth"}};
  const std::vector<Parameter> Set3D = {{R::Destination, 0, "ptr"},
                                        {R::DestinationPitch, 0, "pitch"},
                                        {R::Value, 1},
                                        {R::Width, 2, "width"},
                                        {R::Height, 2, "height"},
                                        {R::Depth, 2, "depth"}};
  const std::vector<Parameter> ToArray = {
      R::ByteArray,   Any,      Any,       R::Source,
      R::SourcePitch, R::Width, R::Height, R::Kind};
  const std::vector<Parameter> FromArray = {
      R::Destination, R::DestinationPitch, R::ByteArray, Any, Any,
      R::Width,       R::Height,           R::Kind};
  std::vector<Parameter> InGraphNode = Copy3D;
  for (Parameter &Each : InGraphNode)
    Each.Position = 4;
  const auto With = [](std::vector<Parameter> Row,
                       std::vector<Parameter> More) {
    Row.insert(Row.end(), More.begin(), More.end());
    return Row;
  };

  // clang-format off
  return {
    {"cudaMalloc", E::Allocate, {R::Out, R::Bytes}, Cuda, Space::Device, Family::Cuda},
    {"cudaMallocFromPoolAsync", E::Allocate, {R::Out, R::Bytes, R::Value, R::Stream}, Async, Space::Device, Family::Cuda},
    {"cudaMallocAsync", E::Allocate, {R::Out, R::Bytes, R::Value, R::Stream}, Async, Space::Device, Family::Cuda},
    {"cudaMallocAsync", E::Allocate,
     {R::Out, R::Bytes, {R::Stream, "stream|hStream"}}, Async, Space::Device, Family::Cuda},
    {"cudaMallocPitch", E::Allocate, {R::Out, R::OutPitch, R::Width, R::Height},
     Cuda, Space::Device, Family::Cuda},
    {"cudaMalloc3D", E::Allocate,
     {{R::Out, 0, "ptr"}, {R::OutPitch, 0, "pitch"}, {R::Width, 1, "width"},
      {R::Height, 1, "height"}, {R::Depth, 1, "depth"}},
     Cuda, Space::Device, Family::Cuda},
    {"cudaMallocManaged", E::Allocate, {R::Out, R::Bytes}, Cuda, Space::Managed, Family::Cuda},
    {"cudaMallocHost|cudaHostAlloc", E::Allocate, {R::Out, R::Bytes},
     Cuda, Space::Pinned, Family::CudaHost},
    {"cudaHostRegister", E::Register, {R::Destination, R::Bytes}, Cuda},
    {"cudaHostUnregister", E::Unregister, {R::Value}, Trait::Opaque},
    {"cudaHostGetDevicePointer", E::Identity, {R::Out, R::Pointer}, Cuda},
    {"cudaFree", E::Free, {R::Pointer}, Cuda, Space::Unknown, Family::Cuda},
    {"cudaFreeAsync", E::Free, {R::Pointer, R::Stream}, Async, Space::Unknown, Family::Cuda},
    {"cudaFreeHost", E::Free, {R::Pointer}, Cuda, Space::Unknown, Family::CudaHost},

    {"cudaMemcpy", E::Copy, {R::Destination, R::Source, R::Bytes, R::Kind}, Cuda},
    {"cudaMemcpyAsync", E::Copy, {R::Destination, R::Source, R::Bytes, R::Kind, R::Stream}, Async},
    {"cudaMemcpyPeer", E::Copy, {R::Destination, Any, R::Source, Any, R::Bytes}, Cuda},
    {"cudaMemcpyPeerAsync", E::Copy,
     {R::Destination, Any, R::Source, Any, R::Bytes, R::Stream}, Async},
    {"cudaMemcpyToArray", E::Copy, {R::Array, Any, Any, R::Source, R::Bytes}, Cuda},
    {"cudaMemcpyToArrayAsync", E::Copy, {R::Array, Any, Any, R::Source, R::Bytes, Any, R::Stream}, Async},
    {"cudaMemcpyFromArray", E::Copy, {R::Destination, R::Array, Any, Any, R::Bytes}, Cuda},
    {"cudaMemcpyFromArrayAsync", E::Copy, {R::Destination, R::Array, Any, Any, R::Bytes, Any, R::Stream}, Async},
    {"cudaMemcpy2D", E::Copy,
     {R::Destination, R::DestinationPitch, R::Source, R::SourcePitch, R::Width, R::Height, R::Kind},
     Cuda | Trait::StrictPitch},
    {"cudaMemcpy2DAsync", E::Copy,
     {R::Destination, R::DestinationPitch, R::Source, R::SourcePitch, R::Width, R::Height, R::Kind,
      R::Stream}, Async | Trait::StrictPitch},
    {"cudaMemcpy2DToArray", E::Copy, ToArray, Cuda},
    {"cudaMemcpy2DToArrayAsync", E::Copy, With(ToArray, {R::Stream}), Async},
    {"cudaMemcpy2DFromArray", E::Copy, FromArray, Cuda},
    {"cudaMemcpy2DFromArrayAsync", E::Copy, With(FromArray, {R::Stream}), Async},
    {"cudaMemcpy2DArrayToArray", E::Copy, {R::ByteArray, Any, Any, R::ByteArray, Any, Any, R::Width, R::Height}, Cuda},
    {"cudaMemcpy3D", E::Copy, With(Copy3D, {{R::Kind, 0, "kind"}}), Cuda},
    {"cudaMemcpy3DAsync", E::Copy, With(Copy3D, {{R::Kind, 0, "kind"}, {R::Stream, 1}}), Async},
    {"cudaGraphAddMemcpyNode", E::None, InGraphNode, Cuda | Trait::Opaque},
    {"cudaMemcpy3DPeer", E::Copy, Copy3D, Cuda},
    {"cudaMemcpy3DPeerAsync", E::Copy, With(Copy3D, {{R::Stream, 1}}), Async},

    {"cudaMemcpyToSymbol", E::Copy, {R::Symbol, R::Source, R::Bytes, R::Offset, R::Kind}, Cuda},
    {"cudaMemcpyToSymbolAsync", E::Copy,
     {R::Symbol, R::Source, R::Bytes, R::Offset, R::Kind, R::Stream}, Async},
    {"cudaMemcpyFromSymbol", E::Copy,
     {R::Destination, R::Symbol, R::Bytes, R::Offset, R::Kind}, Cuda},
    {"cudaMemcpyFromSymbolAsync", E::Copy,
     {R::Destination, R::Symbol, R::Bytes, R::Offset, R::Kind, R::Stream}, Async},
    {"cudaGetSymbolAddress", E::SymbolAddress, {R::Out, R::Symbol}, Cuda},
    {"cudaGetSymbolSize", E::SymbolSize, {R::Out, R::Symbol}, Cuda},

    {"cudaMemset", E::Set, {R::Destination, R::Value, R::Bytes}, Cuda},
    {"cudaMemsetAsync", E::Set, {R::Destination, R::Value, R::Bytes, R::Stream}, Async},
    {"cudaMemset2D", E::Set,
     {R::Destination, R::DestinationPitch, R::Value, R::Width, R::Height}, Cuda},
    {"cudaMemset2DAsync", E::Set,
     {R::Destination, R::DestinationPitch, R::Value, R::Width, R::Height, R::Stream}, Async},
    {"cudaMemset3D", E::Set, Set3D, Cuda},
    {"cudaMemset3DAsync", E::Set, With(Set3D, {{R::Stream, 3}}), Async},
    {"cudaMemPrefetchAsync|cudaMemAdvise", E::None, {R::Pointer, R::Bytes}, Cuda},

    {"cudaLaunchKernel|cudaLaunchCooperativeKernel", E::RunOnDevice, {{R::Stream, 5}}, Async},
    {"cudaGraphLaunch", E::RunOnDevice, {Any, R::Stream}, Async | Trait::Replays},
    {"cudaDeviceSynchronize|cudaThreadSynchronize", E::WaitForDevice, {}, Cuda},
    {"cudaStreamSynchronize|cudaStreamQuery", E::WaitForStream, {R::Stream}},
    {"cudaEventRecord|cudaEventRecordWithFlags", E::RecordEvent, {R::Event, R::Stream}, Cuda},
    {"cudaEventSynchronize|cudaEventQuery", E::WaitForEvent, {R::Event}},
    {"cudaStreamWaitEvent", E::LinkStreams, {R::Stream, R::Event}},
    {"cudaStreamAttachMemAsync", E::WaitForSome, {}, Trait::Opaque},
    {"cudaLaunchHostFunc|cudaStreamAddCallback", E::None, {}, Prompt | Trait::CallsBack},
    {"cudaDeviceReset|cudaThreadExit", E::Reset, {}, Cuda},
    {"cudaStreamBeginCapture|cudaStreamBeginCaptureToGraph", E::Capture, {}, Cuda},
    {"cudaPointerGetAttributes", E::Locate, {Any, R::Pointer}, Trait::Opaque},
    {"cudaHostGetFlags", E::Locate, {Any, R::Pointer}, Trait::Opaque},
    {"cudaSetDevice", E::SetDevice, {R::Value}},
    {"cudaGetLastError|cudaPeekAtLastError|cudaGetErrorString|cudaGetErrorName", E::None, {}},
    {"cudaEventElapsedTime|cudaGetDevice|cudaGetDeviceCount|cudaGetDeviceProperties|"
     "cudaDeviceGetAttribute", E::None, {R::HostWrites}},
    {"cudaMemGetInfo|cudaDeviceGet*|cudaDeviceCanAccessPeer|cudaFuncGet*|cudaFuncSet*|cudaOccupancy*|"
     "cudaStreamGet*|cudaStreamIsCapturing|cudaMemPoolGet*|cudaMemPoolSet*|cudaMemRangeGet*|cudaArrayGet*|"
     "cudaGetChannelDesc|cudaCreateChannelDesc|cudaGet*ObjectResourceDesc|cudaGetTextureObject*|"
     "cudaGetMipmappedArrayLevel|cuda*GetVersion|cudaGraphAdd*|cudaGraphGet*|cudaGraph*Node*",
     E::None, {}, Prompt},

    {"atomic*|__st*", E::None, {R::DeviceWrites}, Trait::DeviceCode},
    {"__ld*", E::None, {R::DeviceReads}, Trait::DeviceCode},

    {"make_cudaExtent|make_cudaPitchedPtr|make_cudaPos", E::Construct, {}},
    {"dim3::(constructor)", E::Construct, {R::Self, R::Count, R::Count, R::Count}},
  };
  // clang-format on
}

} // namespace cudalint::api
