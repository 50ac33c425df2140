#include "zoneplate/encoding/iris.hpp"

#include "zoneplate/core/recipe.hpp"
#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {

Aperture irisOf(Encoding encoding, const Channel& channel) {
    const Recipe::Iris iris = recipeOf(encoding).iris;
    if (iris == Recipe::Iris::None) {
        return {};
    }
    // A whole band keeps its last bin whatever the rounding, and a narrower one stops short of its edge.
    const auto edge = [](const Axis& axis) {
        return static_cast<float>(axis.sine * (axis.bandwidth < 1 ? 1 - 1e-5 : 2));
    };
    return {.halfWidth = edge(channel.x),
            .halfStrip = iris == Recipe::Iris::Band ? 0 : static_cast<float>(kSidebandGap * channel.x.sine),
            .bottom = iris == Recipe::Iris::Band ? -edge(channel.y) : static_cast<float>(kSidebandGap * channel.y.sine),
            .top = edge(channel.y)};
}

std::vector<IrisOpening> irisOpenings(const Parameters& parameters) {
    const Recipe::Iris iris = recipeOf(parameters.encoding).iris;
    if (!parameters.lens || parameters.focalLength || iris == Recipe::Iris::None) {
        return {};
    }
    // A Fourier lens takes light at the angle θ to the height f·sin θ.
    const double lens = *parameters.lens;
    std::vector<IrisOpening> openings;
    for (const Channel& channel : resolveOptics(parameters).channels) {
        const auto carried = [&](const Axis& axis) { return lens * axis.carrier * channel.wavelength / axis.pitch; };
        const double width = 2 * lens * channel.x.sine;
        const double top = lens * channel.y.sine;
        const double bottom = iris == Recipe::Iris::Band ? -top : kSidebandGap * top;
        openings.push_back({.wavelength = channel.wavelength,
                            .size = {width, top - bottom},
                            .centre = {carried(channel.x), carried(channel.y) + (top + bottom) / 2},
                            .strip = iris == Recipe::Iris::Band ? 0 : kSidebandGap * width,
                            .shift = parameters.lensTerm ? -lens * lens / *parameters.lensTerm : 0});
    }
    return openings;
}

Aperture withPupil(Aperture aperture, const Parameters& parameters, const Optics& optics) {
    if (!parameters.pupil) {
        return aperture;
    }
    Vec2 zone{kInfinity, kInfinity};
    for (const Channel& channel : optics.channels) {
        zone = {std::min(zone.x, kBandEdge * channel.x.sine), std::min(zone.y, kBandEdge * channel.y.sine)};
    }
    const double radius = *parameters.pupil * std::min(zone.x, zone.y);
    aperture.pupilX = static_cast<float>(parameters.viewpoint.x * (zone.x - radius));
    aperture.pupilY = static_cast<float>(parameters.viewpoint.y * (zone.y - radius));
    aperture.pupilRadius = static_cast<float>(radius);
    return aperture;
}

} // namespace zoneplate
