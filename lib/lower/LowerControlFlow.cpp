//===- LowerControlFlow.cpp - Clang's CFG as IR blocks --------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Analysis/CFG.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint::lower {

/// Skips the nodes that the CFG does not list.
static const Stmt *asElement(const Stmt *S) {
  while (const auto *E = dyn_cast_or_null<Expr>(S)) {
    const auto *Full = dyn_cast<FullExpr>(E);
    S = Full ? Full->getSubExpr() : E->IgnoreParens();
    if (S == E)
      break;
  }
  return S;
}

static const BinaryOperator *asLogical(const Stmt *S) {
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return Binary && Binary->isLogicalOp() ? Binary : nullptr;
}

void FunctionLowering::addSink(const Expr *Operand, const Expr &Meeting) {
  const Stmt *Element = asElement(Operand);
  // A tree of && and || has the value of the last operand that it evaluates.
  if (const BinaryOperator *Inner = asLogical(Element);
      Inner && asLogical(&Meeting) && Inner == Operand->IgnoreParens()) {
    addSink(Inner->getLHS(), Meeting);
    addSink(Inner->getRHS(), Meeting);
    return;
  }
  Sinks[Element] = &Meeting;
  if (Id<ir::Variable> &Temporary = Meetings[&Meeting]; !Temporary)
    Temporary = Builder.temporary(Meeting.isGLValue()
                                      ? Builder.pointerTo(Meeting.getType())
                                      : Builder.type(Meeting.getType()));
}

void FunctionLowering::markNested(const Stmt *S) {
  if (S)
    Nested.insert(asElement(S));
}

void FunctionLowering::findRoots(const CFG &Graph) {
  for (const CFGBlock *B : Graph) {
    for (const CFGElement &Element : *B) {
      if (const auto Member = Element.getAs<CFGInitializer>())
        markNested(Member->getInitializer()->getInit());
      const auto Listed = Element.getAs<CFGStmt>();
      if (!Listed)
        continue;
      const Stmt *S = Listed->getStmt();
      if (const ir::Range Where = Builder.nearestRange(S->getBeginLoc());
          Where && !DamagedLines.empty())
        ElementOffsets.emplace_back(Where.Begin, S);
      const auto *Binary = dyn_cast<BinaryOperator>(S);
      if (const auto *Choice = dyn_cast<ConditionalOperator>(S)) {
        addSink(Choice->getTrueExpr(), *Choice);
        addSink(Choice->getFalseExpr(), *Choice);
      } else if (asLogical(S)) {
        addSink(Binary, *Binary);
      } else if (const auto *Braces = dyn_cast<StmtExpr>(S)) {
        if (const auto *Last =
                dyn_cast_or_null<Expr>(Braces->getSubStmt()->body_back()))
          addSink(Last, *Braces);
      } else if (Binary && Binary->isCommaOp()) {
        markNested(Binary->getRHS());
      } else if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S)) {
        markNested(Launch->getConfig());
        for (const Stmt *Child : S->children())
          markNested(Child);
      } else if (!isa<BinaryConditionalOperator>(S)) {
        for (const Stmt *Child : S->children())
          markNested(Child);
      }
    }
  }
  llvm::stable_sort(ElementOffsets, llvm::less_first());
}

void FunctionLowering::findStatements(const Stmt *S, const Stmt *Enclosing,
                                      const CompoundStmt *Scope) {
  if (!S)
    return;
  if (Enclosing)
    Statements[S] = {Enclosing, Scope};
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    if (const auto *Var = dyn_cast<VarDecl>(Name->getDecl()))
      Mentioned.insert(Var);
  if (const auto *If = dyn_cast<IfStmt>(S); If && Builder.guesses().any())
    noteGuard(*If);
  // Clang drops a label that it rejects, and so cuts off the code after it.
  if (isa<SwitchStmt>(S) && !DamagedLines.empty())
    if (const ir::Range Whole = Builder.exactRange(S->getSourceRange());
        Whole && llvm::any_of(DamagedLines, [&](ir::Range Line) {
          return Whole.contains(Line.start()) &&
                 Builder.textOf(Line).contains("case ");
        }))
      DamagedLines.push_back(Whole);
  const auto *Braces = dyn_cast<CompoundStmt>(S);
  if (!Braces || !Braces->getLBracLoc().isFileID()) {
    for (const Stmt *Child : S->children())
      findStatements(Child, Enclosing, Scope);
    return;
  }
  for (const Stmt *Child : Braces->body())
    findStatements(Child, Child->stripLabelLikeStatements(), Braces);
}

