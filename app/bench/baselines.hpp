#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/core/optics.hpp"

#include <functional>

// Other well-known ways to compute a field, for comparison. They take points behind the panel, and no carrier.
namespace zoneplate::bench {

/// In device memory, but for the bounds.
struct DevicePoints {
    const Vec3* positions = nullptr;
    const ComplexF* weights = nullptr;
    long count = 0;
    Box bounds;
};

/// Queues the work that fills `field`, which is in device memory.
using Baseline = std::function<void(Context&, const DevicePoints&, const Channel&, ComplexF* field)>;

inline constexpr int kLayers = 64;

} // namespace zoneplate::bench

// The spectral method's field for points that are snapped to pixels and to kLayers depths: an FFT for each.
namespace zoneplate::cpu {
void layeredField(Context& context, const bench::DevicePoints& points, const Channel& channel, ComplexF* field);
} // namespace zoneplate::cpu

namespace zoneplate::cuda {
void layeredField(Context& context, const bench::DevicePoints& points, const Channel& channel, ComplexF* field);

/// The direct method's Fresnel field as a product of two fp16 matrices, by cuBLAS. Use it with this context only.
/// Throws DeviceError if cuBLAS is not installed.
bench::Baseline cublasProduct(Context& context);
} // namespace zoneplate::cuda
