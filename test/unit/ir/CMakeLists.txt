add_lint_unittest(ir ModuleTest.cpp PagedTableTest.cpp LINK cudalint_ir)
