#include "parse/Repairs.h"
#include "project/IncludeScanner.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace stdlib = clang::tooling::stdlib;

namespace cudalint::parse {

static bool isIdentifierPart(char C) { return isAlnum(C) || C == '_'; }

/// The namespace that the name after \p Before is qualified with, if any.
static StringRef qualifierAtEnd(StringRef Before) {
  if (!Before.consume_back("::"))
    return "";
  Before = Before.rtrim();
  size_t Begin = Before.size();
  while (Begin > 0 && isIdentifierPart(Before[Begin - 1]))
    --Begin;
  return Before.substr(Begin);
}

static std::vector<std::string> cudaHeadersFor(StringRef Name) {
  // A longer prefix comes before a shorter one that it starts with.
  static constexpr std::pair<StringRef, StringRef> HeadersByPrefix[] = {
      {"cudnn", "cudnn.h"},       {"cudaProfiler", "cuda_profiler_api.h"},
      {"cuda", "cuda_runtime.h"}, {"cublas", "cublas_v2.h"},
      {"cufft", "cufft.h"},       {"curandState", "curand_kernel.h"},
      {"curand", "curand.h"},     {"cusolverDn", "cusolverDn.h"},
      {"cusparse", "cusparse.h"}, {"cuMem", "cuda.h"}};
  if (Name == "thrust")
    return {"thrust/copy.h",          "thrust/device_ptr.h",
            "thrust/device_vector.h", "thrust/execution_policy.h",
            "thrust/fill.h",          "thrust/host_vector.h",
            "thrust/reduce.h",        "thrust/scan.h",
            "thrust/sequence.h",      "thrust/sort.h",
            "thrust/transform.h"};
  if (Name == "half" || Name == "__half")
    return {"cuda_fp16.h"};
  for (auto [Prefix, Header] : HeadersByPrefix)
    if (Name.starts_with(Prefix) && project::isCudaFunctionName(Name))
      return {Header.str()};
  return {};
}

static std::optional<stdlib::Header> standardHeaderFor(StringRef Name,
                                                       bool InStd, bool IsCxx) {
  std::optional<stdlib::Symbol> Symbol;
  if (!InStd)
    Symbol = stdlib::Symbol::named("", Name, stdlib::Lang::C);
  if (!Symbol && IsCxx)
    Symbol = stdlib::Symbol::named("std::", Name);
  return Symbol ? Symbol->header() : std::nullopt;
}

/// Whether \p Arguments, the text after a name, is "(cudaSomething(".
static bool wrapsCudaCall(StringRef Arguments) {
  Arguments = Arguments.ltrim();
  if (!Arguments.consume_front("("))
    return false;
  Arguments = Arguments.ltrim();
  StringRef Callee = Arguments.take_while(isIdentifierPart);
  return project::isCudaFunctionName(Callee) &&
         Arguments.drop_front(Callee.size()).ltrim().starts_with("(");
}

std::vector<std::string> repairsFor(StringRef Source, size_t Offset,
                                    bool IsCxx) {
  StringRef Name = Source.substr(Offset).take_while(isIdentifierPart);
  StringRef Before = Source.take_front(Offset).rtrim();
  StringRef Qualifier = qualifierAtEnd(Before);
  bool IsMember = Before.ends_with(".") || Before.ends_with("->");
  if (Name.empty() || IsMember ||
      !is_contained({"", "std", "thrust"}, Qualifier))
    return {};

  std::optional<stdlib::Header> Standard =
      standardHeaderFor(Name, Qualifier == "std", IsCxx);
  // Functions like cudaGetErrorString take a call's result, and are no macros.
  if (Qualifier.empty() && !Standard && !Name.contains("GetError") &&
      wrapsCudaCall(Source.substr(Offset + Name.size())))
    return {("#define " + Name + "(...) (__VA_ARGS__)").str()};

  std::vector<std::string> Repairs;
  auto AddHeader = [&](StringRef Header) {
    Repairs.push_back(
        ("#if __has_include(" + Header + ")\n#include " + Header + "\n#endif")
            .str());
  };
  if (Standard && Qualifier != "thrust") {
    AddHeader(Standard->name());
    // Other names from std are too likely to be the program's own.
    if (Qualifier.empty() &&
        is_contained({"cerr", "cin", "cout", "endl", "string", "vector"}, Name))
      Repairs.push_back(("using std::" + Name + ";").str());
    return Repairs;
  }
  for (const std::string &Header :
       cudaHeadersFor(Qualifier.empty() ? Name : Qualifier))
    AddHeader("<" + Header + ">");
  return Repairs;
}

} // namespace cudalint::parse
