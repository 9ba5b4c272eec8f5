//===- Encoding.h - Plain data as bytes -------------------------*- C++ -*-===//
//
// For pipes, the cache and shards. The format is private to one build of the
// tool. JSON would not do: paths and quoted source need not be UTF-8.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_ENCODING_H
#define CUDALINT_DRIVER_ENCODING_H

#include "checks/Checks.h"
#include "frontend/Observations.h"
#include "frontend/Parse.h"
#include "llvm/Support/Endian.h"
#include <optional>

namespace cudalint::driver {

/// References to the members of \p X, for both directions. The driver's own
/// types list theirs in a static function of this name.
template <typename T> auto members(T &X) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, FileRange>)
    return std::tie(X.File, X.Begin, X.End);
  else if constexpr (std::is_same_v<Plain, Edit>)
    return std::tie(X.Range, X.Text);
  else if constexpr (std::is_same_v<Plain, Note>)
    return std::tie(X.Where, X.Message, X.Edits);
  else if constexpr (std::is_same_v<Plain, Finding>)
    return std::tie(X.Check, X.Where, X.Message, X.Edits, X.Notes);
  else if constexpr (std::is_same_v<Plain, checks::Results>)
    return std::tie(X.Findings, X.Gaps);
  else if constexpr (std::is_same_v<Plain, frontend::Job>)
    return std::tie(X.File, X.Directory, X.CommandLine);
  else if constexpr (std::is_same_v<Plain, frontend::Observation>)
    return std::tie(X.Path, X.Is, X.Contents, X.Identity, X.Stamp);
  else if constexpr (std::is_same_v<Plain, frontend::ParseProblem>)
    return std::tie(X.What, X.File, X.Offset, X.Line, X.Column, X.Message);
  else if constexpr (std::is_same_v<Plain, frontend::ParseResult>)
    return std::tie(X.Problems, X.IsEmpty, X.UsedPrecompiled);
  else
    return Plain::members(X);
}

struct Encoder {
  std::string Bytes;

  void write(const std::string &Text) {
    write(Text.size());
    Bytes += Text;
  }
  template <typename T> void write(const std::vector<T> &Items) {
    write(Items.size());
    for (const T &Item : Items)
      write(Item);
  }
  template <typename T> void write(const T &Value) {
    if constexpr (std::is_class_v<T>) {
      std::apply([&](auto &...Member) { (write(Member), ...); },
                 members(Value));
    } else {
      char Buffer[sizeof(uint64_t)];
      llvm::support::endian::write64le(Buffer, static_cast<uint64_t>(Value));
      Bytes.append(Buffer, sizeof Buffer);
    }
  }
};

struct Decoder {
  llvm::StringRef Bytes;
  bool RanOut = false;

  llvm::StringRef take(size_t Size) {
    RanOut |= Size > Bytes.size();
    llvm::StringRef Taken = Bytes.take_front(Size);
    Bytes = Bytes.substr(Size);
    return Taken;
  }
  uint64_t number() {
    llvm::StringRef Taken = take(sizeof(uint64_t));
    return RanOut ? 0 : llvm::support::endian::read64le(Taken.data());
  }
  void read(std::string &Text) { Text = take(number()); }
  template <typename T> void read(std::vector<T> &Items) {
    for (uint64_t Left = number(); Left != 0 && !RanOut; --Left)
      read(Items.emplace_back());
  }
  template <typename T> void read(T &Value) {
    if constexpr (std::is_class_v<T>)
      std::apply([&](auto &...Member) { (read(Member), ...); }, members(Value));
    else
      Value = static_cast<T>(number());
  }
};

template <typename... Ts> std::string encode(const Ts &...Values) {
  Encoder Out;
  (Out.write(Values), ...);
  return std::move(Out.Bytes);
}

template <typename T> std::optional<T> decode(llvm::StringRef Bytes) {
  Decoder In{Bytes};
  T Value;
  In.read(Value);
  if (In.RanOut || !In.Bytes.empty())
    return std::nullopt;
  return Value;
}

/// What a worker sent, or else a \p T whose Failure says why it sent nothing.
template <typename T> T received(llvm::Expected<std::string> Bytes) {
  T Failed;
  if (!Bytes)
    Failed.Failure = toString(Bytes.takeError());
  else if (std::optional<T> Value = decode<T>(*Bytes))
    return std::move(*Value);
  else
    Failed.Failure = "the analysis ended without a result";
  return Failed;
}

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_ENCODING_H
