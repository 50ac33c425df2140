#include "zoneplate/device/nvml.hpp"

#include "zoneplate/device/shared_library.hpp"

namespace zoneplate::nvml {
namespace {

// Not every toolkit has nvml.h, so the few types in use are declared here.
using Handle = void*;
constexpr int kSuccess = 0;
constexpr int kDieSensor = 0;

struct Utilisation {
    unsigned gpuPercent = 0;
    unsigned memoryPercent = 0;
};

struct Memory {
    unsigned version = static_cast<unsigned>(sizeof(Memory)) | 2U << 24U;
    std::uint64_t total = 0;
    std::uint64_t reserved = 0;
    std::uint64_t free = 0;
    std::uint64_t used = 0;
};

/// False if NVML or the function is missing, or the call fails. The arguments must have the function's exact types.
template <class... Arguments>
bool call(const SharedLibrary& library, const char* name, Arguments... arguments) {
    const auto function = library.find<int(Arguments...)>(name);
    return function != nullptr && function(arguments...) == kSuccess;
}

/// Should NVML not start, every later call to it fails.
const SharedLibrary& library() {
    static const SharedLibrary started = [] {
        const SharedLibrary loaded("libnvidia-ml.so.1");
        call(loaded, "nvmlInit_v2");
        return loaded;
    }();
    return started;
}

} // namespace

LiveStatistics statistics(const PciAddress& address) {
    const SharedLibrary& nvml = library();
    LiveStatistics live;
    Handle gpu = nullptr;
    if (!call(nvml, "nvmlDeviceGetHandleByPciBusId_v2", (address.text() + ".0").c_str(), &gpu)) {
        return live;
    }
    if (Utilisation utilisation; call(nvml, "nvmlDeviceGetUtilizationRates", gpu, &utilisation)) {
        live.load = utilisation.gpuPercent / 100.0;
    }
    if (Memory memory; call(nvml, "nvmlDeviceGetMemoryInfo_v2", gpu, &memory)) {
        live.memoryUsed = memory.used;
        live.memoryTotal = memory.total;
    }
    if (unsigned celsius = 0; call(nvml, "nvmlDeviceGetTemperature", gpu, kDieSensor, &celsius)) {
        live.temperature = celsius;
    }
    if (unsigned milliwatts = 0; call(nvml, "nvmlDeviceGetPowerUsage", gpu, &milliwatts)) {
        live.power = milliwatts / 1000.0;
    }
    if (unsigned milliwatts = 0; call(nvml, "nvmlDeviceGetEnforcedPowerLimit", gpu, &milliwatts)) {
        live.powerLimit = milliwatts / 1000.0;
    }
    return live;
}

std::optional<std::string> driverVersion() {
    std::array<char, 80> text{};
    if (!call(library(), "nvmlSystemGetDriverVersion", text.data(), static_cast<unsigned>(text.size()))) {
        return std::nullopt;
    }
    return text.data();
}

} // namespace zoneplate::nvml
