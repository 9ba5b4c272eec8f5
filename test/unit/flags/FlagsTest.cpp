#include "flags/Flags.h"
#include "../support/Sandbox.h"

using namespace testing;

namespace cudalint::flags {
namespace {

class FlagsTest : public Sandbox {
protected:
  llvm::Expected<Flags> tryRead(llvm::StringRef Command) {
    return readCommand(splitWords(Command), Root);
  }
  Flags read(llvm::StringRef Command) { return valueOf(tryRead(Command)); }
};

TEST_F(FlagsTest, ReadsEverySpellingOfAnOption) {
  EXPECT_THAT(read("nvcc -I/a -I /b -I=/c --include-path /d --include-path=/e "
                   "-I/f,/g -I'/h i'")
                  .IncludeFolders,
              ElementsAre("/a", "/b", "/c", "/d", "/e", "/f", "/g", "/h i"));
  EXPECT_THAT(
      read("nvcc -isystem=/a -isystem /b,/c --system-include=/d").SystemFolders,
      ElementsAre("/a", "/b", "/c", "/d"));
  EXPECT_THAT(read("nvcc -include a.h,b.h --pre-include=c.h").ForcedIncludes,
              ElementsAre("a.h", "b.h", "c.h"));
  for (const char *Command :
       {"nvcc -std=c++20", "nvcc -std c++20", "nvcc --std c++20"})
    EXPECT_EQ(read(Command).CxxStandard, "c++20");
}

TEST_F(FlagsTest, ResolvesFoldersFromTheWorkingDirectory) {
  EXPECT_THAT(read("nvcc -Ia/../b").IncludeFolders, ElementsAre(path("b")));
}

TEST_F(FlagsTest, SplitsMacrosAsNvccDoes) {
  EXPECT_THAT(
      read(R"(nvcc -DA=1,B=2 '-DC="x,y"' '-DD=a\,b' -U E,F)").Others,
      ElementsAre("-DA=1", "-DB=2", "-DC=\"x,y\"", "-DD=a,b", "-UE", "-UF"));
  EXPECT_THAT(read("nvcc '-DF(a,b)=a' -DS=1,2").Others,
              ElementsAre("-DF(a,b)=a", "-DS=1,2"));
  EXPECT_THAT(read("g++ -DA=1,B=2").Others, ElementsAre("-DA=1,B=2"));
}

TEST_F(FlagsTest, LooksInsideHostCompilerOptions) {
  Flags Read = read(R"(nvcc -Xcompiler=-Wall,-DA -Xcompiler '-DB -fopenmp' )"
                    R"(--compiler-options ',"-fPIC","-DC=1,2"')");
  EXPECT_THAT(Read.Others, ElementsAre("-DA", "-DB", "-DC=1,2"));
  EXPECT_TRUE(Read.UsesOpenMP);
}

TEST_F(FlagsTest, SkipsTheValuesOfOtherOptions) {
  Flags Read = read("nvcc -Xptxas -O1 -Xcudafe -DNO -Xlinker -Ino -ccbin g++ "
                    "-Werror all-warnings -maxrregcount 32 -MT x -MF x.d "
                    "-Werror -DYES -lineinfo -o x.o -c x.cu");
  EXPECT_THAT(Read.Others, ElementsAre("-DYES"));
  EXPECT_THAT(Read.IncludeFolders, IsEmpty());
  EXPECT_THAT(Read.Unknown, IsEmpty());
}

TEST_F(FlagsTest, DefinesWhatNvccDefines) {
  EXPECT_THAT(read("nvcc --default-stream per-thread -rdc=true -G").Others,
              ElementsAre("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1",
                          "-D__CUDACC_RDC__", "-D__CUDACC_DEBUG__"));
  EXPECT_THAT(read("nvcc --default-stream legacy -rdc false").Others,
              IsEmpty());
}

TEST_F(FlagsTest, CollectsArchitectures) {
  EXPECT_THAT(read("nvcc -arch=sm_80 -gencode arch=compute_90a,code=sm_90a "
                   "--generate-code=arch=compute_75,code=[compute_75,sm_75] "
                   "-arch native")
                  .Architectures,
              ElementsAre(750, 800, 900));
  EXPECT_THAT(read("clang++ --cuda-gpu-arch=sm_86").Architectures,
              ElementsAre(860));
}

TEST_F(FlagsTest, ReadsTheLanguage) {
  EXPECT_EQ(read("nvcc -x cu a.cpp").ChosenLanguage, Language::Cuda);
  EXPECT_EQ(read("clang++ -xcuda a.cpp").ChosenLanguage, Language::Cuda);
  EXPECT_EQ(read("gcc -x c++ a.c").ChosenLanguage, Language::Cxx);
  EXPECT_EQ(read("nvcc a.cpp").ChosenLanguage, std::nullopt);
}

TEST_F(FlagsTest, SeesPastLaunchers) {
  for (const char *Launcher : {"ccache", "/usr/bin/sccache", "my-launcher",
                               "env A=1 ccache", "cmake -E env A=1"})
    EXPECT_EQ(read(std::string(Launcher) + " /x/nvcc -c a.cu").Compiler,
              "/x/nvcc");
  EXPECT_EQ(read("ccache g++ -c a.cpp").Compiler, "g++");
  EXPECT_THAT(read("wrapper -Xcompiler -fPIC -I/a,/b").IncludeFolders,
              ElementsAre("/a", "/b"));
}

TEST_F(FlagsTest, KeepsOnlyHostFlagsThatChangeTheSource) {
  EXPECT_THAT(read("g++ -fplugin=x.so -Xclang -load -Xclang x.so -MD -MF x.d "
                   "-ftime-trace -save-temps -Werror -fno-tree-vrp -o x.o "
                   "-mavx2 -funsigned-char -Wp,-DA -O2")
                  .Others,
              ElementsAre("-mavx2", "-funsigned-char", "-DA", "-O2"));
  EXPECT_THAT(read("clang++ -Xclang -include-pch -Xclang p.pch "
                   "-Xclang -include -Xclang p.h")
                  .ForcedIncludes,
              ElementsAre("p.h"));
}

TEST_F(FlagsTest, ExpandsResponseFiles) {
  write("a.rsp", "\xEF\xBB\xBF-DA\r\n-optf b.rsp -I\"/x y\"");
  write("b.rsp", "-DB");
  Flags Read = read("nvcc --options-file a.rsp,b.rsp @b.rsp -optf=b.rsp");
  EXPECT_THAT(Read.Others, ElementsAre("-DA", "-DB", "-DB", "-DB", "-DB"));
  EXPECT_THAT(Read.IncludeFolders, ElementsAre("/x y"));
}

TEST_F(FlagsTest, RefusesBadResponseFiles) {
  write("a.rsp", "@b.rsp");
  write("b.rsp", "--options-file ./a.rsp");
  EXPECT_THAT(errorOf(tryRead("nvcc @a.rsp")),
              HasSubstr("a.rsp' includes itself through"));
  EXPECT_THAT(errorOf(tryRead("nvcc @absent.rsp")), HasSubstr("absent.rsp"));

  // Thirty files that each include the next twice would take for ever.
  for (int I = 0; I < 30; ++I) {
    std::string Next = " @" + std::to_string(I + 1);
    write(std::to_string(I), Next + Next);
  }
  write("30");
  EXPECT_THAT(errorOf(tryRead("nvcc @0")), HasSubstr("past the limit"));
}

TEST_F(FlagsTest, TakesTheUsersFlagsInEitherDialect) {
  Flags Read;
  EXPECT_EQ(toString(readUserFlags(
                splitWords("-arch=sm_80 -use_fast_math --cuda-gpu-arch=sm_86 "
                           "-iquote /q -O3 -O 2 -Wall -lcublas -fno-rtti"),
                Root, Read)),
            "");
  EXPECT_THAT(Read.Architectures, ElementsAre(800, 860));
  EXPECT_THAT(Read.QuoteFolders, ElementsAre("/q"));
  EXPECT_THAT(Read.Others, ElementsAre("-O3", "-O2", "-fno-rtti"));
}

TEST_F(FlagsTest, RefusesAMistakeInTheUsersFlags) {
  for (const char *Flag : {"--no-such-flag", "-I", "-std=c++18"}) {
    Flags Read;
    EXPECT_THAT(toString(readUserFlags({Flag}, Root, Read)), HasSubstr(Flag));
  }
}

} // namespace
} // namespace cudalint::flags
