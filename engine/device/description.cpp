#include "zoneplate/device/description.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/nvml.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zoneplate {
namespace {

using Key = std::string_view;

DeviceFact fact(Key key, Key label, DeviceFact::Value value, std::string text) {
    return {std::string(key), std::string(label), std::move(value), std::move(text)};
}

DeviceFact unavailable(Key key, Key label) {
    return fact(key, label, {}, "not available");
}

DeviceFact words(Key key, Key label, const std::optional<std::string>& value) {
    return value ? fact(key, label, *value, *value) : unavailable(key, label);
}

DeviceFact flag(Key key, Key label, bool value) {
    return fact(key, label, value, value ? "yes" : "no");
}

DeviceFact number(Key key, Key label, std::int64_t value) {
    return fact(key, label, value, fmt::format("{}", value));
}

DeviceFact extent(Key key, Key label, const std::array<int, 3>& value) {
    return fact(key, label, std::vector<std::int64_t>(value.begin(), value.end()),
                fmt::format("{} x {} x {}", value[0], value[1], value[2]));
}

/// Shown in whole `unit`s, each of which is `scale` times the unit of the value.
DeviceFact measure(Key key, Key label, std::optional<double> value, double scale, Key unit) {
    return value ? fact(key, label, *value, fmt::format("{:.0f} {}", *value / scale, unit)) : unavailable(key, label);
}

DeviceFact bytes(Key key, Key label, std::optional<std::size_t> value) {
    if (!value) {
        return unavailable(key, label);
    }
    constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
    auto amount = static_cast<double>(*value);
    std::size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) {
        amount /= 1024;
    }
    return fact(key, label, static_cast<std::int64_t>(*value), fmt::format("{:.4g} {}", amount, kUnits[unit]));
}

/// A GPU that is full, or that another process holds exclusively, refuses a context and must still be listed.
std::optional<std::size_t> ifStarted(Device device, std::size_t (Device::*figure)() const) {
    try {
        return (device.*figure)();
    } catch (const DeviceError&) {
        return std::nullopt;
    }
}

DeviceSection memorySection(Device device) {
    return {"Memory",
            {bytes("total_memory_bytes", "Total memory", device.totalMemory()),
             bytes("free_memory_bytes", "Free memory", ifStarted(device, &Device::freeMemory))}};
}

DeviceDescription describeCpu() {
    const CpuProperties& cpu = cpuProperties();
    return {{"Identity", {words("name", "Name", cpu.model), words("kind", "Kind", "cpu"), words("id", "Id", "cpu")}},
            {"Processors",
             {number("cores", "Cores", cpu.cores), number("threads", "Threads in use", cpu.threads),
              words("vector_set", "Vector set", cpu.vectorSet)}},
            memorySection(Device::cpu())};
}

DeviceSection gpuIdentity(Device device) {
    const GpuProperties& gpu = device.properties();
    return {"Identity",
            {
                words("name", "Name", gpu.name),
                words("kind", "Kind", "cuda"),
                number("id", "Id", device.id()),
                words("compute_capability", "Compute capability", gpu.capability.text()),
                words("uuid", "UUID", gpu.uuid),
                words("pci_address", "PCI address", gpu.pci.text()),
                number("pci_domain", "PCI domain", gpu.pci.domain),
                number("pci_bus", "PCI bus", gpu.pci.bus),
                number("pci_slot", "PCI slot", gpu.pci.slot),
                words("driver_version", "Driver", nvml::driverVersion()),
                words("driver_cuda_version", "CUDA driver", gpu.driverCuda.text()),
                words("runtime_cuda_version", "CUDA runtime", gpu.runtimeCuda.text()),
            }};
}

DeviceSection gpuProcessors(Device device) {
    const GpuProperties& gpu = device.properties();
    return {"Processors",
            {
                number("multiprocessors", "Multiprocessors", gpu.multiprocessors),
                measure("clock_hz", "Clock", gpu.clock, 1e6, "MHz"),
                number("warp_size", "Warp size", gpu.warpSize),
                number("threads_per_multiprocessor", "Threads per multiprocessor", gpu.threadsPerMultiprocessor),
                number("threads_per_block", "Threads per block", gpu.threadsPerBlock),
                number("registers_per_block", "Registers per block", gpu.registersPerBlock),
                extent("largest_block", "Largest block", gpu.largestBlock),
                extent("largest_grid", "Largest grid", gpu.largestGrid),
                bytes("stack_size_bytes", "Stack per thread", ifStarted(device, &Device::stackSize)),
                flag("watchdog", "Display watchdog", gpu.watchdog),
            }};
}

DeviceSection gpuMemory(Device device) {
    const GpuProperties& gpu = device.properties();
    DeviceSection section = memorySection(device);
    section.facts.insert(
        section.facts.end(),
        {
            measure("memory_clock_hz", "Memory clock", gpu.memoryClock, 1e6, "MHz"),
            fact("memory_bus_bits", "Bus width", std::int64_t{gpu.memoryBusBits},
                 fmt::format("{} bits", gpu.memoryBusBits)),
            measure("bandwidth_bytes_per_second", "Peak bandwidth", gpu.memoryBandwidth(), 1e9, "GB/s"),
            bytes("l2_cache_bytes", "L2 cache", gpu.l2Cache),
            bytes("shared_per_block_bytes", "Shared per block", gpu.sharedMemoryPerBlock),
            bytes("shared_per_block_opt_in_bytes", "Shared per block, opt-in", gpu.sharedMemoryPerBlockOnRequest),
            bytes("shared_per_multiprocessor_bytes", "Shared per multiprocessor", gpu.sharedMemoryPerMultiprocessor),
            bytes("constant_memory_bytes", "Constant memory", gpu.constantMemory),
        });
    return section;
}

DeviceSection gpuArchitecture(const Architecture& architecture) {
    DeviceSection section{"Architecture"};
    for (const ArchitectureFlag& entry : architectureFlags()) {
        section.facts.push_back(flag(entry.key, entry.label, architecture.*entry.member));
    }
    return section;
}

} // namespace

DeviceDescription describe(Device device) {
    if (!device.isCuda()) {
        return describeCpu();
    }
    return {gpuIdentity(device), gpuProcessors(device), gpuMemory(device), gpuArchitecture(device.architecture())};
}

DeviceSection describe(const LiveStatistics& statistics) {
    return {"Live",
            {
                measure("load", "Load", statistics.load, 0.01, "%"),
                bytes("used_memory_bytes", "Memory in use", statistics.memoryUsed),
                measure("temperature_celsius", "Temperature", statistics.temperature, 1, "°C"),
                measure("power_watts", "Power", statistics.power, 1, "W"),
                measure("power_limit_watts", "Power limit", statistics.powerLimit, 1, "W"),
            }};
}

std::string plainText(const DeviceDescription& description) {
    std::size_t width = 0;
    for (const DeviceSection& section : description) {
        for (const DeviceFact& entry : section.facts) {
            width = std::max(width, entry.label.size());
        }
    }
    std::string text;
    for (const DeviceSection& section : description) {
        text += section.title + '\n';
        for (const DeviceFact& entry : section.facts) {
            text += fmt::format("  {:{}}  {}\n", entry.label, width, entry.text);
        }
    }
    return text;
}

} // namespace zoneplate
