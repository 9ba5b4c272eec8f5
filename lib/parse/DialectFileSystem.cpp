#include "parse/DialectFileSystem.h"
#include "support/TextFile.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cudalint::parse {

/// The length of the three \p Chevron characters that start \p Text, with the
/// white space between them, or zero.
static size_t chevronsLength(StringRef Text, char Chevron) {
  StringRef Rest = Text;
  for (int I = 0; I < 3; ++I) {
    if (I > 0)
      Rest = Rest.ltrim();
    if (!Rest.consume_front(StringRef(&Chevron, 1)))
      return 0;
  }
  return Text.size() - Rest.size();
}

/// Spares nearly every file from being lexed twice.
static bool mayHaveSpacedChevrons(StringRef Source) {
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1))
    if (chevronsLength(Source.substr(At), '<'))
      return true;
  return false;
}

/// Moves the white space between three chevrons behind them.
static void joinChevrons(std::string &Text, size_t At, size_t Length) {
  std::string Joined(3, Text[At]);
  copy_if(StringRef(Text).substr(At, Length), std::back_inserter(Joined),
          isSpace);
  Text.replace(At, Length, Joined);
}

static void joinLaunchChevrons(std::string &Text) {
  clang::LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.LineComment = Options.RawStringLiterals = true;
  const std::string Original = Text;
  StringRef Source = Original;
  clang::Lexer Raw(clang::SourceLocation(), Options, Source.begin(),
                   Source.begin(), Source.end());

  std::optional<size_t> Opening;
  bool AfterOperator = false;
  clang::Token Token;
  for (Raw.LexFromRawLexer(Token); Token.isNot(tok::eof);
       Raw.LexFromRawLexer(Token)) {
    size_t At = Raw.getCurrentBufferOffset() - Token.getLength();
    StringRef Rest = Source.substr(At);
    // "operator<< <T>" names a template's specialisation.
    if (!Opening && !AfterOperator && chevronsLength(Rest, '<'))
      Opening = At;
    if (Token.is(tok::semi))
      Opening.reset();
    AfterOperator =
        Token.is(tok::raw_identifier) && Token.getRawIdentifier() == "operator";

    size_t Length = Opening ? chevronsLength(Rest, '>') : 0;
    if (Length && !Rest.substr(Length).ltrim().starts_with(">")) {
      joinChevrons(Text, *Opening,
                   chevronsLength(Source.substr(*Opening), '<'));
      joinChevrons(Text, At, Length);
      Opening.reset();
    }
  }
}

/// In GBK, Big5 and Shift JIS the second byte of a character can be that of a
/// backslash, which at the end of a comment would splice in the next line.
static std::vector<size_t> findFalseBackslashes(StringRef Source) {
  std::vector<size_t> Found;
  for (size_t At = Source.find('\\', 1); At != StringRef::npos;
       At = Source.find('\\', At + 1)) {
    if (isASCII(Source[At - 1]) ||
        !Source.substr(At + 1).ltrim(" \t\r").starts_with("\n"))
      continue;
    StringRef Line = Source.slice(Source.rfind('\n', At) + 1, At);
    const UTF8 *Bytes = Line.bytes_begin();
    if (Line.contains("//") && !isLegalUTF8String(&Bytes, Line.bytes_end()))
      Found.push_back(At);
  }
  return Found;
}

std::optional<std::string> respellForClang(StringRef Source) {
  std::vector<size_t> Backslashes = findFalseBackslashes(Source);
  StringRef Start = withoutByteOrderMark(Source).ltrim();
  const bool IsCell = Start.starts_with("%%");
  if (Backslashes.empty() && !IsCell && !mayHaveSpacedChevrons(Source))
    return std::nullopt;

  std::string Text = Source.str();
  if (IsCell)
    Text.replace(Source.size() - Start.size(), 2, "//");
  for (size_t At : Backslashes)
    Text[At] = ' ';
  joinLaunchChevrons(Text);
  if (Text == Source)
    return std::nullopt;
  return Text;
}

namespace {

class DialectFile : public vfs::File {
public:
  explicit DialectFile(std::unique_ptr<vfs::File> Base)
      : Base(std::move(Base)) {}

  ErrorOr<vfs::Status> status() override { return Base->status(); }
  ErrorOr<std::string> getName() override { return Base->getName(); }
  std::error_code close() override { return Base->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool RequiresNullTerminator,
                                                   bool IsVolatile) override {
    // Only source is read as a C string; precompiled headers are not.
    if (!RequiresNullTerminator)
      return Base->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    if (Size > int64_t(MaxSourceMebibytes) << 20)
      return std::make_error_code(std::errc::file_too_large);

    auto Buffer =
        Base->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    if (!Buffer || (*Buffer)->getBuffer().take_front(64).contains('\0'))
      return Buffer;
    if (auto Text = respellForClang((*Buffer)->getBuffer()))
      return MemoryBuffer::getMemBufferCopy(*Text, Name);
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Base;
};

class DialectFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    return std::make_unique<DialectFile>(std::move(*File));
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForReadBinary(const Twine &Path) override {
    return getUnderlyingFS().openFileForReadBinary(Path);
  }
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createDialectFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<DialectFileSystem>(std::move(Base));
}

} // namespace cudalint::parse