FunctionLowering::PlacedStatement
FunctionLowering::statementOf(const Stmt *S) const {
  // The CFG splits a declaration of several variables into new statements.
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(S);
      Declaration && !Statements.contains(S) && !S->children().empty())
    S = *Declaration->child_begin();
  return Statements.lookup(S);
}

void FunctionLowering::enterStatement(const Stmt *S) {
  const auto [Enclosing, Scope] = statementOf(S);
  CurrentStatement =
      Enclosing ? Builder.statement(*Enclosing, *Scope) : Id<ir::Statement>();
}

static bool mentions(StringRef Line, StringRef Name) {
  return !Name.empty() && Line.contains(Name) &&
         llvm::Regex(("(^|[^[:alnum:]_])" + Name + "($|[^[:alnum:]_])").str())
             .match(Line);
}

/// Clang drops a statement that it cannot parse. The code that follows such a
/// line forgets the variables that the line mentions. \p Element is null at the
/// end of the function.
void FunctionLowering::forgetDamagedCode(const Stmt *Element) {
  for (const ir::Range &Line : DamagedLines) {
    const auto Next =
        llvm::partition_point(ElementOffsets, [&](const auto &Each) {
          return Each.first <= Line.End;
        });
    const Stmt *First = Next == ElementOffsets.end() ? nullptr : Next->second;
    // The parts of a statement do not run in the order of the text.
    const Stmt *Statement = statementOf(First).first;
    if (Element != First &&
        (!Statement || statementOf(Element).first != Statement))
      continue;
    const StringRef Text = Builder.textOf(Line);
    for (const VarDecl *Var : Mentioned)
      if (mentions(Text, Var->getName()))
        emit(Opcode::Forget,
             emitVariable(Opcode::Address, Builder.variable(*Var)));
    if (Target.IsMethod)
      emit(Opcode::Forget, emitThis());
  }
}

void FunctionLowering::lowerRoot(const Stmt &S) {
  enterStatement(&S);
  CurrentHandler = Handlers.lookup(
      isa<DeclStmt>(S) && !S.children().empty() ? *S.child_begin() : &S);
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    if (const auto *Var = dyn_cast<VarDecl>(Declaration->getSingleDecl()))
      lowerDeclaration(*Var);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    lowerReturn(*Return);
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
    SmallVector<Register> Inputs;
    for (const Expr *Input : Assembly->inputs())
      Inputs.push_back(lower(Input));
    const Register Code = emit(Opcode::Assembly, Inputs, {},
                               Builder.syntax(Assembly->getAsmLoc(), "asm"));
    const auto *Gnu = dyn_cast<GCCAsmStmt>(Assembly);
    at(Code).Text =
        Builder.module().Strings.add(Gnu ? Gnu->getAsmString() : "");
    for (const Expr *Output : Assembly->outputs())
      emit(Opcode::Forget, lower(Output));
  } else if (const auto *E = dyn_cast<Expr>(&S)) {
    LastValue = lower(E);
    allowForUnknownStatement(*E);
    if (const Expr *Meeting = Sinks.lookup(E)) {
      QualType T = Meeting->getType();
      if (Meeting->isGLValue())
        T = Context.getPointerType(T);
      Register Value = *LastValue;
      if (asLogical(Meeting))
        Value = emitBinary(ir::Operator::NotEqual, Value, emitLiteral(0));
      if (!T->isVoidType())
        emitWrite(
            {emitVariable(Opcode::Address, Meetings.lookup(Meeting)), T, {}},
            Value, {});
      // These live until the end of the full expression, in another block.
      Temporaries.clear();
    }
  }
  destroyTemporaries();
}

