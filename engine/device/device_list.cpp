#include "zoneplate/device/device_list.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"

#include <future>

namespace zoneplate {
namespace {

std::vector<std::string> namesIn(std::string_view choice, Seat seat) {
    if (choice != "all" && (choice != "auto" || seat.count == 1)) {
        const std::vector<std::string_view> names = split(choice, ',');
        return {names.begin(), names.end()};
    }
    std::vector<std::string> gpus(choice == "all" ? Device::count() : std::min(Device::count(), seat.count));
    for (std::size_t id = 0; id < gpus.size(); ++id) {
        gpus[id] = std::to_string(id);
    }
    return gpus;
}

} // namespace

DeviceList selectDevices(std::string_view choice, Seat onMachine) {
    const std::vector<std::string> names = namesIn(choice, onMachine);
    // Each GPU takes some tenths of a second to start.
    std::vector<std::future<DeviceChoice>> starting;
    for (std::size_t index = onMachine.index % std::max<std::size_t>(names.size(), 1); index < names.size();
         index += onMachine.count) {
        starting.push_back(std::async(std::launch::async, selectDevice, names[index]));
    }
    DeviceList list;
    const auto add = [&list](const DeviceChoice& chosen) {
        list.devices.push_back(chosen.device);
        if (!chosen.notice.empty()) {
            list.notices.push_back(chosen.notice);
        }
    };
    for (std::future<DeviceChoice>& device : starting) {
        try {
            add(device.get());
        } catch (const DeviceError& error) {
            if (choice != "all" && choice != "auto") {
                throw;
            }
            list.notices.emplace_back(error.what());
        }
    }
    if (list.devices.empty()) {
        list.notices.clear();
        add(selectDevice("auto"));
    }
    return list;
}

} // namespace zoneplate
