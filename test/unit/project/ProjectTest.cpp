#include "project/Project.h"
#include "../support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace testing;

namespace cudalint::project {
namespace {

class ProjectTest : public Sandbox {
protected:
  void SetUp() override {
    Sandbox::SetUp();
    writeToolkit(".cuda/include", 13000);
    Options.CudaPath = path(".cuda");
    Installed = valueOf(findResources(CUDALINT_BIN_DIR "/tool"));
  }

  /// Each entry is a file and the start of its command.
  void writeDatabase(std::vector<std::pair<std::string, std::string>> Entries) {
    llvm::json::Array List;
    for (const auto &[File, Command] : Entries)
      List.push_back(llvm::json::Object{{"directory", Root},
                                        {"file", File},
                                        {"command", Command + " -c " + File}});
    std::string Text;
    llvm::raw_string_ostream(Text) << llvm::json::Value(std::move(List));
    write("build/compile_commands.json", Text);
  }

  llvm::Expected<Plan> plan(llvm::StringRef Input) {
    Options.Inputs.clear();
    if (!Input.empty())
      Options.Inputs.push_back(path(Input));
    return planJobs(Options, Installed);
  }

  std::vector<std::string> filesOf(llvm::StringRef Input) {
    Plan Planned = valueOf(plan(Input));
    EXPECT_THAT(Planned.Problems, IsEmpty());
    std::vector<std::string> Files;
    for (const Job &Work : Planned.Jobs)
      Files.push_back(Work.File.substr(Root.size() + 1));
    return Files;
  }

  std::string commandOf(llvm::StringRef File) {
    return llvm::join(
        valueOf(planJob(path(File), Options, Installed)).CommandLine, " ");
  }

