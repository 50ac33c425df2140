#pragma once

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

    [[nodiscard]] bool isCuda() const { return id_ >= 0; }
    /// CUDA's number for a GPU, and -1 for the CPU.
    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::size_t totalMemory() const;
    [[nodiscard]] std::size_t freeMemory() const;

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
/// Throws DeviceError, with the reason, if a GPU asked for by number cannot compute.
DeviceChoice selectDevice(std::string_view choice);

} // namespace zoneplate
