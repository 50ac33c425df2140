#pragma once

#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"

namespace zoneplate {

/// The panel at one wavelength, as it is calibrated. The maps hold a phase in turns for each pixel, and are null
/// where it would be zero everywhere.
struct Panel {
    Channel channel;
    Levels levels;
    /// Added to the wanted phase, to undo an aberration. Encoders take the panel's own aberration for its opposite.
    std::shared_ptr<const float> correction;
    /// What the simulated panel adds to the phase of its light.
    std::shared_ptr<const float> aberration;
    std::shared_ptr<const float> levelTable; ///< What `levels` points into.
};

namespace ZONEPLATE_BACKEND {

/// The phase to ask of a pixel, in 0 to 1 turn, for it to send out this light.
ZONEPLATE_KERNEL inline float correctedTurns(const ComplexF& light, const float* correction, long pixel) {
    return turnsOf(correction != nullptr ? light * phasor(correction[pixel]) : light);
}

Panel panelFor(Context& context, const Parameters& parameters, const Channel& channel);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
