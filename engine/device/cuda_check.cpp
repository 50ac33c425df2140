#include "zoneplate/device/cuda_check.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/shared_library.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

/// The runtime names GPU 0 as current even on a thread that never used one. Going back to it would start a context
/// there, and take hundreds of megabytes from a card that the user did not choose.
bool threadUsesGpu() {
    static const auto getContext = SharedLibrary("libcuda.so.1").find<int(void**)>("cuCtxGetCurrent");
    void* context = nullptr;
    return getContext == nullptr || (getContext(&context) == 0 && context != nullptr);
}

} // namespace

void checkCuda(cudaError_t status, const char* what) {
    if (status == cudaSuccess) {
        return;
    }
    clearCudaError();
    if (status == cudaErrorMemoryAllocation) {
        throw OutOfMemoryError(fmt::format("{}: the GPU is out of memory", what));
    }
    throw DeviceError(fmt::format("{}: {} ({})", what, cudaGetErrorString(status), cudaGetErrorName(status)));
}

void clearCudaError() noexcept {
    static_cast<void>(cudaGetLastError());
}

ScopedDevice::ScopedDevice(Device device) {
    if (device.isCuda() && Device::current() != device && threadUsesGpu()) {
        previous_ = Device::current();
    }
    device.makeCurrent();
}

ScopedDevice::~ScopedDevice() {
    if (previous_.isCuda() && cudaSetDevice(previous_.id()) != cudaSuccess) {
        clearCudaError();
    }
}

} // namespace zoneplate
