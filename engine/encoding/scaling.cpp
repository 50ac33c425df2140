#include "zoneplate/encoding/scaling.hpp"

#include "zoneplate/core/error.hpp"

#include <cmath>

namespace zoneplate {
namespace {

double peakOfAll(std::span<const Brightness> brightness) {
    return std::ranges::max(brightness, {}, &Brightness::peak).peak;
}

} // namespace

double fullIntensity(Encoding encoding, std::span<const Brightness> brightness, int channel) {
    // Clipping one sample in 400 of a speckled field costs about 34 dB, and makes the image three times as bright.
    constexpr double kClippedAt = 2.25;
    const Brightness& own = brightness[channel];
    switch (encoding) {
    case Encoding::Amplitude:
    case Encoding::Real:
    case Encoding::Imaginary:
        return peakOfAll(brightness);
    case Encoding::Bipolar:
    case Encoding::DiffusedBinary:
        return std::min(own.peak, kClippedAt * own.typical());
    default:
        return own.peak;
    }
}

double gainOf(Encoding encoding, std::span<const Brightness> brightness, const Overlap& fit) {
    // An amplitude image is no copy of the field, so there is nothing to fit.
    if (encoding == Encoding::Amplitude) {
        return std::sqrt(peakOfAll(brightness));
    }
    return fit.signal() > 0 ? std::sqrt(fit.wanted / fit.signal()) : 0;
}

void checkNotBlank(std::span<const double> gains) {
    if (std::ranges::max(gains) == 0) {
        throw SceneError("the hologram would be blank: this encoding keeps none of the field's light, as happens "
                         "where only a pixel or two are lit. Move the scene from the panel, or choose another");
    }
}

} // namespace zoneplate
