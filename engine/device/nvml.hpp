#pragma once

#include "zoneplate/device/live_statistics.hpp"

// Private. NVML comes with the driver, so it is loaded at run time; without it, every answer is unset.
namespace zoneplate::nvml {

/// NVML numbers GPUs in another order than CUDA does, so they are matched by address.
LiveStatistics statistics(const PciAddress& address);

/// Such as "580.65.06".
std::optional<std::string> driverVersion();

} // namespace zoneplate::nvml
