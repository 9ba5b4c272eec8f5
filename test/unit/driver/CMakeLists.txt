add_lint_unittest(driver DriverTest.cpp LINK cudalint_driver)
