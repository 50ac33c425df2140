#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/synthesis/spectral_plan.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The spectrum of a window, on a period long enough for every piece. It starts at the window's first pixel.
class WindowSpectrum {
public:
    WindowSpectrum(const Channel& channel, Size period) : channel_(channel), period_(period) {}

    /// Propagates a piece's light from its common plane to the panel, and adds it. `light` has the plan's samples, and
    /// goes on a grid of `padded`.
    void add(Context& context, Buffer<ComplexF> light, const SpectralPlan& plan, Size padded);
    /// The light of all pieces, which must be at least one.
    [[nodiscard]] Buffer<ComplexF> light(Context& context) &&;

private:
    Channel channel_;
    Size period_;
    Buffer<ComplexF> sum_;
};

} // namespace zoneplate::ZONEPLATE_BACKEND
