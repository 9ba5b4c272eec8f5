//===- HostCompiler.cpp - Which compiler the user's code sees -------------===//

#include "parse/HostCompiler.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace cudalint::parse {

using namespace clang;

namespace {

// Clang's own meanings wait in macros, so that they outlast a preamble.
constexpr const char *SavedClang = "__cudalint_saved_clang";
constexpr const char *SavedVersion = "__cudalint_saved_gnuc";

class Disguise : public PPCallbacks {
public:
  explicit Disguise(Preprocessor &Macros) : Macros(Macros) {}

  void FileChanged(SourceLocation Place, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    const bool IsWanted =
        Kind == SrcMgr::C_User && !annotates(Place) && hostVersion();
    if (IsWanted == (find(SavedClang) != nullptr))
      return;
    MacroInfo *Clang = find(IsWanted ? "__clang__" : SavedClang);
    MacroInfo *Version = find(IsWanted ? "__GNUC__" : SavedVersion);
    define(SavedClang, IsWanted ? Clang : nullptr, Place);
    define(SavedVersion, IsWanted ? Version : nullptr, Place);
    define("__clang__", IsWanted ? nullptr : Clang, Place);
    define("__GNUC__", IsWanted ? hostVersion() : Version, Place);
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

  MacroInfo *find(StringRef Name) const {
    return Macros.getMacroInfo(Macros.getIdentifierInfo(Name));
  }

  MacroInfo *hostVersion() const {
    if (MacroInfo *Given = find("CUDALINT_HOST_GCC"))
      return Given;
    return find("CUDALINT_PRELUDE_H") ? find("_GLIBCXX_RELEASE") : nullptr;
  }

  void define(StringRef Name, MacroInfo *Meaning, SourceLocation Place) {
    IdentifierInfo *Identifier = Macros.getIdentifierInfo(Name);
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
