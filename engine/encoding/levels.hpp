#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/hologram.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/encoding/overlap.hpp"

namespace zoneplate {

/// An encoded hologram in device memory, not flipped.
struct DeviceHologram {
    Size size;
    std::shared_ptr<const float> drive; ///< A plane for each wavelength: each level over the highest level.
    /// For each wavelength, the amplitude of illumination with which the panel gives the field at its true strength.
    std::vector<double> gain;
    std::vector<Quality> spots; ///< For each wavelength, what weighted-gs reached; otherwise empty.
    std::vector<Overlap> fits;  ///< What encode() took each gain from. Those of windows add up.

    [[nodiscard]] int channels() const { return static_cast<int>(gain.size()); }
    [[nodiscard]] long count() const { return channels() * size.area(); }
    [[nodiscard]] const float* plane(int channel) const { return drive.get() + channel * size.area(); }
};

/// The levels of a panel at one wavelength. An ideal one's n bits hold round(2ⁿ·turns) mod 2ⁿ of phase, or
/// round((2ⁿ − 1)·amplitude); a calibrated one's are looked up.
class Levels {
public:
    /// Empty for an ideal panel.
    static std::vector<float> tableFor(const Parameters& parameters, double wavelength);

    /// `table` is that of tableFor(), in the memory of the device that uses this, and must outlive it. Null is none.
    Levels(const Parameters& parameters, const float* table);

    [[nodiscard]] constexpr bool standForPhase() const { return phase_; }
    /// A CPU loop that may look levels up is not vectorised, so busy ones ask this first, and then pass it as `Even`.
    [[nodiscard]] constexpr bool areEven() const { return table_ == nullptr; }

    /// The nearest to a phase in 0 to 1 turn, or to an amplitude, which is clipped to 0…1.
    template <bool Even = false>
    [[nodiscard]] ZONEPLATE_KERNEL float driveFor(float value) const {
        const float clipped = std::min(std::max(0.0F, value), 1.0F);
        if (!Even && table_ != nullptr) {
            return table_[static_cast<int>(std::rint(clipped * kCells))];
        }
        const float level = std::rint(clipped * steps_);
        return (level > highest_ ? 0 : level) / highest_;
    }

    /// The amplitude, or the phase in turns, which is not wrapped. The drive, 0 to 1, may lie between two levels.
    template <bool Even = false>
    [[nodiscard]] constexpr float valueOf(float drive) const {
        if (!Even && table_ != nullptr) {
            const float level = drive * highest_;
            const int below = static_cast<int>(level);
            const float low = table_[kCells + 1 + below];
            return low + (table_[kCells + 2 + below] - low) * (level - static_cast<float>(below));
        }
        return drive * (highest_ / steps_);
    }

private:
    static constexpr int kCells = 65536;

    const float* table_; ///< The drives for kCells + 1 even values, and then the value of each level.
    bool phase_;
    float steps_;
    float highest_;
};

} // namespace zoneplate
