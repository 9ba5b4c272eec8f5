#include "project/IncludeScanner.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

SourceTraits &SourceTraits::operator|=(const SourceTraits &Other) {
  UsesCuda |= Other.UsesCuda;
  HasCudaSyntax |= Other.HasCudaSyntax;
  UsesTextureReferences |= Other.UsesTextureReferences;
  DeclaresTextureType |= Other.DeclaresTextureType;
  UsesCccl |= Other.UsesCccl;
  UsesPython |= Other.UsesPython;
  UsesGccHeaders |= Other.UsesGccHeaders;
  NamesCuda |= Other.NamesCuda;
  NamesHip |= Other.NamesHip;
  return *this;
}

static constexpr StringRef Libraries[] = {
    "cuda",     "cublas",   "cudnn", "cufft", "curand",
    "cusolver", "cusparse", "nccl",  "npp",   "nvjpeg"};

bool isCudaFunctionName(StringRef Name) {
  auto HasPrefix = [&](StringRef Prefix) {
    return Name.size() > Prefix.size() + 1 && Name.starts_with(Prefix) &&
           isUpper(Name[Prefix.size()]);
  };
  return HasPrefix("cu") || any_of(Libraries, HasPrefix);
}

static void noteInclude(StringRef Name, SourceTraits &Traits) {
  Traits.UsesCccl |= is_contained(
      {"thrust", "cub", "cuda", "cooperative_groups", "cooperative_groups.h"},
      Name.split('/').first);
  Traits.NamesHip |= Name.starts_with("hip/");
  Traits.UsesPython |= is_contained(
      {"torch", "ATen", "c10", "pybind11", "Python.h"}, Name.split('/').first);
  Traits.UsesGccHeaders |=
      is_contained({"omp.h", "openacc.h", "quadmath.h"}, Name);
  Traits.NamesCuda |=
      any_of(Libraries, [&](StringRef Lib) { return Name.starts_with(Lib); });
  Traits.UsesCuda |= Traits.UsesCccl;
}

static void noteIdentifier(StringRef Name, SourceTraits &Traits) {
  Traits.HasCudaSyntax |= Name == "__global__";
  Traits.NamesCuda |= isCudaFunctionName(Name);
  Traits.NamesHip |=
      is_contained({"hipMalloc", "hipFree", "hipMemcpy", "hipLaunchKernelGGL",
                    "hipDeviceSynchronize"},
                   Name);
  Traits.UsesCuda |= Name == "thrust";
  Traits.UsesTextureReferences |=
      Name == "textureReference" || Name == "surfaceReference" ||
      Name.starts_with("cudaBindTexture") || Name == "cudaUnbindTexture";
}

/// Tells "texture<float> t;" from "surface < 3" and from "class texture".
static void noteTextureName(const clang::Token &Previous,
                            const clang::Token &Name, StringRef Rest,
                            SourceTraits &Traits) {
  StringRef Keyword = Previous.is(clang::tok::raw_identifier)
                          ? Previous.getRawIdentifier()
                          : "";
  Traits.DeclaresTextureType |= is_contained({"class", "struct"}, Keyword);
  bool StartsDeclaration =
      Name.isAtStartOfLine() || Previous.is(clang::tok::semi) ||
      is_contained({"extern", "static", "typedef"}, Keyword);
  Traits.UsesTextureReferences |=
      StartsDeclaration && Rest.ltrim().starts_with("<");
}

/// Reads the name from the rest of an include directive.
static std::optional<Include> readHeaderName(StringRef Rest) {
  Rest = Rest.ltrim(" \t");
  bool IsAngled = Rest.consume_front("<");
  if (!IsAngled && !Rest.consume_front("\""))
    return std::nullopt;
  return Include{Rest.take_front(Rest.find_first_of("\">\r\n")).str(),
                 IsAngled};
}

