//===- Spans.cpp - How much of a buffer a function uses -------------------===//

#include "api/Spans.h"
#include "api/Function.h"

namespace cudalint::api {

using llvm::StringRef;
using Kind = BoundSpan::Kind;

namespace {
/// All the strings are patterns of names. In "m/k", k counts for a transposed
/// matrix.
struct Span {
  StringRef Functions, Buffer, Length;
  StringRef Runs = "", Stride = "", Transposes = "";
  unsigned Bytes = 0;
  Kind Is = Kind::Runs;
};
} // namespace

static constexpr StringRef Vectors =
    "cublas*axpy|cublas*copy|cublas*dot|cublas*dotu|cublas*dotc|cublas*scal|"
    "cublas*swap|cublas*nrm2|"
    "cublas*asum|cublas*amax|cublas*amin|cublas*rot|cublas*symv|cublas*hemv|"
    "cublas*trsv|cublas*trmv|"
    "cublasSetVector|cublasSetVectorAsync|cublasGetVector|cublasGetVectorAsync";
static constexpr StringRef MatrixCopies = "cublasSetMatrix*|cublasGetMatrix*";
static constexpr StringRef Factorisations =
    "cusolverDn*getrf|cusolverDn*geqrf|cusolverDn*gesvd|cusolverDn*gebrd";
static constexpr StringRef SquareFactorisations =
    "cusolverDn*potrf|cusolverDn*getrs|cusolverDn*potrs|cusolverDn*syevd|"
    "cusolverDn*heevd";

// clang-format off
static constexpr Span Table[] = {
  {"cuMemsetD16|cuMemsetD16Async", "dstDevice", "N", "", "", "", 2},
  {"cuMemsetD32|cuMemsetD32Async", "dstDevice", "N", "", "", "", 4},

  {"cublasSetVector*", "devicePtr", "", "n", "incy"},
  {"cublasGetVectorAsync", "hostPtr", "", "n", "incy"},
  {Vectors, "x|hostPtr|devicePtr", "", "n", "incx"},
  {Vectors, "y", "", "n", "incy"},
  {MatrixCopies, "A", "rows", "cols", "lda"},
  {MatrixCopies, "B", "rows", "cols", "ldb"},
  {"cublas*gemv|cublas*ger|cublas*geru|cublas*gerc", "A", "m", "n", "lda"},
  {"cublas*gemv", "x", "", "n/m", "incx", "trans"},
  {"cublas*gemv", "y", "", "m/n", "incy", "trans"},
  {"cublas*ger|cublas*geru|cublas*gerc", "x", "", "m", "incx"},
  {"cublas*ger|cublas*geru|cublas*gerc", "y", "", "n", "incy"},
  {"cublas*gemm", "A", "m/k", "k/m", "lda", "transa"},
  {"cublas*gemm", "B", "k/n", "n/k", "ldb", "transb"},
  {"cublas*gemm|cublas*geam|cublas*symm|cublas*hemm", "C", "m", "n", "ldc"},
  {"cublas*trsm", "B", "m", "n", "ldb"},

  {"cufftExec*2C|cufftExecZ2Z|cufftExecD2Z", "idata", "plan", "", "", "", 0, Kind::Signal},
  {"cufftExecC2*|cufftExecZ2*", "odata", "plan", "", "", "", 0, Kind::Signal},
  {"cufftExecC2R|cufftExecZ2D", "idata", "plan", "", "", "", 0, Kind::HalfSpectrum},
  {"cufftExecR2C|cufftExecD2Z", "odata", "plan", "", "", "", 0, Kind::HalfSpectrum},

  {"curandGenerate*", "outputPtr", "num|n"},

  {Factorisations, "A", "m", "n", "lda"},
  {SquareFactorisations, "A", "n", "n", "lda"},
  {"cusolverDn*", "work|Work|Workspace", "lwork|Lwork"},
  {"cusolverDn*", "bufferOnDevice", "workspaceInBytesOnDevice", "", "", "", 1},

  {"ncclAllReduce|ncclSend|ncclRecv|ncclBcast", "*buff", "count"},
  {"ncclAllGather", "sendbuff", "sendcount"},
  {"ncclReduceScatter", "recvbuff", "recvcount"},

  {"cub::Device*", "d_temp_storage", "temp_storage_bytes", "", "", "", 1},
  {"cub::DeviceReduce::*|cub::DeviceScan::*", "d_in", "num_items"},
  {"cub::DeviceScan::*", "d_out", "num_items"},
  {"cub::DeviceRadixSort::*", "d_keys_*|d_values_*", "num_items"},
  {"thrust::*|std::*", "first|first1|keys_first|__first", "last|last1|keys_last|__last", "", "", "", 0, Kind::Range},
};
// clang-format on

static std::optional<BoundSpan>
bind(const ir::Module &M, const ir::Function &Callee, const Span &Row) {
  bool IsWhole = true;
  const auto Find = [&](StringRef Names,
                        bool IsNeeded = true) -> BoundSpan::Number {
    for (const auto &[Position, Each] : llvm::enumerate(Callee.Parameters))
      if (!Names.empty() && matches(Names, M[Each].Name))
        return Position;
    IsWhole &= Names.empty() || !IsNeeded;
    return std::nullopt;
  };
  const auto FindBoth = [&](StringRef Names) {
    const auto [Plain, Transposed] = Names.split('/');
    return std::array{Find(Plain),
                      Find(Transposed.empty() ? Plain : Transposed)};
  };
  const BoundSpan Found{Row.Is,
                        FindBoth(Row.Length),
                        FindBoth(Row.Runs),
                        Find(Row.Stride),
                        Find(Row.Transposes),
                        Row.Bytes,
                        Find("elemSize", false),
                        Find("datatype", false)};
  return IsWhole ? std::optional(Found) : std::nullopt;
}

std::optional<BoundSpan> findSpan(const ir::Module &M,
                                  const ir::Function &Callee, StringRef Name,
                                  unsigned Position) {
  if (Position >= Callee.Parameters.size())
    return std::nullopt;
  const StringRef Buffer = M[Callee.Parameters[Position]].Name;
  for (const Span &Row : Table)
    if (matches(Row.Buffer, Buffer) && matches(Row.Functions, Name))
      return bind(M, Callee, Row);
  return std::nullopt;
}

} // namespace cudalint::api
