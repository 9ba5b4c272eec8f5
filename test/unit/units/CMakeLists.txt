add_lint_unittest(units AnalysisTest.cpp UnitsTest.cpp LINK cudalint_units)
