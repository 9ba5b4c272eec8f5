# Parsing LLVM's and Clang's headers takes about half of the build. Precompiled,
# they hide a missing #include, so scripts/lint parses every file without them.

# add_shared_headers(<name> <header>...) adds cudalint_<name>_headers.
function(add_shared_headers name)
  set(target cudalint_${name}_headers)
  set(source ${PROJECT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${target} STATIC ${source})
  target_link_libraries(${target} PRIVATE cudalint_options)
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()

set(llvm_headers
  <llvm/ADT/DenseSet.h>
  <llvm/ADT/IntrusiveRefCntPtr.h>
  <llvm/ADT/MapVector.h>
  <llvm/ADT/STLExtras.h>
  <llvm/ADT/SetVector.h>
  <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSet.h>
  <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/Path.h>
  <deque>
  <functional>
  <map>
  <set>
  <variant>)
add_shared_headers(llvm ${llvm_headers})
add_shared_headers(clang ${llvm_headers}
  <clang/AST/ASTContext.h>
  <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/Analysis/CFG.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>)
