// The few declarations of PyTorch that the tests need.
#pragma once
#pragma GCC system_header

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace c10 {
enum class DeviceType : int8_t { CPU, CUDA };
constexpr DeviceType kCUDA = DeviceType::CUDA;

template <typename T> class ArrayRef {
  const T *first;
  size_t count;

public:
  ArrayRef(const std::initializer_list<T> &items);
};

class TensorOptions {
  uint64_t bits;

public:
  TensorOptions();
  TensorOptions(DeviceType device);
};

[[noreturn]] void fail();
} // namespace c10

namespace at {
class Tensor {
  void *body;

public:
  Tensor(const Tensor &other);
  ~Tensor();
  template <typename T> T *data_ptr() const;
  int64_t numel() const;
  size_t nbytes() const;
  int64_t size(int64_t axis) const;
  bool is_cuda() const;
  Tensor cpu() const;
  Tensor cuda() const;
  c10::TensorOptions options() const;
  const Tensor &resize_(c10::ArrayRef<int64_t> sizes) const;
  const Tensor &zero_() const;
};
} // namespace at

namespace torch {
using at::Tensor;
using c10::kCUDA;
Tensor empty(c10::ArrayRef<int64_t> sizes, c10::TensorOptions options = {});
Tensor ones(c10::ArrayRef<int64_t> sizes, c10::TensorOptions options = {});
Tensor from_blob(void *data, c10::ArrayRef<int64_t> sizes, const c10::TensorOptions &options = {});
} // namespace torch

#define TORCH_CHECK(condition) if (!(condition)) c10::fail()
