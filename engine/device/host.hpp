#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

// Private. What Linux says about the machine. `root` is the folder that holds proc and sys.
namespace zoneplate {

struct HostMemory {
    std::size_t total = 0;
    std::size_t available = 0; ///< Counts file cache, which the kernel gives up on demand.
};

/// The least that the machine, the process's control group and the groups above it allow.
HostMemory hostMemory(const std::filesystem::path& root = "/");

/// Clock ticks since boot, added up over all processors.
struct CpuTime {
    std::uint64_t busy = 0;
    std::uint64_t total = 0;
};

CpuTime cpuTime(const std::filesystem::path& root = "/");

/// Degrees Celsius, if there is a sensor.
std::optional<double> cpuTemperature(const std::filesystem::path& root = "/");

} // namespace zoneplate
