#include "parse/Cures.h"
#include "parse/StandIns.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint::parse {

static void remap(StringRef Name, StringRef Text,
                  PreprocessorOptions &Options) {
  Options.addRemappedFile(
      Name, llvm::MemoryBuffer::getMemBufferCopy(Text, Name).release());
}

void Cures::apply(CompilerInvocation &Invocation) const {
  if (DelaysTemplates)
    Invocation.getLangOpts().DelayedTemplateParsing = true;
  if (Repairs.empty() && !Uses)
    return;
  // Our macros come last, so that they cannot disturb the headers.
  std::string Headers, Macros;
  for (const std::string &Repair : Repairs)
    (StringRef(Repair).starts_with("#define") ? Macros : Headers) +=
        Repair + "\n";
  constexpr StringRef Name = "/cudalint/repairs.h";
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  remap(Name, "#pragma clang system_header\n" + Prologue + Headers + Macros,
        Options);
  Options.Includes.push_back(Name.str());
  if (!Splices.empty())
    remap(Invocation.getFrontendOpts().Inputs.front().getFile(), SplicedText,
          Options);
}

bool Cures::adoptRepairs(ArrayRef<const ParseError *> Errors) {
  const size_t Before = Repairs.size();
  for (const ParseError *Failure : Errors) {
    const size_t Known = Repairs.size();
    for (const std::string &Repair : Failure->Repairs)
      if (!llvm::is_contained(Repairs, Repair))
        Repairs.push_back(Repair);
    if (Repairs.size() > Known)
      Hidden.push_back(Failure->Problem);
  }
  return Repairs.size() > Before;
}

bool Cures::adoptStandIns(ArrayRef<const ParseError *> Errors,
                          Preprocessor &Macros) {
  const SourceManager &Sources = Macros.getSourceManager();
  const LangOptions &Language = Macros.getLangOpts();
  const StringRef Main = Sources.getBufferData(Sources.getMainFileID());
  std::vector<unsigned> Offsets;
  for (const ParseError *Failure : Errors)
    if (Sources.isWrittenInMainFile(Sources.getFileLoc(Failure->Location)))
      Offsets.push_back(Failure->Problem.Offset);
  if (!Offsets.empty())
    Splices = completeSnippet(RawTokens(Main, Language), Offsets);
  if (Splices.empty() &&
      llvm::none_of(Errors, std::mem_fn(&ParseError::IsAboutName)))
    return false;

  // What is wrong first may be the reason why a name seems undeclared.
  if (!Splices.empty())
    Hidden = {makeProblem(
        ParseProblem::Kind::Fragment,
        "statements stand outside a function, or '...' stands for code",
        Sources.getComposedLoc(Sources.getMainFileID(), Splices.front().Offset),
        Sources)};
  else if (!Errors.front()->IsAboutName)
    Hidden.insert(Hidden.begin(), Errors.front()->Problem);
  SplicedText = applySplices(Main, Splices);
  Uses.emplace().add(RawTokens(SplicedText, Language));
  llvm::SmallPtrSet<const char *, 16> Seen = {Main.data()};
  for (unsigned Index = 0; Index != Sources.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
        Entry.isFile() && Entry.getFile().getContentCache().OrigEntry &&
        Entry.getFile().getFileCharacteristic() == SrcMgr::C_User)
      if (const std::optional<StringRef> Text =
              Entry.getFile().getContentCache().getBufferDataIfLoaded();
          Text && Seen.insert(Text->data()).second)
        Uses->add(RawTokens(*Text, Language));
  Prologue = standInPrologue(*Uses, Macros);
  return true;
}

bool Cures::adopt(ArrayRef<ParseError> Errors, bool LacksHeaders,
                  Preprocessor &Macros) {
  SmallVector<const ParseError *> Real;
  for (const ParseError &Failure : Errors)
    if (Failure.IsReal)
      Real.push_back(&Failure);
  if (Real.empty())
    return false;

  // nvcc looks into a function template only when it is used. That is not the
  // default here, since it leaves the unused ones without bodies to analyse.
  if (!DelaysTemplates && !LacksHeaders && Repairs.empty() && !Uses &&
      llvm::all_of(Real, std::mem_fn(&ParseError::IsInTemplate)))
    return DelaysTemplates = true;

  const bool HasNewRepairs = adoptRepairs(Real);
  return (!Uses && adoptStandIns(Real, Macros)) || HasNewRepairs;
}

} // namespace cudalint::parse
