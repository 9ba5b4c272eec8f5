add_lint_unittest(link LinkTest.cpp LINK cudalint_link)
