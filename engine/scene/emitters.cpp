#include "zoneplate/scene/emitters.hpp"

#include "zoneplate/core/recipe.hpp"

namespace zoneplate {

Emitters emittersOf(const PointBatch& points, const Transform& transform, const Parameters& parameters,
                    const Channel& channel) {
    const PhaseMode phase = phaseModeOf(parameters);
    Emitters emitters{.points = points,
                      .transform = transform,
                      .primary = channel.primary,
                      .randomPhase = phase == PhaseMode::Random,
                      .randomKey = scramble(frameKey(parameters) + channel.index)};
    // A random phase stays random with it, and no longer hangs on the last bits of a sample's depth.
    if (phase == PhaseMode::Smooth || (phase == PhaseMode::Random && points.resampled)) {
        emitters.levelledWavelength = channel.wavelength;
    }
    if (phase != PhaseMode::File) {
        emitters.points.phases = nullptr;
    }
    if (points.colours == nullptr || (parameters.placement == Placement::Fit && points.black) ||
        (parameters.placement == Placement::Raw && points.amplitudes != nullptr)) {
        return emitters;
    }
    emitters.colourUse = points.linear ? Emitters::ColourUse::LinearLight : Emitters::ColourUse::Light;
    if (parameters.placement == Placement::Openholo) {
        // Openholo gives wavelength j the colour in column j, whatever the wavelength is.
        emitters.colourUse = Emitters::ColourUse::Amplitude;
        emitters.primary = static_cast<Primary>(channel.index % 3);
    }
    return emitters;
}

} // namespace zoneplate
