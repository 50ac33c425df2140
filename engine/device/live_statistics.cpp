#include "zoneplate/device/live_statistics.hpp"

#include "zoneplate/device/host.hpp"
#include "zoneplate/device/nvml.hpp"

#include <algorithm>

namespace zoneplate {

DeviceMonitor::DeviceMonitor(Device device) : device_(device) {
    const CpuTime now = cpuTime();
    busyTicks_ = now.busy;
    totalTicks_ = now.total;
}

LiveStatistics DeviceMonitor::sample() {
    if (device_.isCuda()) {
        return nvml::statistics(device_.pciAddress());
    }
    const HostMemory memory = hostMemory();
    LiveStatistics statistics{
        .memoryUsed = memory.total - memory.available, .memoryTotal = memory.total, .temperature = cpuTemperature()};
    if (const CpuTime now = cpuTime(); now.total > totalTicks_) {
        const double busy = static_cast<double>(now.busy) - static_cast<double>(busyTicks_);
        statistics.load = std::clamp(busy / static_cast<double>(now.total - totalTicks_), 0.0, 1.0);
        busyTicks_ = now.busy;
        totalTicks_ = now.total;
    }
    return statistics;
}

} // namespace zoneplate
