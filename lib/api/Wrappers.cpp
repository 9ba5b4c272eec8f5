//===- Wrappers.cpp - What a project says of its own functions ------------===//

#include "api/Wrappers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::api {

static StringRef annotationFor(Wrappers::Fact What) {
  switch (What) {
  case Wrappers::Fact::Allocates:
    return "cuda_allocates_device";
  case Wrappers::Fact::Frees:
    return "cuda_frees_device";
  case Wrappers::Fact::DevicePointer:
    return "cuda_device_pointer";
  case Wrappers::Fact::ByteCount:
    return "cuda_byte_count";
  }
  llvm_unreachable("covered switch");
}

static bool isWord(StringRef Text) {
  return !Text.empty() &&
         all_of(Text, [](char C) { return isAlnum(C) || C == '_'; });
}

Error Wrappers::declare(Fact What, StringRef List) {
  SmallVector<StringRef> Entries;
  SplitString(List, Entries, ";, \t\r\n");
  for (const StringRef Entry : Entries) {
    auto [Name, Parameter] = Entry.rsplit(':');
    if (Name.ends_with(":") || Name.size() == Entry.size()) {
      Name = Entry;
      Parameter = "";
    } else if (!isWord(Parameter) || Parameter == "0") {
      return createStringError("'" + Entry +
                               "' must end in the name of a parameter, or in "
                               "its number counted from 1");
    }
    Name.consume_front("::");
    if (!all_of(split(Name, "::"), isWord))
      return createStringError("'" + Entry + "' does not name a function");
    if (Parameter.empty() &&
        (What == Fact::DevicePointer || What == Fact::ByteCount))
      return createStringError("'" + Entry + "' needs a parameter, as in '" +
                               Entry + ":1'");
    Declared[Name].emplace_back(What, Parameter);
  }
  return Error::success();
}

bool Wrappers::says(Fact What, const ir::Module &M, const ir::Function &F,
                    std::optional<unsigned> Position) const {
  if (is_contained(Position ? M[F.Parameters[*Position]].Annotations
                            : F.Annotations,
                   annotationFor(What)))
    return true;
  const auto Entries = Declared.find(F.Name);
  if (Entries == Declared.end() || (F.IsMethod && Position == 0U))
    return false;
  return any_of(Entries->second, [&](const auto &Entry) {
    const auto &[Said, Parameter] = Entry;
    if (Said != What || Parameter.empty() == Position.has_value())
      return false;
    return !Position || Parameter == M[F.Parameters[*Position]].Name ||
           Parameter == utostr(*Position + (F.IsMethod ? 0 : 1));
  });
}

std::optional<Function> Wrappers::rowFor(const ir::Module &M,
                                         const ir::Function &F) const {
  Function Row;
  Row.Names = F.Name;
  Row.Traits = Trait::Opaque | Trait::Declared;
  Row.In = Space::Device;
  if (says(Fact::Allocates, M, F, std::nullopt))
    Row.Does = Effect::Allocate;
  bool FreesFirstPointer = says(Fact::Frees, M, F, std::nullopt);
  for (unsigned Position = F.IsMethod ? 1 : 0; Position < F.Parameters.size();
       ++Position) {
    const bool IsPointer =
        M.is(M[F.Parameters[Position]].OfType, ir::Type::Kind::Pointer);
    if (IsPointer && says(Fact::Allocates, M, F, Position)) {
      Row.Does = Effect::Allocate;
      Row.Parameters.emplace_back(Role::Out, Position);
    } else if (IsPointer && (std::exchange(FreesFirstPointer, false) ||
                             says(Fact::Frees, M, F, Position))) {
      Row.Does = Effect::Free;
      Row.Parameters.emplace_back(Role::Pointer, Position);
    } else if (IsPointer && says(Fact::DevicePointer, M, F, Position)) {
      Row.Parameters.emplace_back(Role::DeviceReads, Position);
    } else if (!IsPointer && says(Fact::ByteCount, M, F, Position)) {
      Row.Parameters.emplace_back(Role::Bytes, Position);
    }
  }
  if (Row.Does == Effect::None && Row.Parameters.empty())
    return std::nullopt;
  return Row;
}

} // namespace cudalint::api
