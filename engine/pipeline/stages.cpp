#include "zoneplate/pipeline/stages.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

Stages stages() {
    return {
        .cloudBounds = cloudBounds,
        .synthesise = synthesise,
        .encode = encode,
        .reconstruct = reconstruct,
        .develop = develop,
        .phaseView = phaseView,
        .amplitudeView = amplitudeView,
        .spectrumView = spectrumView,
        .levelView = levelView,
        .brightnessOfField = brightnessOfField,
        .brightnessOfIntensity = brightnessOfIntensity,
        .measureScene = measureScene,
        .measureFrame = measureFrame,
    };
}

} // namespace zoneplate::ZONEPLATE_BACKEND
