//===- ModuleBuilder.h - Gives declarations their IR rows -------*- C++ -*-===//
//
// Maps files, types, variables, functions and source text to the rows of a
// module, adding each the first time that it is asked for.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_MODULEBUILDER_H
#define CUDALINT_LOWER_MODULEBUILDER_H

#include "ir/Module.h"
#include "lower/Directives.h"
#include "lower/Guesses.h"
#include "lower/Lower.h"
#include "lower/Survey.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

namespace cudalint::lower {

/// Where an expression stands, as far as editing it is concerned.
struct Surroundings {
  bool IsInTemplate = false;
  /// It is part of a call that is written out in one piece, so a macro that
  /// repeats it repeats the whole call.
  bool IsInWrittenCall = false;
};

class ModuleBuilder {
public:
  ModuleBuilder(clang::ASTContext &Context,
                llvm::ArrayRef<clang::SourceLocation> Errors);

  /// Lowers the surveyed code and whatever it refers to.
  ir::Module build(SharedRows *ForDevice) &&;
  /// Lowers the surveyed device code into \p Host.
  ir::Module buildDeviceSide(ir::Module Host, const SharedRows &Shared) &&;

  clang::ASTContext &context() const { return Context; }
  ir::Module &module() { return Built; }
  Directives &directives() { return Preprocessed; }
  Guesses &guesses() { return Guessed; }

  // LowerTypes.cpp
  /// A reference becomes a pointer.
  Id<ir::Type> type(clang::QualType T);
  Id<ir::Type> pointerTo(clang::QualType T) {
    return type(Context.getPointerType(T.getNonReferenceType()));
  }

  /// The type of an object that is constructed, with its Overriders.
  Id<ir::Type> dynamicType(const clang::CXXRecordDecl &Class);

  // LowerDeclarations.cpp
  Id<ir::Variable> variable(const clang::ValueDecl &D);
  Id<ir::Variable> macro(llvm::StringRef Name);
  Id<ir::Variable> temporary(Id<ir::Type> T);
  /// A library method is named after \p Object, the class that it is called on.
  Id<ir::Function> function(const clang::FunctionDecl &D,
                            const clang::CXXRecordDecl *Object = nullptr);

  /// A function of the standard library that the code does not name itself.
  Id<ir::Function> libraryFunction(llvm::StringRef Name);
  /// One that nothing declares.
  Id<ir::Function>
  undeclaredFunction(llvm::StringRef Name,
                     ir::Function::Side RunsOn = ir::Function::Side::Host);

  // LowerSource.cpp
  Id<ir::Syntax> syntax(const clang::Expr &E, Surroundings Around);
  /// Stands for code that has no expression, such as an implicit destructor.
  Id<ir::Syntax> syntax(clang::SourceLocation Token, llvm::StringRef Text);
  Id<ir::Statement> statement(const clang::Stmt &S,
                              const clang::CompoundStmt &Scope);
  /// The bytes that hold exactly these tokens; unset if there are none.
  ir::Range exactRange(clang::SourceRange Tokens);
  /// The token, or the macro that it comes from.
  ir::Range nearestRange(clang::SourceLocation Token);
  llvm::StringRef textOf(ir::Range Where) const;
  /// The name of the object-like macro that expands to exactly \p E.
  llvm::StringRef macroName(const clang::Expr &E);
  /// The lines with parse errors within \p Where, in order.
  std::vector<ir::Range> damagedLines(ir::Range Where);

private:
  void lowerPending();
  void share(SharedRows &Shared) const;
  unsigned readsInOtherConfigurations(const clang::VarDecl &D,
                                      const Survey::Mentions &Seen);
  ir::Type describe(clang::QualType T);
  void describeGlobal(const clang::VarDecl &D, ir::Variable &Row);
  ir::Variable::Storage storageOf(const clang::VarDecl &D);
  Id<ir::Variable> undeclared(const clang::ValueDecl &D);
  Id<ir::Variable> hiddenSymbol(const clang::ValueDecl &D);
  /// The text of a declaration up to its name, within that line.
  llvm::StringRef specifiersBefore(ir::Range Name) const;
  bool isC() const { return !Context.getLangOpts().CPlusPlus; }
  bool isInSight(const clang::FieldDecl &D);
  bool isInMainSource(const clang::Decl &D) const;
  ir::Range range(clang::SourceLocation Begin, clang::SourceLocation End);
  void outline(const clang::Expr &E, Surroundings Around, ir::Syntax &Row);

  clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  llvm::ArrayRef<clang::SourceLocation> Errors;
  Survey Surveyed;
  Directives Preprocessed;
  Guesses Guessed;
  /// Set in the device's pass.
  const SharedRows *FromHost = nullptr;
  llvm::StringMap<Id<ir::Function>> LibraryFunctions;
  llvm::StringMap<Id<ir::Function>> UndeclaredFunctions;
  ir::Module Built;

  llvm::DenseMap<clang::FileID, Id<ir::File>> Files;
  std::vector<llvm::StringRef> FileContents;
  llvm::DenseMap<clang::QualType, Id<ir::Type>> Types;
  llvm::DenseMap<const clang::Decl *, Id<ir::Variable>> Variables;
  llvm::StringMap<Id<ir::Variable>> Macros;
  llvm::StringMap<Id<ir::Variable>> Undeclared;
  llvm::DenseMap<std::pair<const clang::Decl *, const clang::Decl *>,
                 Id<ir::Function>>
      Functions;
  llvm::DenseMap<const clang::Expr *, Id<ir::Syntax>> Syntaxes;
  llvm::DenseMap<const clang::Stmt *, Id<ir::Statement>> Statements;
  /// Functions and initialized globals that have a row but no code yet.
  std::deque<std::pair<const clang::ValueDecl *, Id<ir::Function>>> Pending;
};

/// The qualified name without template arguments or inline namespaces.
std::string plainName(const clang::NamedDecl &D);

/// A name that is the same in each pass over a file; empty if there is none.
std::string identityOf(const clang::Decl &D);
ir::Function::Side sideOf(const clang::FunctionDecl &D);
/// Whether the variable's storage holds the address of its value.
bool isIndirect(const clang::ValueDecl &D);

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_MODULEBUILDER_H
