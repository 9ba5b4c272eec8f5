#include "project/Job.h"
#include "support/TextFile.h"

using namespace llvm;

namespace cudalint::project {

Expected<std::unique_ptr<MemoryBuffer>> readSource(const Job &Work) {
  for (const UnsavedFile &Each : Work.Unsaved)
    if (Each.Path == Work.File)
      return MemoryBuffer::getMemBuffer(Each.Text, Each.Path);
  return readTextFile(Work.File);
}

} // namespace cudalint::project
