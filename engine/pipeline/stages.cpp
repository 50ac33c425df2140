#include "zoneplate/pipeline/stages.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

Stages stages() {
    return {
        .cloudBounds = cloudBounds,
        .arrangeScene = arrangeScene,
        .synthesise = synthesise,
        .encode = encode,
        .qualityOf = qualityOf,
        .weightedGs = weightedGs,
        .panelFor = panelFor,
        .panelLight = panelLight,
        .flippedDrive = flippedDrive,
        .downloadHologram = downloadHologram,
        .uploadHologram = uploadHologram,
        .addIntensity = addIntensity,
        .develop = develop,
        .phaseView = phaseView,
        .amplitudeView = amplitudeView,
        .spectrumView = spectrumView,
        .brightnessOfField = brightnessOfField,
        .brightnessOfIntensity = brightnessOfIntensity,
        .measureScene = measureScene,
        .measureFrame = measureFrame,
    };
}

} // namespace zoneplate::ZONEPLATE_BACKEND
