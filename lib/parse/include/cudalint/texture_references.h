// Texture and surface references, which CUDA 12 removed. Included only for
// files that use them, since newer code is free to use these names.

#ifndef CUDALINT_TEXTURE_REFERENCES_H
#define CUDALINT_TEXTURE_REFERENCES_H
#pragma clang system_header

#include <cuda_runtime.h>

#if CUDART_VERSION >= 12000

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

cudaError_t cudaBindTexture(size_t *, const struct textureReference *,
                            const void *, const struct cudaChannelFormatDesc *,
                            size_t);
cudaError_t cudaBindTexture2D(size_t *, const struct textureReference *,
                              const void *,
                              const struct cudaChannelFormatDesc *, size_t,
                              size_t, size_t);
cudaError_t cudaBindTextureToArray(const struct textureReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaUnbindTexture(const struct textureReference *);
cudaError_t cudaGetTextureReference(const struct textureReference **,
                                    const void *);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **,
                                    const void *);
cudaError_t cudaGetTextureAlignmentOffset(size_t *,
                                          const struct textureReference *);

#ifdef __cplusplus

template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
  __host__ __device__ texture(int = 0,
                              cudaTextureFilterMode = cudaFilterModePoint,
                              cudaTextureAddressMode = cudaAddressModeClamp);
};

template <class T, int Shape = 1> struct surface : surfaceReference {};

cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *,
                            size_t = ~0U);
cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *,
                            const cudaChannelFormatDesc &, size_t = ~0U);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *,
                              size_t, size_t, size_t);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *,
                              const cudaChannelFormatDesc &, size_t, size_t,
                              size_t);
cudaError_t cudaBindTextureToArray(const textureReference &, cudaArray_const_t,
                                   const cudaChannelFormatDesc & = {});
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &,
                                            cudaMipmappedArray_const_t,
                                            const cudaChannelFormatDesc & = {});
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t,
                                   const cudaChannelFormatDesc & = {});
cudaError_t cudaUnbindTexture(const textureReference &);
cudaError_t cudaGetTextureAlignmentOffset(size_t *, const textureReference &);

#endif // __cplusplus

#ifdef __CUDACC__

// A normalised read gives as many floats as the texel has channels.
template <int Channels> struct __cudalint_floats {
  typedef float type;
};
template <> struct __cudalint_floats<2> {
  typedef float2 type;
};
template <> struct __cudalint_floats<4> {
  typedef float4 type;
};
template <class T, class = int> struct __cudalint_normalised {
  typedef float type;
};
template <class T>
struct __cudalint_normalised<T, decltype(T::x + 0)>
    : __cudalint_floats<sizeof(T) / sizeof(T::x)> {};

#define CUDALINT_FETCH(Name)                                                   \
  template <class T, int Shape, class... Coordinates>                          \
  __device__ T Name(const texture<T, Shape, cudaReadModeElementType> &,        \
                    Coordinates...);                                           \
  template <class T, int Shape, class... Coordinates>                          \
  __device__ typename __cudalint_normalised<T>::type Name(                     \
      const texture<T, Shape, cudaReadModeNormalizedFloat> &, Coordinates...);
#define CUDALINT_ACCESS(Kind)                                                  \
  CUDALINT_FETCH(tex##Kind)                                                    \
  CUDALINT_FETCH(tex##Kind##Lod)                                               \
  CUDALINT_FETCH(tex##Kind##Grad)                                              \
  template <class T, class... Coordinates>                                     \
  __device__ T surf##Kind##read(const surfaceReference &, Coordinates...);     \
  template <class T, class... Coordinates>                                     \
  __device__ void surf##Kind##read(T *, const surfaceReference &,              \
                                   Coordinates...);                            \
  template <class T, class... Coordinates>                                     \
  __device__ void surf##Kind##write(T, const surfaceReference &,               \
                                    Coordinates...);
CUDALINT_FETCH(tex1Dfetch)
CUDALINT_ACCESS(1D)
CUDALINT_ACCESS(2D)
CUDALINT_ACCESS(3D)
CUDALINT_ACCESS(1DLayered)
CUDALINT_ACCESS(2DLayered)
CUDALINT_ACCESS(Cubemap)
CUDALINT_ACCESS(CubemapLayered)
#undef CUDALINT_ACCESS
#undef CUDALINT_FETCH

#endif // __CUDACC__
#endif // CUDART_VERSION >= 12000
#endif // CUDALINT_TEXTURE_REFERENCES_H
