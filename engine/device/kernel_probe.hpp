#pragma once

#include <cuda_runtime_api.h>

namespace zoneplate::gpu {

/// Private. Loads a kernel, built like all the others, on the current GPU.
cudaError_t loadProbeKernel();

} // namespace zoneplate::gpu
