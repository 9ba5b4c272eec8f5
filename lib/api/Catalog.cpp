//===- Catalog.cpp - Finds the table row of a call ------------------------===//

#include "api/Catalog.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::api {

using Kind = ir::Type::Kind;

static bool isHostIterator(const ir::Type &Class) {
  return is_contained({"__gnu_cxx::__normal_iterator", "std::__wrap_iter"},
                      StringRef(Class.ClassName));
}

bool wrapsPointer(const ir::Type &Class) {
  return isHostIterator(Class) ||
         is_contained({"std::unique_ptr", "std::shared_ptr",
                       "thrust::device_ptr", "thrust::pointer",
                       "thrust::device_reference"},
                      StringRef(Class.ClassName));
}

StringRef publicName(StringRef Name) {
  Name.consume_front("__builtin_");
  if (Name.starts_with("cu"))
    for (const StringRef Suffix : {"_ptds", "_ptsz", "_64", "_v2", "_v3"})
      Name.consume_back(Suffix);
  return Name;
}

static bool matches(StringRef Pattern, StringRef Name) {
  return any_of(split(Pattern, '|'), [&](StringRef Each) {
    return Each.consume_back("*") ? Name.starts_with(Each) : Name == Each;
  });
}

Catalog::Catalog(const ir::Module &M, const Wrappers &Declared)
    : M(M), Declared(Declared) {
  for (const auto Table : {runtimeFunctions, driverFunctions, handleFunctions,
                           gpuLibraryFunctions, standardFunctions})
    append_range(Rows, Table());
  for (const Function &Row : Rows) {
    for (StringRef Name : split(Row.Names, '|')) {
      if (!Name.ends_with("operator*") && Name.consume_back("*")) {
        RowsByPrefix.emplace_back(Name, &Row);
      } else if (const auto [Classes, Member] = Name.rsplit("::");
                 Member.empty()) {
        RowsByName[Name].push_back(&Row);
      } else {
        for (const StringRef Class : split(Classes, ','))
          RowsByName[(Class + "::" + Member).str()].push_back(&Row);
      }
    }
  }
}

bool Catalog::fits(const Function &Row, Role Is,
                   const ir::Argument &Given) const {
  if (!Given.OfType)
    return false;
  const ir::Type &T = M[Given.OfType];
  const bool IsValue = Given.Passed == ir::Passing::Value;
  const ir::Type &Pointee = T.Element ? M[T.Element] : T;
  if (isNumber(Is))
    return T.Is == Kind::Integer;
  if (Is == Role::DevicePolicy || Is == Role::HostPolicy) {
    const StringRef Policy = M[M[Given.Written].OfType].Spelling;
    const bool IsHost = Policy.contains("cpp::") || Policy.contains("seq") ||
                        Policy.contains("host_t");
    const bool IsDevice =
        Policy.contains("cuda_cub::") || Policy.contains("device_t");
    return !IsValue && (Is == Role::HostPolicy ? IsHost : IsDevice && !IsHost);
  }
  if (Is == Role::Parsed)
    return Given.Passed == ir::Passing::Reference &&
           Pointee.Is == Kind::Integer;
  if (Is == Role::List)
    return !IsValue && Pointee.ClassName == "std::initializer_list";
  if (Is == Role::Handle)
    return Pointee.ClassName == "cublasContext";
  if (!isBuffer(Is) || Is == Role::Symbol)
    return true;
  if (IsValue)
    return T.Is == Kind::Pointer ||
           (T.Is == Kind::Integer && Row.has(Trait::IntegerAddresses));
  // One of Thrust's own iterators would move the whole call to the device.
  return Row.has(Trait::Iterators) && Given.Passed == ir::Passing::Copy &&
         (isHostIterator(Pointee) ||
          StringRef(Pointee.ClassName).ends_with("insert_iterator") ||
          Pointee.ClassName == "std::ostream_iterator");
}

const BoundFunction *Catalog::bind(const Function &Row,
                                   const ir::CallSite &Site) {
  const ir::Function &Callee = M[Site.Callee];
  if (Row.has(Trait::ExactArity) &&
      Site.Arguments.size() != Row.Parameters.size())
    return nullptr;
  BoundFunction Result{&Row, publicName(Callee.Name), {}};
  for (const auto &[Place, P] : enumerate(Row.Parameters)) {
    if (!P.Names.empty()) {
      for (const auto &[Position, Name, Given] :
           zip(seq<unsigned>(Callee.Parameters.size()), Callee.Parameters,
               Site.Arguments))
        if (matches(P.Names, M[Name].Name) && fits(Row, P.Is, Given))
          Result.Bindings.push_back({P.Is, Position, Given.OfType});
      continue;
    }
    const unsigned Position = P.Position.value_or(Place);
    if (Position >= Site.Arguments.size())
      return nullptr;
    const ir::Argument &Given = Site.Arguments[Position];
    Binding Operand{P.Is, Position, Given.OfType};
    if (P.Member.empty()) {
      if ((P.Is == Role::DevicePolicy || P.Is == Role::HostPolicy) &&
          !Given.Written)
        return nullptr;
      if (!fits(Row, P.Is, Given))
        return nullptr;
    } else {
      Operand.OfType = M.pointee(Given.OfType);
      for (const StringRef Step : split(P.Member, '.')) {
        Operand.Member = M.findField(Operand.OfType, Step);
        if (!Operand.Member)
          return nullptr;
        Operand.Offset += M[Operand.Member].Offset;
        Operand.OfType = M[Operand.Member].OfType;
      }
    }
    if (P.Is != Role::Ignored)
      Result.Bindings.push_back(Operand);
  }
  return &Bound.emplace_back(std::move(Result));
}

const BoundFunction *Catalog::search(const ir::CallSite &Site) {
  if (!Site.Callee)
    return nullptr;
  const ir::Function &Callee = M[Site.Callee];
  // The body of a pool's allocator says less than its declaration does.
  if (std::optional<Function> Row = Declared.rowFor(M, Callee);
      Row && (Row->Does != Effect::None || !Callee.hasBody() || Site.IsVirtual))
    return bind(Rows.emplace_back(std::move(*Row)), Site);
  if (!Callee.IsLibrary)
    return nullptr;
  const StringRef Name = publicName(Callee.Name);
  SmallVector<const Function *> Candidates(RowsByName.lookup(Name));
  for (const auto &[Prefix, Row] : RowsByPrefix)
    if (Name.starts_with(Prefix))
      Candidates.push_back(Row);
  for (const Function *Row : Candidates)
    if (const BoundFunction *Result = bind(*Row, Site))
      return Result;
  return nullptr;
}

Family Catalog::familyFreedBy(Id<ir::Function> F, unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (!F || Depth > MaxDepth)
    return Family::None;
  if (M[F].IsLibrary)
    for (const Function *Row : RowsByName.lookup(publicName(M[F].Name)))
      if (Row->Does == Effect::Free)
        return Row->Of;
  Family Only = Family::None;
  for (const ir::Block &B : M[F].Blocks) {
    for (const ir::Instruction &I : B.Instructions) {
      const Family Own =
          I.Site ? familyFreedBy(M[I.Site].Callee, Depth + 1) : Family::None;
      if (Own == Family::None)
        continue;
      if (Only != Family::None && Own != Only)
        return Family::None;
      Only = Own;
    }
  }
  return Only;
}

const BoundFunction *Catalog::find(Id<ir::CallSite> Site) {
  const auto [Known, IsNew] = Found.try_emplace(Site);
  if (IsNew)
    Known->second = search(M[Site]);
  return Known->second;
}

} // namespace cudalint::api
