#pragma once

#include "model/camera.hpp"
#include "zoneplate/core/settings.hpp"

namespace zoneplate::studio {

enum class Tool : std::uint8_t { Move, Turn, Scale, Orbit };

/// Turns one drag of the object into its offset, distance, rotation or scale, rounded to values that read well.
struct ObjectDrag {
    Tool tool = Tool::Move;
    bool alternate = false; ///< Moves in depth only, or turns about the optical axis.
    Camera camera;
    Parameters start;

    /// `settings`, with the object where `travel` from the start of the drag puts it.
    /// Throws ParameterError if that is out of range.
    [[nodiscard]] Settings applied(Settings settings, QPointF travel) const;
};

/// The nearest multiple of the largest power of ten that is no larger than `step`.
double roundedToStep(double value, double step);

/// Whether `distance` places the object. Otherwise only `offset` does.
bool usesDistance(const Parameters& parameters);

} // namespace zoneplate::studio
