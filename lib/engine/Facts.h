//===- Facts.h - The models' part of a state --------------------*- C++ -*-===//
//
// A model keeps what it knows of a path, or of an object on a path, in a type
// of its own. The type is the key, so a model that keeps it private is the only
// code that can read or change it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_FACTS_H
#define CUDALINT_ENGINE_FACTS_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"

namespace cudalint::engine {

/// At most one value of each type. Copies share it until one of them edits it.
class Facts {
public:
  bool empty() const { return Parts.empty(); }

  /// A default \p T if it was never edited.
  template <typename T> const T &get() const {
    static const T Default{};
    for (const llvm::IntrusiveRefCntPtr<Part> &Each : Parts)
      if (Each->Key == &PartOf<T>::Identity)
        return static_cast<const PartOf<T> &>(*Each).Held;
    return Default;
  }

  template <typename T> T &edit() {
    for (llvm::IntrusiveRefCntPtr<Part> &Each : Parts) {
      if (Each->Key != &PartOf<T>::Identity)
        continue;
      if (Each.useCount() > 1)
        Each = new PartOf<T>(static_cast<const PartOf<T> &>(*Each));
      return static_cast<PartOf<T> &>(*Each).Held;
    }
    auto *Added = new PartOf<T>;
    Parts.emplace_back(Added);
    return Added->Held;
  }

  /// Whether neither has edited its \p T since one was copied from the other.
  template <typename T> bool shares(const Facts &Other) const {
    return &get<T>() == &Other.get<T>();
  }

private:
  struct Part : llvm::RefCountedBase<Part> {
    explicit Part(const char *Key) : Key(Key) {}
    Part(const Part &) = default;
    virtual ~Part() = default;
    const char *Key;
  };
  template <typename T> struct PartOf final : Part {
    PartOf() : Part(&Identity) {}
    static inline char Identity;
    T Held{};
  };

  llvm::SmallVector<llvm::IntrusiveRefCntPtr<Part>, 0> Parts;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_FACTS_H
