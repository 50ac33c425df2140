#pragma once

#include "zoneplate/device/properties.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace zoneplate {

/// The CPU or one CUDA GPU. A small value: making one checks the id, and does not make the device current.
class Device {
public:
    /// Throws DeviceError unless 0 <= id < count().
    explicit Device(int id);
    static Device cpu() { return {}; }

    /// How many CUDA GPUs there are. Without a driver, or in a build without CUDA, that is 0 and no error.
    static int count();
    /// The GPU that this thread's CUDA calls go to; the CPU if there is no GPU.
    static Device current();
    /// Sends this thread's CUDA calls to this GPU. For the CPU it does nothing.
    void makeCurrent() const;

    [[nodiscard]] bool isCuda() const { return id_ >= 0; }
    /// CUDA's number for a GPU, and -1 for the CPU.
    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] std::string name() const;
    /// Bytes. For the CPU, both figures keep to the limits of the process's control group.
    [[nodiscard]] std::size_t totalMemory() const;
    /// Starts a GPU's context, as the stack size and makeCurrent() do. Nothing else here does.
    [[nodiscard]] std::size_t freeMemory() const;

    // These throw DeviceError for the CPU, which has cpuProperties().
    [[nodiscard]] const GpuProperties& properties() const;
    [[nodiscard]] ComputeCapability computeCapability() const { return properties().capability; }
    [[nodiscard]] PciAddress pciAddress() const { return properties().pci; }
    [[nodiscard]] Architecture architecture() const { return properties().architecture; }
    /// Bytes for each GPU thread.
    [[nodiscard]] std::size_t stackSize() const;
    /// Refuses zero. The driver may round the size up.
    void setStackSize(std::size_t bytes) const;

    bool operator==(const Device&) const = default;

private:
    Device() = default;

    int id_ = -1;
};

/// Every GPU, then the CPU.
std::vector<Device> allDevices();

struct DeviceChoice {
    Device device = Device::cpu();
    std::string notice; ///< Why "auto" fell back to the CPU; otherwise empty.
};

/// "auto" is the best GPU that can compute, or else the CPU; "cpu" is the CPU; a number is that GPU.
/// Throws DeviceError, with the reason, if a GPU asked for by number cannot compute, and ParameterError for
/// any other text.
DeviceChoice selectDevice(std::string_view choice);

} // namespace zoneplate
