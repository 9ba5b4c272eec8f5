// Runtime functions that CUDA 13 removed or changed, so that old code parses.

#ifndef CUDALINT_REMOVED_API_H
#define CUDALINT_REMOVED_API_H

#if CUDART_VERSION >= 13000

// A program may define its own replacement, which must win: in C++ these are
// templates, and in C they are left to be declared implicitly.
#ifdef __cplusplus
extern "C++" {
template <int = 0> cudaError_t cudaThreadExit();
template <int = 0> cudaError_t cudaThreadSynchronize();
template <int = 0> cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
template <int = 0> cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
template <int = 0> cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
template <int = 0> cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
template <int = 0> cudaError_t cudaSetDoubleForDevice(double *);
template <int = 0> cudaError_t cudaSetDoubleForHost(double *);

template <int = 0>
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
template <int = 0>
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
template <int = 0>
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *,
                                     const cudaGraphNode_t *, size_t);
template <int = 0>
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                             const cudaGraphNode_t *, size_t,
                             cudaGraphNodeParams *);
template <int = 0>
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *,
                              size_t *);
}
#endif // __cplusplus

#endif // CUDART_VERSION >= 13000

#endif // CUDALINT_REMOVED_API_H
