//===- Torch.cpp - PyTorch's tensors --------------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

std::vector<Function> torchFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Trait None = Trait::None;
  constexpr Space Anywhere = Space::Unknown;
  constexpr Family Container = Family::Container;

  // clang-format off
  return {
    {"c10::TensorOptions,c10::Device::(constructor)|c10::TensorOptions::device|c10::TensorOptions::dtype|"
     "c10::TensorOptions::layout|c10::TensorOptions::requires_grad|c10::TensorOptions::memory_format|"
     "c10::device|c10::dtype|at::Tensor,at::TensorBase::options|at::Tensor,at::TensorBase::device",
     E::TensorOptions},

    {"torch,at::empty|torch,at::empty_like|at::Tensor::new_empty",
     E::MakeTensor, {}, Trait::LeavesUnset, Anywhere, Container},
    {"torch,at::zeros|torch,at::ones|torch,at::full|torch,at::rand|torch,at::randn|"
     "torch,at::zeros_like|torch,at::ones_like|torch,at::full_like|torch,at::rand_like|torch,at::randn_like|"
     "at::Tensor::new_zeros|at::Tensor::new_ones|at::Tensor::new_full",
     E::MakeTensor, {}, None, Anywhere, Container},
    {"at::Tensor::to|at::Tensor::contiguous|at::Tensor::clone|at::Tensor::detach|at::Tensor::view|"
     "at::Tensor::reshape|at::Tensor::flatten", E::ConvertTensor, {}, None, Anywhere, Container},
    {"at::Tensor::cuda", E::ConvertTensor, {}, None, Space::Device, Container},
    {"at::Tensor::cpu", E::ConvertTensor, {}, None, Space::Pageable, Container},
    // The overloads with a deleter take the memory over.
    {"torch,at::from_blob", E::BorrowTensor, {R::Ignored, R::Ignored, R::Ignored}, Trait::ExactArity},
    {"at::Tensor::(constructor)|at::Tensor::operator=", E::ShareTensor, {R::Self, R::Value}, Trait::ExactArity},

    {"at::Tensor,at::TensorBase::data_ptr|at::Tensor,at::TensorBase::mutable_data_ptr|"
     "at::Tensor,at::TensorBase::const_data_ptr|at::Tensor,at::TensorBase::accessor|"
     "at::Tensor,at::TensorBase::packed_accessor32|at::Tensor,at::TensorBase::packed_accessor64",
     E::TensorData, {}, None, Anywhere, Container},
    {"at::*TensorAccessor::operator[]|torch::*TensorAccessor::operator[]", E::TensorElement},
    {"at::Tensor,at::TensorBase::numel", E::TensorLength},
    {"at::Tensor,at::TensorBase::nbytes", E::TensorBytes},
    {"at::Tensor,at::TensorBase::element_size|at::Tensor,at::TensorBase::itemsize", E::TensorItemBytes},
    {"at::Tensor,at::TensorBase::size", E::TensorDimension, {R::Ignored, R::Value}},
    {"at::Tensor,at::TensorBase::is_cuda", E::TensorIsOnDevice},

    {"c10::ArrayRef::(constructor)", E::ShareTensor, {R::Self, R::List}, Trait::ExactArity},
    {"at::Tensor*::(destructor)|at::Tensor*::dim|at::Tensor*::sizes|at::Tensor*::stride*|at::Tensor*::dtype|"
     "at::Tensor*::scalar_type|at::Tensor*::is_*|at::Tensor*::defined|at::Tensor*::get_device|"
     "at::*TensorAccessor*::size|at::*TensorAccessor*::stride|c10::cuda::getCurrentCUDAStream|"
     "c10::cuda::CUDAStream::*|c10::cuda::*CUDAGuard::*|c10::cuda::c10_cuda_check_implementation", E::None},
  };
  // clang-format on
}

} // namespace cudalint::api
