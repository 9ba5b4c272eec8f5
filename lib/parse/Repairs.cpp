#include "parse/Repairs.h"
#include "lower/Lower.h"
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

/// \p Rest is the text after the name.
static std::optional<stdlib::Header>
standardHeaderFor(StringRef Name, StringRef Rest, bool InStd, bool IsCxx) {
  std::optional<stdlib::Symbol> Symbol;
  if (!InStd)
    Symbol = stdlib::Symbol::named("", Name, stdlib::Lang::C);
  if (!Symbol && IsCxx)
    Symbol = stdlib::Symbol::named("std::", Name);
  // A namespace such as chrono is known by its members.
  if (!Symbol && IsCxx && Rest.consume_front("::"))
    Symbol = stdlib::Symbol::named(("std::" + Name + "::").str(),
                                   Rest.take_while(isIdentifierPart));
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

/// The text after the parentheses that \p Call starts with.
static StringRef afterArguments(StringRef Call) {
  int Depth = 0;
  for (auto [Index, C] : enumerate(Call))
    if ((Depth += (C == '(') - (C == ')')) == 0 && C == ')')
      return Call.substr(Index + 1);
  return "";
}

/// Whether the next token of \p Rest is on another line and starts a statement
/// or ends a block.
static bool lacksSemicolon(StringRef Rest) {
  Rest = Rest.ltrim(" \t");
  if (Rest.starts_with("//"))
    Rest = Rest.substr(Rest.find_first_of("\r\n"));
  StringRef Next = Rest.ltrim();
  return Next.size() < Rest.size() &&
         (Next.empty() || isIdentifierPart(Next.front()) ||
          StringRef("}#/").contains(Next.front()));
}

/// The body of a name, if nothing but a macro can stand between this text.
static std::optional<std::string> macroBetween(StringRef Before,
                                               StringRef Rest) {
  StringRef Next = Rest.ltrim().take_while(isIdentifierPart);
  if (is_contained({"namespace", "template", "typedef", "using"}, Next))
    return "";
  StringRef AfterNext = Rest.ltrim().drop_front(Next.size());
  const bool IsAlone = lacksSemicolon(Rest);
  // Code in a function is indented, and a result type on its own line is not.
  const bool IsIndented = Before.ends_with(" ") || Before.ends_with("\t");
  StringRef Line = Before.rtrim(" \t");
  if (IsIndented && (Line.ends_with("\n") || Line.ends_with("\r")) &&
      (IsAlone || Rest.starts_with(";"))) {
    StringRef Earlier = Line.rtrim();
    if (Earlier.empty() || !StringRef(",=+-*&|?<(").contains(Earlier.back()))
      return IsAlone ? "__cudalint_omitted();" : "__cudalint_omitted()";
  }
  const bool PrecedesType =
      is_contained({"bool", "char", "double", "float", "inline", "int", "long",
                    "short", "static", "unsigned", "void"},
                   Next) ||
      (!Next.empty() && !Next.starts_with("__") &&
       !is_contained({"const", "operator", "volatile"}, Next) &&
       AfterNext.starts_with(" ") &&
       !AfterNext.ltrim(" ").take_while(isAlpha).empty());
  if (!PrecedesType)
    return std::nullopt;
  return ("__attribute__((annotate(\"" + lower::SpecifierAnnotation + "\")))")
      .str();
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

  StringRef Rest = Source.substr(Offset + Name.size());
  std::optional<stdlib::Header> Standard =
      standardHeaderFor(Name, Rest, Qualifier == "std", IsCxx);
  // Functions like cudaGetErrorString take a call's result, and are no macros.
  if (Qualifier.empty() && !Standard && !Name.contains("GetError") &&
      wrapsCudaCall(Rest))
    return {("#define " + Name + "(...) (__VA_ARGS__)" +
             (lacksSemicolon(afterArguments(Rest)) ? ";" : ""))
                .str()};
  if (Qualifier.empty() && !Standard && !project::isCudaFunctionName(Name))
    if (std::optional<std::string> Body =
            macroBetween(Source.take_front(Offset), Rest))
      return {("#define " + Name + " " + *Body).str()};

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