static ScannedFile scanText(StringRef Text) {
  using namespace clang;
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.CUDA = Options.LineComment = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Text.begin(), Text.begin(), Text.end());

  ScannedFile Scanned;
  SourceTraits &Traits = Scanned.Traits;
  Token Previous, Current;
  Previous.startToken();
  for (Raw.LexFromRawLexer(Current); Current.isNot(tok::eof);
       Previous = Current, Raw.LexFromRawLexer(Current)) {
    Traits.HasCudaSyntax |= Current.is(tok::lesslessless);
    if (Current.isNot(tok::raw_identifier))
      continue;

    StringRef Name = Current.getRawIdentifier();
    noteIdentifier(Name, Traits);
    StringRef Rest = Text.substr(Name.end() - Text.begin());
    if (Name == "texture" || Name == "surface")
      noteTextureName(Previous, Current, Rest, Traits);
    if (Name != "include" || Previous.isNot(tok::hash))
      continue;
    if (std::optional<Include> Header = readHeaderName(Rest)) {
      noteInclude(Header->Name, Traits);
      Scanned.Includes.push_back(std::move(*Header));
    }
  }
  Traits.UsesCuda |= Traits.HasCudaSyntax || Traits.NamesCuda;
  return Scanned;
}

IncludeScanner::IncludeScanner(ArrayRef<UnsavedFile> Unsaved) {
  for (const UnsavedFile &Each : Unsaved) {
    Files[Each.Path] = scanText(Each.Text);
    UnsavedPaths.insert(Each.Path);
  }
}

const ScannedFile &IncludeScanner::scanFile(StringRef Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew) {
    // The parse will say why a file cannot be read.
    if (auto Buffer = expectedToOptional(readTextFile(Path)))
      Entry->second = scanText((*Buffer)->getBuffer());
  }
  return Entry->second;
}

StringRef IncludeScanner::lookUp(StringRef Folder, StringRef Name) {
  auto [Entry, IsNew] = Lookups.try_emplace((Folder + "/" + Name).str());
  if (IsNew) {
    std::string Path = resolvePath(Folder, Name);
    if (UnsavedPaths.contains(Path))
      Entry->second = Path;
    else if (sys::fs::is_regular_file(Path))
      Entry->second = realPath(Path);
  }
  return Entry->second;
}

ScannedUnit IncludeScanner::scanUnit(StringRef Path, const flags::Flags &Search,
                                     Fallback FindElsewhere) {
  std::vector<std::string> Quoted = Search.QuoteFolders;
  std::vector<std::string> Angled = Search.IncludeFolders;
  StringSet<> Searched[2];
  auto SearchFolders = [&](const Include &Header) -> StringRef {
    if (!Searched[Header.IsAngled].insert(Header.Name).second)
      return "";
    for (const std::string &Folder :
         drop_begin(concat<std::string>(Quoted, Angled),
                    Header.IsAngled ? Quoted.size() : 0))
      if (StringRef Found = lookUp(Folder, Header.Name); !Found.empty())
        return Found;
    std::optional<std::string> Folder =
        FindElsewhere ? FindElsewhere(Header) : std::nullopt;
    if (!Folder)
      return "";
    (Header.IsAngled ? Angled : Quoted).push_back(*Folder);
    return lookUp(*Folder, Header.Name);
  };

  ScannedUnit Unit;
  std::vector<StringRef> Pending = {Path};
  auto Follow = [&](const Include &Header, StringRef Includer) {
    StringRef Found;
    if (!Header.IsAngled)
      Found = lookUp(sys::path::parent_path(Includer), Header.Name);
    if (Found.empty())
      Found = SearchFolders(Header);
    if (!Found.empty() && Unit.Headers.insert(Found).second)
      Pending.push_back(Found);
  };
  for (const std::string &Forced : Search.ForcedIncludes)
    Follow({Forced, /*IsAngled=*/true}, Path);
  for (size_t I = 0; I < Pending.size(); ++I) {
    const ScannedFile &File = scanFile(Pending[I]);
    Unit.Traits |= File.Traits;
    for (const Include &Header : File.Includes)
      Follow(Header, Pending[I]);
  }
  return Unit;
}

} // namespace cudalint::project
