#include "parse/Parse.h"
#include "../support/Sandbox.h"
#include "project/Project.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace testing;

namespace cudalint::parse {
namespace {

template <typename T> T *find(clang::ASTContext &Context, const char *Name) {
  return Context.getTranslationUnitDecl()
      ->lookup(&Context.Idents.get(Name))
      .find_first<T>();
}

/// These tests need a real toolkit.
class ParseTest : public Sandbox {
protected:
  llvm::Expected<ParseResult> tryParse(llvm::StringRef Name,
                                       llvm::StringRef Text) {
    project::Resources Installed =
        valueOf(project::findResources(CUDALINT_BIN_DIR "/tool"));
    llvm::Expected<project::Job> Work =
        project::planJob(write(Name, Text), Options, Installed);
    if (!Work)
      return Work.takeError();
    Calls = 0;
    return parse(*Work, [&](clang::ASTContext &Context,
                            llvm::ArrayRef<clang::SourceLocation> Errors) {
      ++Calls;
      Dropped = Errors.size();
      if (Inspect)
        Inspect(Context);
    });
  }

  std::vector<std::string> problemsOf(llvm::StringRef Name,
                                      llvm::StringRef Text) {
    std::vector<std::string> Lines;
    for (const ParseProblem &Problem : valueOf(tryParse(Name, Text)).Problems)
      Lines.push_back(std::to_string(Problem.Line) + ": " + Problem.Message);
    EXPECT_EQ(Calls, 1U);
    return Lines;
  }

