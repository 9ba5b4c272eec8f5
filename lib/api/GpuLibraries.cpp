//===- GpuLibraries.cpp - NVIDIA's numerical libraries, and NCCL ----------===//
//
// Each family names its parameters by convention, so a few rows describe it.
// MPI has none: it may be CUDA-aware, and then takes either side's memory.
//
//===----------------------------------------------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

std::vector<Function> gpuLibraryFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Role Any = Role::Ignored;
  constexpr Space Device = Space::Device;
  constexpr Space Host = Space::Pageable;
  constexpr Family NoFamily = Family::None;
  constexpr Trait Cuda = Trait::Cuda;
  constexpr Trait Opaque = Trait::Opaque;
  const Trait Enqueues = Opaque | Trait::Async;
  const std::vector<Parameter> Vector = {
      Any, R::ItemBytes, R::Source, Any, R::Destination, {R::Stream, "stream"}};
  const std::vector<Parameter> Matrix = {Any,
                                         Any,
                                         R::ItemBytes,
                                         R::Source,
                                         Any,
                                         R::Destination,
                                         {R::Stream, "stream"}};
  const std::vector<Parameter> Blas = {
      R::Handle,
      {R::Scalar, "alpha|beta|result|a|b|c|s|d1|d2|x1|y1|param"},
      {R::OnDevice, "A|AP|B|C|x|y"}};
  const Parameter SparseArrays = {R::OnDevice,
                                  "csr*|csc*|coo*|bsr*|ell*|sell*|values|"
                                  "indices|xVal|xInd|pBuffer|externalBuffer*"};
  const std::vector<Parameter> Sparse = {
      R::Handle, {R::Scalar, "alpha|beta"}, SparseArrays};

  // clang-format off
  return {
    {"cublasSetVector|cublasSetVectorAsync", E::Copy, Vector, Cuda, Device, NoFamily, Host},
    {"cublasGetVector|cublasGetVectorAsync", E::Copy, Vector, Cuda, Host, NoFamily, Device},
    {"cublasSetMatrix|cublasSetMatrixAsync", E::Copy, Matrix, Cuda, Device, NoFamily, Host},
    {"cublasGetMatrix|cublasGetMatrixAsync", E::Copy, Matrix, Cuda, Host, NoFamily, Device},
    {"cublasSetPointerMode|cusparseSetPointerMode", E::SetHandle, {R::Handle, R::Value}, Cuda},
    {"cublasGet*", E::None, {R::Handle}, Opaque},
    {"cublasSet*", E::None, {R::Handle}, Cuda},
    // These report on their arguments to the host.
    {"cublas*Batched", E::RunOnDevice,
     {R::Handle, {R::Scalar, "alpha|beta"}, {R::DeviceReads, "A|B|C|x|y|Aarray|Barray|Carray|xarray|yarray|Ainv|P"}}, Opaque},
    {"cublas*axpy|cublas*ger*|cublas*syr|cublas*syr2|cublas*her|cublas*her2|"
     "cublas*pr|cublas*pr2|cublas*trmv|cublas*trsv|cublas*trsm",
     E::RunOnDevice, Blas, Enqueues | Trait::Updates},
    {"cublas*", E::RunOnDevice, Blas, Enqueues},

    {"cufftSetStream|cufftGetSize", E::None, {R::Handle}, Opaque},
    {"cufftExec*", E::RunOnDevice, {R::Handle, R::DeviceReads, R::DeviceWrites}, Enqueues},

    // A generator's mode is the side that it was made for.
    {"curandSet*|curandGenerateSeeds", E::None, {R::Handle}, Opaque},
    {"curandGenerate*", E::RunOnDevice, {R::Handle, R::Scalar}, Enqueues},

    {"cusparse*_bufferSize*", E::None, {}, Opaque | Trait::SparesBuffers},
    {"cusparse*Get*|cusparse*Set*", E::None, {}, Opaque},
    {"cusparseCreate*", E::None, {SparseArrays}, Opaque | Trait::SparesBuffers | Trait::Describes},
    {"cusparseSpMV|cusparseSpMM|cusparseSpVV|cusparseSDDMM|cusparseAxpby|cusparseSpSV_solve|cusparseSpSM_solve",
     E::RunOnDevice, Sparse, Opaque | Trait::ReadsDescribed},
    {"cusparse*", E::RunOnDevice, Sparse, Opaque},

    {"cusolverDn*_bufferSize", E::None, {R::Handle, {R::Value, "A"}, {R::OutCount, "lwork|Lwork"}}, Opaque},
    {"cusolver*_bufferSize*|cusolver*Get*|cusolver*Set*|cusolver*Create*|cusolver*Destroy*", E::None, {}, Opaque},
    {"cusolverDn*", E::RunOnDevice,
     {R::Handle, {R::HostWrites, "bufferOnHost"},
      {R::OnDevice, "A|B|C|D|E|S|U|V|VT|W|Aarray|tau|TAU*|work|Work|Workspace|ipiv|devIpiv|info|infoArray|devInfo|"
                    "d_info|dA|dB|dX|dipiv|dWorkspace|bufferOnDevice"}}, Opaque},
    {"cusolverSp*Host", E::None, {R::Handle, {R::HostReads, "csrVal*|csrRowPtr*|csrColInd*|b|x"}}, Opaque},
    {"cusolverSp*csrlsv*", E::RunOnDevice, {R::Handle, {R::OnDevice, "csrVal*|csrRowPtr*|csrColInd*|b|x"}}, Opaque},

    // Only the root uses one of these buffers.
    {"ncclBroadcast|ncclScatter", E::RunOnDevice, {{R::OnDevice, "recvbuff"}, {R::Stream, "stream"}}, Enqueues},
    {"ncclReduce|ncclGather", E::RunOnDevice, {{R::OnDevice, "sendbuff"}, {R::Stream, "stream"}}, Enqueues},
    {"ncclAll*|ncclReduceScatter|ncclBcast|ncclSend|ncclRecv", E::RunOnDevice, {{R::OnDevice, "*buff"}, {R::Stream, "stream"}}, Enqueues},
  };
  // clang-format on
}

} // namespace cudalint::api
