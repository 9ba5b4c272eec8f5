//===- HostCompiler.cpp - Which compiler the user's code sees -------------===//

#include "parse/HostCompiler.h"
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
    if (std::exchange(IsOn, IsWanted) == IsWanted)
      return;
    if (IsOn) {
      Clang = find("__clang__");
      Version = find("__GNUC__");
    }
    define("__clang__", IsOn ? nullptr : Clang, Place);
    define("__GNUC__", IsOn ? hostVersion() : Version, Place);
  }

private:
  /// Our annotations are written for Clang alone, under `#ifdef __clang__`.
  bool annotates(SourceLocation Place) {
    const SourceManager &Sources = Macros.getSourceManager();
    const auto [Known, IsNew] =
        Annotating.try_emplace(Sources.getFileID(Place));
    if (IsNew) {
      const StringRef Text =
          Sources.getBufferDataOrNone(Known->first).value_or("");
      Known->second =
          Text.contains("annotate") &&
          llvm::any_of(std::array{"cuda_allocates_device", "cuda_frees_device",
                                  "cuda_device_pointer", "cuda_byte_count"},
                       [&](StringRef Name) { return Text.contains(Name); });
    }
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
  MacroInfo *Clang = nullptr;
  MacroInfo *Version = nullptr;
  bool IsOn = false;
  llvm::DenseMap<FileID, bool> Annotating;
};

} // namespace

void poseAsHostCompiler(Preprocessor &Macros) {
  Macros.addPPCallbacks(std::make_unique<Disguise>(Macros));
}

} // namespace cudalint::parse
