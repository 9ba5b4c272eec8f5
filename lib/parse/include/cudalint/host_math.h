// The mathematical functions that nvcc offers to host code and Clang does not.

#ifndef CUDALINT_HOST_MATH_H
#define CUDALINT_HOST_MATH_H

// Templates, so that a program's own function of the same signature wins.
#define CUDALINT_MIN_MAX(Result, First, Second)                                \
  template <int = 0> __host__ Result min(First, Second);                       \
  template <int = 0> __host__ Result max(First, Second);
#define CUDALINT_MIN_MAX_PAIR(Wide, Narrow)                                    \
  CUDALINT_MIN_MAX(Narrow, Narrow, Narrow)                                     \
  CUDALINT_MIN_MAX(Wide, Wide, Wide)                                           \
  CUDALINT_MIN_MAX(Wide, Wide, Narrow)                                         \
  CUDALINT_MIN_MAX(Wide, Narrow, Wide)
CUDALINT_MIN_MAX_PAIR(unsigned, int)
CUDALINT_MIN_MAX_PAIR(unsigned long, long)
CUDALINT_MIN_MAX_PAIR(unsigned long long, long long)
CUDALINT_MIN_MAX_PAIR(double, float)
#undef CUDALINT_MIN_MAX_PAIR
#undef CUDALINT_MIN_MAX

#define CUDALINT_HOST(Result, Name, ...)                                       \
  template <int = 0> __host__ Result Name(__VA_ARGS__);
#define CUDALINT_HOST_REAL(Name)                                               \
  CUDALINT_HOST(double, Name, double)                                          \
  CUDALINT_HOST(float, Name##f, float)
CUDALINT_HOST(unsigned, umin, unsigned, unsigned)
CUDALINT_HOST(unsigned, umax, unsigned, unsigned)
CUDALINT_HOST(long long, llmin, long long, long long)
CUDALINT_HOST(long long, llmax, long long, long long)
CUDALINT_HOST(unsigned long long, ullmin, unsigned long long,
              unsigned long long)
CUDALINT_HOST(unsigned long long, ullmax, unsigned long long,
              unsigned long long)
CUDALINT_HOST(void, sincospi, double, double *, double *)
CUDALINT_HOST(void, sincospif, float, float *, float *)
CUDALINT_HOST_REAL(cospi)
CUDALINT_HOST_REAL(erfcinv)
CUDALINT_HOST_REAL(erfcx)
CUDALINT_HOST_REAL(erfinv)
CUDALINT_HOST_REAL(normcdf)
CUDALINT_HOST_REAL(normcdfinv)
CUDALINT_HOST_REAL(rcbrt)
CUDALINT_HOST_REAL(rsqrt)
CUDALINT_HOST_REAL(sinpi)
#undef CUDALINT_HOST_REAL
#undef CUDALINT_HOST

#endif // CUDALINT_HOST_MATH_H
