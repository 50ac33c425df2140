#pragma once

#include "zoneplate/encoding/encode.hpp"
#include "zoneplate/encoding/panel_light.hpp"
#include "zoneplate/encoding/quality.hpp"
#include "zoneplate/encoding/weighted_gs.hpp"
#include "zoneplate/propagation/brightness.hpp"
#include "zoneplate/reconstruction/field_views.hpp"
#include "zoneplate/reconstruction/reconstruct.hpp"
#include "zoneplate/scene/arrange_scene.hpp"
#include "zoneplate/scene/cloud_bounds.hpp"
#include "zoneplate/statistics/measure_frame.hpp"
#include "zoneplate/statistics/measure_scene.hpp"
#include "zoneplate/synthesis/synthesise.hpp"

namespace zoneplate {

/// The stages of one back end. Both have the same functions, compiled from the same sources.
struct Stages {
    decltype(&ZONEPLATE_BACKEND::cloudBounds) cloudBounds;
    decltype(&ZONEPLATE_BACKEND::arrangeScene) arrangeScene;
    decltype(&ZONEPLATE_BACKEND::synthesise) synthesise;
    decltype(&ZONEPLATE_BACKEND::encode) encode;
    decltype(&ZONEPLATE_BACKEND::qualityOf) qualityOf;
    decltype(&ZONEPLATE_BACKEND::weightedGs) weightedGs;
    decltype(&ZONEPLATE_BACKEND::panelFor) panelFor;
    decltype(&ZONEPLATE_BACKEND::panelLight) panelLight;
    decltype(&ZONEPLATE_BACKEND::flippedDrive) flippedDrive;
    decltype(&ZONEPLATE_BACKEND::downloadHologram) downloadHologram;
    decltype(&ZONEPLATE_BACKEND::uploadHologram) uploadHologram;
    decltype(&ZONEPLATE_BACKEND::addIntensity) addIntensity;
    decltype(&ZONEPLATE_BACKEND::develop) develop;
    decltype(&ZONEPLATE_BACKEND::phaseView) phaseView;
    decltype(&ZONEPLATE_BACKEND::amplitudeView) amplitudeView;
    decltype(&ZONEPLATE_BACKEND::spectrumView) spectrumView;
    decltype(&ZONEPLATE_BACKEND::brightnessOfField) brightnessOfField;
    decltype(&ZONEPLATE_BACKEND::brightnessOfIntensity) brightnessOfIntensity;
    decltype(&ZONEPLATE_BACKEND::measureScene) measureScene;
    decltype(&ZONEPLATE_BACKEND::measureFrame) measureFrame;
};

namespace cpu {
Stages stages();
} // namespace cpu

namespace cuda {
Stages stages();
} // namespace cuda

} // namespace zoneplate
