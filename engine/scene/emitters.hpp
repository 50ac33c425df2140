#pragma once

#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/scene/colour.hpp"
#include "zoneplate/scene/device_cloud.hpp"

namespace zoneplate {

/// Mixes the bits of a counter into a well-spread word (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15ULL;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

/// A batch of points as sources of light at one wavelength. Positions and weights are worked out where they are used,
/// which is quicker than storing them.
struct Emitters {
    enum class ColourUse : std::uint8_t {
        None,
        Light,       ///< The amplitude is the square root of the colour's linear light.
        LinearLight, ///< The same, where the colour is stored as linear light.
        Amplitude,   ///< The amplitude is the stored value.
    };

    PointBatch points;
    Transform transform;
    ColourUse colourUse = ColourUse::None;
    Primary primary = Primary::White;
    bool randomPhase = false;
    std::uint64_t randomKey = 0;
    double levelledWavelength = 0; ///< If set, the phase −k·Z is added, which cancels that of the way to the panel.

    /// In the panel's frame.
    [[nodiscard]] ZONEPLATE_KERNEL Vec3 position(long index) const { return transform(points.positions[index]); }

    /// May be negative.
    [[nodiscard]] ZONEPLATE_KERNEL double amplitude(long index) const {
        const double stored = points.amplitudes ? points.amplitudes[index] : 1;
        if (colourUse == ColourUse::None) {
            return stored;
        }
        const Colour& colour = points.colours[index];
        const float redOrGreen = primary == Primary::Green ? colour.green : colour.red;
        const float part = primary == Primary::Blue ? colour.blue : redOrGreen;
        if (colourUse == ColourUse::Amplitude) {
            return stored * part;
        }
        if (colourUse == ColourUse::LinearLight) {
            const float light = primary == Primary::White ? luminance(colour.red, colour.green, colour.blue) : part;
            return stored * std::sqrt(light > 0 ? light : 0);
        }
        const float light =
            primary == Primary::White
                ? luminance(linearFromSrgb(colour.red), linearFromSrgb(colour.green), linearFromSrgb(colour.blue))
                : linearFromSrgb(part);
        return stored * std::sqrt(light > 0 ? light : 0);
    }

    /// The phase in turns.
    [[nodiscard]] ZONEPLATE_KERNEL double turns(long index) const {
        const double level =
            levelledWavelength > 0 ? -ZONEPLATE_BACKEND::turnsAlong(position(index).z, levelledWavelength) : 0;
        if (randomPhase) {
            const long name = points.names ? points.names[index] : points.first + index;
            return level + static_cast<float>(scramble(randomKey + name) >> 40U) * 0x1p-24F;
        }
        return level + (points.phases ? points.phases[index] * (1 / (2 * kPi)) : 0);
    }
};

/// What a frame's random choices start from.
constexpr std::uint64_t frameKey(const Parameters& parameters) {
    return scramble(scramble(parameters.seed) + parameters.frame);
}

/// Applies the rules of the placement and the phase mode.
Emitters emittersOf(const PointBatch& points, const Transform& transform, const Parameters& parameters,
                    const Channel& channel);

} // namespace zoneplate
