#include "zoneplate/synthesis/beam.hpp"

namespace zoneplate {

Beam Beam::whole(const Channel& channel) {
    return {channel.model,
            channel.wavelength,
            {wholeBand(channel.x), channel.x.pitch},
            {wholeBand(channel.y), channel.y.pitch}};
}

double Beam::slope() const {
    return raySlope(model, x.band.middle, y.band.middle);
}

double Beam::spread(double offset) const {
    const double along = std::abs(x.band.middle);
    const double across = std::abs(y.band.middle);
    const double steepestAcross = across + y.band.end();
    const double middle = std::abs(slope());
    const double outer = raySlope(model, along + offset, steepestAcross);
    const double inner =
        raySlope(model, along - offset, along < offset ? steepestAcross : std::max(across - y.band.end(), 0.0));
    return std::max(outer - middle, middle - inner) / x.pitch;
}

Reach Beam::reach() const {
    const Band& band = x.band;
    return {static_cast<float>(spread(band.edge)), static_cast<float>(spread(band.last()) - spread(band.end())),
            static_cast<float>(1 / (kPi * frequencyOf(band.softness)))};
}

} // namespace zoneplate
