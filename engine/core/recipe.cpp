#include "zoneplate/core/recipe.hpp"

#include <algorithm>
#include <cmath>

namespace zoneplate {
namespace {

// In cycles a pixel: what is left free round the zero order.
constexpr double kGap = 0.02;
constexpr double kNarrowestUsefulBand = 0.05;
constexpr double kWidestSine = 0.5;

Recipe offAxis(double highestFrequency, double clearance) {
    return {.carrierInX = true, .carrierInY = true, .highestFrequency = highestFrequency, .clearance = clearance};
}

} // namespace

Recipe recipeOf(Encoding encoding) {
    switch (encoding) {
    case Encoding::Phase:
    case Encoding::WeightedGs:
        return {.phasePanel = true};
    case Encoding::Amplitude:
        return {.smoothPhase = true, .iris = Recipe::Iris::None};
    case Encoding::Real:
    case Encoding::Imaginary:
    case Encoding::Bipolar:
        return offAxis(0.5, 1);
    case Encoding::Interference:
        return offAxis(0.5, 3);
    case Encoding::DoublePhase:
    case Encoding::OptimisedPhase:
        return {.phasePanel = true, .smoothPhase = true, .bandwidth = 0.5};
    case Encoding::Burckhardt:
        // For one wavelength this makes the carrier 1/3, so that three neighbouring pixels form a cell.
        return {.carrierInX = true, .highestFrequency = 4.0 / 9 - kGap / 3, .clearance = 3};
    case Encoding::SingleSideband:
        return {.iris = Recipe::Iris::UpperHalfOfBand};
    case Encoding::OffAxisSideband:
        return {.iris = Recipe::Iris::UpperHalfOfBand, .bandwidth = 0.8, .carrierInY = true};
    case Encoding::Binary:
        return offAxis(0.5, 1);
    case Encoding::DiffusedBinary:
        // Diffusion moves the error to high frequencies, so the image stays at low ones.
        return offAxis(0.2, 1);
    }
    return {};
}

PhaseMode phaseModeOf(const Parameters& parameters) {
    if (parameters.phase != PhaseMode::Auto) {
        return parameters.phase;
    }
    if (parameters.placement == Placement::Fit) {
        return recipeOf(parameters.encoding).smoothPhase ? PhaseMode::Smooth : PhaseMode::Random;
    }
    return parameters.placement == Placement::Raw ? PhaseMode::File : PhaseMode::Zero;
}

Vec2 carrierOf(const Parameters& parameters) {
    const Recipe recipe = recipeOf(parameters.encoding);
    if (parameters.carrier || !(recipe.carrierInX || recipe.carrierInY)) {
        return parameters.carrier.value_or(Vec2{});
    }
    // The shortest wavelength's band ends at the highest frequency, and the longest one's just clears the zero order.
    const auto [shortest, longest] = std::ranges::minmax(parameters.wavelengths);
    const double ratio = shortest / longest;
    const double halfBand = recipe.clearance == 0
                                ? recipe.bandwidth / 2
                                : (ratio * recipe.highestFrequency - kGap) / (recipe.clearance + ratio);
    const auto angle = [&](bool used, double pitch) {
        return used ? std::asin(std::min((recipe.highestFrequency - std::max(halfBand, kGap)) * shortest / pitch,
                                         kWidestSine))
                    : 0;
    };
    return {angle(recipe.carrierInX, parameters.pitch.x), angle(recipe.carrierInY, parameters.pitch.y)};
}

double bandwidthOf(const Parameters& parameters) {
    const Recipe recipe = recipeOf(parameters.encoding);
    if (parameters.bandwidth || recipe.clearance == 0) {
        return parameters.bandwidth.value_or(recipe.bandwidth);
    }
    const Vec2 carrier = carrierOf(parameters);
    const double frequency = std::max(std::abs(std::sin(carrier.x)) * parameters.pitch.x,
                                      std::abs(std::sin(carrier.y)) * parameters.pitch.y) /
                             std::ranges::max(parameters.wavelengths);
    const double clear = 2 * (frequency - kGap) / recipe.clearance;
    // With next to no carrier the user has asked for the twin, and no band would avoid it.
    return clear < kNarrowestUsefulBand && parameters.carrier ? recipe.bandwidth
                                                              : std::clamp(clear, kGap / 2, recipe.bandwidth);
}

} // namespace zoneplate
