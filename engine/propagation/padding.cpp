#include "zoneplate/propagation/padding.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {
namespace {

constexpr double kNarrowestFade = 4;
// Light that is steeper than about 72° is not planned for.
constexpr double kLeastCosineSquared = 0.1;

double nyquistSine(const Channel& channel, const Axis& axis) {
    return channel.wavelength / (2 * axis.pitch);
}

/// The width of the Fresnel zone, in metres, that blurs the edge of a beam at the steepest angle that matters.
double edgeBlur(const Channel& channel, double depth) {
    double cosineSquared = 1;
    if (channel.model == Model::RayleighSommerfeld) {
        const double sideways = std::hypot(channel.x.pixels * channel.x.pitch, channel.y.pixels * channel.y.pitch);
        const double sine = std::hypot(nyquistSine(channel, channel.x), nyquistSine(channel, channel.y));
        cosineSquared =
            std::max({1 - sine * sine, depth * depth / (depth * depth + sideways * sideways), kLeastCosineSquared});
    }
    return std::sqrt(2 * channel.wavelength * depth / (kPi * std::pow(cosineSquared, 1.5)));
}

AxisPadding padAxis(const Channel& channel, const Axis& axis, const Axis& across, double depth, double level) {
    const double blur = std::max(edgeBlur(channel, depth) / axis.pitch, kNarrowestFade);
    const double fringe = 2 * blursDownTo(level) * blur;
    const double slope = raySlope(channel.model, nyquistSine(channel, axis), nyquistSine(channel, across));
    const double whole = fftLength(axis.pixels + (depth == 0 ? 0 : depth * slope / axis.pitch) + fringe);
    const double faded = fftLength(2.0 * axis.pixels + fringe);
    if (whole <= faded) {
        return {whole};
    }
    return {faded, faded / 2, blur / std::numbers::sqrt2};
}

} // namespace

Padding paddingFor(const Channel& channel, double distance, double level) {
    return {padAxis(channel, channel.x, channel.y, std::abs(distance), level),
            padAxis(channel, channel.y, channel.x, std::abs(distance), level)};
}

} // namespace zoneplate
