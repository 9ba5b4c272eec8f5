#include "parse/ErrorCollector.h"
#include "parse/Repairs.h"
#include "support/Paths.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint::parse {

ParseProblem makeProblem(ParseProblem::Kind What, std::string Message,
                         SourceLocation Location,
                         const SourceManager &Sources) {
  ParseProblem Problem;
  Problem.What = What;
  Problem.Message = std::move(Message);
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Location));
  if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
    llvm::SmallString<256> Path = Entry->getName();
    Sources.getFileManager().makeAbsolutePath(Path);
    Problem.File = absolutePath(Path);
    Problem.Offset = Offset;
    Problem.Line = Sources.getLineNumber(File, Offset);
  }
  return Problem;
}

/// Errors that nvcc does not always raise, after which the AST is whole.
static bool isHarmless(unsigned ID) {
  switch (ID) {
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_invalid_argument_type:
  case diag::err_requires_positive_value:
  case diag::err_capture_bad_target:
  case diag::err_cuda_nonstatic_constdev:
  case diag::err_goto_into_protected_scope:
  case diag::err_not_found_by_two_phase_lookup:
  case diag::err_member_extra_qualification:
  case diag::err_missing_type_specifier:
    return true;
  default:
    return false;
  }
}

/// Errors that nvcc does not raise, which cost a declaration or a statement.
static bool isClangOnly(unsigned ID) {
  switch (ID) {
  case diag::err_cuda_ovl_target:
  case diag::err_cuda_unattributed_constexpr_cannot_overload_device:
  case diag::err_cuda_grid_constant_not_allowed:
  case diag::err_dynamic_var_init:
  case diag::err_variable_object_no_init:
  // The host's rules for inline assembly are applied to PTX.
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_input_size:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_output_size:
  case diag::err_asm_invalid_escape:
  case diag::err_asm_invalid_operand_number:
  case diag::err_asm_unknown_register_name:
    return true;
  default:
    return false;
  }
}

static bool isAboutUndeclaredName(unsigned ID) {
  switch (ID) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_use:
  case diag::err_unknown_typename:
  case diag::err_typename_nested_not_found:
  case diag::err_no_member:
  case diag::err_no_member_template:
  case diag::err_no_template:
  case diag::err_expected_namespace_name:
  case diag::err_expected_class_name:
  case diag::ext_implicit_function_decl_c99:
  case diag::warn_implicit_function_decl:
    return true;
  default:
    return false;
  }
}

/// Errors about a class that is declared, and whose definition is missing.
static bool isAboutIncompleteType(unsigned ID) {
  return llvm::is_contained(
      {diag::err_template_instantiate_undefined,
       diag::err_typecheck_decl_incomplete_type,
       diag::err_incomplete_member_access,
       diag::err_sizeof_alignof_incomplete_or_sizeless_type},
      ID);
}

/// Real errors after which the code is in the AST all the same.
static bool keepsCode(unsigned ID) {
  return llvm::is_contained(
      {diag::err_main_returns_nonint, diag::err_member_decl_does_not_match,
       diag::err_definition_of_implicitly_declared_member},
      ID);
}

/// nvcc checks which side a callee is on only where it generates code for the
/// call, and so does not in these places.
static bool mayCallOtherSide(const Sema &Analysis) {
  const FunctionDecl *Caller =
      Analysis.getCurFunctionDecl(/*AllowLambda=*/true);
  return !Caller || Analysis.isUnevaluatedContext() ||
         Analysis.inTemplateInstantiation() || isLambdaCallOperator(Caller) ||
         Caller->isDefaulted() || Caller->hasAttr<CUDADeviceAttr>() ||
         Caller->hasAttr<CUDAGlobalAttr>();
}

static bool redefinesDeviceFunction(const Diagnostic &Info) {
  if (Info.getID() != diag::err_redefinition ||
      Info.getArgKind(0) != DiagnosticsEngine::ak_nameddecl)
    return false;
  const auto *Redefined =
      reinterpret_cast<const NamedDecl *>(Info.getRawArg(0));
  return isa<FunctionDecl>(Redefined) && Redefined->hasAttr<CUDADeviceAttr>();
}

static std::vector<std::string> repairsAt(SourceLocation Name,
                                          const Sema &Analysis) {
  const SourceManager &Sources = Analysis.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
  std::optional<StringRef> Text = Sources.getBufferDataOrNone(File);
  if (!Text)
    return {};
  return repairsFor(*Text, Offset, Analysis.getLangOpts().CPlusPlus);
}

/// The class that is only declared, as <iosfwd> declares std::ifstream.
static std::vector<std::string> repairsForClass(const Diagnostic &Info) {
  for (unsigned Index = 0; Index != Info.getNumArgs(); ++Index)
    if (Info.getArgKind(Index) == DiagnosticsEngine::ak_qualtype)
      if (const TagDecl *Class =
              QualType::getFromOpaquePtr(
                  reinterpret_cast<void *>(Info.getRawArg(Index)))
                  ->getAsTagDecl();
          Class && Class->isInStdNamespace())
        return repairsFor(("std::" + Class->getName()).str(), strlen("std::"),
                          /*IsCxx=*/true);
  return {};
}

