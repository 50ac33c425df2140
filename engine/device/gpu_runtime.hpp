#pragma once

#include "zoneplate/device/device.hpp"

// Private. What Device asks of CUDA; the build takes gpu_runtime.cpp or, without CUDA, gpu_runtime_absent.cpp.
namespace zoneplate::gpu {

struct Inventory {
    std::vector<GpuProperties> gpus; ///< By id.
    std::string whyEmpty;
};

/// Taken once, and without starting a context.
const Inventory& inventory();

int currentId();
void makeCurrent(Device device);
std::size_t freeMemory(Device device);
std::size_t stackSize(Device device);
void setStackSize(Device device, std::size_t bytes);

/// Throws DeviceError, with the reason, unless cuFFT is there and the GPU can run this build's kernels.
void requireUsable(Device device);

} // namespace zoneplate::gpu
