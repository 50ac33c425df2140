#include "zoneplate/encoding/levels.hpp"

#include "zoneplate/core/recipe.hpp"
#include "zoneplate/display/calibration.hpp"

#include <algorithm>

namespace zoneplate {

Levels::Levels(const Parameters& parameters, const float* table)
    : table_(table), phase_(recipeOf(parameters.encoding).phasePanel) {
    if (parameters.bits == Bits::Float) {
        // As fine as float32 is just below 1, and the drive is the value itself.
        steps_ = highest_ = 0x1p24F;
    } else {
        highest_ = static_cast<float>(highestLevel(parameters.bits));
        steps_ = phase_ ? highest_ + 1 : highest_;
    }
}

std::vector<float> Levels::tableFor(const Parameters& parameters, double wavelength) {
    const LevelCurve curve = levelCurve(parameters, wavelength);
    if (curve.values.empty()) {
        return {};
    }
    // Phases are laid out over three turns, so that the nearest one is also found across the ends.
    std::vector<std::pair<double, float>> choices;
    for (const int level : curve.used) {
        const double value = curve.values[level];
        const float drive = static_cast<float>(level) / static_cast<float>(highestLevel(parameters.bits));
        if (recipeOf(parameters.encoding).phasePanel) {
            for (const double turn : {-1, 0, 1}) {
                choices.emplace_back(value - std::floor(value) + turn, drive);
            }
        } else {
            choices.emplace_back(value, drive);
        }
    }
    std::ranges::sort(choices);

    std::vector<float> table(kCells + 1);
    std::size_t nearest = 0;
    for (int cell = 0; cell <= kCells; ++cell) {
        while (nearest + 1 < choices.size() &&
               choices[nearest].first + choices[nearest + 1].first < 2.0 * cell / kCells) {
            ++nearest;
        }
        table[cell] = choices[nearest].second;
    }
    table.insert(table.end(), curve.values.begin(), curve.values.end());
    table.push_back(table.back()); // For the highest level to be interpolated toward.
    return table;
}

} // namespace zoneplate