ParseError makeUnknownNameError(StringRef Name, SourceLocation Location,
                                const Sema &Analysis) {
  ParseError Error;
  Error.Problem = makeProblem(ParseProblem::Kind::UnknownName,
                              ("'" + Name + "' is not declared").str(),
                              Location, Analysis.getSourceManager());
  Error.Problem.Name = Name;
  Error.Location = Location;
  Error.DropsCode = false;
  Error.Repairs = repairsAt(Location, Analysis);
  return Error;
}

/// C lets a function be called undeclared. That matters only if the function is
/// a checking macro, or is CUDA's and the runtime's header is absent.
static bool hidesCudaCall(const Diagnostic &Info, const Sema &Analysis) {
  if (Info.getID() != diag::ext_implicit_function_decl_c99 &&
      Info.getID() != diag::warn_implicit_function_decl)
    return false;
  return llvm::any_of(
      repairsAt(Info.getLocation(), Analysis), [&](StringRef Repair) {
        return Repair.contains("__VA_ARGS__") ||
               (Repair.contains("<cuda_runtime.h>") &&
                !Analysis.getPreprocessor().isMacroDefined("CUDART_VERSION"));
      });
}

/// The prelude makes `__shared__` an annotation, so the device's pass takes
/// such a variable for the host's.
static bool namesSharedVariable(const Diagnostic &Info) {
  constexpr unsigned Named = 2;
  if (Info.getID() != diag::err_ref_bad_target ||
      Info.getArgKind(Named) != DiagnosticsEngine::ak_nameddecl)
    return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang keeps arguments so.
  const auto *D = reinterpret_cast<const NamedDecl *>(Info.getRawArg(Named));
  return isa<VarDecl>(D) && D->hasAttr<AnnotateAttr>();
}

static ParseProblem describe(const Diagnostic &Info) {
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (Info.getLocation().isValid())
    return makeProblem(ParseProblem::Kind::Error, std::string(Message),
                       Info.getLocation(), Info.getSourceManager());
  ParseProblem Problem;
  Problem.Message = Message.str();
  return Problem;
}

void ErrorCollector::addError(const Diagnostic &Info) {
  ParseError &Error = Errors.emplace_back();
  Error.Problem = describe(Info);
  Error.Location = Info.getLocation();
  unsigned ID = Info.getID();
  Error.IsReal = !isHarmless(ID) && !isClangOnly(ID);
  Error.DropsCode = !isHarmless(ID) && !keepsCode(ID);
  MayCallOtherSide = false;
  RedefinesDeviceFunction = redefinesDeviceFunction(Info);
  if (Error.Location.isInvalid() || !Compiler || !Compiler->hasSema())
    return;

  const Sema &Analysis = Compiler->getSema();
  const SourceManager &Sources = Info.getSourceManager();
  bool InFunction = Analysis.CurContext->isFunctionOrMethod();
  MayCallOtherSide = mayCallOtherSide(Analysis);
  Error.IsInTemplate = InFunction &&
                       Analysis.CurContext->isDependentContext() &&
                       ID >= diag::DIAG_START_SEMA;
  if (ID == diag::err_ref_bad_target ||
      ID == diag::err_ref_bad_target_global_initializer)
    Error.IsReal = !MayCallOtherSide;
  if (namesSharedVariable(Info))
    Error.IsReal = Error.DropsCode = false;

  if (Sources.isInSystemHeader(Error.Location)) {
    // The bodies of library functions are never read.
    Error.IsReal &= !InFunction || ID == diag::err_pp_hash_error;
  } else if (isAboutUndeclaredName(ID)) {
    Error.IsAboutName = true;
    Error.Repairs = repairsAt(Error.Location, Analysis);
    Error.Problem.What = ParseProblem::Kind::UnknownName;
    Error.Problem.Name = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Sources.getSpellingLoc(Error.Location)),
        Sources, Analysis.getLangOpts());
  } else if (isAboutIncompleteType(ID)) {
    Error.IsAboutName = true;
    Error.Repairs = repairsForClass(Info);
  }

  // "int" is implied for main alone; elsewhere the declaration is lost.
  if (ID == diag::err_missing_type_specifier &&
      Lexer::getSourceText(CharSourceRange::getTokenRange(Error.Location),
                           Sources, Analysis.getLangOpts()) != "main")
    Error.IsReal = Error.DropsCode = true;
}

void ErrorCollector::addNote(const Diagnostic &Info) {
  if (Info.getID() == diag::note_ovl_candidate_bad_target && MayCallOtherSide)
    Errors.back().IsReal = false;
  // Code for old GPUs defines what the toolkit now has, like atomicAdd(double).
  if (RedefinesDeviceFunction && Info.getLocation().isValid() &&
      Info.getSourceManager().isInSystemHeader(Info.getLocation()))
    Errors.back().IsReal = false;
}

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level == DiagnosticsEngine::Note) {
    if (NotesBelongToError)
      addNote(Info);
    return;
  }
  NotesBelongToError =
      Level == DiagnosticsEngine::Error ||
      (Level == DiagnosticsEngine::Warning && Compiler && Compiler->hasSema() &&
       hidesCudaCall(Info, Compiler->getSema()));
  if (NotesBelongToError)
    addError(Info);
  if (Level == DiagnosticsEngine::Fatal && !Fatal)
    Fatal = describe(Info);
}

} // namespace cudalint::parse
