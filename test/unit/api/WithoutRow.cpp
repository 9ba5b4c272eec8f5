//===- WithoutRow.cpp - Prints the names that the API tables lack ---------===//
//
// Reads one name from each line of the standard input.
//
//===----------------------------------------------------------------------===//

#include "api/Catalog.h"
#include <iostream>

int main() {
  const cudalint::ir::Module Empty;
  const cudalint::api::Wrappers None;
  const cudalint::api::Catalog Library(Empty, None);
  for (std::string Name; std::getline(std::cin, Name);)
    if (!Library.knows(Name))
      std::cout << cudalint::api::publicName(Name).str() << '\n';
}
