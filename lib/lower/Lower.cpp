//===- Lower.cpp - From Clang's AST to the IR -----------------------------===//

#include "lower/Lower.h"
#include "lower/FunctionLowering.h"
#include "lower/ModuleBuilder.h"

using namespace clang;

namespace cudalint::lower {

ModuleBuilder::ModuleBuilder(ASTContext &Context,
                             ArrayRef<SourceLocation> Errors)
    : Context(Context), Sources(Context.getSourceManager()), Errors(Errors),
      Surveyed(surveyUserCode(Context)) {}

ir::Module ModuleBuilder::build() && {
  for (const VarDecl *Global : Surveyed.Globals)
    variable(*Global);
  for (const FunctionDecl *Definition : Surveyed.Functions)
    function(*Definition);
  for (; !Pending.empty(); Pending.pop_front()) {
    const auto [D, Row] = Pending.front();
    FunctionLowering Lowering(*this, Built.Functions[Row]);
    if (const auto *Global = dyn_cast<VarDecl>(D))
      Lowering.lowerInitializer(*Global);
    else if (!Lowering.lowerBody(*cast<FunctionDecl>(D)))
      Built.Unlowered.push_back(Row);
  }
  return std::move(Built);
}

ir::Module lowerTranslationUnit(ASTContext &Context,
                                ArrayRef<SourceLocation> Errors) {
  return ModuleBuilder(Context, Errors).build();
}

} // namespace cudalint::lower
