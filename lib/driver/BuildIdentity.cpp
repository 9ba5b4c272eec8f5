#include "driver/BuildIdentity.h"
#include "support/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include <chrono>
#include <link.h>

using namespace llvm;

namespace cudalint::driver {

/// The linker's own hash spares us from reading the file.
static std::string identityOf(StringRef Path) {
  auto Binary = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  // A program that cannot be told from others shares nothing with them.
  if (!Binary)
    return itostr(std::chrono::system_clock::now().time_since_epoch().count());
  object::BuildIDRef ID = object::getBuildID(Binary->getBinary());
  return ID.empty() ? digest(Binary->getBinary()->getData()) : toHex(ID);
}

static int addLibrary(dl_phdr_info *Library, size_t, void *Identities) {
  StringRef Name = sys::path::filename(Library->dlpi_name);
  if (Name.starts_with("libclang") || Name.starts_with("libLLVM"))
    *static_cast<std::string *>(Identities) += identityOf(Library->dlpi_name);
  return 0;
}

const std::string &buildIdentity() {
  static const std::string Identity = [] {
    std::string Identities = identityOf("/proc/self/exe");
    ::dl_iterate_phdr(addLibrary, &Identities);
    return digest(Identities);
  }();
  return Identity;
}

} // namespace cudalint::driver
