//===- LowerGeometry.cpp - A thread's place in its launch -----------------===//
//
// Besides `threadIdx` and its kin, cooperative groups answer the same
// questions. Their answers become arithmetic on those variables.
//
//===----------------------------------------------------------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint::lower {

using ir::Operator;

ir::Register FunctionLowering::emitGeometry(ir::LaunchVariable Measures,
                                            unsigned Axis) {
  const Register Value = emit(Opcode::Geometry);
  at(Value).Measures = Measures;
  at(Value).Axis = Axis;
  return Value;
}

/// Clang spells `threadIdx.x` as a property of a built-in struct.
std::optional<ir::Register> FunctionLowering::lowerGeometry(const Expr &E) {
  const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&E);
  const auto *Property = Pseudo
                             ? dyn_cast<MSPropertyRefExpr>(
                                   Pseudo->getSyntacticForm()->IgnoreParens())
                             : nullptr;
  const auto *Member = dyn_cast<MemberExpr>(&E);
  if (!Property && !Member)
    return std::nullopt;
  const Expr *Base = Property ? Property->getBaseExpr() : Member->getBase();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Base))
    Base = Opaque->getSourceExpr();
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(
      Base ? Base->IgnoreParenImpCasts() : nullptr);
  if (!Name || !Name->getDecl()->getIdentifier() ||
      !isLibrary(*Name->getDecl()))
    return std::nullopt;
  const auto Variable = llvm::StringSwitch<std::optional<ir::LaunchVariable>>(
                            Name->getDecl()->getName())
                            .Case("threadIdx", ir::ThreadIndex)
                            .Case("blockIdx", ir::BlockIndex)
                            .Case("blockDim", ir::BlockSize)
                            .Case("gridDim", ir::GridSize)
                            .Default(std::nullopt);
  const size_t Axis = StringRef("xyz").find(
      Property ? Property->getPropertyDecl()->getNameAsString()
               : Member->getMemberDecl()->getNameAsString());
  if (!Variable || Axis == StringRef::npos)
    return std::nullopt;
  const Register Value = emitGeometry(*Variable, Axis);
  if (Property)
    return Value;
  const Register Place = emitVariable(
      Opcode::Declare, Builder.temporary(Builder.type(E.getType())));
  emitWrite({Place, E.getType(), {}}, Value, {});
  return Place;
}

/// The place of \p Index among all of \p Size, or without it their number.
ir::Register FunctionLowering::emitRank(std::optional<ir::LaunchVariable> Index,
                                        ir::LaunchVariable Size,
                                        Id<ir::Type> T) {
  Register Result = emitGeometry(Index.value_or(Size), ir::AxisCount - 1);
  for (const unsigned Axis : llvm::reverse(llvm::seq(ir::AxisCount - 1))) {
    Result =
        emitBinary(Operator::Multiply, Result, emitGeometry(Size, Axis), T);
    if (Index)
      Result = emitBinary(Operator::Add, Result, emitGeometry(*Index, Axis), T);
  }
  return Result;
}

/// The class of the cooperative group that \p E asks a question of, if any.
static const CXXRecordDecl *groupAskedBy(const CallExpr &E) {
  const auto *Member =
      dyn_cast<MemberExpr>(E.getCallee()->IgnoreParenImpCasts());
  if (!Member || E.getNumArgs() != 0 ||
      !Member->getMemberDecl()->getIdentifier())
    return nullptr;
  const CXXRecordDecl *Class =
      Member->getBase()->IgnoreParenImpCasts()->getType()->getAsCXXRecordDecl();
  return Class && isLibrary(*Class) &&
                 StringRef(Class->getQualifiedNameAsString())
                     .starts_with("cooperative_groups::")
             ? Class
             : nullptr;
}

std::optional<ir::Register>
FunctionLowering::lowerTileQuery(const CXXRecordDecl &Class, StringRef Question,
                                 Id<ir::Type> T) {
  constexpr int64_t WarpSize = 32;
  const auto *Tile = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Tile || Tile->getName() != "thread_block_tile")
    return std::nullopt;
  const int64_t Size = Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
  const auto Split = [&](Operator Op, Register Number) {
    return emitBinary(Op, Number, emitLiteral(Size), T);
  };
  if (Question == "size" || Question == "num_threads")
    return emitLiteral(Size);
  if (Question == "thread_rank")
    return Split(Operator::Remainder,
                 emitRank(ir::ThreadIndex, ir::BlockSize, T));
  // A smaller tile may be cut from a warp, and not from the block.
  if (Size == WarpSize && Question == "meta_group_rank")
    return Split(Operator::Divide, emitRank(ir::ThreadIndex, ir::BlockSize, T));
  if (Size == WarpSize && Question == "meta_group_size")
    return Split(Operator::Divide,
                 emitBinary(Operator::Add,
                            emitRank(std::nullopt, ir::BlockSize, T),
                            emitLiteral(Size - 1), T));
  return std::nullopt;
}

std::optional<ir::Register>
FunctionLowering::lowerGroupQuery(const CallExpr &E,
                                  std::optional<Register> Slot) {
  const CXXRecordDecl *Class = groupAskedBy(E);
  if (!Class)
    return std::nullopt;
  const StringRef Question =
      cast<MemberExpr>(E.getCallee()->IgnoreParenImpCasts())
          ->getMemberDecl()
          ->getName();
  const Id<ir::Type> T = Builder.type(E.getType());
  const bool IsGrid = Class->getName() == "grid_group";
  if (!IsGrid && Class->getName() != "thread_block")
    return lowerTileQuery(*Class, Question, T);

  if (Question == "size" || Question == "num_threads") {
    const Register Threads = emitRank(std::nullopt, ir::BlockSize, T);
    return IsGrid ? emitBinary(Operator::Multiply, Threads,
                               emitRank(std::nullopt, ir::GridSize, T), T)
                  : Threads;
  }
  if (Question == "thread_rank") {
    const Register Within = emitRank(ir::ThreadIndex, ir::BlockSize, T);
    if (!IsGrid)
      return Within;
    const Register Block = emitRank(ir::BlockIndex, ir::GridSize, T);
    const Register First = emitBinary(
        Operator::Multiply, Block, emitRank(std::nullopt, ir::BlockSize, T), T);
    return emitBinary(Operator::Add, First, Within, T);
  }
  const auto Measures =
      llvm::StringSwitch<std::optional<ir::LaunchVariable>>(Question)
          .Case("thread_index", ir::ThreadIndex)
          .Case("group_index", ir::BlockIndex)
          .Cases({"group_dim", "dim_threads"}, ir::BlockSize)
          .Default(std::nullopt);
  if (IsGrid || !Measures || !Slot)
    return std::nullopt;
  for (const FieldDecl *Axis : E.getType()->getAsRecordDecl()->fields())
    emitWrite({emitField(*Slot, *Axis), Axis->getType(), {}},
              emitGeometry(*Measures, Axis->getFieldIndex()), {});
  return Slot;
}

} // namespace cudalint::lower
