//===- FunctionLowering.h - Turns one body into IR --------------*- C++ -*-===//
//
// Clang's CFG gives the control flow and the implicit destructors. It also
// lists every subexpression, bottom-up, but an object must be constructed in
// its final place, which only its parent knows. So only the roots are taken
// from the CFG, and each is lowered top-down. An operator that branches ends a
// root: its operands are roots of their own, and meet in a temporary.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_FUNCTIONLOWERING_H
#define CUDALINT_LOWER_FUNCTIONLOWERING_H

#include "lower/ModuleBuilder.h"
#include "clang/AST/ExprCXX.h"

namespace clang {
class CFG;
class CFGBlock;
class CFGElement;
} // namespace clang

namespace cudalint::lower {

class FunctionLowering {
public:
  FunctionLowering(ModuleBuilder &Builder, ir::Function &Target)
      : Builder(Builder), Context(Builder.context()), Target(Target) {}

  /// Returns false if Clang cannot build the function's CFG.
  bool lowerBody(const clang::FunctionDecl &D);
  void lowerInitializer(const clang::VarDecl &Global);

private:
  using Register = ir::Register;
  using Opcode = ir::Opcode;
  /// A statement, and the braces that it stands in.
  using PlacedStatement =
      std::pair<const clang::Stmt *, const clang::CompoundStmt *>;

  /// An object that is being given its first value.
  struct Destination {
    Register Address;
    clang::QualType Type;
    Id<ir::Syntax> Written;
  };

  // LowerControlFlow.cpp
  void findRoots(const clang::CFG &Graph);
  void markNested(const clang::Stmt *S);
  void addSink(const clang::Expr *Operand, const clang::Expr &Meeting);
  void findStatements(const clang::Stmt *S, const clang::Stmt *Enclosing,
                      const clang::CompoundStmt *Scope);
  void lowerElement(const clang::CFGElement &Element);
  void lowerRoot(const clang::Stmt &S);
  void lowerTerminator(const clang::CFGBlock &From, const clang::CFG &Graph);
  void describeTerminator(const clang::CFGBlock &From);
  void lowerSwitch(const clang::CFGBlock &From,
                   const clang::SwitchStmt &Switch);
  PlacedStatement statementOf(const clang::Stmt *S) const;
  void enterStatement(const clang::Stmt *S);
  void forgetDamagedCode(const clang::Stmt *Element);

  // LowerExceptions.cpp
  void findHandlers(const clang::CFG &Graph);
  void findGuarded(const clang::Stmt *S, uint32_t Handler);
  void addHandlerEntries(const clang::CFG &Graph);
  uint32_t addBlock();

  // LowerExpressions.cpp
  /// The address of a glvalue or a class object, or else the value.
  Register lower(const clang::Expr *E);
  Register lowerUnnamed(const clang::Expr &E);
  Register lowerName(const clang::Expr &E, const clang::ValueDecl &D);
  Register lowerMember(const clang::MemberExpr &E);
  Register lowerCast(const clang::CastExpr &E);
  Register lowerRead(const clang::Expr &Place);
  std::optional<Register> lowerConstant(const clang::Expr &Place);

  std::optional<Register> lowerFloatingConstant(const clang::Expr &E);
  Register lowerBaseCast(const clang::CastExpr &E);
  Register lowerUnary(const clang::UnaryOperator &E);
  Register lowerBinary(const clang::BinaryOperator &E);
  Register lowerArithmetic(const clang::BinaryOperator &E,
                           clang::BinaryOperatorKind Kind, Register Left,
                           Register Right);
  Register lowerCompound(const clang::CompoundAssignOperator &E,
                         const Destination &To, Register Right);
  Register lowerMeeting(const clang::Expr &E);
  Register lowerSizeOf(clang::QualType T, const clang::Expr &E);
  Register lowerOpaque(const clang::Expr &E);

  // LowerGeometry.cpp
  std::optional<Register> lowerGeometry(const clang::Expr &E);
  std::optional<Register> lowerGroupQuery(const clang::CallExpr &E,
                                          std::optional<Register> Slot);
  std::optional<Register> lowerTileQuery(const clang::CXXRecordDecl &Class,
                                         llvm::StringRef Question,
                                         Id<ir::Type> T);
  Register emitGeometry(ir::LaunchVariable Measures, unsigned Axis);
  Register emitRank(std::optional<ir::LaunchVariable> Index,
                    ir::LaunchVariable Size, Id<ir::Type> T);

  // LowerObjects.cpp
  void lowerDeclaration(const clang::VarDecl &D);
  void lowerMemberInitializer(const clang::CXXCtorInitializer &Initializer);
  void lowerReturn(const clang::ReturnStmt &S);
  void initialize(const Destination &To, const clang::Expr *Value);
  void initializeAggregate(const Destination &To,
                           llvm::ArrayRef<const clang::Expr *> Values,
                           const clang::FieldDecl *UnionMember);
  void construct(const Destination &To, const clang::CXXConstructExpr &E);
  Register materialize(const clang::Expr &E, bool Destroy);
  Register lowerNew(const clang::CXXNewExpr &E);
  Register lowerDelete(const clang::CXXDeleteExpr &E);
  void destroy(Register Address, clang::QualType T, Id<ir::Syntax> Written,
               bool MayBeDerived = false);
  void destroyTemporaries();

