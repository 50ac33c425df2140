#pragma once

#include "zoneplate/device/device.hpp"

#include <cuda_runtime_api.h>

// Private, and only for builds with CUDA.
namespace zoneplate {

/// Unless the call succeeded, clears CUDA's last error and throws OutOfMemoryError or DeviceError.
/// `what` says what was being done: "copying the field".
void checkCuda(cudaError_t status, const char* what);

/// Forgets a failure that has been dealt with, so that a later launch is not blamed for it.
void clearCudaError() noexcept;

/// Makes a GPU current on this thread, and restores the previous one. For the CPU it does nothing.
class ScopedDevice {
public:
    explicit ScopedDevice(Device device);
    ScopedDevice(const ScopedDevice&) = delete;
    ScopedDevice& operator=(const ScopedDevice&) = delete;
    ~ScopedDevice();

private:
    Device previous_ = Device::cpu();
};

} // namespace zoneplate
