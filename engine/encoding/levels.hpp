#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/hologram.hpp"
#include "zoneplate/core/parameters.hpp"

namespace zoneplate {

/// An encoded hologram in device memory, not flipped.
struct DeviceHologram {
    Size size;
    std::shared_ptr<const float> drive; ///< A plane for each wavelength: each level over the highest level.
    /// For each wavelength, the amplitude of illumination with which the panel gives the field at its true strength.
    std::vector<double> gain;
    std::vector<Quality> spots; ///< For each wavelength, what weighted-gs reached; otherwise empty.

    [[nodiscard]] int channels() const { return static_cast<int>(gain.size()); }
    [[nodiscard]] long count() const { return channels() * size.area(); }
    [[nodiscard]] const float* plane(int channel) const { return drive.get() + channel * size.area(); }
};

/// The levels of a panel: n bits hold round(2ⁿ·turns) mod 2ⁿ of phase, or round((2ⁿ − 1)·amplitude).
class Levels {
public:
    explicit Levels(const Parameters& parameters);

    [[nodiscard]] constexpr bool standForPhase() const { return phase_; }

    /// Of a phase in 0 to 1 turn, or an amplitude, which is clipped to 0…1.
    [[nodiscard]] ZONEPLATE_KERNEL float driveFor(float value) const {
        const float level = std::rint(std::min(std::max(value, 0.0F), 1.0F) * steps_);
        return (level > highest_ ? 0 : level) / highest_;
    }

    [[nodiscard]] constexpr float valueOf(float drive) const { return drive * (highest_ / steps_); }

private:
    bool phase_;
    float steps_;
    float highest_;
};

} // namespace zoneplate