  // LowerCalls.cpp
  struct CallBuilder {
    ir::CallSite Site;
    llvm::SmallVector<Register, 8> Operands;
  };
  Register lowerCall(const clang::CallExpr &E, std::optional<Register> Slot);
  Register lowerTrivialAssignment(const clang::Expr &To,
                                  const clang::Expr &From);
  void addCallee(CallBuilder &Call, const clang::CallExpr &E,
                 const clang::Expr *Object);
  void addArgument(CallBuilder &Call, const clang::Expr &E);
  void addArgument(CallBuilder &Call, Register Value, clang::QualType T,
                   Id<ir::Syntax> Written);
  Register emitCall(CallBuilder Call, Opcode Op, clang::QualType Result,
                    Id<ir::Syntax> Written);

  // LowerForwarding.cpp
  std::optional<Register> lowerForwarding(const clang::CallExpr &E,
                                          std::optional<Register> Slot);
  Register lowerArrayFactory(const clang::CallExpr &E, clang::QualType Element,
                             Register Slot);
  std::optional<Register> lowerFactory(const clang::CallExpr &E, Register Slot);
  std::optional<Register> lowerVector(const clang::CallExpr &E, Register Slot);
  std::optional<Register> lowerLaunchByTable(const clang::CallExpr &E);
  std::optional<Register> lowerLaunchByConfig(const clang::CallExpr &E);
  Register emitLaunch(CallBuilder Call, const clang::Expr &Kernel,
                      const clang::CallExpr &E);
  void addForwarded(CallBuilder &Call, Register Address, clang::QualType Given,
                    clang::QualType Wanted, Id<ir::Syntax> Written,
                    Id<ir::Syntax> ReadAt = {});

  // LowerStandIns.cpp
  /// Nothing if \p E is to be lowered like any other call.
  std::optional<Register> lowerStandInCall(const clang::CallExpr &E);
  Register lowerUnknownConversion(const clang::Expr &Object,
                                  clang::QualType To);
  Register lowerUnknownElement(const clang::CXXOperatorCallExpr &E);
  Register lowerUnknownOperator(const clang::CXXOperatorCallExpr &E);
  void constructUnknown(const Destination &To,
                        const clang::CXXConstructExpr &E);
  void destroyUnknown(const clang::VarDecl &Local);
  void noteGuard(const clang::IfStmt &If);
  void allowForUnknownStatement(const clang::Expr &Root);
  void forgetNumbersIn(const clang::Stmt *Condition);
  void notePrintedValues(const clang::CallExpr &E);
  void emitTouch(Register Address, const clang::Expr &E);
  Register emitSomewhereIn(Register Object, const clang::Expr &E);

  // FunctionLowering.cpp
  Register emit(Opcode Op, llvm::ArrayRef<Register> Operands = {},
                Id<ir::Type> T = {}, Id<ir::Syntax> Written = {});
  Register emitLiteral(int64_t Value);
  Register emitUnknown(clang::QualType T);
  Register emitVariable(Opcode Op, Id<ir::Variable> Subject,
                        llvm::ArrayRef<Register> Operands = {});
  Register emitBinary(ir::Operator Op, Register Left, Register Right,
                      Id<ir::Type> T = {});
  Register emitConversion(Register Value, clang::QualType From,
                          clang::QualType To,
                          const clang::Expr *Written = nullptr);
  Register emitValueOf(Id<ir::Variable> Subject);
  Register emitField(Register Object, const clang::FieldDecl &Field);
  Register emitBase(Register Object, const clang::CXXRecordDecl *Derived,
                    const clang::CXXRecordDecl *Base, bool Downwards = false);
  void emitWrite(const Destination &To, Register Value, Id<ir::Syntax> Source);
  Register emitThis();
  ir::Instruction &at(Register R) {
    return Target.Blocks[Current].Instructions[R];
  }
  Id<ir::Syntax> syntax(const clang::Expr &E) {
    return Builder.syntax(E, Around);
  }

  ModuleBuilder &Builder;
  clang::ASTContext &Context;
  ir::Function &Target;
  const clang::FunctionDecl *Source = nullptr;
  Surroundings Around;
  uint32_t Current = 0;
  unsigned Depth = 0;
  Id<ir::Statement> CurrentStatement;
  uint32_t CurrentHandler = 0;
  /// The value of the block's last root, which its branch tests.
  std::optional<Register> LastValue;
  /// What `this` means in a default member initializer of an aggregate.
  std::optional<Register> Aggregate;

  llvm::DenseSet<const clang::Stmt *> Nested;
  /// For a `try` and for all that it guards, the block that catches.
  llvm::DenseMap<const clang::Stmt *, uint32_t> Handlers;
  /// The temporary in which the operands of a branching operator meet.
  llvm::DenseMap<const clang::Stmt *, Id<ir::Variable>> Meetings;
  /// For such an operand, its operator.
  llvm::DenseMap<const clang::Stmt *, const clang::Expr *> Sinks;
  llvm::DenseMap<const clang::Stmt *, PlacedStatement> Statements;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// The temporaries that end with the full expression.
  std::vector<Destination> Temporaries;
  /// Expressions of an unknown type whose use shows that they are no arrays.
  llvm::DenseSet<const clang::Expr *> NeededValues;
  /// For the last statement of an `if`, its condition.
  llvm::DenseMap<const clang::Stmt *, const clang::Expr *> Guards;
  /// The variables that the body mentions, and its lines with errors.
  llvm::SetVector<const clang::VarDecl *> Mentioned;
  std::vector<ir::Range> DamagedLines;
  /// Where each element of the CFG starts, in order.
  std::vector<std::pair<unsigned, const clang::Stmt *>> ElementOffsets;
};

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_FUNCTIONLOWERING_H