  project::ProjectOptions Options;
  std::function<void(clang::ASTContext &)> Inspect;
  unsigned Calls = 0;
  size_t Dropped = 0;
};

TEST_F(ParseTest, KeepsManagedAndSharedAsAnnotations) {
  Inspect = [](clang::ASTContext &Context) {
    auto *Managed = find<clang::VarDecl>(Context, "m");
    EXPECT_TRUE(Managed->hasAttr<clang::CUDADeviceAttr>());
    EXPECT_EQ(Managed->getAttr<clang::AnnotateAttr>()->getAnnotation(),
              "cudalint_managed");
    EXPECT_EQ(find<clang::VarDecl>(Context, "s")
                  ->getAttr<clang::AnnotateAttr>()
                  ->getAnnotation(),
              "cudalint_shared");
  };
  EXPECT_THAT(problemsOf("a.cu", "#include <cuda_runtime.h>\n"
                                 "__managed__ int m; __shared__ int s;"),
              IsEmpty());
}

TEST_F(ParseTest, SkipsLibraryBodiesButInstantiatesThroughThem) {
  write("system/library.h", "inline int plain() { return 1; }\n"
                            "template <class T> void call(T t) { mine(t); }");
  Options.ExtraFlags = {"-isystem", path("system")};
  Inspect = [](clang::ASTContext &Context) {
    EXPECT_TRUE(find<clang::FunctionDecl>(Context, "plain")->hasSkippedBody());
    auto Instances =
        find<clang::FunctionTemplateDecl>(Context, "mine")->specializations();
    ASSERT_FALSE(Instances.empty());
    EXPECT_NE((*Instances.begin())->getBody(), nullptr);
  };
  EXPECT_THAT(problemsOf("a.cpp", "#include <library.h>\nstruct S {};\n"
                                  "template <class T> void mine(T) {}\n"
                                  "void f() { call(S()); }"),
              IsEmpty());
}

TEST_F(ParseTest, NamesAMissingHeaderOnceAndGoesOn) {
  Inspect = [](clang::ASTContext &Context) {
    auto Instances =
        find<clang::FunctionTemplateDecl>(Context, "t")->specializations();
    ASSERT_FALSE(Instances.empty());
    EXPECT_NE((*Instances.begin())->getBody(), nullptr);
  };
  EXPECT_THAT(problemsOf("a.cpp", "#include <gone.h>\n#include \"gone.h\"\n"
                                  "template <class T> void t(T) {}\n"
                                  "void f() { t(1); lost(); }"),
              ElementsAre(StartsWith("1: header 'gone.h' was not found"),
                          "4: 'lost' is not declared"));
  EXPECT_EQ(Dropped, 0U);
}

TEST_F(ParseTest, RepairsAPasteButStillReportsIt) {
  Inspect = [](clang::ASTContext &Context) {
    EXPECT_FALSE(find<clang::FunctionDecl>(Context, "main")->isInvalidDecl());
  };
  EXPECT_THAT(problemsOf("a.cu", "void main() {\n"
                                 "  std::vector<int> v(3); int *d;\n"
                                 "  SAFE(cudaMalloc(&d, 4));\n"
                                 "  cout << v[0] << endl;\n"
                                 "  return;\n}"),
              IsSupersetOf({"1: 'main' must return 'int'",
                            "3: use of undeclared identifier 'SAFE'",
                            "4: use of undeclared identifier 'cout'"}));
  EXPECT_EQ(Dropped, 0U);
}

TEST_F(ParseTest, SuppliesTheRuntimeToHostCode) {
  EXPECT_THAT(problemsOf("a.cpp", "const char *f() {\n"
                                  "  cudaCheck(cudaFree(0));\n"
                                  "  return cudaGetErrorString("
                                  "cudaGetLastError());\n}"),
              Not(IsEmpty()));
  EXPECT_EQ(Dropped, 0U);
}

TEST_F(ParseTest, NeverTakesOneNameForAnother) {
  EXPECT_THAT(problemsOf("a.cpp", "void f(int *pointer) {\n"
                                  "  REPLACE(pointer);\n  pointr = 0;\n}"),
              ElementsAre("2: 'REPLACE' is not declared",
                          "3: 'pointr' is not declared"));
  EXPECT_EQ(Dropped, 0U);
}

TEST_F(ParseTest, OnlyUndeclaredCudaCallsMatterInC) {
  EXPECT_THAT(problemsOf("a.c", "int f() { return helper(); }"), IsEmpty());
  EXPECT_THAT(problemsOf("a.c", "void f(void *p) { cudaFree(p); }"),
              ElementsAre(HasSubstr("undeclared function 'cudaFree'")));
}

TEST_F(ParseTest, AnErrorInATemplateCountsOnlyIfItIsUsed) {
  std::string Broken =
      "template <class T> struct B { int size() { return this->n; } };\n";
  EXPECT_THAT(problemsOf("a.cpp", Broken + "B<int> b;"), IsEmpty());
  EXPECT_THAT(problemsOf("a.cpp", Broken + "int n = B<int>().size();"),
              ElementsAre(HasSubstr("no member named 'n'")));
  EXPECT_THAT(problemsOf("a.cpp", "template <class T> void f(T t) { t = ; }"),
              ElementsAre("1: expected expression"));
}

TEST_F(ParseTest, AHostCallOfADeviceFunctionIsAnError) {
  EXPECT_THAT(problemsOf("a.cu", "__device__ void d() {}\nvoid h() { d(); }"),
              ElementsAre(StartsWith("2: ")));
}

TEST_F(ParseTest, RefusesWhatIsNotText) {
  using namespace std::string_literals;
  std::pair<std::string, const char *> Cases[] = {
      {"\xFF\xFEi\0n\0t\0"s, "UTF-16"},
      {"\0i\0n\0t\0 \0x\0;"s, "UTF-16"},
      {"\xFF\xFE\0\0i\0\0\0"s, "UTF-32"},
      {"\177ELF\2\1\1\0\0\0\0\0\0\0\0\0"s, "binary file"}};
  for (const auto &[Text, Message] : Cases) {
    EXPECT_THAT(errorOf(tryParse("a.cu", Text)), HasSubstr(Message));
    EXPECT_EQ(Calls, 0U);
  }
}

TEST_F(ParseTest, GoesOnAfterAHeaderInUtf16) {
  write("wide.h", llvm::StringRef("\xFF\xFEi\0", 4));
  EXPECT_THAT(problemsOf("a.cpp", "#include \"wide.h\"\nint x;"),
              ElementsAre(HasSubstr("UTF-16")));
}

TEST_F(ParseTest, SaysThatAFileIsEmpty) {
  EXPECT_TRUE(valueOf(tryParse("a.cpp", "\xEF\xBB\xBF\r\n")).IsEmpty);
  EXPECT_FALSE(valueOf(tryParse("a.cpp", "int x;")).IsEmpty);
}

TEST_F(ParseTest, RefusesPastItsLimits) {
  auto Nested = [](size_t Depth) {
    return "int x = " + std::string(Depth, '(') + "1" +
           std::string(Depth, ')') + ";";
  };
  EXPECT_THAT(problemsOf("a.cpp", Nested(2000)), IsEmpty());
  EXPECT_THAT(errorOf(tryParse("a.cpp", Nested(100000))),
              HasSubstr("exceeded maximum of 2048"));
  EXPECT_EQ(Calls, 0U);

  EXPECT_THAT(errorOf(tryParse("a.cpp", std::string((64 << 20) + 1, ' '))),
              HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(problemsOf("a.cpp", "#include \"a.cpp\"\n#include \"a.cpp\"\n"),
              Contains(HasSubstr("nested too deeply")));
}

} // namespace
} // namespace cudalint::parse
