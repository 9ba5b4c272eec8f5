//===- NearbyHeaders.h - Finds a lone file's own headers --------*- C++ -*-===//
//
// A file that comes without flags often includes a header from ../include or
// ../Common. Only folders with such conventional names are tried, since a
// header of the same name in the exercise next door is not the one that was
// meant.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_NEARBYHEADERS_H
#define CUDALINT_PROJECT_NEARBYHEADERS_H

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint::project {

class NearbyHeaders {
public:
  /// The folder nearest to \p File that holds \p Header, unless two that are
  /// equally near both do.
  std::optional<std::string> findFolder(llvm::StringRef Header,
                                        llvm::StringRef File);

private:
  const std::vector<std::string> &candidatesAt(llvm::StringRef Folder);

  llvm::StringMap<std::vector<std::string>> Candidates;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_NEARBYHEADERS_H
