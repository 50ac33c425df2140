#include "zoneplate/device/kernel_probe.hpp"

namespace zoneplate::gpu {
namespace {

__global__ void probe() {}

} // namespace

cudaError_t loadProbeKernel() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, probe);
}

} // namespace zoneplate::gpu
