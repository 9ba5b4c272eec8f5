#include "parse/Snippets.h"
#include "project/IncludeScanner.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint::parse {

/// Declared in cudalint/unknown.h.
constexpr const char *Omitted = "__cudalint_omitted()";

static bool isDots(const RawToken &Token) {
  return Token.is(tok::ellipsis, tok::period) || Token.Text == "\u2026";
}

/// What the dots from \p First up to \p End become, unless they are C++.
static std::optional<std::string> fillGap(const RawTokens &Tokens, int First,
                                          int End) {
  const RawToken &Before = Tokens[First - 1], &After = Tokens[End];
  // As in `T{}...`.
  if (Before.is(tok::r_brace) && Before.end() == Tokens[First].Offset)
    return std::nullopt;
  const bool IsOwnLine = Tokens[First].StartsLine && After.StartsLine &&
                         !Tokens[Tokens[First].Enclosing].is(tok::l_paren);
  if (Tokens.startsStatement(First) || IsOwnLine) {
    const bool IsInCode = Tokens[First].IsInFunction && !Before.is(tok::comma);
    return IsInCode ? llvm::formatv("{0};", Omitted).str() : " ";
  }
  if (Before.is(tok::lesslessless) && After.is(tok::greatergreatergreater))
    return llvm::formatv("{0}, {0}", Omitted).str();
  if (Before.is(tok::equal, tok::kw_return) ||
      (Before.is(tok::l_paren) &&
       Tokens[First - 2].is(tok::kw_if, tok::kw_while)))
    return Omitted;
  // Among arguments, and not among parameters.
  const RawToken &Callee = Tokens[Tokens[First].Enclosing - 1];
  if (Before.is(tok::l_paren, tok::comma) &&
      After.is(tok::r_paren, tok::comma) &&
      (Callee.is(tok::greatergreatergreater) ||
       (Callee.is(tok::identifier) && Callee.IsInFunction)))
    return Omitted;
  if (Before.is(tok::l_paren) && Tokens[First - 2].is(tok::kw_for))
    return llvm::formatv(";{0};", Omitted).str();
  return std::nullopt;
}

static void fillGaps(const RawTokens &Tokens, std::vector<Splice> &Splices) {
  for (int First = 0; First < Tokens.codeSize(); ++First) {
    int End = First;
    while (isDots(Tokens[End]) &&
           (End == First || Tokens[End - 1].end() == Tokens[End].Offset))
      ++End;
    if (End == First || (End == First + 1 && Tokens[First].is(tok::period)))
      continue;
    if (Tokens[First - 1].is(tok::l_square) && Tokens[End].is(tok::r_square)) {
      --First;
      ++End;
    }
    if (std::optional<std::string> Text = fillGap(Tokens, First, End))
      Splices.push_back({Tokens[First].Offset,
                         Tokens[End - 1].end() - Tokens[First].Offset, *Text});
    First = End - 1;
  }
}

namespace {

/// A declaration or a statement outside any braces: the tokens [First, End).
struct Piece {
  const RawTokens &Tokens;
  int First;
  int End;

  template <typename Predicate> bool holds(Predicate Wanted) const {
    return llvm::any_of(llvm::seq(First, End),
                        [&](int Index) { return Wanted(Tokens[Index]); });
  }

  bool startsWithControl() const {
    return Tokens[First].is(tok::kw_if, tok::kw_else, tok::kw_for,
                            tok::kw_while, tok::kw_do, tok::kw_switch,
                            tok::kw_return, tok::kw_delete, tok::l_brace);
  }

  /// Whether it cannot stand in a function.
  bool needsFileScope() const {
    if (startsWithControl())
      return false;
    return Tokens[First].is(tok::hash, tok::kw_template, tok::kw_namespace,
                            tok::kw_extern, tok::kw_struct, tok::kw_class,
                            tok::kw_typedef, tok::r_brace) ||
           Tokens[End - 1].is(tok::r_brace) || holds([](const RawToken &Each) {
             const bool IsUnclosed = Each.is(tok::l_brace) && Each.Partner < 0;
             return IsUnclosed ||
                    (Each.Enclosing < 0 &&
                     llvm::is_contained({"__global__", "__device__",
                                         "__constant__", "__managed__"},
                                        Each.Text));
           });
  }

