add_lint_unittest(flags FlagsTest.cpp LINK cudalint_flags)
