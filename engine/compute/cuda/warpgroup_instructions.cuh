#pragma once

#include <cstdint>

// What compute capability 9.0 alone has: matrix instructions that four warps issue together and that read shared memory
// by themselves, barriers in shared memory, and registers that move between warps.
namespace zoneplate::cuda::detail {

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define ZONEPLATE_WARPGROUP_ASM(...) asm volatile(__VA_ARGS__)
#else
#define ZONEPLATE_WARPGROUP_ASM(...) __trap()
#endif
#define ZONEPLATE_EIGHT(at)                                                                                            \
    "+f"(sums[at]), "+f"(sums[at + 1]), "+f"(sums[at + 2]), "+f"(sums[at + 3]), "+f"(sums[at + 4]),                    \
        "+f"(sums[at + 5]), "+f"(sums[at + 6]), "+f"(sums[at + 7])

inline __device__ unsigned sharedAddress(const void* address) {
    return __cvta_generic_to_shared(address);
}

/// Starts sums += Sign · rows · columns, for 64 rows, 128 columns and 16 entries.
template <int Sign>
__device__ void startProduct([[maybe_unused]] float (&sums)[64], [[maybe_unused]] std::uint64_t rows,
                             [[maybe_unused]] std::uint64_t columns) {
    ZONEPLATE_WARPGROUP_ASM(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, "
        "%22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, "
        "%43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, "
        "%63}, "
        "%64, %65, 1, %66, 1, 1, 1;" : ZONEPLATE_EIGHT(0),
        ZONEPLATE_EIGHT(8), ZONEPLATE_EIGHT(16), ZONEPLATE_EIGHT(24), ZONEPLATE_EIGHT(32), ZONEPLATE_EIGHT(40),
        ZONEPLATE_EIGHT(48), ZONEPLATE_EIGHT(56) : "l"(rows), "l"(columns), "n"(Sign));
}

inline __device__ void openProducts() {
    ZONEPLATE_WARPGROUP_ASM("wgmma.fence.sync.aligned;" :: : "memory");
}

inline __device__ void closeProducts() {
    ZONEPLATE_WARPGROUP_ASM("wgmma.commit_group.sync.aligned;" :: : "memory");
}

/// Waits for all but the latest `Running` groups of products.
template <int Running>
__device__ void awaitProducts() {
    ZONEPLATE_WARPGROUP_ASM("wgmma.wait_group.sync.aligned %0;" ::"n"(Running) : "memory");
}

/// Keeps the compiler from moving a use of the sums across this point.
inline __device__ void holdInPlace(float (&sums)[64]) {
#pragma unroll
    for (float& sum : sums) {
        asm volatile("" : "+f"(sum)::"memory");
    }
}

/// Lets products see what this thread has stored in shared memory.
inline __device__ void showToProducts() {
    ZONEPLATE_WARPGROUP_ASM("fence.proxy.async.shared::cta;" :: : "memory");
}

template <int Count>
__device__ void takeRegisters() {
    ZONEPLATE_WARPGROUP_ASM("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count));
}

template <int Count>
__device__ void keepRegisters() {
    ZONEPLATE_WARPGROUP_ASM("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}

/// The block's numbered barriers, which count threads and at which warps wait without polling.
template <int Threads>
__device__ void arriveAt(int barrier) {
    asm volatile("bar.arrive %0, %1;" ::"r"(barrier), "n"(Threads) : "memory");
}

template <int Threads>
__device__ void awaitArrivals(int barrier) {
    asm volatile("bar.sync %0, %1;" ::"r"(barrier), "n"(Threads) : "memory");
}

/// Lives in shared memory. A round ends when a fixed number of warps have arrived.
class WarpBarrier {
public:
    __device__ void expect([[maybe_unused]] int warps) {
        ZONEPLATE_WARPGROUP_ASM("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(sharedAddress(&state_)),
                                "r"(warps) : "memory");
    }

    /// For all lanes of a warp.
    __device__ void arrive() {
        __syncwarp();
        ZONEPLATE_WARPGROUP_ASM(
            "{ .reg .pred chosen; elect.sync _|chosen, 0xffffffff;"
            "@chosen mbarrier.arrive.shared::cta.b64 _, [%0]; }" ::"r"(sharedAddress(&state_)) : "memory");
    }

    /// Waits for the end of an even or odd round. Round −1 has ended from the start.
    __device__ void await([[maybe_unused]] unsigned parity) {
        ZONEPLATE_WARPGROUP_ASM("{ .reg .pred ended; again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;"
                                "@!ended bra again; }" ::"r"(sharedAddress(&state_)),
                                "r"(parity) : "memory");
    }

private:
    std::uint64_t state_;
};

#undef ZONEPLATE_EIGHT
#undef ZONEPLATE_WARPGROUP_ASM

} // namespace zoneplate::cuda::detail
