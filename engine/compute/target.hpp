#pragma once

// A stage's source is compiled twice. These say which back end it is being compiled for.
#ifdef __CUDACC__
#define ZONEPLATE_BACKEND cuda
/// Marks a function or lambda that kernels call.
#define ZONEPLATE_KERNEL __host__ __device__
#define ZONEPLATE_UNROLL _Pragma("unroll")
#define ZONEPLATE_SIMD _Pragma("unroll")
#else
#define ZONEPLATE_BACKEND cpu
#define ZONEPLATE_KERNEL
#define ZONEPLATE_UNROLL _Pragma("GCC unroll 32")
/// Marks a loop whose iterations are independent.
#define ZONEPLATE_SIMD _Pragma("omp simd")
#endif

// Compiles a CPU function, with all that it calls, for each vector set; the loader picks one. Sanitizers get only the
// plain one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__CUDACC__) && !defined(__SANITIZE_THREAD__) &&             \
    !defined(__SANITIZE_ADDRESS__)
#define ZONEPLATE_EACH_VECTOR_SET __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define ZONEPLATE_EACH_VECTOR_SET
#endif

namespace zoneplate::ZONEPLATE_BACKEND {

#ifdef __CUDACC__
inline constexpr bool kOnGpu = true;
#else
inline constexpr bool kOnGpu = false;
#endif

/// Tells a CPU about a read that its own guesses would miss.
ZONEPLATE_KERNEL inline void prefetch([[maybe_unused]] const void* address) {
#ifndef __CUDACC__
    __builtin_prefetch(address, 0, 2);
#endif
}

} // namespace zoneplate::ZONEPLATE_BACKEND
