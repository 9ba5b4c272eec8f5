add_lint_unittest(device StripesTest.cpp LINK cudalint_device)
