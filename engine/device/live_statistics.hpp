#pragma once

#include "zoneplate/device/device.hpp"

#include <cstdint>
#include <optional>

namespace zoneplate {

/// The whole device, not only this process. A figure that the machine does not offer is unset.
struct LiveStatistics {
    std::optional<double> load;             ///< The share of the time spent busy, 0 to 1.
    std::optional<std::size_t> memoryUsed;  ///< Bytes.
    std::optional<std::size_t> memoryTotal; ///< Bytes. For a GPU it includes the driver's reserve.
    std::optional<double> temperature;      ///< Degrees Celsius.
    std::optional<double> power;            ///< Watts.
    std::optional<double> powerLimit;       ///< Watts.
};

/// Watches one device. It starts no CUDA context, and a missing sensor is no error.
class DeviceMonitor {
public:
    explicit DeviceMonitor(Device device);

    [[nodiscard]] Device device() const { return device_; }
    /// The CPU's load is the mean since the previous sample, or since the monitor was made.
    LiveStatistics sample();

private:
    Device device_;
    std::uint64_t busyTicks_ = 0;
    std::uint64_t totalTicks_ = 0;
};

} // namespace zoneplate
