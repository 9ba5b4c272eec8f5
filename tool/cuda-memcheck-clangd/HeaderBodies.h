//===- HeaderBodies.h - Keeps the bodies in the user's headers --*- C++ -*-===//
//
// clangd precompiles a file's headers without their function bodies, and most
// projects wrap CUDA in just such functions.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_MEMCHECK_CLANGD_HEADERBODIES_H
#define CUDALINT_CUDA_MEMCHECK_CLANGD_HEADERBODIES_H

#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/PrecompiledPreamble.h"

namespace cudalint::editor {

/// Does what clangd's own callbacks do, but has the user's functions parsed
/// once CUDA has been included.
class HeaderBodies : public clang::PreambleCallbacks {
public:
  explicit HeaderBodies(clang::PreambleCallbacks &Next) : Next(Next) {}

  void BeforeExecute(clang::CompilerInstance &Instance) override;
  bool shouldSkipFunctionBody(clang::Decl *Function) override;

  void AfterExecute(clang::CompilerInstance &Instance) override {
    Next.AfterExecute(Instance);
  }
  void AfterPCHEmitted(clang::ASTWriter &Writer) override {
    Next.AfterPCHEmitted(Writer);
  }
  void HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    Next.HandleTopLevelDecl(Group);
  }
  std::unique_ptr<clang::PPCallbacks> createPPCallbacks() override {
    return Next.createPPCallbacks();
  }
  clang::CommentHandler *getCommentHandler() override {
    return Next.getCommentHandler();
  }

private:
  clang::PreambleCallbacks &Next;
  clang::CompilerInstance *Compiler = nullptr;
};

} // namespace cudalint::editor

#endif // CUDALINT_CUDA_MEMCHECK_CLANGD_HEADERBODIES_H
