#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// What does not change about a device while the program runs. Sizes are bytes and clocks hertz.
namespace zoneplate {

struct Version {
    int major = 0;
    int minor = 0;

    /// "9.0".
    [[nodiscard]] std::string text() const;
    bool operator==(const Version&) const = default;
    std::strong_ordering operator<=>(const Version&) const = default;
};

using ComputeCapability = Version;

struct PciAddress {
    int domain = 0;
    int bus = 0;
    int slot = 0;

    /// Lower-case hexadecimal, DDDD:BB:SS.
    [[nodiscard]] std::string text() const;
    bool operator==(const PciAddress&) const = default;
};

/// The flags of HIP's hipDeviceArch_t.
struct Architecture {
    bool globalInt32Atomics = false;
    bool globalFloatAtomicExchange = false;
    bool sharedInt32Atomics = false;
    bool sharedFloatAtomicExchange = false;
    bool floatAtomicAdd = false;
    bool globalInt64Atomics = false;
    bool sharedInt64Atomics = false;
    bool doubles = false;
    bool warpVote = false;
    bool warpBallot = false;
    bool warpShuffle = false;
    bool funnelShift = false;
    bool systemThreadFence = false;
    bool extendedSyncThreads = false;
    bool surfaceFunctions = false;
    bool grids3d = false;
    bool dynamicParallelism = false;
};

struct ArchitectureFlag {
    bool Architecture::* member;
    std::string_view key;
    std::string_view label;
    ComputeCapability since;
};

/// Every member of Architecture, in order.
std::span<const ArchitectureFlag> architectureFlags();
Architecture architectureOf(ComputeCapability capability);

struct GpuProperties {
    std::string name;
    std::string uuid; ///< As nvidia-smi prints it.
    ComputeCapability capability;
    Architecture architecture;
    PciAddress pci;
    bool watchdog = false; ///< It drives a display, so the system ends kernels that run for seconds.

    int multiprocessors = 0;
    int warpSize = 0;
    int threadsPerMultiprocessor = 0;
    int threadsPerBlock = 0;
    int registersPerBlock = 0;
    std::array<int, 3> largestBlock{};
    std::array<int, 3> largestGrid{};

    std::size_t memory = 0; ///< What CUDA can use: the card's memory less the driver's reserve.
    std::size_t sharedMemoryPerBlock = 0;
    std::size_t sharedMemoryPerBlockOnRequest = 0;
    std::size_t sharedMemoryPerMultiprocessor = 0;
    std::size_t constantMemory = 0;
    std::size_t l2Cache = 0;
    int memoryBusBits = 0;

    double clock = 0;
    double memoryClock = 0;

    Version driverCuda; ///< The newest CUDA that the driver supports.
    Version runtimeCuda;

    /// The peak, in bytes a second. Memory transfers on both edges of its clock.
    [[nodiscard]] double memoryBandwidth() const { return 2 * memoryClock * memoryBusBits / 8; }
};

struct CpuProperties {
    std::string model;
    int cores = 0;
    int threads = 0;       ///< Those that this process may run on.
    std::string vectorSet; ///< The widest that the processor has and the engine uses, such as "AVX2".
};

const CpuProperties& cpuProperties();

} // namespace zoneplate
