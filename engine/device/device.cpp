#include "zoneplate/device/device.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/gpu_runtime.hpp"
#include "zoneplate/device/host.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>

namespace zoneplate {
namespace {

Device requireGpu(Device device) {
    if (!device.isCuda()) {
        throw DeviceError("the CPU has no CUDA properties");
    }
    return device;
}

/// Empty if the GPU can compute.
std::string whyUnusable(Device device) {
    try {
        gpu::requireUsable(device);
        return {};
    } catch (const DeviceError& error) {
        return fmt::format("GPU {} ({}) cannot be used: {}", device.id(), device.name(), error.what());
    }
}

DeviceChoice bestDevice() {
    std::vector<Device> gpus = allDevices();
    std::erase(gpus, Device::cpu());
    std::ranges::stable_sort(gpus, std::greater{}, [](Device device) {
        return device.properties().multiprocessors * device.properties().clock;
    });
    std::string reasons = gpu::inventory().whyEmpty;
    for (const Device device : gpus) {
        const std::string reason = whyUnusable(device);
        if (reason.empty()) {
            return {device};
        }
        reasons += (reasons.empty() ? "" : "; ") + reason;
    }
    return {Device::cpu(), "computing on the CPU, because " + reasons};
}

} // namespace

Device::Device(int id) : id_(id) {
    if (count() == 0) {
        throw DeviceError(fmt::format("there is no GPU {}: {}", id, gpu::inventory().whyEmpty));
    }
    if (id < 0 || id >= count()) {
        throw DeviceError(count() == 1 ? fmt::format("there is no GPU {}: the only one is 0", id)
                                       : fmt::format("there is no GPU {}: they are numbered 0 to {}", id, count() - 1));
    }
}

int Device::count() {
    return static_cast<int>(gpu::inventory().gpus.size());
}

Device Device::current() {
    return count() == 0 ? cpu() : Device(gpu::currentId());
}

void Device::makeCurrent() const {
    if (isCuda()) {
        gpu::makeCurrent(*this);
    }
}

std::string Device::name() const {
    return isCuda() ? properties().name : cpuProperties().model;
}

std::size_t Device::totalMemory() const {
    return isCuda() ? properties().memory : hostMemory().total;
}

std::size_t Device::freeMemory() const {
    return isCuda() ? gpu::freeMemory(*this) : hostMemory().available;
}

const GpuProperties& Device::properties() const {
    return gpu::inventory().gpus[requireGpu(*this).id()];
}

std::size_t Device::stackSize() const {
    return gpu::stackSize(requireGpu(*this));
}

void Device::setStackSize(std::size_t bytes) const {
    if (bytes == 0) {
        throw DeviceError("the stack size cannot be zero");
    }
    gpu::setStackSize(requireGpu(*this), bytes);
}

std::vector<Device> allDevices() {
    std::vector<Device> devices(Device::count() + 1, Device::cpu());
    for (int id = 0; id < Device::count(); ++id) {
        devices[id] = Device(id);
    }
    return devices;
}

DeviceChoice selectDevice(std::string_view choice) {
    choice = choice.substr(0, choice.find(','));
    if (choice == "auto" || choice == "all") {
        return bestDevice();
    }
    if (choice == "cpu") {
        return {};
    }
    int id = 0;
    const char* const end = choice.data() + choice.size();
    if (const auto parsed = std::from_chars(choice.data(), end, id); parsed.ec != std::errc{} || parsed.ptr != end) {
        throw ParameterError("device", fmt::format("device: '{}' is not auto, cpu or the number of a GPU", choice));
    }
    const Device device(id);
    if (const std::string reason = whyUnusable(device); !reason.empty()) {
        throw DeviceError(reason);
    }
    return {device};
}

} // namespace zoneplate
