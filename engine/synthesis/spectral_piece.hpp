#pragma once

#include "zoneplate/synthesis/beam.hpp"
#include "zoneplate/synthesis/spectral_accuracy.hpp"

namespace zoneplate {

struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] constexpr double length() const { return high - low; }
    [[nodiscard]] constexpr double middle() const { return (low + high) / 2; }
};

/// The columns or rows that a part of the scene takes up, at its lowest and its highest depth.
struct Outline {
    Interval front;
    Interval back;
};

/// A part of the scene, with just the directions in which its light can reach the window.
/// Like Beam's, the functions speak of x.
struct Piece {
    struct Side {
        int window = 0;     ///< Pixels.
        Interval points;    ///< Where the points' middle rays cross the piece's middle plane, in pixels.
        double ringing = 0; ///< Pixels by which the panel's own filter will widen the light of a narrowed beam.
    };

    Beam beam;
    Interval depth;
    Side x;
    Side y;

    [[nodiscard]] constexpr Piece transposed() const { return {beam.transposed(), depth, y, x}; }

    [[nodiscard]] double cellsPerPixel(const Grade& grade) const;
    /// The pixels on each side of the points that a grid needs for their light in the plane at `planeDepth`.
    [[nodiscard]] double border(const SpectralAccuracy& accuracy, double planeDepth) const;
    /// The shortest period at which none of the light wraps round onto the window.
    [[nodiscard]] double period(const SpectralAccuracy& accuracy) const;
    /// The same for a grid that must also hold the light in the middle plane.
    [[nodiscard]] double onwardPeriod(const SpectralAccuracy& accuracy) const;
    /// How many samples hold the beam's band over a period of so many pixels.
    [[nodiscard]] double samplesOver(double period) const;
};

Piece pieceOf(const Channel& channel, const SpectralAccuracy& accuracy, Interval depth, const Outline& columns,
              const Outline& rows);

} // namespace zoneplate
