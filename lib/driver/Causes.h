//===- Causes.h - Why files were analysed in part ---------------*- C++ -*-===//
//
// One missing header leads to many errors in many files. The user is told of
// each cause once, and of what it cost.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_CAUSES_H
#define CUDALINT_DRIVER_CAUSES_H

#include "parse/Parse.h"
#include "report/Report.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace cudalint::report {
class Sources;
} // namespace cudalint::report

namespace cudalint::driver {

class Causes {
public:
  /// Takes the problems of a parse of \p File that has some.
  void add(llvm::StringRef File, const parse::ParseResult &Parse);

  std::vector<report::Problem> explain(const report::Sources &Files) const;

private:
  struct Cause {
    /// Where it was first met.
    parse::ParseProblem First;
    /// The headers that are missing, or the names that are unknown.
    std::vector<std::string> Names;
    /// The errors that followed it in the first file.
    size_t LaterErrors = 0;
    std::map<std::string, parse::Losses> Cost;
  };

  Cause &causeFor(const parse::ParseProblem &First, const std::string &Key);

  llvm::MapVector<std::string, Cause, std::map<std::string, unsigned>> ByKey;
};

/// "'a'", "'a' and 'b'", or "'a', 'b', 'c' and 4 more".
std::string listed(llvm::ArrayRef<std::string> Names, size_t MaxShown = 5);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_CAUSES_H
