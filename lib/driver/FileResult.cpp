// JSON would not do here: paths and quoted source need not be UTF-8.

#include "driver/FileResult.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace cudalint::driver {
namespace {

// Each type lists its members once, for both directions.
auto members(FileRange &R) { return std::tie(R.File, R.Begin, R.End); }
auto members(Edit &E) { return std::tie(E.Range, E.Text); }
auto members(Note &N) { return std::tie(N.Where, N.Message, N.Edits); }
auto members(Finding &F) {
  return std::tie(F.Check, F.Where, F.Message, F.Edits, F.Notes);
}
auto members(frontend::ParseProblem &P) {
  return std::tie(P.What, P.File, P.Offset, P.Line, P.Column, P.Message);
}
auto members(FileResult &R) {
  return std::tie(R.Failure, R.Parse.Problems, R.Parse.IsEmpty,
                  R.Checks.Findings, R.Checks.Gaps, R.Dependencies, R.IR);
}

struct Encoder {
  std::string Bytes;

  void write(uint32_t Number) {
    char Buffer[sizeof Number];
    support::endian::write32le(Buffer, Number);
    Bytes.append(Buffer, sizeof Buffer);
  }
  void write(std::string &Text) {
    write(static_cast<uint32_t>(Text.size()));
    Bytes += Text;
  }
  template <typename T> void write(std::vector<T> &Items) {
    write(static_cast<uint32_t>(Items.size()));
    for (T &Item : Items)
      write(Item);
  }
  template <typename T> void write(T &Value) {
    if constexpr (std::is_class_v<T>)
      std::apply([&](auto &...Member) { (write(Member), ...); },
                 members(Value));
    else
      write(static_cast<uint32_t>(Value));
  }
};

struct Decoder {
  StringRef Bytes;
  bool RanOut = false;

  StringRef take(size_t Size) {
    RanOut |= Size > Bytes.size();
    StringRef Taken = Bytes.take_front(Size);
    Bytes = Bytes.substr(Size);
    return Taken;
  }
  uint32_t number() {
    StringRef Taken = take(sizeof(uint32_t));
    return RanOut ? 0 : support::endian::read32le(Taken.data());
  }
  void read(std::string &Text) { Text = take(number()); }
  template <typename T> void read(std::vector<T> &Items) {
    for (uint32_t Left = number(); Left != 0 && !RanOut; --Left)
      read(Items.emplace_back());
  }
  template <typename T> void read(T &Value) {
    if constexpr (std::is_class_v<T>)
      std::apply([&](auto &...Member) { (read(Member), ...); }, members(Value));
    else
      Value = static_cast<T>(number());
  }
};

} // namespace

std::string encode(FileResult Result) {
  Encoder Out;
  Out.write(Result);
  return std::move(Out.Bytes);
}

std::optional<FileResult> decode(StringRef Bytes) {
  Decoder In{Bytes};
  FileResult Result;
  In.read(Result);
  if (In.RanOut || !In.Bytes.empty())
    return std::nullopt;
  return Result;
}

} // namespace cudalint::driver
