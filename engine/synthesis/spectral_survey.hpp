#pragma once

#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/beam.hpp"
#include "zoneplate/synthesis/spectral_accuracy.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The shares of a point's cone of light that fall on a range of pixels.
struct Shares {
    float ifCentred; ///< On the whole panel, if the point faced its middle.
    float onPanel;
    float onWindow;
};

/// Where the light of a point falls, along one axis of a window.
struct AxisView {
    Reach reach;
    float pixels;
    float before;
    float after;

    AxisView(const Beam& beam, const Axis& axis)
        : reach(beam.reach()), pixels(static_cast<float>(axis.pixels)), before(static_cast<float>(axis.before)),
          after(static_cast<float>(axis.after)) {}

    [[nodiscard]] ZONEPLATE_KERNEL bool reaches(float pixel, float depth) const {
        const float far = reach.at(depth, kBlursOfReach);
        return pixel > -far && pixel < pixels + far;
    }

    [[nodiscard]] ZONEPLATE_KERNEL Shares shares(float pixel, float depth) const {
        const float half = std::abs(depth) * reach.edgePerMetre + kHalfSpotPerBlur * reach.blurInFocus;
        const float perPixel = 1 / (2 * half);
        const auto between = [&](float first, float end) {
            const float lit = std::min(pixel + 0.5F + half, end) - std::max(pixel + 0.5F - half, first);
            return std::max(lit, 0.0F) * perPixel;
        };
        return {std::min((before + pixels + after) * perPixel, 1.0F), between(-before, pixels + after),
                between(0, pixels)};
    }

private:
    /// Turns the blur into half the width of a point in focus.
    static constexpr auto kHalfSpotPerBlur = static_cast<float>(kPi * kBandSoftness / 4);
};

/// Says where a point is, in columns, rows and metres, and whether its light reaches the window.
struct PanelView {
    Vec2 centre;
    Vec2 pixelsPerMetre;
    AxisView x;
    AxisView y;

    explicit PanelView(const Channel& channel)
        : centre(channel.pixelAt({})), pixelsPerMetre{1 / channel.x.pitch, -1 / channel.y.pitch},
          x(Beam::whole(channel), channel.x), y(Beam::whole(channel).transposed(), channel.y) {}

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
