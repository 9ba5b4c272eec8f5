// RUN: %check --option 'DeviceAllocators=gpu::Pool::take; reserve:out' --option DeviceDeallocators=gpu::Pool::give --option DevicePointerParameters=upload:1 --option 'ByteCountParameters=gpu::Pool::take:1,upload:size' %s

// Without the options, nothing is known.
// RUN: %lint %s

// A malformed entry is an error.
// RUN: %exits 2 %lint --option ByteCountParameters=upload %s 2>&1 | FileCheck %s --check-prefix=NO-PARAMETER
// NO-PARAMETER: option ByteCountParameters: 'upload' needs a parameter, as in 'upload:1'
// RUN: %exits 2 %lint --option DeviceAllocators=reserve:0 %s 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: option DeviceAllocators: 'reserve:0' must end in the name of a parameter, or in its number counted from 1
// RUN: %exits 2 %lint --option 'DeviceDeallocators=give()' %s 2>&1 | FileCheck %s --check-prefix=NO-NAME
// NO-NAME: option DeviceDeallocators: 'give()' does not name a function

namespace gpu {
struct Pool {
  void *take(size_t size);
  void give(void *memory);
};
} // namespace gpu

void *take(size_t size);
template <class T> int reserve(T **out, int count);
void upload(void *to, const void *from, size_t size);

void allocators(gpu::Pool &pool) {
  float *a = (float *)pool.take(sizeof(float)), *b;
  *a = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*a'{{.*}} [cuda-host-deref]
  reserve(&b, 1);
  *b = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*b'{{.*}} [cuda-host-deref]
  *(float *)take(sizeof(float)) = 1;
}

void byteCounts(gpu::Pool &pool, const float *host, int n) {
  float *d = (float *)pool.take(n * sizeof(float));
  upload(d, host, n);
  // CHECK: :[[@LINE-1]]:19: warning: upload takes {{.*}} 'n' counts 'float' elements{{.*}} [cuda-missing-sizeof]
  pool.give(d);
}
