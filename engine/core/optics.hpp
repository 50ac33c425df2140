#pragma once

#include "zoneplate/core/parameters.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace zoneplate {

/// One direction of the panel, or of a window of it, at one wavelength.
struct Axis {
    int pixels = 0;
    double pitch = 0;
    double bandwidth = 0; ///< The share of the Nyquist band in use.
    double sine = 0;      ///< Of the widest angle in use: bandwidth · wavelength / (2 · pitch).
    double carrier = 0;   ///< Cycles a pixel, toward +x or +y.
    int before = 0;       ///< The panel's pixels on either side of the window.
    int after = 0;

    [[nodiscard]] constexpr int panelPixels() const { return before + pixels + after; }
    /// The column or row that the optical axis passes through. It may lie outside a window.
    [[nodiscard]] constexpr int centre() const { return panelPixels() / 2 - before; }
    bool operator==(const Axis&) const = default;
};

/// The part of a colour that a wavelength stands for. A lone wavelength stands for all of it.
enum class Primary : std::uint8_t { Red, Green, Blue, White };

/// The panel at one wavelength.
struct Channel {
    int index = 0;
    double wavelength = 0;
    Model model = Model::RayleighSommerfeld;
    Primary primary = Primary::White;
    Axis x;
    Axis y;

    [[nodiscard]] constexpr Size size() const { return {x.pixels, y.pixels}; }
    [[nodiscard]] constexpr bool isWindow() const { return size() != Size{x.panelPixels(), y.panelPixels()}; }
    /// The fractional column and row in front of a position. Row 0 is the top.
    [[nodiscard]] constexpr Vec2 pixelAt(const Vec3& position) const {
        return {x.centre() + position.x / x.pitch, y.centre() - position.y / y.pitch};
    }
    bool operator==(const Channel&) const = default;
};

struct Optics {
    std::vector<Channel> channels;
    std::vector<std::string>
        notices; ///< Says where the bandwidth was lowered and why, and what a preset leaves unconfirmed.
};

/// The size of a reconstruction's pixels: the panel's, or behind a lens what it resolves at the shortest wavelength.
Vec2 picturePitch(const Parameters& parameters);

/// Lowers the bandwidth where it would pass 30° or alias with the carrier and the corrections.
/// Throws ParameterError if they leave no band.
Optics resolveOptics(const Parameters& parameters);

/// The same light, seen by only some of the pixels, which are numbered from the window's corner.
Channel windowOf(Channel channel, const Window& window);
Optics windowOf(Optics optics, const Window& window);

} // namespace zoneplate
