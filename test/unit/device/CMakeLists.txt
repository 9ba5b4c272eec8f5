add_lint_unittest(device LocalsTest.cpp StripesTest.cpp LINK cudalint_device)