  /// Whether it cannot stand anywhere else. Any other call may be a macro that
  /// declares something.
  bool isStatement() const {
    if (startsWithControl())
      return true;
    if (!Tokens[First].is(tok::identifier))
      return Tokens[First].is(tok::star);
    if (Tokens[First + 1].is(tok::l_paren))
      return holds([](const RawToken &Each) {
        return project::isCudaFunctionName(Each.Text);
      });
    return Tokens[Tokens.skipTemplateArguments(First + 1)].is(
        tok::lesslessless, tok::equal, tok::plusequal, tok::l_square,
        tok::period, tok::arrow, tok::lessless);
  }
};

} // namespace

static Piece pieceAt(const RawTokens &Tokens, int First) {
  int Last = First;
  for (bool IsValue = false; Last + 1 < Tokens.codeSize(); ++Last) {
    if (Tokens[Last].is(tok::semi, tok::hash) || isDots(Tokens[First]))
      break;
    IsValue |= Tokens[Last].is(tok::equal);
    if (Tokens[Last].is(tok::l_brace) && Tokens[Last].Partner < 0)
      return {Tokens, First, Tokens.codeSize()};
    Last = std::max(Last, Tokens[Last].Partner);
    if (Tokens[Last].is(tok::r_brace) && !IsValue &&
        !Tokens[Last + 1].is(tok::semi))
      break;
  }
  return {Tokens, First, std::min(Last + 1, Tokens.codeSize())};
}

/// Puts each run of bare statements in a function, with the variables that it
/// declares.
static void wrapStatements(const RawTokens &Tokens, ArrayRef<unsigned> Errors,
                           std::vector<Splice> &Splices) {
  for (int First = 0; First < Tokens.codeSize();) {
    Piece Run{Tokens, First, First};
    bool HasStatement = false;
    for (; First < Tokens.codeSize(); Run.End = First) {
      const Piece Next = pieceAt(Tokens, First);
      First = Next.End;
      if (Next.needsFileScope())
        break;
      HasStatement |= Next.isStatement();
    }
    const unsigned Begin = Tokens[Run.First].Offset,
                   End = Tokens[Run.End - 1].end();
    if (!HasStatement || llvm::none_of(Errors, [&](unsigned Offset) {
          return Begin <= Offset && Offset <= End;
        }))
      continue;
    const bool IsKernelCode = Run.holds([](const RawToken &Each) {
      return llvm::is_contained({"threadIdx", "blockIdx", "__shared__"},
                                Each.Text);
    });
    Splices.push_back({Begin, 0,
                       llvm::formatv("static {0}void snippet_{1}() {{ {2}; ",
                                     IsKernelCode ? "__device__ " : "",
                                     Splices.size() + 1, Omitted)});
    Splices.push_back({End, 0, ";}"});
  }
}

std::vector<Splice> completeSnippet(const RawTokens &Tokens,
                                    ArrayRef<unsigned> Errors) {
  std::vector<Splice> Splices;
  wrapStatements(Tokens, Errors, Splices);
  fillGaps(Tokens, Splices);
  llvm::stable_sort(Splices, [](const Splice &A, const Splice &B) {
    return A.Offset < B.Offset;
  });
  return Splices;
}

std::string applySplices(StringRef Source, ArrayRef<Splice> Splices) {
  std::string Text;
  size_t Copied = 0;
  for (const Splice &Each : Splices) {
    Text += Source.slice(Copied, Each.Offset);
    Text += Each.Text;
    Copied = Each.Offset + Each.Length;
  }
  return Text += Source.substr(Copied);
}

unsigned offsetBeforeSplices(unsigned Offset, ArrayRef<Splice> Splices) {
  for (const Splice &Each : Splices) {
    if (Offset <= Each.Offset)
      break;
    if (Offset < Each.Offset + Each.Text.size())
      return Each.Offset;
    Offset = Offset - Each.Text.size() + Each.Length;
  }
  return Offset;
}

} // namespace cudalint::parse
