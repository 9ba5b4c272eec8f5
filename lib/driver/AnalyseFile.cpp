#include "driver/AnalyseFile.h"
#include "lower/Lower.h"
#include "report/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cudalint::driver {

static std::vector<std::string> filesRead(const clang::SourceManager &Sources) {
  std::vector<std::string> Files;
  for (const auto &[Entry, Contents] :
       make_range(Sources.fileinfo_begin(), Sources.fileinfo_end())) {
    SmallString<256> Path(Entry.getName());
    Sources.getFileManager().makeAbsolutePath(Path);
    // A stand-in for a missing header is not on the disk.
    if (sys::fs::exists(Path))
      Files.push_back(report::realPath(Path));
  }
  return Files;
}

static void useRealPaths(FileResult &Result) {
  auto Resolve = [](std::string &Path) {
    if (!Path.empty())
      Path = report::realPath(Path);
  };
  auto ResolveAll = [&](auto &Remark) {
    Resolve(Remark.Where.File);
    for (Edit &E : Remark.Edits)
      Resolve(E.Range.File);
  };
  for (Finding &F : Result.Checks.Findings) {
    ResolveAll(F);
    for_each(F.Notes, ResolveAll);
  }
  for_each(Result.Checks.Gaps, ResolveAll);
  for (frontend::ParseProblem &Problem : Result.Parse.Problems)
    Resolve(Problem.File);
}

FileResult analyseFile(const frontend::Job &Work,
                       const checks::Options &Settings, Extras Wanted) {
  FileResult Result;
  // The engine runs inside the callback for the sake of its large stack.
  Expected<frontend::ParseResult> Parsed =
      frontend::parse(Work, [&](clang::ASTContext &AST,
                                ArrayRef<clang::SourceLocation> Errors) {
        ir::Module Module = lower::lowerTranslationUnit(AST, Errors);
        if (Wanted.Dependencies)
          Result.Dependencies = filesRead(AST.getSourceManager());
        if (Wanted.IR) {
          raw_string_ostream OS(Result.IR);
          ir::print(Module, OS);
        }
        if (Error Failure =
                checks::runChecks(Module, Settings).moveInto(Result.Checks))
          Result.Failure = toString(std::move(Failure));
      });
  if (Error Failure = std::move(Parsed).moveInto(Result.Parse))
    Result.Failure = toString(std::move(Failure));
  useRealPaths(Result);
  return Result;
}

} // namespace cudalint::driver
