#include "model/colour_map.hpp"

#include "zoneplate/core/geometry.hpp"

#include <QColorSpace>

#include <array>
#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr int kSteps = 256;

/// From the Oklab space, in which equal steps look equal. The hue is in turns.
QColor fromOklab(double lightness, double chroma, double hue) {
    const Vec3 lab{lightness, chroma * std::cos(2 * kPi * hue), chroma * std::sin(2 * kPi * hue)};
    const auto cone = [&](const Vec3& row) { return std::pow(dot(row, lab), 3); };
    const Vec3 cones{cone({1, 0.39634, 0.21580}), cone({1, -0.10556, -0.06385}), cone({1, -0.08948, -1.29149})};
    const auto light = [&](const Vec3& row) { return static_cast<float>(std::clamp(dot(row, cones), 0.0, 1.0)); };
    static const QColorTransform kEncode =
        QColorSpace(QColorSpace::SRgbLinear).transformationToColorSpace(QColorSpace::SRgb);
    return kEncode.map(QColor::fromRgbF(light({4.07674, -3.30771, 0.23097}), light({-1.26844, 2.60976, -0.34132}),
                                        light({-0.00420, -0.70342, 1.70761})));
}

QImage ramp(QColor (*colourAt)(double)) {
    QImage image(kSteps, 1, QImage::Format_RGBA8888);
    for (int step = 0; step < kSteps; ++step) {
        image.setPixelColor(step, 0, colourAt(step / (kSteps - 1.0)));
    }
    return image;
}

} // namespace

const QImage& colourRamp(ColourMap map) {
    static const std::array kRamps{
        ramp([](double at) { return QColor::fromHsvF(0, 0, static_cast<float>(at)); }),
        ramp([](double at) { return fromOklab(0.08 + 0.9 * at, 0.17 * std::sin(kPi * 0.93 * at), 0.72 + 0.58 * at); }),
        ramp([](double at) { return fromOklab(0.64 - 0.2 * std::cos(2 * kPi * at), 0.11, 0.79 + at); }),
    };
    return kRamps.at(static_cast<std::size_t>(map));
}

} // namespace zoneplate::studio
