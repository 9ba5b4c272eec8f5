//===- Thrust.cpp - Thrust and CUB ----------------------------------------===//

#include "api/Function.h"

namespace cudalint::api {

namespace {
/// Algorithms that take their ranges in the same places.
struct Algorithms {
  llvm::StringRef Names;
  std::vector<Role> Ranges;
  Trait Traits = Trait::None;
};
} // namespace

/// Thrust runs an algorithm on the host unless a policy or an iterator says
/// otherwise, so each gets a row for each policy.
static void addThrustAlgorithms(std::vector<Function> &Rows) {
  constexpr Role Any = Role::Ignored;
  constexpr Role Reads = Role::HostReads;
  constexpr Role Writes = Role::HostWrites;
  // clang-format off
  const std::vector<Algorithms> Table = {
    {"thrust::sort|thrust::stable_sort|thrust::fill|thrust::fill_n|thrust::sequence|"
     "thrust::generate|thrust::generate_n|thrust::reverse|thrust::replace|thrust::tabulate",
     {Writes}},
    {"thrust::unique|thrust::remove|thrust::remove_if|thrust::partition",
     {Writes}, Trait::ReturnsInterior},
    {"thrust::reduce|thrust::transform_reduce|thrust::count|thrust::count_if|thrust::all_of|"
     "thrust::any_of|thrust::none_of|thrust::is_sorted|thrust::minmax_element", {Reads}},
    {"thrust::max_element|thrust::min_element|thrust::find|thrust::find_if",
     {Reads}, Trait::ReturnsInterior},
    {"thrust::copy|thrust::copy_n|thrust::inclusive_scan|thrust::exclusive_scan|"
     "thrust::adjacent_difference|thrust::reverse_copy|thrust::unique_copy", {Reads, Any, Writes}},
    {"thrust::transform|thrust::copy_if|thrust::reduce_by_key", {Reads, Any, Reads, Writes}},
    {"thrust::transform|thrust::copy_if", {Reads, Any, Writes}},
    {"thrust::sort_by_key|thrust::stable_sort_by_key", {Writes, Any, Writes}},
    {"thrust::inner_product|thrust::equal", {Reads, Any, Reads}},
    {"thrust::for_each|thrust::for_each_n", {Reads}},
  };
  // clang-format on
  for (const Algorithms &Group : Table) {
    const Trait Traits = Group.Traits | Trait::Iterators | Trait::Opaque;
    Function OnDevice{
        Group.Names, Effect::RunOnDevice, {Role::DevicePolicy}, Traits};
    Function OnHost{Group.Names, Effect::None, {Role::HostPolicy}, Traits};
    Function Plain{Group.Names, Effect::None, {}, Traits};
    for (const Role Range : Group.Ranges) {
      OnDevice.Parameters.emplace_back(Range == Reads    ? Role::DeviceReads
                                       : Range == Writes ? Role::DeviceWrites
                                                         : Range);
      OnHost.Parameters.emplace_back(Range);
      Plain.Parameters.emplace_back(Range);
    }
    // A device_ptr sends the algorithm to the device.
    const Function ByPointer{Group.Names,
                             Effect::RunOnDevice,
                             {OnDevice.Parameters[1]},
                             Traits,
                             Space::Device};
    Rows.insert(Rows.end(), {OnDevice, OnHost, Plain, ByPointer});
  }
}

std::vector<Function> thrustFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Trait None = Trait::None;
  constexpr Space Device = Space::Device;
  constexpr Family Container = Family::Container;
  // clang-format off
  std::vector<Function> Rows = {
    {"thrust::device_vector::(constructor)|thrust::device_vector::resize", E::Resize,
     {R::Self, R::Count}, None, Device, Container},
    {"thrust::device_vector::(constructor)", E::Resize, {R::Self}, Trait::Opaque, Device, Container},
    {"thrust::device_vector::(destructor)", E::Destroy, {R::Self}, None, Device, Container},
    {"thrust::device_vector::data", E::Data, {R::Self}, None, Device, Container},
    {"thrust::device_vector::operator[]", E::Element, {R::Self, R::Count}, None, Device, Container},
    {"thrust::device_vector::begin|thrust::device_vector::end|thrust::device_vector::cbegin|"
     "thrust::device_vector::cend", E::None, {R::Self}},
    {"thrust::device_vector::size", E::Length, {R::Self}},
    {"thrust::device_ptr,thrust::pointer::get", E::Data, {R::Self}},
    {"thrust::device_reference::operator&", E::Data, {R::Self}},
    {"thrust::device_ptr::(constructor)|thrust::device_ptr::operator=", E::Wrap,
     {R::Self, R::Value}},
    {"thrust::device_ptr::operator+|thrust::device_ptr::operator[]", E::Element,
     {R::Self, R::Count}},
    {"thrust::operator+", E::Element, {R::Self, R::Count}, Trait::Iterators, Device},
    {"thrust::raw_pointer_cast|thrust::device_pointer_cast", E::Identity, {R::Value}},
    {"thrust::device_malloc", E::Allocate, {R::Count}, None, Device, Family::None},

    // Its `d_histogram` is a table on the host.
    {"cub::DeviceHistogram::Multi*", E::RunOnDevice,
     {{R::Scratch, "d_temp_storage"}, {R::DeviceReads, "d_samples"}, {R::Stream, "stream"}}, Trait::Opaque | Trait::Async},
    {"cub::Device*", E::RunOnDevice,
     {{R::Scratch, "d_temp_storage"}, {R::DeviceReads, "d_in|d_*_in|d_samples|d_flags|d_*_offsets"},
      {R::DeviceWrites, "d_out|d_*_out|d_histogram|d_num_*"}, {R::Stream, "stream"}},
     Trait::Opaque | Trait::Async},
  };
  // clang-format on
  addThrustAlgorithms(Rows);
  return Rows;
}

} // namespace cudalint::api
