add_lint_library(checks
  Checks.cpp
  Context.cpp
  HostDeref.cpp
  InvalidSymbol.cpp
  ManagedMemoryFix.cpp
  MissingSizeof.cpp
  SizeFixes.cpp
  SymbolFixes.cpp
  WidthInElements.cpp
  LINK cudalint_analysis)
