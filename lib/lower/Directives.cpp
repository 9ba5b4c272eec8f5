//===- Directives.cpp - What the preprocessor keeps from the AST ----------===//

#include "lower/Directives.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace cudalint::lower {

using namespace clang;

static constexpr std::array<StringRef, 4> ToolkitSideMacros = {
    "__CUDA_ARCH__", "NV_IF_TARGET", "NV_IF_ELSE_TARGET", "NV_DISPATCH_TARGET"};

static std::vector<FileID> userFiles(const SourceManager &Sources) {
  std::vector<FileID> Files;
  for (unsigned Index = 0; Index != Sources.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
        Entry.isFile() && Entry.getFile().getContentCache().OrigEntry &&
        Entry.getFile().getFileCharacteristic() == SrcMgr::C_User)
      Files.push_back(Sources.getFileID(
          SourceLocation::getFromRawEncoding(Entry.getOffset())));
  return Files;
}

Directives::Directives(const ASTContext &Context) : Context(Context) {
  const SourceManager &Sources = Context.getSourceManager();
  const std::vector<FileID> Files = userFiles(Sources);
  SideMacros.insert_range(ToolkitSideMacros);
  // Searching the text first spares nearly every file from being lexed again.
  for (size_t Known = 0;
       std::exchange(Known, SideMacros.size()) != SideMacros.size();)
    for (const FileID File : Files)
      if (llvm::any_of(SideMacros.keys(), [&](StringRef Name) {
            return Sources.getBufferData(File).contains(Name);
          }))
        findSideTests(File);
}

const std::vector<Directives::Line> &Directives::linesOf(FileID File) {
  std::vector<Line> &Found = Lines[File];
  if (!Found.empty())
    return Found;
  const SourceManager &Sources = Context.getSourceManager();
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources,
            Context.getLangOpts());
  Found.push_back({"", 0, {}});
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    const unsigned Offset = Sources.getFileOffset(Next.getLocation());
    const bool IsHash = Next.is(tok::hash);
    if (Next.isAtStartOfLine() && (IsHash || !Found.back().Directive.empty()))
      Found.push_back({IsHash ? "#" : "", Offset, {}});
    if (Next.isNot(tok::raw_identifier))
      continue;
    if (Found.back().Directive == "#")
      Found.back().Directive = Next.getRawIdentifier();
    else
      Found.back().Words.push_back({Next.getRawIdentifier(), Offset});
  }
  return Found;
}

void Directives::findSideTests(FileID File) {
  struct Group {
    unsigned Begin;
    bool TestsSide;
  };
  SmallVector<Group> Open;
  std::vector<Span> Found;
  const auto IsSideMacro = [&](const Word &Each) {
    return SideMacros.contains(Each.Text);
  };
  for (const Line &Next : linesOf(File)) {
    const bool MentionsSide = llvm::any_of(Next.Words, IsSideMacro);
    if (Next.Directive.starts_with("if")) {
      Open.push_back({Next.Offset, MentionsSide});
    } else if (Next.Directive.starts_with("elif") && !Open.empty()) {
      Open.back().TestsSide |= MentionsSide;
    } else if (Next.Directive == "endif" && !Open.empty()) {
      if (const Group Closed = Open.pop_back_val(); Closed.TestsSide)
        Found.push_back({File, Closed.Begin, Next.Offset});
    } else if (Next.Directive == "define" && !Next.Words.empty()) {
      if (MentionsSide || llvm::any_of(Open, std::mem_fn(&Group::TestsSide)))
        SideMacros.insert(Next.Words.front().Text);
    } else if (Next.Directive.empty()) {
      for (const Word &Use : llvm::make_filter_range(Next.Words, IsSideMacro))
        Found.push_back({File, Use.Offset, Use.Offset});
    }
  }
  AnyDependsOnSide |= !Found.empty();
  SideTests[File] = std::move(Found);
}

Directives::Span Directives::spanOf(SourceRange Code) const {
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Whole = Sources.getExpansionRange(Code);
  const auto [File, Begin] = Sources.getDecomposedLoc(Whole.getBegin());
  return {File, Begin, Sources.getFileOffset(Whole.getEnd())};
}

StringRef Directives::textOf(const Span &Code) const {
  return Context.getSourceManager()
      .getBufferDataOrNone(Code.File)
      .value_or("")
      .slice(Code.Begin, Code.End);
}

ArrayRef<Directives::Line> Directives::linesIn(const Span &Code) {
  const std::vector<Line> &All = linesOf(Code.File);
  const auto Before = [&](unsigned Offset) {
    return llvm::partition_point(
               All, [&](const Line &Each) { return Each.Offset < Offset; }) -
           All.begin();
  };
  return ArrayRef(All)
      .take_front(Before(Code.End))
      .drop_front(Before(Code.Begin));
}

bool Directives::dependsOnSide(SourceRange Code) const {
  const Span Own = spanOf(Code);
  // The headers of an editor's preamble have not been lexed.
  if (Context.getSourceManager().isLoadedFileID(Own.File))
    return llvm::any_of(ToolkitSideMacros, [&](StringRef Name) {
      return textOf(Own).contains(Name);
    });
  const auto Tests = SideTests.find(Own.File);
  return Tests != SideTests.end() &&
         llvm::any_of(Tests->second, [&](const Span &Test) {
           return Test.Begin <= Own.End && Own.Begin <= Test.End;
         });
}

bool Directives::offloads(SourceRange Code) {
  const Span Own = spanOf(Code);
  return textOf(Own).contains("pragma") &&
         llvm::any_of(linesIn(Own), [](const Line &Each) {
           return Each.Directive == "pragma" && Each.Words.size() >= 2 &&
                  (Each.Words[0].Text == "acc" ||
                   (Each.Words[0].Text == "omp" &&
                    Each.Words[1].Text == "target"));
         });
}

std::vector<SourceLocation> Directives::conditionalMentions(SourceRange Code,
                                                            StringRef Name) {
  const Span Own = spanOf(Code);
  std::vector<SourceLocation> Found;
  if (!textOf(Own).contains('#'))
    return Found;
  int Depth = 0;
  for (const Line &Next : linesIn(Own)) {
    Depth +=
        int(Next.Directive.starts_with("if")) - int(Next.Directive == "endif");
    if (Depth > 0 && Next.Directive.empty())
      for (const Word &Each : Next.Words)
        if (Each.Text == Name)
          Found.push_back(
              Context.getSourceManager().getComposedLoc(Own.File, Each.Offset));
  }
  return Found;
}

} // namespace cudalint::lower
