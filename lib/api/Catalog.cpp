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

Catalog::Catalog(const ir::Module &M, const Wrappers &Declared)
    : M(M), Declared(Declared) {
  for (const auto Table :
       {runtimeFunctions, driverFunctions, handleFunctions, gpuLibraryFunctions,
        thrustFunctions, torchFunctions, standardFunctions})
    append_range(Rows, Table());
  for (const Function &Row : Rows) {
    for (StringRef Name : split(Row.Names, '|')) {
      if (Name.contains('*') && !Name.ends_with("operator*")) {
        RowsByPattern.emplace_back(Name, &Row);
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
    if (!Given.Written)
      return false;
    // The template arguments before the last are the user's, such as an
    // allocator.
    const StringRef Spelling = M[M[Given.Written].OfType].Spelling;
    const std::string Policy =
        (Spelling.split('<').first + Spelling.rsplit(',').second).str();
    const auto Names = [&](StringRef Part) {
      return StringRef(Policy).contains(Part);
    };
    const bool IsHost = Names("cpp::") || Names("seq") || Names("host_t");
    const bool IsDevice = Names("cuda_cub::") || Names("device_t");
    return !IsValue && (Is == Role::HostPolicy ? IsHost : IsDevice && !IsHost);
  }
  if (Is == Role::Parsed)
    return Given.Passed == ir::Passing::Reference &&
           Pointee.Is == Kind::Integer;
  if (Is == Role::List)
    return !IsValue && Pointee.ClassName == "std::initializer_list";
  if (Is == Role::Handle)
    return IsValue && (T.Is == Kind::Integer ||
                       handleFamilyOf(M, Given.OfType) == Family::Library);
  if (Is == Role::OutCount)
    return IsValue && T.Is == Kind::Pointer && Pointee.Is == Kind::Integer;
  if (Is == Role::OnDevice)
    return IsValue && T.Is == Kind::Pointer &&
           (Pointee.Size != 0 || Pointee.Is == Kind::Void);
  if (Row.has(Trait::Iterators) && Row.In == Space::Device)
    return !IsValue && Pointee.ClassName == "thrust::device_ptr";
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

/// Narrows \p Whole to a member such as "extent.width". Returns whether it has
/// one.
static bool descend(const ir::Module &M, Binding &Whole, StringRef Path) {
  Whole.OfType = M.pointee(Whole.OfType);
  for (const StringRef Step : split(Path, '.')) {
    Whole.Member = M.findField(Whole.OfType, Step);
    if (!Whole.Member)
      return false;
    Whole.Offset += M[Whole.Member].Offset;
    Whole.OfType = M[Whole.Member].OfType;
  }
  return true;
}

std::optional<Binding> Catalog::bindAt(const Function &Row, const Parameter &P,
                                       unsigned Position,
                                       const ir::CallSite &Site) const {
  if (Position >= Site.Arguments.size())
    return std::nullopt;
  const ir::Argument &Given = Site.Arguments[Position];
  Binding Operand{P.Is, Position, Given.OfType};
  if (P.Is == Role::OnDevice)
    Operand.Is = Given.IsReadOnly ? Role::DeviceReads : Role::DeviceWrites;
  if (P.Member.empty())
    return fits(Row, P.Is, Given) ? std::optional(Operand) : std::nullopt;
  Binding Selector = Operand;
  if (!descend(M, Operand, P.Member) ||
      (P.Selected != 0 && !descend(M, Selector, P.Selector)))
    return std::nullopt;
  Operand.Selected = P.Selected;
  Operand.SelectorOffset = Selector.Offset;
  return Operand;
}

const BoundFunction *Catalog::bind(const Function &Row,
                                   const ir::CallSite &Site) {
  const ir::Function &Callee = M[Site.Callee];
  if ((Row.has(Trait::ExactArity) &&
       Site.Arguments.size() != Row.Parameters.size()) ||
      (Row.has(Trait::DeviceCode) && Callee.RunsOn == ir::Function::Side::Host))
    return nullptr;
  BoundFunction Result{&Row, publicName(Callee.Name), {}};
  for (const auto &[Place, P] : enumerate(Row.Parameters)) {
    if (P.Names.empty()) {
      const std::optional<Binding> Operand =
          bindAt(Row, P, P.Position.value_or(Place), Site);
      if (!Operand)
        return nullptr;
      if (P.Is != Role::Ignored)
        Result.Bindings.push_back(*Operand);
      continue;
    }
    for (const auto &[Position, Name] : enumerate(Callee.Parameters))
      if (const auto Operand = matches(P.Names, M[Name].Name)
                                   ? bindAt(Row, P, Position, Site)
                                   : std::nullopt)
        Result.Bindings.push_back(*Operand);
  }
  if (Callee.IsLibrary)
    for (Binding &Each : Result.Bindings)
      if (isBuffer(Each.Is) && !Each.Member)
        Each.Spans = findSpan(M, Callee, Result.Name, Each.Position);
  return &Bound.emplace_back(std::move(Result));
}

SmallVector<const Function *> Catalog::rowsFor(StringRef Name) const {
  SmallVector<const Function *> Candidates(RowsByName.lookup(Name));
  for (const auto &[Pattern, Row] : RowsByPattern)
    if (matches(Pattern, Name))
      Candidates.push_back(Row);
  return Candidates;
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
  for (const Function *Row : rowsFor(publicName(Callee.Name)))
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
