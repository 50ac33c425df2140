#pragma once

#include "zoneplate/device/device.hpp"
#include "zoneplate/device/live_statistics.hpp"

#include <cstdint>
#include <variant>

namespace zoneplate {

struct DeviceFact {
    /// std::monostate is a figure that this machine does not offer.
    using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<std::int64_t>>;

    std::string key;   ///< For JSON: stable, unique within a device, and ending in the unit if there is one.
    std::string label; ///< "Total memory".
    Value value;
    std::string text; ///< "79.2 GiB".
};

struct DeviceSection {
    std::string title;
    std::vector<DeviceFact> facts;
};

using DeviceDescription = std::vector<DeviceSection>;

/// Everything about a device but its live statistics. It begins with "name", "kind" ("cpu" or "cuda") and "id" (what
/// selectDevice() takes: a GPU's number, or "cpu"). A GPU's stack size and free memory need its context, which takes
/// a moment to start; they are unset if it does not.
DeviceDescription describe(Device device);

DeviceSection describe(const LiveStatistics& statistics);

/// Titles, with aligned labels and values under them. Every line ends in a newline.
std::string plainText(const DeviceDescription& description);

} // namespace zoneplate