void FunctionLowering::lowerElement(const CFGElement &Element) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Source);
  if (const auto Listed = Element.getAs<CFGStmt>()) {
    const Stmt &S = *Listed->getStmt();
    forgetDamagedCode(&S);
    if (!Nested.contains(&S))
      lowerRoot(S);
    return;
  }
  CurrentStatement = {};
  CurrentHandler = 0;
  if (const auto Member = Element.getAs<CFGInitializer>()) {
    lowerMemberInitializer(*Member->getInitializer());
    destroyTemporaries();
  } else if (const auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Var = *Local->getVarDecl();
    // The caller destroys the copies that it made for the parameters.
    if (!Var.isNRVOVariable() && !isIndirect(Var))
      destroy(
          emitVariable(Opcode::Address, Builder.variable(Var)), Var.getType(),
          Builder.syntax(Local->getTriggerStmt()->getEndLoc(), Var.getName()));
  } else if (const auto Ended = Element.getAs<CFGLifetimeEnds>()) {
    destroyUnknown(*Ended->getVarDecl());
  } else if (const auto Cleanup = Element.getAs<CFGCleanupFunction>()) {
    const VarDecl &Var = *Cleanup->getVarDecl();
    CallBuilder Call;
    Call.Site.Callee = Builder.function(*Cleanup->getFunctionDecl());
    addArgument(Call, emitVariable(Opcode::Address, Builder.variable(Var)),
                Context.getPointerType(Var.getType()), {});
    emitCall(std::move(Call), Opcode::Call, Context.VoidTy,
             Builder.syntax(Var.getLocation(), Var.getName()));
  } else if (const auto Own = Element.getAs<CFGMemberDtor>()) {
    const FieldDecl &Field = *Own->getFieldDecl();
    destroy(emitField(emitThis(), Field), Field.getType(),
            Builder.syntax(Field.getLocation(), Field.getName()));
  } else if (const auto Inherited = Element.getAs<CFGBaseDtor>()) {
    const CXXBaseSpecifier &Base = *Inherited->getBaseSpecifier();
    destroy(emitBase(emitThis(), Method->getParent(),
                     Base.getType()->getAsCXXRecordDecl()),
            Base.getType(), Builder.syntax(Base.getBaseTypeLoc(), "*this"));
  }
}

/// Lowers a switch as a chain of comparisons.
void FunctionLowering::lowerSwitch(const CFGBlock &From,
                                   const SwitchStmt &Switch) {
  const QualType T = Switch.getCond()->getType();
  const Id<ir::Variable> Subject = Builder.temporary(Builder.type(T));
  const Register Value = LastValue ? *LastValue : emitUnknown(T);
  emitWrite({emitVariable(Opcode::Address, Subject), T, {}}, Value, {});
  for (const CFGBlock *To : drop_end(From.succs())) {
    const auto *Case =
        To ? dyn_cast_or_null<CaseStmt>(To->getLabel()) : nullptr;
    if (!Case)
      continue;
    const Register Test =
        Case->caseStmtIsGNURange()
            ? emitUnknown(Context.BoolTy)
            : emitBinary(ir::Operator::Equal, emitValueOf(Subject),
                         lower(Case->getLHS()));
    const uint32_t Next = Target.Blocks.size();
    Target.Blocks[Current].Condition = Test;
    Target.Blocks[Current].Written = Builder.syntax(
        Case->getBeginLoc(),
        "case " + Builder.module()[syntax(*Case->getLHS())].Text);
    Target.Blocks[Current].Successors = {To->getBlockID(), Next};
    Target.Blocks.emplace_back();
    Current = Next;
  }
  if (const CFGBlock *Default = *From.succ_rbegin())
    Target.Blocks[Current].Successors = {Default->getBlockID()};
}

void FunctionLowering::lowerTerminator(const CFGBlock &From, const CFG &Graph) {
  if (&From == &Graph.getExit())
    forgetDamagedCode(nullptr);

  const bool Throws = llvm::any_of(From, [](const CFGElement &Element) {
    const auto Listed = Element.getAs<CFGStmt>();
    return Listed && isa<CXXThrowExpr>(Listed->getStmt());
  });
  if (From.hasNoReturnElement() || Throws)
    return;
  if (const auto *Switch =
          dyn_cast_or_null<SwitchStmt>(From.getTerminatorStmt())) {
    lowerSwitch(From, *Switch);
    return;
  }
  SmallVector<uint32_t, 2> Reachable;
  for (const CFGBlock *To : From.succs())
    if (To)
      Reachable.push_back(To->getBlockID());
  // A computed goto has any number of successors.
  while (Reachable.size() > 2) {
    const uint32_t Next = Target.Blocks.size();
    Target.Blocks[Current].Condition = emitUnknown(Context.BoolTy);
    Target.Blocks[Current].Successors = {Reachable.pop_back_val(), Next};
    Target.Blocks.emplace_back();
    Current = Next;
    LastValue.reset();
  }
  if (Reachable.size() == 2)
    Target.Blocks[Current].Condition =
        LastValue && From.getTerminatorCondition()
            ? *LastValue
            : emitUnknown(Context.BoolTy);
  Target.Blocks[Current].Successors = Reachable;
}

