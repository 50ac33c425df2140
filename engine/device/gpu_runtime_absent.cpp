#include "zoneplate/core/error.hpp"
#include "zoneplate/device/gpu_runtime.hpp"

namespace zoneplate::gpu {
namespace {

[[noreturn]] void refuse() {
    throw DeviceError(inventory().whyEmpty);
}

} // namespace

const Inventory& inventory() {
    static const Inventory none{.whyEmpty = "this build has no CUDA support"};
    return none;
}

int currentId() {
    refuse();
}

void makeCurrent(Device /*device*/) {
    refuse();
}

std::size_t freeMemory(Device /*device*/) {
    refuse();
}

std::size_t stackSize(Device /*device*/) {
    refuse();
}

void setStackSize(Device /*device*/, std::size_t /*bytes*/) {
    refuse();
}

void requireUsable(Device /*device*/) {
    refuse();
}

} // namespace zoneplate::gpu
