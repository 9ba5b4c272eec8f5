//===- Standard.cpp - The C and C++ libraries -----------------------------===//

#include "api/Function.h"

namespace cudalint::api {

std::vector<Function> standardFunctions() {
  using E = Effect;
  using R = Role;
  constexpr Role Any = Role::Ignored;
  constexpr Role Reads = Role::HostReads;
  constexpr Role Writes = Role::HostWrites;
  constexpr Trait None = Trait::None;
  constexpr Trait Exact = Trait::ExactArity;
  constexpr Trait Inline = Trait::Inline;
  constexpr Trait Owns = Trait::Owns;
  constexpr Space Host = Space::Pageable;
  constexpr Family Container = Family::Container;
  const Trait Range = Trait::Iterators | Trait::Opaque;

  // clang-format off
  return {
    {"malloc|valloc", E::Allocate, {R::Bytes}, None, Host, Family::Malloc},
    {"calloc", E::Allocate, {R::Count, R::ItemBytes}, Trait::Zeroes, Host, Family::Malloc},
    {"aligned_alloc|memalign", E::Allocate, {Any, R::Bytes}, None, Host, Family::Malloc},
    {"realloc", E::Allocate, {Any, R::Bytes}, Trait::Opaque, Host, Family::Malloc},
    {"mmap|mmap64", E::Allocate, {}, Trait::Opaque, Host},
    {"free", E::Free, {R::Pointer}, None, Space::Unknown, Family::Malloc},
    {"operator new", E::Allocate, {R::Bytes}, None, Host, Family::New},
    {"operator new[]", E::Allocate, {R::Bytes}, None, Host, Family::NewArray},
    {"std::make_unique[]", E::Allocate, {R::Count}, Trait::Zeroes, Host, Family::NewArray},
    {"operator delete",  E::Free, {R::Pointer}, None, Space::Unknown, Family::New},
    {"operator delete[]", E::Free, {R::Pointer}, None, Space::Unknown, Family::NewArray},

    {"memcpy|memmove", E::Copy, {R::Destination, R::Source, R::Bytes}, Trait::OnHost},
    {"memset", E::Set, {R::Destination, R::Value, R::Bytes}, Trait::OnHost},
    {"bzero", E::Set, {R::Destination, R::Bytes}, Trait::OnHost},
    {"memcmp|strncmp", E::Select, {Reads, Reads, R::Bytes}},
    {"strcmp|strcasecmp|strstr|strspn|strcspn", E::Select, {Reads, Reads}},
    {"std::operator==|std::operator!=|std::type_info::operator==|std::type_info::operator!=|"
     "std::basic_string,std::basic_string_view::compare|std::basic_string::empty|"
     "std::optional::operator bool|std::optional,std::any::has_value|std::function::operator bool|"
     "std::holds_alternative|std::variant::index|"
     "std::map,std::set,std::unordered_map,std::unordered_set::count|"
     "std::map,std::set,std::unordered_map,std::unordered_set::contains", E::Select, {}},
    {"strcpy", E::CopyText, {Writes, Reads}},
    {"strncpy|strcat|strncat", E::None, {Writes, Reads}},
    {"strlen|strnlen", E::TextLength, {Reads}},
    {"memchr|strchr|strrchr|strdup|atof|puts|fputs", E::None, {Reads}},
    {"atoi|atol|atoll", E::Parse, {Reads}},
    {"strtol|strtoul|strtoll|strtoull", E::Parse, {Reads}, Trait::Opaque},
    {"strtod|strtof", E::None, {Reads}, Trait::Opaque},
    {"std::stoi|std::stol|std::stoll|std::stoul|std::stoull", E::Parse, {R::Self}, Trait::Opaque},
    {"std::basic_istream,std::basic_istringstream,std::basic_stringstream::operator>>|"
     "std::basic_ifstream,std::basic_fstream::operator>>", E::Parse, {R::Self, R::Parsed}},
    {"std::basic_istringstream,std::basic_stringstream::(constructor)", E::HoldText,
     {R::Self, R::Value}, Trait::Opaque},
    {"getopt|getopt_long|getopt_long_only", E::NextOption, {}, Trait::Opaque},
    {"setenv", E::SetEnvironment, {Reads, Reads}},
    {"putenv", E::SetEnvironment, {Reads}},
    {"scanf", E::Scan, {R::Format}, Trait::Opaque},
    {"fscanf", E::Scan, {Any, R::Format}, Trait::Opaque},
    {"sscanf", E::Scan, {Reads, R::Format}, Trait::Opaque},
    {"fread", E::None, {Writes, R::ItemBytes, R::Count}},
    {"fwrite", E::None, {Reads, R::ItemBytes, R::Count}},
    {"fgets", E::None, {Writes}},
    {"qsort", E::None, {Writes, R::Count}, Trait::Opaque},
    {"printf", E::Print, {R::Format}},
    {"fprintf", E::Print, {Any, R::Format}},
    {"sprintf", E::Print, {Writes, R::Format}},
    {"snprintf", E::Print, {Writes, R::Bytes, R::Format}},
    {"std::basic_ostream,std::basic_ofstream,std::basic_fstream::write", E::None,
     {Any, Reads, R::Bytes}},
    {"std::basic_istream,std::basic_ifstream,std::basic_fstream::read", E::None,
     {Any, Writes, R::Bytes}},
    // Only the overloads for strings are not members.
    {"std::operator<<", E::None, {Any, Reads}},
    {"std::basic_ostream::operator<<", E::None, {}},
    {"expect", E::Identity, {R::Value}},

    {"std::move|std::forward|std::addressof|std::as_const", E::Identity, {R::Self}, Exact},
    {"std::ref|std::cref|std::tie|std::forward_as_tuple", E::None, {}, Trait::Opaque},
    {"std::swap|thrust::swap", E::Swap, {R::Self, R::Self}},
    {"std::vector,std::unique_ptr,std::shared_ptr,thrust::device_vector::swap", E::Swap,
     {R::Self, R::Self}},
    {"std::exchange", E::Exchange, {R::Self, R::Value}},
    {"std::ceil|ceil|ceilf", E::Ceiling, {R::Value}, Exact},
    {"std::floor|floor|floorf", E::Floor, {R::Value}, Exact},
    {"std::sqrt|sqrt|sqrtf", E::SquareRoot, {R::Value}, Exact},
    {"std::abs|abs|labs|llabs", E::Absolute, {R::Value}, Exact},
    {"std::function::(constructor)|std::function::operator=", E::Bind, {R::Self, R::Value},
     Exact | Trait::Opaque},
    {"std::function::operator()", E::Invoke, {R::Self}},
    {"std::function::(destructor)", E::None, {R::Self}},
    {"std::thread,std::jthread::(constructor)", E::Spawn, {R::Self, R::Value}, Trait::Opaque},
    {"std::min|min|umin|llmin|ullmin", E::Minimum, {R::Value, R::Value}, Exact},
    {"std::max|max|umax|llmax|ullmax", E::Maximum, {R::Value, R::Value}, Exact},

    {"std::fill|std::fill_n|std::iota|std::generate|std::generate_n|std::sort|std::stable_sort|"
     "std::reverse|std::shuffle|std::nth_element|std::partial_sort|std::rotate|std::replace|"
     "std::unique|std::remove|std::remove_if|std::partition", E::None, {Writes, Any}, Range},
    {"std::accumulate|std::reduce|std::count|std::count_if|std::all_of|std::any_of|std::none_of|"
     "std::for_each|std::is_sorted|std::minmax_element|std::binary_search|std::transform_reduce",
     E::None, {Reads, Any}, Range},
    {"std::max_element|std::min_element|std::find|std::find_if|std::lower_bound|std::upper_bound",
     E::None, {Reads, Any}, Range | Trait::ReturnsInterior},
    {"std::transform", E::None, {Reads, Any, Reads, Writes, Any}, Range},
    {"std::copy|std::copy_n|std::copy_if|std::move|std::transform|std::partial_sum|"
     "std::inclusive_scan|std::exclusive_scan|std::adjacent_difference|std::reverse_copy",
     E::None, {Reads, Any, Writes}, Range},
    {"std::equal|std::mismatch|std::inner_product", E::None, {Reads, Any, Reads}, Range},

    {"std::vector::(constructor)", E::Resize, {R::Self}, Exact | Trait::Zeroes, Host, Container},
    {"std::vector,thrust::host_vector::(constructor)", E::Resize,
     {R::Self, R::Count}, None, Host, Container},
    {"std::vector::(constructor)", E::Resize, {R::Self, R::List}, None, Host, Container},
    {"std::initializer_list::begin", E::Data, {R::Self}},
    {"std::initializer_list::end", E::End, {R::Self}},
    {"std::initializer_list::size", E::Length, {R::Self}},
    {"std::vector,thrust::host_vector::resize", E::Resize,
     {R::Self, R::Count}, None, Host, Container},
    {"std::vector,thrust::host_vector::(constructor)|std::vector::assign", E::Resize,
     {R::Self, Reads, Reads}, Range, Host, Container},
    {"std::vector,thrust::host_vector::(constructor)", E::Resize,
     {R::Self}, Trait::Opaque, Host, Container},
    {"std::basic_string::(constructor)", E::HoldText, {R::Self, Reads}, Trait::Opaque},
    {"std::vector::push_back|std::vector::emplace_back", E::Append,
     {R::Self, R::Value}, Exact, Host, Container},
    {"std::vector,thrust::host_vector::(destructor)", E::Destroy, {R::Self}, None, Host, Container},
    {"std::vector,std::basic_string,thrust::host_vector::data|std::basic_string::c_str|"
     "std::vector::begin|std::vector::cbegin|std::vector::front", E::Data,
     {R::Self}, None, Host, Container},
    {"std::vector::end|std::vector::cend", E::End, {R::Self}, None, Host, Container},
    {"std::vector,std::basic_string,thrust::host_vector::operator[]|std::vector::at", E::Element,
     {R::Self, R::Count}, None, Host, Container},
    {"std::vector,std::basic_string,thrust::host_vector::size|std::basic_string::length",
     E::Length, {R::Self}},
    {"std::vector,thrust::host_vector::empty", E::IsEmpty, {R::Self}},
    {"std::array::data|std::array::begin|std::array::front", E::Data, {R::Self}, Inline},
    {"std::array::end", E::End, {R::Self}, Inline},
    {"std::array::operator[]|std::array::at", E::Element, {R::Self, R::Count}, Inline},
    {"std::array::size|std::size", E::Length, {R::Self}, Inline},
    {"__gnu_cxx::__normal_iterator,std::__wrap_iter::operator*|"
     "__gnu_cxx::__normal_iterator,std::__wrap_iter::operator->", E::Data, {R::Self}},
    {"__gnu_cxx::__normal_iterator,std::__wrap_iter::operator++", E::Advance, {R::Self}, Exact},
    {"__gnu_cxx::operator==", E::Equal, {R::Value, R::Value}},
    {"__gnu_cxx::operator!=", E::NotEqual, {R::Value, R::Value}},

    {"std::unique_ptr,std::shared_ptr::(constructor)|std::shared_ptr::reset", E::Wrap,
     {R::Self, R::Pointer, R::Deleter}, Owns},
    {"std::unique_ptr,std::shared_ptr::(constructor)|std::shared_ptr::reset",
     E::Wrap, {R::Self, R::Pointer}, Owns | Exact},
    {"std::unique_ptr::reset", E::Wrap, {R::Self, R::Pointer}, Owns | Exact | Trait::Replaces},
    {"std::unique_ptr,std::shared_ptr::(constructor)|std::shared_ptr::operator=",
     E::Wrap, {R::Self, R::Value}, Exact},
    {"std::unique_ptr::operator=", E::Wrap, {R::Self, R::Value}, Exact | Trait::Replaces},
    {"std::unique_ptr,std::shared_ptr::(constructor)|std::shared_ptr::reset", E::Wrap,
     {R::Self}, Exact},
    {"std::unique_ptr,std::shared_ptr::get|std::unique_ptr,std::shared_ptr::operator*|"
     "std::unique_ptr,std::shared_ptr::operator->", E::Data, {R::Self}},
    {"std::unique_ptr,std::shared_ptr::operator[]", E::Element, {R::Self, R::Count}},
    {"std::unique_ptr::(destructor)", E::Destroy, {R::Self}, Owns},
    {"std::unique_ptr::release", E::Release, {R::Self}},
  };
  // clang-format on
}

} // namespace cudalint::api
