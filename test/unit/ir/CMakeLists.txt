add_lint_unittest(ir ModuleTest.cpp LINK cudalint_ir)
