//===- CommandLine.cpp - Launchers and response files ---------------------===//
//
// Reduces a command to a compiler and a flat list of its arguments.
//
//===----------------------------------------------------------------------===//

#include "flags/Flags.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudalint::flags {
namespace {

/// Expands "@file" and nvcc's "--options-file a,b". LLVM's expander knows only
/// the first, and passes over a file that is missing.
class ResponseFileExpander {
public:
  explicit ResponseFileExpander(StringRef Directory) : Directory(Directory) {}

  Error expand(ArrayRef<std::string> Arguments);

  std::vector<std::string> Expanded;

private:
  static constexpr unsigned MaxDepth = 64;
  static constexpr unsigned MaxFiles = 4096;

  Error expandFile(StringRef Name);

  StringRef Directory;
  std::vector<std::string> Open;
  unsigned FilesRead = 0;
};

} // namespace

Error ResponseFileExpander::expand(ArrayRef<std::string> Arguments) {
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Argument = Arguments[I];
    auto [Name, Value] = Argument.split('=');
    std::vector<std::string> Files;
    if (Name == "--options-file" || Name == "-optf") {
      if (Name == Argument && I + 1 < Arguments.size())
        Value = Arguments[++I];
      Files = splitNvccList(Value);
    } else if (Argument.consume_front("@")) {
      Files.push_back(Argument.str());
    } else {
      Expanded.push_back(Argument.str());
    }
    for (StringRef File : Files)
      if (Error Failure = expandFile(File.trim('"')))
        return Failure;
  }
  return Error::success();
}

Error ResponseFileExpander::expandFile(StringRef Name) {
  std::string Path = realPath(resolvePath(Directory, Name));
  if (is_contained(Open, Path))
    return createStringError(
        "the response file '" + Path + "' includes itself" +
        (Open.back() == Path ? std::string()
                             : " through '" + Open.back() + "'"));
  if (Open.size() == MaxDepth || ++FilesRead > MaxFiles)
    return createStringError("the response file '" + Path +
                             "' is past the limit of " + Twine(MaxFiles) +
                             " for a command, nested " + Twine(MaxDepth) +
                             " deep");
  auto Buffer = readTextFile(Path);
  if (!Buffer)
    return createStringError("a response file is needed, but " +
                             toString(Buffer.takeError()));
  Open.push_back(Path);
  Error Failure =
      expand(splitWords(withoutByteOrderMark((*Buffer)->getBuffer())));
  Open.pop_back();
  return Failure;
}

// LLVM's tokenizer drops every backslash, even those that a shell keeps inside
// quotes, and with them nvcc's escaped commas.
std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Words;
  while (!(Text = Text.ltrim()).empty()) {
    std::string &Word = Words.emplace_back();
    char Quote = 0;
    for (; !Text.empty() && (Quote || !isSpace(Text[0]));
         Text = Text.drop_front()) {
      char C = Text[0];
      if (C == '\\' && Text.size() > 1 &&
          (!Quote || (Quote == '"' && StringRef("\"\\$`").contains(Text[1])))) {
        Text = Text.drop_front();
        Word += Text[0];
      } else if (Quote ? C == Quote : C == '"' || C == '\'') {
        Quote = Quote ? 0 : C;
      } else {
        Word += C;
      }
    }
  }
  return Words;
}

bool isNvcc(StringRef Compiler) {
  return sys::path::filename(Compiler).contains("nvcc");
}

/// Drops what comes before the compiler: launchers like ccache, their options
/// and environment settings.
static ArrayRef<std::string> dropLaunchers(ArrayRef<std::string> Command) {
  auto IsLauncher = [](StringRef Word) {
    return is_contained({"buildcache", "ccache", "cmake", "distcc", "env",
                         "icecc", "nice", "sccache", "time"},
                        sys::path::stem(Word));
  };
  while (Command.size() > 1 &&
         (IsLauncher(Command[0]) || StringRef(Command[0]).starts_with("-") ||
          StringRef(Command[0]).contains('=')))
    Command = Command.drop_front();
  // A launcher that we do not know still has nvcc ahead of the first flag.
  for (size_t I = 1; I < Command.size() && Command[I][0] != '-'; ++I)
    if (sys::path::filename(Command[I]) == "nvcc")
      return Command.drop_front(I);
  return Command;
}

/// Whether a compiler with an unfamiliar name is a wrapper around nvcc.
static bool hasNvccOnlyFlag(ArrayRef<std::string> Arguments) {
  return any_of(Arguments, [](StringRef Argument) {
    return is_contained({"-Xcompiler", "--compiler-options", "-gencode",
                         "--generate-code", "-ccbin",
                         "-forward-unknown-to-host-compiler"},
                        Argument.split('=').first);
  });
}

Expected<Flags> readCommand(ArrayRef<std::string> Command,
                            StringRef Directory) {
  Command = dropLaunchers(Command);
  if (Command.empty())
    return createStringError("the compile command is empty");
  ResponseFileExpander Expander(Directory);
  if (Error Failure = Expander.expand(Command.drop_front()))
    return Failure;

  Flags Read;
  Read.Compiler = Command.front();
  Read.IsForNvcc = isNvcc(Read.Compiler) || hasNvccOnlyFlag(Expander.Expanded);
  if (!Read.IsForNvcc) {
    readHostFlags(Expander.Expanded, Directory, Read);
    return Read;
  }

  auto FlagsIn = [](StringRef Variable) {
    return splitWords(sys::Process::GetEnv(Variable).value_or(""));
  };
  ResponseFileExpander Whole(Directory);
  for (const std::vector<std::string> &Part :
       {FlagsIn("NVCC_PREPEND_FLAGS"), Expander.Expanded,
        FlagsIn("NVCC_APPEND_FLAGS")})
    if (Error Failure = Whole.expand(Part))
      return Failure;
  readNvccFlags(Whole.Expanded, Directory, Read);
  return Read;
}

Error readUserFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                    Flags &Into) {
  ResponseFileExpander Expander(Directory);
  if (Error Failure = Expander.expand(Arguments))
    return Failure;
  Into.Unknown.clear();
  readNvccFlags(Expander.Expanded, Directory, Into);
  if (!Into.Unknown.empty())
    return createStringError("'" + Into.Unknown.front() +
                             "' is not a complete flag of nvcc or of Clang");
  return Error::success();
}

} // namespace cudalint::flags
