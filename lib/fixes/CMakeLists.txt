add_lint_library(fixes
  Deallocators.cpp
  FixBuilder.cpp
  HostCopies.cpp
  KernelFixes.cpp
  ManagedMemory.cpp
  MissingFrees.cpp
  PitchFixes.cpp
  SizeFixes.cpp
  SizeofFixes.cpp
  Spelling.cpp
  SymbolFixes.cpp
  Waits.cpp
  LINK cudalint_units)