void FunctionLowering::describeTerminator(const CFGBlock &From) {
  const Stmt *Last = From.getTerminatorStmt();
  for (const CFGElement &Element : From)
    if (const auto Listed = Element.getAs<CFGStmt>();
        Listed && isa<ReturnStmt>(Listed->getStmt()))
      Last = Listed->getStmt();
  Id<ir::Syntax> Written;
  if (isa_and_present<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Last))
    Written =
        Builder.syntax(Last->getBeginLoc(), isa<ReturnStmt>(Last)  ? "return"
                                            : isa<BreakStmt>(Last) ? "break"
                                            : isa<GotoStmt>(Last) ? "goto"
                                                                  : "continue");
  else if (const Expr *Condition = From.getLastCondition();
           Condition && !isa<SwitchStmt>(Last))
    Written = syntax(*Condition);
  Target.Blocks[Current].Written = Written;
}

static void markUsedResults(const ir::Block &B, ir::Module &M) {
  const auto Use = [&](ir::Register Result) {
    if (const Id<ir::CallSite> Site = B.Instructions[Result].Site)
      M.CallSites[Site].IsResultUsed = true;
  };
  for (const ir::Instruction &I : B.Instructions)
    llvm::for_each(I.Operands, Use);
  if (B.Successors.size() == 2)
    Use(B.Condition);
}

static bool branchesOnGuess(const Stmt *Code, Guesses &Guessed) {
  if (!Code || !Guessed.any())
    return false;
  if (isa<IfStmt, SwitchStmt, ConditionalOperator>(Code) &&
      Guessed.holdsGuess(*Code->child_begin()))
    return true;
  return llvm::any_of(Code->children(), [&](const Stmt *Child) {
    return branchesOnGuess(Child, Guessed);
  });
}

bool FunctionLowering::lowerBody(const FunctionDecl &D) {
  Source = &D;
  Around.IsInTemplate = D.isTemplateInstantiation();
  for (const DeclContext *Scope = &D; Scope; Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope))
      Around.IsInTemplate |= Outer->isTemplateInstantiation();
  if (isLambdaCallOperator(&D))
    cast<CXXMethodDecl>(D).getParent()->getCaptureFields(Captures,
                                                         CapturedThis);

  const ir::Range Whole =
      Builder.exactRange(Context.getSourceManager()
                             .getExpansionRange(D.getBody()->getSourceRange())
                             .getAsRange());
  Target.TestsArchitecture =
      !Context.getLangOpts().CUDAIsDevice &&
      Builder.directives().dependsOnSide(D.getSourceRange());
  Target.Offloads =
      Builder.directives().offloads(D.getBody()->getSourceRange());
  DamagedLines = Builder.damagedLines(Whole);
  Target.HasErrors = !DamagedLines.empty();
  CFG::BuildOptions Options;
  Options.setAllAlwaysAdd();
  Options.AddInitializers = true;
  Options.AddImplicitDtors = true;
  Options.AddLifetime = Builder.guesses().any();
  Options.PruneTriviallyFalseEdges =
      !branchesOnGuess(D.getBody(), Builder.guesses());
  const std::unique_ptr<CFG> Graph =
      CFG::buildCFG(&D, D.getBody(), &Context, Options);
  if (!Graph)
    return false;
  findStatements(D.getBody(), nullptr, nullptr);
  findRoots(*Graph);

  Target.Blocks.resize(Graph->getNumBlockIDs());
  Target.EntryBlock = Graph->getEntry().getBlockID();
  Target.ExitBlock = Graph->getExit().getBlockID();
  findHandlers(*Graph);
  for (const CFGBlock *B : *Graph) {
    Current = B->getBlockID();
    LastValue.reset();
    for (const CFGElement &Element : *B)
      lowerElement(Element);
    describeTerminator(*B);
    lowerTerminator(*B, *Graph);
  }
  addHandlerEntries(*Graph);
  for (const ir::Block &B : Target.Blocks)
    markUsedResults(B, Builder.module());
  return true;
}

void FunctionLowering::lowerInitializer(const VarDecl &Global) {
  Around.IsInTemplate =
      isTemplateInstantiation(Global.getTemplateSpecializationKind());
  Target.Blocks.resize(1);
  const Destination To{emitVariable(Opcode::Address, Builder.variable(Global)),
                       Global.getType(),
                       {}};
  emit(Opcode::Zero, To.Address, Builder.type(To.Type));
  if (Global.hasInit())
    initialize(To, Global.getInit());
  destroyTemporaries();
}

} // namespace cudalint::lower
