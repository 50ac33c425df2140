#include "zoneplate/display/calibration.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/display/wavefront.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace zoneplate {
namespace {

double figureAt(const std::string& name, const PerWavelength& figures, double wavelength) {
    for (const auto& [each, figure] : figures) {
        if (each == kEveryWavelength || std::abs(each / wavelength - 1) < 1e-6) {
            return figure;
        }
    }
    throw ParameterError(name, fmt::format("{}: there is no value for {}", name, formatLength(wavelength)));
}

/// The turns of the highest level.
double strokeAt(const Parameters& parameters, double wavelength) {
    const double highest = highestLevel(parameters.bits);
    if (!parameters.fullTurn.empty()) {
        return highest / figureAt("full-turn", parameters.fullTurn, wavelength);
    }
    const bool shared = parameters.stroke.empty() || parameters.stroke.contains(kEveryWavelength);
    if (shared && !parameters.heights.empty() && !parameters.designWavelength && parameters.wavelengths.size() > 1) {
        throw ParameterError("design-wavelength", "design-wavelength: the phase of a mirror depends on the wavelength; "
                                                  "give the one that the device is made for, or use that one alone");
    }
    const double turns =
        parameters.stroke.empty() ? highest / (highest + 1) : figureAt("stroke", parameters.stroke, wavelength) / 2;
    return shared ? turns * parameters.designWavelength.value_or(wavelength) / wavelength : turns;
}

std::vector<double> interpolated(const Response& response, int highest) {
    std::vector<double> turns(highest + 1, response.back().turns);
    std::fill_n(turns.begin(), response.front().level, response.front().turns);
    for (std::size_t row = 1; row < response.size(); ++row) {
        const MeasuredLevel& from = response[row - 1];
        const MeasuredLevel& to = response[row];
        for (int level = from.level; level < to.level; ++level) {
            turns[level] = std::lerp(from.turns, to.turns, (level - from.level) / (to.level - from.level + 0.0));
        }
    }
    return turns;
}

LevelCurve phaseCurve(const Parameters& parameters, double wavelength) {
    const int highest = highestLevel(parameters.bits);
    const bool mirrors = !parameters.heights.empty() && parameters.response.empty();
    const std::shared_ptr<const Response> measured = responseFor(parameters, wavelength);
    const Response response = measured ? *measured : Response{{0, 0}, {highest, strokeAt(parameters, wavelength)}};
    LevelCurve curve{interpolated(response, highest)};
    if (mirrors) {
        if (std::ssize(parameters.heights) != highest + 1) {
            throw ParameterError("heights", fmt::format("heights: there are {}, and the panel has {} levels",
                                                        parameters.heights.size(), highest + 1));
        }
        std::ranges::transform(parameters.heights, curve.values.begin(),
                               [&](double height) { return height * response.back().turns; });
    }
    // Liquid crystal keeps to its first turn, so that like phases get like levels. Mirrors have none to spare.
    for (int level = response.front().level; level <= response.back().level; ++level) {
        if (mirrors || std::abs(curve.values[level] - response.front().turns) < 1 - 1e-5) {
            curve.used.push_back(level);
        }
    }
    for (double& turns : curve.values) {
        turns = parameters.invert ? -turns : turns;
    }
    return curve;
}

/// Of the levels in use, keeps the one nearest to each of `count` even steps.
LevelCurve withFewerLevels(LevelCurve curve, int count, bool phase) {
    std::vector<int> kept;
    kept.reserve(count);
    for (int step = 0; step < count; ++step) {
        kept.push_back(std::ranges::min(curve.used, {}, [&](int level) {
            const double value = curve.values[level];
            return std::abs(phase ? std::remainder(value - curve.values[curve.used.front()] - 1.0 * step / count, 1)
                                  : value - step / (count - 1.0));
        }));
    }
    std::ranges::sort(kept);
    kept.erase(std::ranges::unique(kept).begin(), kept.end());
    if (std::ssize(kept) < count) {
        throw ParameterError("levels", fmt::format("levels: the bits and the calibration give only {} of the {} steps",
                                                   kept.size(), count));
    }
    curve.used = std::move(kept);
    return curve;
}

} // namespace

LevelCurve levelCurve(const Parameters& parameters, double wavelength) {
    const std::array given{!parameters.fullTurn.empty(), !parameters.stroke.empty(), !parameters.response.empty()};
    const long ways = std::ranges::count(given, true);
    if (ways > 1) {
        const std::string name = given[0] ? "full-turn" : "stroke";
        throw ParameterError(name, name + ": give only one of full-turn, stroke and response");
    }
    if (parameters.bits == Bits::Float) {
        if (parameters.levels) {
            throw ParameterError("levels", "levels: floats have no levels; choose other bits");
        }
        return {};
    }
    if (recipeOf(parameters.encoding).phasePanel) {
        if (parameters.levels) {
            return withFewerLevels(phaseCurve(parameters, wavelength), *parameters.levels, true);
        }
        const bool ideal =
            ways == 0 && !parameters.invert && parameters.heights.empty() && !parameters.designWavelength;
        return ideal ? LevelCurve() : phaseCurve(parameters, wavelength);
    }
    LevelCurve curve;
    const int highest = highestLevel(parameters.bits);
    for (int level = 0; (parameters.invert || parameters.levels) && level <= highest; ++level) {
        const double share = static_cast<double>(level) / highest;
        curve.values.push_back(parameters.invert ? 1 - share : share);
        curve.used.push_back(level);
    }
    return parameters.levels ? withFewerLevels(curve, *parameters.levels, false) : curve;
}

PhaseRange smoothPhases(const Parameters& parameters, double wavelength) {
    constexpr double kWidest = 0.996;
    const LevelCurve curve = levelCurve(parameters, wavelength);
    if (curve.used.empty()) {
        const double highest = highestLevel(parameters.bits);
        return {0, parameters.bits == Bits::Float ? kWidest : std::min(highest / (highest + 1), kWidest)};
    }
    const auto [lowest, highest] = std::ranges::minmax(curve.used, {}, [&](int level) { return curve.values[level]; });
    return {curve.values[lowest], std::min(curve.values[highest], curve.values[lowest] + kWidest)};
}

Vec2 correctionSlope(const Parameters& parameters, double wavelength) {
    const Vec2 smooth =
        Wavefront(parameters, wavelength).addZernike(parameters.zernike).addLens(parameters.lensTerm).steepestSlope();
    const std::shared_ptr<const Flatness> flatness = flatnessFor(parameters, wavelength);
    return flatness ? Vec2{smooth.x + flatness->steepestSlope.x, smooth.y + flatness->steepestSlope.y} : smooth;
}

} // namespace zoneplate
