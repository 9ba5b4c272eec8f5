#include "parse/Preamble.h"
#include "parse/DialectFileSystem.h"
#include "support/TextFile.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cudalint::parse {

/// The names, with their brackets or quotes, of the headers that \p Source
/// includes before it does anything else.
static std::vector<StringRef> leadingIncludes(const std::string &Source) {
  clang::LangOptions Options;
  Options.LineComment = true;
  const char *End = Source.data() + Source.size();
  clang::Lexer Raw(clang::SourceLocation(), Options, Source.data(),
                   Source.data(), End);
  std::vector<StringRef> Names;
  clang::Token Token;
  Raw.LexFromRawLexer(Token);
  while (Token.is(tok::hash)) {
    Raw.LexFromRawLexer(Token);
    if (Token.isNot(tok::raw_identifier) || Token.isAtStartOfLine() ||
        Token.getRawIdentifier() != "include")
      break;
    StringRef Rest =
        StringRef(Source).substr(Raw.getCurrentBufferOffset()).ltrim(" \t");
    size_t Close = Rest.find_first_of(">\"\\\r\n", 1);
    if (Close == StringRef::npos || !((Rest[0] == '<' && Rest[Close] == '>') ||
                                      (Rest[0] == '"' && Rest[Close] == '"')))
      break;
    StringRef Name = Rest.take_front(Close + 1);
    Raw.seek(Name.end() - Source.data(), /*IsAtStartOfLine=*/false);
    Raw.LexFromRawLexer(Token);
    if (!Token.isAtStartOfLine() && Token.isNot(tok::eof))
      break;
    Names.push_back(Name);
  }
  return Names;
}

static std::vector<StringRef> valuesOf(StringRef Flag,
                                       const project::Job &Work) {
  std::vector<StringRef> Values;
  for (size_t I = 1; I < Work.CommandLine.size(); ++I)
    if (Work.CommandLine[I - 1] == Flag)
      Values.push_back(Work.CommandLine[I]);
  return Values;
}

/// Extends \p Start up to the first header that seems to be the user's. That is
/// only a forecast: precompile() and parse() make sure.
static void addLeadingIncludes(const project::Job &Work, Preamble &Start) {
  auto File = project::readSource(Work);
  if (!File)
    return consumeError(File.takeError());
  StringRef Written = (*File)->getBuffer();
  std::string Source = respellForClang(Written).value_or(Written.str());
  StringRef OwnFolder = sys::path::parent_path(Work.File);

  for (StringRef Spelling : leadingIncludes(Source)) {
    StringRef Name = Spelling.drop_front().drop_back();
    StringRef Replaced(Source.data(), Spelling.end() - Source.data());
    bool IsQuoted = Spelling.front() == '"';
    std::vector<StringRef> Folders = valuesOf("-I", Work);
    if (IsQuoted) {
      append_range(Folders, valuesOf("-iquote", Work));
      Folders.push_back(OwnFolder);
    }
    auto Holds = [&](StringRef Folder) {
      return sys::fs::exists(Folder + "/" + Name);
    };
    // Some standards read the trigraph as a backslash, which joins lines.
    if (any_of(Folders, Holds) || sys::path::is_absolute(Name) ||
        Replaced.contains("?\?/"))
      return;
    Start.Includes += ("#include " + Spelling + "\n").str();
    Start.Replaced = Replaced;
    if (IsQuoted)
      Start.MustBeAbsent.push_back((OwnFolder + "/" + Name).str());
  }
}

static Preamble withStandInFolder(Preamble Start) {
  std::vector<std::string> Shared;
  for (std::string &Word : Start.Command) {
    if (Shared.empty() || Shared.back() != "-I") {
      Shared.push_back(std::move(Word));
      continue;
    }
    Shared.pop_back();
    Start.UserFolders.push_back(std::move(Word));
  }
  Shared.insert(Shared.begin() + 1, {"-I", StandInFolder.str()});
  Start.Command = std::move(Shared);
  return Start;
}

bool fitToUserFolders(Preamble &Start, ArrayRef<Observation> Seen) {
  for (const Observation &Each : Seen) {
    StringRef Name = Each.Path;
    if (!Name.consume_front(StandInFolder) || Name.empty())
      continue;
    for (const std::string &Folder : Start.UserFolders)
      if (sys::fs::exists(Start.MustBeAbsent.emplace_back(Folder + Name.str())))
        return false;
  }
  return true;
}

std::vector<Preamble> findPreambles(const project::Job &Work) {
  std::vector<StringRef> Forced = valuesOf("-include", Work);
  Preamble Injected;
  Injected.Command.assign(Work.CommandLine.begin(), Work.CommandLine.end() - 1);
  // A forced include is first looked for in the working folder.
  for (StringRef Header : make_filter_range(Forced, isInjected))
    Injected.MustBeAbsent.push_back(Work.Directory + "/" + Header.str());

  std::vector<Preamble> Found;
  auto Offer = [&](Preamble Start) {
    Found.push_back(withStandInFolder(Start));
    if (!Found.back().UserFolders.empty())
      Found.push_back(std::move(Start));
  };
  if (all_of(Forced, isInjected)) {
    Preamble Longer = Injected;
    addLeadingIncludes(Work, Longer);
    if (!Longer.Includes.empty())
      Offer(std::move(Longer));
  }
  if (!Forced.empty() && isInjected(Forced.front()))
    Offer(std::move(Injected));
  return Found;
}

} // namespace cudalint::parse
