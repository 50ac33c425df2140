#include "zoneplate/compute/context.hpp"

#include <cstring>

namespace zoneplate {

std::unique_ptr<Context> Context::create([[maybe_unused]] Device device) {
#if ZONEPLATE_HAS_CUDA
    if (device.isCuda()) {
        return cuda::createContext(device);
    }
#endif
    return cpu::createContext();
}

void copyFromDevice([[maybe_unused]] Device device, void* target, const void* source, std::size_t bytes) {
#if ZONEPLATE_HAS_CUDA
    if (device.isCuda()) {
        cuda::copyToHost(device, target, source, bytes);
        return;
    }
#endif
    std::memcpy(target, source, bytes);
}

} // namespace zoneplate
