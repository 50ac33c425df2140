#include "zoneplate/propagation/padding.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {
namespace {

constexpr double kNarrowestFade = 4;
// Light that is steeper than about 72° is not planned for.
constexpr double kLeastCosineSquared = 0.1;

/// The farthest that light has to move sideways, from the span to the panel.
double neededShift(const Span& span, const Axis& axis) {
    return std::max(std::abs(axis.pixels - span.first), std::abs(span.first + span.count));
}

double sineOf(const Channel& channel, const Axis& axis, const Journey& journey) {
    return journey.wholeBand ? channel.wavelength / (2 * axis.pitch) : axis.sine;
}

/// The width of the Fresnel zone, in metres, that blurs the edge of a beam at the steepest angle that matters.
double edgeBlur(const Channel& channel, const Journey& journey) {
    const double depth = std::abs(journey.distance);
    double cosineSquared = 1;
    if (channel.model == Model::RayleighSommerfeld) {
        const double sideways = std::hypot(neededShift(journey.columns, channel.x) * channel.x.pitch,
                                           neededShift(journey.rows, channel.y) * channel.y.pitch);
        const double sine = std::hypot(sineOf(channel, channel.x, journey), sineOf(channel, channel.y, journey));
        cosineSquared =
            std::max({1 - sine * sine, depth * depth / (depth * depth + sideways * sideways), kLeastCosineSquared});
    }
    return std::sqrt(2 * channel.wavelength * depth / (kPi * std::pow(cosineSquared, 1.5)));
}

AxisPadding padAxis(const Channel& channel, const Axis& axis, const Axis& across, const Span& span,
                    const Journey& journey) {
    const double blurs = blursDownTo(journey.level);
    const double blur = std::max(edgeBlur(channel, journey) / axis.pitch, kNarrowestFade);
    const double slope = raySlope(channel.model, sineOf(channel, axis, journey), sineOf(channel, across, journey));
    const double reach =
        journey.wholeBand
            ? (journey.distance == 0 ? 0 : std::abs(journey.distance) * slope / axis.pitch) + 2 * blurs * blur
            : reachAlong(channel.model, axis, across)
                  .at(static_cast<float>(journey.distance), static_cast<float>(blurs));
    const double shift = neededShift(span, axis);
    const double least = std::max<double>(span.count, axis.pixels);
    const double whole = fftLength(std::max(least, shift + reach));
    const double faded = fftLength(std::max(least, 2 * (shift + blurs * blur)));
    if (whole <= faded) {
        return {whole};
    }
    return {faded, faded / 2, blur / std::numbers::sqrt2};
}

} // namespace

Padding paddingFor(const Channel& channel, const Journey& journey) {
    return {padAxis(channel, channel.x, channel.y, journey.columns, journey),
            padAxis(channel, channel.y, channel.x, journey.rows, journey)};
}

} // namespace zoneplate
