//===- Lower.cpp - From Clang's AST to the IR -----------------------------===//

#include "lower/Lower.h"
#include "lower/FunctionLowering.h"
#include "lower/ModuleBuilder.h"

using namespace clang;

namespace cudalint::lower {

ModuleBuilder::ModuleBuilder(ASTContext &Context,
                             ArrayRef<SourceLocation> Errors)
    : Context(Context), Sources(Context.getSourceManager()), Errors(Errors),
      Surveyed(surveyUserCode(Context)), Preprocessed(Context),
      Guessed(Context, Errors) {}

static bool isDeviceCode(ir::Function::Side RunsOn) {
  return RunsOn == ir::Function::Side::Kernel ||
         RunsOn == ir::Function::Side::Device;
}

void ModuleBuilder::lowerPending() {
  for (; !Pending.empty(); Pending.pop_front()) {
    const auto [D, Row] = Pending.front();
    FunctionLowering Lowering(*this, Built.Functions[Row]);
    if (const auto *Global = dyn_cast<VarDecl>(D))
      Lowering.lowerInitializer(*Global);
    else if (!Lowering.lowerBody(*cast<FunctionDecl>(D)))
      Built.Unlowered.push_back(Row);
  }
}

void ModuleBuilder::share(SharedRows &Shared) const {
  const auto Add = [](auto &Rows, const Decl &D, auto Row) {
    // Rows with one name, as two lambdas may be, cannot be told apart.
    const std::string Name = identityOf(D);
    if (const auto [Known, IsNew] = Rows.try_emplace(Name, Row);
        !IsNew || Name.empty())
      Known->second = {};
  };
  for (const auto &[Key, Row] : Functions)
    if (Built[Row].hasBody() && isDeviceCode(Built[Row].RunsOn))
      Add(Shared.Functions, *Key.first, Row);
  for (const auto &[D, Row] : Variables)
    if (Built[Row].isMemberOrGlobal())
      Add(Shared.Variables, *D, Row);
}

ir::Module ModuleBuilder::build(SharedRows *ForDevice) && {
  for (const VarDecl *Global : Surveyed.Globals)
    variable(*Global);
  for (const FunctionDecl *Definition : Surveyed.Functions.takeVector())
    function(*Definition);
  lowerPending();
  if (ForDevice && Preprocessed.anyDependsOnSide() &&
      llvm::any_of(Built.Functions, [](const ir::Function &F) {
        return F.hasBody() && F.RunsOn == ir::Function::Side::Kernel;
      }))
    share(*ForDevice);
  return std::move(Built);
}

ir::Module ModuleBuilder::buildDeviceSide(ir::Module Host,
                                          const SharedRows &Shared) && {
  Built = std::move(Host);
  FromHost = &Shared;
  FileContents.resize(Built.Files.size());
  for (const FunctionDecl *Definition : Surveyed.Functions)
    if (isDeviceCode(sideOf(*Definition)) &&
        Shared.Functions.lookup(identityOf(*Definition)))
      function(*Definition);
  lowerPending();
  return std::move(Built);
}

ir::Module lowerTranslationUnit(ASTContext &Context,
                                ArrayRef<SourceLocation> Errors,
                                SharedRows *ForDevice) {
  return ModuleBuilder(Context, Errors).build(ForDevice);
}

ir::Module lowerDeviceSide(ASTContext &Context, ArrayRef<SourceLocation> Errors,
                           ir::Module Host, const SharedRows &Shared) {
  return ModuleBuilder(Context, Errors)
      .buildDeviceSide(std::move(Host), Shared);
}

} // namespace cudalint::lower
