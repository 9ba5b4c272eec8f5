add_lint_unittest(report FixesTest.cpp FormatsTest.cpp RewriteTest.cpp
  LINK cudalint_report clangTidy)
