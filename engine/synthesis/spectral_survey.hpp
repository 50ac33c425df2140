#pragma once

#include "zoneplate/propagation/reach.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/spectral_plan.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Where the light of a point falls, along one axis of the panel.
struct AxisView {
    Reach reach;
    float pixels;

    AxisView(const Channel& channel, const Axis& axis, const Axis& across)
        : reach(reachAlong(channel.model, axis, across)), pixels(static_cast<float>(axis.pixels)) {}

    /// False where less than 1e-9 of the amplitude reaches the panel.
    [[nodiscard]] ZONEPLATE_KERNEL bool reaches(float pixel, float depth) const {
        const float far = reach.at(depth, 4.2F);
        return pixel > -far && pixel < pixels + far;
    }

    /// The shares of the cone that fall on the panel: as it is, and if the point faced the panel's middle.
    ZONEPLATE_KERNEL void shares(float pixel, float depth, float& onPanel, float& ifCentred) const {
        const float half = std::abs(depth) * reach.edgePerMetre + kHalfSpotPerBlur * reach.blurInFocus;
        const float lit = std::fmin(pixel + 0.5F + half, pixels) - std::fmax(pixel + 0.5F - half, 0.0F);
        onPanel *= std::fmax(lit, 0.0F) / (2 * half);
        ifCentred *= std::fmin(pixels / (2 * half), 1.0F);
    }

private:
    /// Turns the blur into half the width of a point in focus.
    static constexpr auto kHalfSpotPerBlur = static_cast<float>(kPi * kBandSoftness / 4);
};

/// Says where a point is, in columns, rows and metres, and whether its light reaches the panel.
struct PanelView {
    Vec2 centre;
    Vec2 pixelsPerMetre;
    AxisView x;
    AxisView y;

    explicit PanelView(const Channel& channel)
        : centre(channel.pixelAt({})), pixelsPerMetre{1 / channel.x.pitch, -1 / channel.y.pitch},
          x(channel, channel.x, channel.y), y(channel, channel.y, channel.x) {}

    [[nodiscard]] ZONEPLATE_KERNEL Vec3 locate(const Vec3& position) const {
        return {centre.x + position.x * pixelsPerMetre.x, centre.y + position.y * pixelsPerMetre.y, position.z};
    }

    [[nodiscard]] ZONEPLATE_KERNEL bool reaches(const Vec3& place) const {
        const auto depth = static_cast<float>(place.z);
        return x.reaches(static_cast<float>(place.x), depth) && y.reaches(static_cast<float>(place.y), depth);
    }
};

SpectralSurvey surveyPoints(Context& context, const Emitters& emitters, const Channel& channel);

} // namespace zoneplate::ZONEPLATE_BACKEND
