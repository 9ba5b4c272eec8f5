//===- HostCompiler.cpp - Which compiler the user's code sees -------------===//

#include "parse/HostCompiler.h"
#include "clang/Lex/ExternalPreprocessorSource.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace cudalint::parse {

using namespace clang;

namespace {

class Disguise : public PPCallbacks {
public:
  explicit Disguise(Preprocessor &Macros) : Macros(Macros) {}

  void FileChanged(SourceLocation Place, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    const bool IsWanted =
        Kind == SrcMgr::C_User && !annotates(Place) && hostVersion();
    // The main file is entered before Clang has defined anything.
    MacroInfo *Clang = findPredefined("__clang__");
    if (!Clang || IsWanted == (find("__clang__") == nullptr))
      return;
    define("__clang__", IsWanted ? nullptr : Clang, Place);
    define("__GNUC__", IsWanted ? hostVersion() : findPredefined("__GNUC__"),
           Place);
  }

private:
  /// Our annotations are written for Clang alone, under `#ifdef __clang__`.
  bool annotates(SourceLocation Place) {
    const SourceManager &Sources = Macros.getSourceManager();
    const auto [Known, IsNew] =
        Annotating.try_emplace(Sources.getFileID(Place));
    if (IsNew)
      Known->second = Sources.getBufferDataOrNone(Known->first)
                          .value_or("")
                          .contains("annotate(");
    return Known->second;
  }

  /// The macros of a preamble are read only when they are asked for.
  IdentifierInfo *identify(StringRef Name) const {
    IdentifierInfo *Identifier = Macros.getIdentifierInfo(Name);
    if (Identifier->isOutOfDate())
      Macros.getExternalSource()->updateOutOfDateIdentifier(*Identifier);
    return Identifier;
  }

  MacroInfo *find(StringRef Name) const {
    return Macros.getMacroInfo(identify(Name));
  }

  /// Read from the macro's history, which outlasts a preamble.
  MacroInfo *findPredefined(StringRef Name) const {
    MacroDirective *First =
        Macros.getLocalMacroDirectiveHistory(identify(Name));
    while (First && First->getPrevious())
      First = First->getPrevious();
    return First ? First->getMacroInfo() : nullptr;
  }

  MacroInfo *hostVersion() const {
    if (MacroInfo *Given = find("CUDALINT_HOST_GCC"))
      return Given;
    return find("CUDALINT_PRELUDE_H") ? find("_GLIBCXX_RELEASE") : nullptr;
  }

  void define(StringRef Name, MacroInfo *Meaning, SourceLocation Place) {
    IdentifierInfo *Identifier = identify(Name);
    if (Meaning)
      Macros.appendDefMacroDirective(Identifier, Meaning, Place);
    else
      Macros.appendMacroDirective(Identifier,
                                  new (Macros.getPreprocessorAllocator())
                                      UndefMacroDirective(Place));
  }

  Preprocessor &Macros;
  llvm::DenseMap<FileID, bool> Annotating;
};

} // namespace

void poseAsHostCompiler(Preprocessor &Macros) {
  Macros.addPPCallbacks(std::make_unique<Disguise>(Macros));
}

} // namespace cudalint::parse
