#pragma once

#include "support/clouds.hpp"

#include <cmath>
#include <random>

// Models here are in pixels: 200 units wide and centred, which `fit` spreads over 200 of the panel's 250 columns.
namespace zoneplate::test {

inline constexpr int kSide = 250;
inline constexpr double kPitch = 8e-6;
inline constexpr Colour kWhite{1, 1, 1};
inline constexpr Colour kRed{1, 0, 0};
inline constexpr Colour kGreen{0, 1, 0};

struct Rectangle {
    double left;
    double right;
    double bottom;
    double top;
};

inline constexpr Rectangle kWhole{-100, 100, -100, 100};
inline constexpr Rectangle kMiddle{-60, 60, -60, 60};

struct Sheet {
    Rectangle area = kWhole;
    double z = 0;
    Colour colour = kWhite;
    double density = 0.3; ///< Points a pixel, at random.
    double slope = 0;     ///< dz/dy.
    double noise = 0;
};

inline PointCloud sheets(const std::vector<Sheet>& list) {
    std::mt19937_64 random(list.size());
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() >> 11U) * 0x1p-53;
    };
    PointCloud cloud;
    for (const auto& [area, z, colour, density, slope, noise] : list) {
        for (auto left = std::lround(density * (area.right - area.left) * (area.top - area.bottom)); left > 0; --left) {
            const double y = between(area.bottom, area.top);
            cloud.positions.push_back({between(area.left, area.right), y, z + slope * y + between(-noise, noise)});
            cloud.colours.push_back(colour);
        }
    }
    return cloud;
}

inline Parameters fitted(PhaseMode phase = PhaseMode::Random) {
    Parameters parameters = smallPanel({kSide, kSide});
    parameters.placement = Placement::Fit;
    parameters.distance = 0.004;
    parameters.phase = phase;
    return parameters;
}

/// Plane 0 shows what is red, and plane 1 what is green.
inline Parameters redAndGreen() {
    Parameters parameters = fitted();
    parameters.wavelengths = {600e-9, 580e-9};
    return parameters;
}

/// The mean intensity of some frames, in focus at the model's z.
inline Planes<float> picture(Pipeline& pipeline, Parameters parameters, int frames = 1, double z = 0) {
    parameters.focus = parameters.distance - z * parameters.pitch.x;
    parameters.frames = frames;
    return pipeline.frame(View::Reconstruction, parameters).download();
}

struct Light {
    double mean;
    double contrast; ///< The standard deviation over the mean.
};

inline Light lightIn(const Planes<float>& image, const Rectangle& area, int plane = 0) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (auto y = static_cast<int>(area.bottom); y < area.top; ++y) {
        for (auto x = static_cast<int>(area.left); x < area.right; ++x, ++count) {
            const double value = image.at(plane, kSide / 2 - y, kSide / 2 + x);
            sum += value;
            squares += value * value;
        }
    }
    return {sum / count, std::sqrt(count * squares / (sum * sum) - 1)};
}

inline double mismatch(double value, double expected) {
    return std::abs(value / expected - 1);
}

} // namespace zoneplate::test
