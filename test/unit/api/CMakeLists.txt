add_lint_unittest(api CatalogTest.cpp LINK cudalint_api)
