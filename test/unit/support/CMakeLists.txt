add_lint_unittest(support PathsTest.cpp SerializeTest.cpp LINK cudalint_support)
