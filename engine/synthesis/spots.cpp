#include "zoneplate/synthesis/spots.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/spot_sum.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

void checkAliasing(const std::vector<Spot>& spots, const Channel& channel, double focalLength) {
    const auto aliases = [](const Axis& axis, double slope, double curvature) {
        return std::abs(slope) + std::abs(curvature) * axis.panelPixels() > 0.5;
    };
    const long count = std::ranges::count_if(spots, [&](const Spot& spot) {
        return aliases(channel.x, spot.slope.x + channel.x.carrier, spot.curvature.x) ||
               aliases(channel.y, spot.slope.y - channel.y.carrier, spot.curvature.y);
    });
    if (count > 0) {
        const auto microns = [&](const Axis& axis) {
            return std::to_string(std::lround(1e6 * channel.wavelength * focalLength / (2 * axis.pitch)));
        };
        throw SceneError(std::to_string(count) + " of the spots would alias: the panel reaches " + microns(channel.x) +
                         "um to each side and " + microns(channel.y) +
                         "um up and down from the focal point, and less out of focus or beside a carrier. Raw "
                         "placement takes coordinates as metres");
    }
}

/// Restates a spot's wave about the middle of a window, from about the optical axis.
void centreOnWindow(Spot& spot, const Channel& channel) {
    const auto along = [&](const Axis& axis, double& slope, double curvature) {
        const int middle = axis.pixels / 2 - axis.centre();
        spot.turns = wrapped(spot.turns + middle * (slope + curvature * middle));
        slope += 2 * curvature * middle;
    };
    along(channel.x, spot.slope.x, spot.curvature.x);
    along(channel.y, spot.slope.y, spot.curvature.y);
}

template <Arithmetic Kind>
void addWaves(Context& context, const std::vector<Spot>& spots, const FieldPlane& field, const Control& control) {
    const double largest =
        std::abs(std::ranges::max(spots, {}, [](const Spot& spot) { return std::abs(spot.amplitude); }).amplitude);
    for (long first = 0; first < std::ssize(spots); first += kLongestJob) {
        control.advance(static_cast<double>(first) / static_cast<double>(spots.size()));
        const long count = std::min(std::ssize(spots) - first, long{kLongestJob});
        const Buffer<Spot> some = context.upload(spots.data() + first, count);
        const SpotSum<Kind> sum(context, field.size, count);
        addTiles(context, sum(context, some.data(), kLargestAmplitude / largest, control.stop),
                 largest / kLargestAmplitude, field);
    }
}

} // namespace

std::vector<Spot> spotsOf(Context& context, const Emitters& emitters, const Channel& channel, double focalLength) {
    const long count = emitters.points.count;
    if (emitters.points.first + count > kMostSpots) {
        throw SceneError("behind a lens there can be at most " + std::to_string(kMostSpots) + " spots");
    }
    const Buffer<Spot> buffer = context.allocate<Spot>(count);
    Spot* written = buffer.data();
    const Vec2 pitch{channel.x.pitch, channel.y.pitch};
    const double perArea = 1 / (channel.wavelength * focalLength);
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        const Vec3 place = emitters.position(index);
        const double curvature = -place.z * perArea / (2 * focalLength);
        written[index] = {{place.x * perArea * pitch.x, -place.y * perArea * pitch.y},
                          {curvature * pitch.x * pitch.x, curvature * pitch.y * pitch.y},
                          emitters.amplitude(index),
                          wrapped(emitters.turns(index))};
    });
    std::vector<Spot> spots = context.download(written, count);
    std::erase_if(spots, [](const Spot& spot) { return spot.amplitude == 0; });
    checkAliasing(spots, channel, focalLength);
    for (Spot& spot : spots) {
        centreOnWindow(spot, channel);
    }
    return spots;
}

Contribution addSpots(Context& context, const MethodJob& job, const Control& control) {
    const std::vector<Spot> spots = spotsOf(context, job.emitters, job.channel, job.focalLength);
    if (spots.empty()) {
        return {};
    }
    const Precision& precision = precisionFor(job.tolerance);
    if (precision.arithmetic == Arithmetic::Double) {
        addWaves<Arithmetic::Double>(context, spots, job.field, control);
    } else if (precision.arithmetic == Arithmetic::Single) {
        addWaves<Arithmetic::Single>(context, spots, job.field, control);
    } else {
        addWaves<kRoughest>(context, spots, job.field, control);
    }
    double energy = 0;
    for (const Spot& spot : spots) {
        energy += spot.amplitude * spot.amplitude * static_cast<double>(job.field.size.area());
    }
    return {std::ssize(spots), precision.error * precision.error * energy, precision.arithmetic == Arithmetic::Double,
            std::string("spots, ") + nameOf(precision.arithmetic)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