  ProjectOptions Options;
  Resources Installed;
};

TEST_F(ProjectTest, WalksAFolderForFilesThatUseCuda) {
  write("src/b.cu", "#include \"part.cu\"\n#include \"used.cuh\"");
  write("src/part.cu");
  write("src/used.cuh", "__global__ void k();");
  write("src/unused.cuh", "__global__ void k();");
  write("src/a/direct.c", "void f() { cudaFree(0); }");
  write("src/a/indirect.cpp", "#include \"gpu.h\"");
  write("src/a/gpu.h", "#include <cuda_runtime.h>");
  write("src/plain.cpp", "// cudaFree(0)");
  write("src/.git/x.cu");
  write("src/out/CMakeCache.txt");
  write("src/out/generated.cu");
  ASSERT_FALSE(llvm::sys::fs::create_link(path("src"), path("src/cycle")));
  EXPECT_THAT(filesOf("src"),
              ElementsAre("src/a/direct.c", "src/a/indirect.cpp", "src/b.cu",
                          "src/unused.cuh"));
}

TEST_F(ProjectTest, KeepsOneOfTwoFilesThatIncludeEachOther) {
  write("a.cu", "#include \"b.cu\"");
  write("b.cu", "#include \"a.cu\"");
  EXPECT_THAT(filesOf("."), ElementsAre("a.cu"));
}

TEST_F(ProjectTest, ExcludesByGlob) {
  for (const char *File : {"test/a.cu", "test/gen_b.cu", "test/test/c.cu",
                           "test/x/third/d.cu", "test/x/e.cu"})
    write(File);
  Options.Excludes = {"test", "gen_*", "x/third/"};
  EXPECT_THAT(filesOf("test"), ElementsAre("test/a.cu", "test/x/e.cu"));
  Options.Excludes = {"*/third/*", "*test*"};
  EXPECT_THAT(filesOf("test"),
              ElementsAre("test/a.cu", "test/gen_b.cu", "test/x/e.cu"));
  Options.Excludes = {"**/a.cu", "**/test/**", "**/x/**"};
  EXPECT_THAT(filesOf("test"), ElementsAre("test/gen_b.cu"));
  Options.Excludes = {"*.cu"};
  EXPECT_THAT(filesOf("test"), IsEmpty());
  Options.Excludes = {"[a"};
  EXPECT_THAT(errorOf(plan("test")), HasSubstr("cannot exclude '[a'"));
}

TEST_F(ProjectTest, TakesTheCudaFilesOfADatabase) {
  write("a.cu");
  write("b.cpp", "int x = cudaSuccess;");
  write("c.cpp");
  write("d.f90");
  writeDatabase({{"b.cpp", "g++"},
                 {"a.cu", "nvcc -DA"},
                 {"a.cu", "nvcc -DA -o same.o"},
                 {"a.cu", "nvcc -DB"},
                 {"c.cpp", "g++"},
                 {"d.f90", "gfortran"}});
  Options.Database = path("build");
  EXPECT_THAT(filesOf(""), ElementsAre("a.cu", "a.cu", "b.cpp"));
  Options.KeepFilesWithoutCuda = true;
  EXPECT_THAT(filesOf(""), ElementsAre("a.cu", "a.cu", "b.cpp", "c.cpp"));
}

TEST_F(ProjectTest, OneBadEntryLosesNoOther) {
  write("a.cu");
  write("b.cu");
  writeDatabase({{"a.cu", "nvcc @absent.rsp"}, {"b.cu", "nvcc"}});
  Options.Database = path("build");
  Plan Planned = valueOf(plan(""));
  EXPECT_THAT(Planned.Jobs, SizeIs(1));
  EXPECT_THAT(Planned.Problems, ElementsAre(HasSubstr("absent.rsp")));
}

TEST_F(ProjectTest, RefusesAMalformedDatabase) {
  Options.Database = path("build");
  EXPECT_THAT(errorOf(plan("")), HasSubstr("CMAKE_EXPORT_COMPILE_COMMANDS"));
  std::pair<std::string, const char *> Cases[] = {
      {"", "is malformed"},
      {"[{\"file\": ", "is malformed"},
      {"{}", "not a list"},
      {"[1]", "entry 1 is not an object"},
      {R"([{"file": "a.cu"}])", "entry 1 has no \"directory\""},
      {R"([{"file": "a.cu", "directory": "."}])", "has no \"command\""},
      {std::string(1000000, '['), "nested more than"},
      {"[]", "lists no file that uses CUDA"}};
  for (const auto &[Text, Message] : Cases) {
    write("build/compile_commands.json", Text);
    EXPECT_THAT(errorOf(plan("")), HasSubstr(Message));
  }
}

TEST_F(ProjectTest, AHeaderBorrowsTheFlagsOfAFileNearIt) {
  writeDatabase({{"one/a.cu", "nvcc -DONE"},
                 {"two/a.cu", "nvcc -DOTHER"},
                 {"two/b.cu", "nvcc -DTWO"},
                 {"three/c.c", "gcc -DTHREE"}});
  EXPECT_THAT(commandOf("two/b.cuh"),
              AllOf(HasSubstr("-DTWO"), HasSubstr("-xcuda")));
  EXPECT_THAT(commandOf("three/any.h"),
              AllOf(HasSubstr("-DTHREE"), HasSubstr("-xc ")));
}

TEST_F(ProjectTest, ACudaFileIgnoresAnUnrelatedDatabaseAboveIt) {
  writeDatabase({{"main.cpp", "g++ -DUNRELATED"}});
  EXPECT_THAT(commandOf("examples/a.cu"), Not(HasSubstr("UNRELATED")));
}

TEST_F(ProjectTest, ChoosesTheLanguage) {
  write("kernels.cpp", "__global__ void k() {}");
  EXPECT_THAT(commandOf("kernels.cpp"), HasSubstr("-xcuda"));
  write("user.cpp", "#include \"kernels.cpp\"");
  EXPECT_THAT(commandOf("user.cpp"), HasSubstr("-xcuda"));
  EXPECT_THAT(commandOf("host.cpp"), HasSubstr("-xc++"));
  EXPECT_THAT(commandOf("paste.txt"), HasSubstr("-xcuda"));
  Options.ExtraFlags = {"-std=c++20"};
  EXPECT_THAT(commandOf("host.c"),
              AllOf(HasSubstr("-xc "), Not(HasSubstr("-std"))));
}

TEST_F(ProjectTest, TheToolkitIsAlwaysASystemFolder) {
  std::string Include = path(".cuda/include");
  Options.ExtraFlags = {"-I" + Include};
  for (const char *File : {"a.cu", "a.cpp", "a.c"})
    EXPECT_THAT(commandOf(File),
                AllOf(HasSubstr("-isystem " + Include), Not(HasSubstr("-I "))));
}

TEST_F(ProjectTest, UsesTheToolkitOfTheDatabase) {
  writeToolkit(".old/include", 12040);
  write("a.cpp", "int x = cudaSuccess;");
  write("b.cu");
  writeDatabase({{"a.cpp", "g++"}, {"b.cu", path(".old/bin/nvcc")}});
  Options.Database = path("build");
  EXPECT_THAT(commandOf("b.cu"), HasSubstr("CUDA_VERSION=13000"));
  Options.CudaPath.clear();
  EXPECT_THAT(valueOf(plan("")).Jobs,
              AllOf(SizeIs(2), Each(Field(&Job::CommandLine,
                                          Contains(path(".old/include"))))));
}

TEST_F(ProjectTest, FindsALoneFilesHeadersNearby) {
  write("samples/one/a.cu", "#include <helper.h>\n#include \"twice.h\"\n"
                            "#include \"sibling.h\"\n#include <stdio.h>");
  write("Common/inc/helper.h", "#include \"more.h\"");
  write("include/more.h");
  write("samples/util/twice.h");
  write("samples/utils/twice.h");
  write("samples/two/sibling.h");
  write("shared/stdio.h");
  EXPECT_THAT(commandOf("samples/one/a.cu"),
              AllOf(HasSubstr("-I " + path("Common/inc")),
                    HasSubstr("-iquote " + path("include")),
                    Not(HasSubstr("samples/util")),
                    Not(HasSubstr("samples/two")),
                    Not(HasSubstr(path("shared")))));
}

TEST_F(ProjectTest, DeclaresTextureReferencesOnlyWhereTheyAreMeant) {
  write("old.cu", "static texture<float, 2> t;");
  EXPECT_THAT(commandOf("old.cu"), HasSubstr("texture_references.h"));
  write("own.cu", "template <class T> class texture {};\ntexture<int> t;");
  write("less.cu", "int surface; bool small = surface < 3;");
  for (const char *File : {"own.cu", "less.cu"})
    EXPECT_THAT(commandOf(File), Not(HasSubstr("texture_references.h")));
}

TEST_F(ProjectTest, PrecompiledHeadersStayTheProjectsOwn) {
  Options.ExtraFlags = {"-include",
                        write("cmake_pch.hxx", "#pragma GCC system_header\n"
                                               "#include \"/src/own.h\"\n")};
  EXPECT_THAT(commandOf("a.cpp"), AllOf(HasSubstr("-include /src/own.h"),
                                        Not(HasSubstr("cmake_pch"))));
}

TEST_F(ProjectTest, TranslatesACommand) {
  Job Translated = valueOf(translateCommand(
      {"a.cpp", Root, {"ccache", "nvcc", "-x", "cu", "-DA,B", "a.cpp"}},
      Options, Installed));
  EXPECT_THAT(Translated.CommandLine, IsSupersetOf({"-xcuda", "-DA", "-DB"}));
  EXPECT_EQ(Translated.CommandLine.back(), path("a.cpp"));
}

TEST_F(ProjectTest, NamesWhatIsMissing) {
  EXPECT_THAT(valueOf(plan("absent.cu")).Problems,
              ElementsAre(HasSubstr("absent.cu': No such file")));
  EXPECT_THAT(errorOf(plan(".")), HasSubstr("no file that uses CUDA"));
  write("a.cu");
  Options.CudaPath = path("nowhere");
  EXPECT_THAT(errorOf(plan("a.cu")), HasSubstr("no CUDA toolkit in"));
  EXPECT_THAT(errorOf(findResources(path("bin/tool"))),
              HasSubstr("own headers are missing"));
}

} // namespace
} // namespace cudalint::project
