// What stands in for the names that a file uses and nothing declares. Almost
// any use of these compiles, and the lowering takes each for what it is: an
// unknown value, or a call of code that is out of sight.
//
// CUDALINT_MEMBERS declares every member that the file names.

#ifndef CUDALINT_UNKNOWN_H
#define CUDALINT_UNKNOWN_H
#pragma clang system_header

#ifndef __cplusplus
long __cudalint_omitted(void) __attribute__((annotate("cudalint_omitted")));
#else

#ifdef __CUDA__
#pragma clang force_cuda_host_device begin
#endif

namespace __cudalint {

struct __unknown {
  __unknown() = default;
  template <class T> constexpr __unknown(const T &) : __storage() {}
  template <class T, class U, class... More>
  constexpr __unknown(T &&, U &&, More &&...) : __storage() {}

  template <class T> operator T &() const;
  template <class T> __unknown &operator=(const T &);
  template <class T> __unknown &operator[](const T &) const;
  template <class... T> __unknown &operator()(T &&...) const;
  __unknown &operator*() const;
  __unknown *operator->() const;
  __unknown &operator+() const;
  __unknown &operator-() const;
  __unknown &operator~() const;
  __unknown &operator++();
  __unknown &operator--();
  __unknown &operator++(int);
  __unknown &operator--(int);

  // A class may place its objects in managed or pinned memory.
  static void *operator new(__SIZE_TYPE__);
  static void *operator new[](__SIZE_TYPE__);
  static void *operator new(__SIZE_TYPE__, void *);
  static void operator delete(void *);
  static void operator delete[](void *);

  CUDALINT_MEMBERS

  // It may be a pointer, which must not overlap the next member of a struct.
  void *__storage;
};

// Each unknown type has a number of its own, so that overloads stay apart.
template <int> struct __type : __unknown {
  using __unknown::__unknown;
  using __unknown::operator=;
};

template <class...> struct __template : __unknown {
  using __unknown::__unknown;
  using __unknown::operator=;
};

template <class..., class... T> __unknown &__function(T &&...);
template <long, long..., class... T> __unknown &__function(T &&...);

// An operator applies only if one of its operands is unknown.
template <bool> struct __if {};
template <> struct __if<true> {
  typedef __unknown &type;
};
template <class A, class B>
using __result =
    typename __if<__is_base_of(__unknown, __remove_cvref(A)) ||
                  __is_base_of(__unknown, __remove_cvref(B))>::type;

template <class A, class B> __result<A, B> operator>>(A &&, B &&);

// A stream stays one, so that std::endl may follow.
template <class A, bool = __is_class(__remove_cvref(A))> struct __shifted {
  typedef A &type;
};
template <class A> struct __shifted<A, false> {
  typedef __unknown &type;
};
template <class A, class B, class = __result<A, B>>
typename __shifted<A>::type operator<<(A &&, const B &);

#define CUDALINT_READS(op)                                                     \
  template <class A, class B> __result<A, B> operator op(const A &, const B &);
#define CUDALINT_WRITES(op)                                                    \
  template <class A, class B> __result<A, B> operator op(A &&, const B &);
// clang-format off
CUDALINT_READS(+) CUDALINT_READS(-) CUDALINT_READS(*) CUDALINT_READS(/)
CUDALINT_READS(%) CUDALINT_READS(&) CUDALINT_READS(|) CUDALINT_READS(^)
CUDALINT_READS(==) CUDALINT_READS(!=) CUDALINT_READS(<) CUDALINT_READS(>)
CUDALINT_READS(<=) CUDALINT_READS(>=)
CUDALINT_WRITES(+=) CUDALINT_WRITES(-=) CUDALINT_WRITES(*=) CUDALINT_WRITES(/=)
CUDALINT_WRITES(%=) CUDALINT_WRITES(&=) CUDALINT_WRITES(|=) CUDALINT_WRITES(^=)
CUDALINT_WRITES(<<=) CUDALINT_WRITES(>>=)
// clang-format on
#undef CUDALINT_READS
#undef CUDALINT_WRITES

} // namespace __cudalint

// Stands for code that was left out.
__cudalint::__unknown &__cudalint_omitted()
    __attribute__((annotate("cudalint_omitted")));

#ifdef __CUDA__
#pragma clang force_cuda_host_device end

namespace __cudalint {
template <class..., class... T> __attribute__((global)) void __kernel(T...);
template <long, long..., class... T>
__attribute__((global)) void __kernel(T...);
} // namespace __cudalint

// What is given to an allocator must be a pointer.
cudaError_t cudaMalloc(__cudalint::__unknown *, size_t);
cudaError_t cudaMallocAsync(__cudalint::__unknown *, size_t, cudaStream_t);
cudaError_t cudaMallocHost(__cudalint::__unknown *, size_t);
cudaError_t cudaMallocManaged(__cudalint::__unknown *, size_t,
                              unsigned = cudaMemAttachGlobal);
cudaError_t cudaMallocPitch(__cudalint::__unknown *, size_t *, size_t, size_t);
#endif

#endif // __cplusplus
#endif // CUDALINT_UNKNOWN_H
