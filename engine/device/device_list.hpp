#pragma once

#include "zoneplate/device/device.hpp"

namespace zoneplate {

/// One process's place among several.
struct Seat {
    int index = 0;
    int count = 1;
};

struct DeviceList {
    std::vector<Device> devices; ///< One for each worker; at least one.
    std::vector<std::string> notices;
};

/// Takes what selectDevice() does, and also "all" for every GPU that can compute, or a list such as "0,2" or
/// "cpu,cpu". The processes of one machine deal the devices out among them, and with "auto" each takes another GPU.
/// They share devices only where there are too few.
DeviceList selectDevices(std::string_view choice, Seat onMachine = {});

} // namespace zoneplate
