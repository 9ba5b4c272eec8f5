//===- Random.h - Seeded random choices -------------------------*- C++ -*-===//

#ifndef CUDALINT_TEST_UNIT_SUPPORT_RANDOM_H
#define CUDALINT_TEST_UNIT_SUPPORT_RANDOM_H

#include <cstdint>
#include <iterator>
#include <random>

namespace cudalint {

/// Makes the same choices everywhere, which the standard's distributions do not
/// promise.
class Random {
public:
  /// Includes both ends.
  int64_t between(int64_t Low, int64_t High) {
    return Low + int64_t(Engine() % uint64_t(High - Low + 1));
  }
  bool flip() { return between(0, 1) == 1; }
  template <typename List> auto oneOf(const List &Choices) {
    return Choices[between(0, int64_t(std::size(Choices)) - 1)];
  }

private:
  std::mt19937_64 Engine{1};
};

} // namespace cudalint

#endif // CUDALINT_TEST_UNIT_SUPPORT_RANDOM_H
