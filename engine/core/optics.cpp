#include "zoneplate/core/optics.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/display/calibration.hpp"
#include "zoneplate/display/profile.hpp"

#include <fmt/core.h>

#include <cmath>

namespace zoneplate {
namespace {

constexpr double kWidestSine = 0.5;
constexpr double kNarrowestBandBesideCarrier = 0.02;

Primary primaryOf(double wavelength) {
    if (wavelength >= 590e-9) {
        return Primary::Red;
    }
    return wavelength >= 495e-9 ? Primary::Green : Primary::Blue;
}

struct Lowering {
    double byAngle = kInfinity;
    double byCarrier = kInfinity;
    bool withCorrections = false;
};

/// What the carrier leaves of the band, less what the corrections take.
double besideCorrections(double besideCarrier, double slope, const Parameters& parameters) {
    if (besideCarrier - 2 * slope < kNarrowestBandBesideCarrier) {
        const std::string map = parameters.zernike.empty() ? "flatness" : "zernike";
        const std::string name = parameters.lensTerm ? "lens-term" : map;
        throw ParameterError(name, fmt::format("{}: the pattern would alias; the lens term and the corrections reach "
                                               "{:.3g} cycles a pixel, and there is room for {:.3g}",
                                               name, slope, (besideCarrier - kNarrowestBandBesideCarrier) / 2));
    }
    return besideCarrier - 2 * slope;
}

Axis resolveAxis(int pixels, double pitch, double wavelength, double bandwidth, double angle, double slope,
                 const Parameters& parameters, Lowering& lowest) {
    const double carrier = std::sin(angle) * pitch / wavelength;
    const double besideCarrier = 1 - 2 * std::abs(carrier);
    if (besideCarrier < kNarrowestBandBesideCarrier) {
        const double limit = std::asin((1 - kNarrowestBandBesideCarrier) * wavelength / (2 * pitch));
        throw ParameterError("carrier", fmt::format("carrier: {:.3g}deg would alias; at {:.4g}nm this pitch allows "
                                                    "less than {:.3g}deg",
                                                    angle * 180 / kPi, wavelength * 1e9, limit * 180 / kPi));
    }
    const double widest = 2 * kWidestSine * pitch / wavelength;
    const double room = besideCorrections(besideCarrier, slope, parameters);
    const double used = std::min({bandwidth, widest, room});
    lowest.withCorrections = lowest.withCorrections || slope > 0;
    if (used < bandwidth * (1 - 1e-9)) {
        double& record = widest < room ? lowest.byAngle : lowest.byCarrier;
        record = std::min(record, used);
    }
    return {pixels, pitch, used, used * wavelength / (2 * pitch), carrier};
}

} // namespace

Vec2 picturePitch(const Parameters& parameters) {
    if (!parameters.focalLength) {
        return parameters.pitch;
    }
    const double scale = std::ranges::min(parameters.wavelengths) * *parameters.focalLength;
    return {scale / (parameters.size.width * parameters.pitch.x),
            scale / (parameters.size.height * parameters.pitch.y)};
}

Optics resolveOptics(const Parameters& parameters) {
    Optics optics;
    Lowering lowest;
    const double bandwidth = bandwidthOf(parameters);
    const Vec2 carrier = carrierOf(parameters);
    for (const double wavelength : parameters.wavelengths) {
        const Vec2 slope = correctionSlope(parameters, wavelength);
        const auto axis = [&](int pixels, double pitch, double angle, double steepest) {
            return resolveAxis(pixels, pitch, wavelength, bandwidth, angle, steepest, parameters, lowest);
        };
        optics.channels.push_back(
            {.index = static_cast<int>(optics.channels.size()),
             .wavelength = wavelength,
             .model = parameters.model,
             .primary = parameters.wavelengths.size() == 1 ? Primary::White : primaryOf(wavelength),
             .x = axis(parameters.size.width, parameters.pitch.x, carrier.x, slope.x),
             .y = axis(parameters.size.height, parameters.pitch.y, carrier.y, slope.y)});
    }
    if (std::isfinite(lowest.byAngle)) {
        optics.notices.push_back(
            fmt::format("bandwidth lowered to as little as {:.3g}, to keep the light within 30deg", lowest.byAngle));
    }
    if (std::isfinite(lowest.byCarrier)) {
        optics.notices.push_back(
            fmt::format("bandwidth lowered to as little as {:.3g}, so that the {} not alias", lowest.byCarrier,
                        lowest.withCorrections ? "carrier, lens term and corrections do" : "carrier does"));
    }
    if (!parameters.display.empty()) {
        const auto preset = displayPresets().find(parameters.display);
        if (preset != displayPresets().end() && !preset->second.unconfirmed.empty()) {
            optics.notices.push_back(
                fmt::format("unconfirmed for the {}: {}", preset->second.name, preset->second.unconfirmed));
        }
    }
    return optics;
}

Channel windowOf(Channel channel, const Window& window) {
    const auto narrow = [](Axis& axis, int first, int count) {
        axis.before += first;
        axis.after += axis.pixels - first - count;
        axis.pixels = count;
    };
    narrow(channel.x, window.left, window.size.width);
    narrow(channel.y, window.top, window.size.height);
    return channel;
}

Optics windowOf(Optics optics, const Window& window) {
    for (Channel& channel : optics.channels) {
        channel = windowOf(channel, window);
    }
    return optics;
}

} // namespace zoneplate
