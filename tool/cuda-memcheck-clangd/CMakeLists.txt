add_executable(cuda-memcheck-clangd
  Commands.cpp
  HeaderBodies.cpp
  Leniency.cpp
  Main.cpp
  Wording.cpp)

# The whole of the tweaks, as they register themselves. They are named by file
# because their targets also ask for static copies of libclang-cpp's parts,
# and clangdMain's asks for gRPC.
target_link_libraries(cuda-memcheck-clangd PRIVATE
  cudalint_tidy_registration
  cudalint_parse
  $<TARGET_FILE:clangdMain>
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
  clangDaemon
  clangTidy)

# Routes clangd's calls of <symbol> through Main.cpp, which knows it as <macro>.
function(wrap_clangd_function macro symbol)
  target_compile_definitions(cuda-memcheck-clangd PRIVATE ${macro}="${symbol}")
  target_link_options(cuda-memcheck-clangd PRIVATE LINKER:--wrap=${symbol})
endfunction()

wrap_clangd_function(IS_FAST_TIDY_CHECK
  _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
wrap_clangd_function(GET_TIDY_OPTIONS_FOR_FILE
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
wrap_clangd_function(COMMAND_MANGLER
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
wrap_clangd_function(PREPARE_COMPILER_INSTANCE
  _ZN5clang6clangd23prepareCompilerInstanceESt10unique_ptrINS_18CompilerInvocationESt14default_deleteIS2_EEPKNS_19PrecompiledPreambleES1_IN4llvm12MemoryBufferES3_ISA_EENS9_18IntrusiveRefCntPtrINS9_3vfs10FileSystemEEERNS_18DiagnosticConsumerE)
wrap_clangd_function(BUILD_PREAMBLE
  _ZN5clang19PrecompiledPreamble5BuildERKNS_18CompilerInvocationEPKN4llvm12MemoryBufferENS_14PreambleBoundsENS4_18IntrusiveRefCntPtrINS_17DiagnosticsEngineEEENS9_INS4_3vfs10FileSystemEEESt10shared_ptrINS_22PCHContainerOperationsEEbNS4_9StringRefERNS_17PreambleCallbacksE)
wrap_clangd_function(WRITE_PUBLISH_DIAGNOSTICS
  _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
wrap_clangd_function(READ_CODE_ACTION
  _ZN5clang6clangd8fromJSONERKN4llvm4json5ValueERNS0_16CodeActionParamsENS2_4PathE)

install(TARGETS cuda-memcheck-clangd DESTINATION bin)
