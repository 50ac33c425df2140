#pragma once

#include "zoneplate/synthesis/spectral_piece.hpp"

#include <span>
#include <vector>

namespace zoneplate {

/// Equal steps across a layer. Where they fan out, they are measured in the layer's middle plane as seen from the
/// middle of the window, so that all of a step lies in the same direction.
struct LatticeAxis {
    double start = 0;
    double step = 0;
    int count = 1;
    bool fanned = false;
    double windowMiddle = 0;

    /// `nearness` is the layer's middle depth over the point's.
    [[nodiscard]] constexpr int stepOf(double pixel, double nearness) const {
        const double seen = fanned ? windowMiddle + (pixel - windowMiddle) * nearness : pixel;
        return count == 1 ? 0 : static_cast<int>(std::clamp((seen - start) / step, 0.0, count - 1.0));
    }
    [[nodiscard]] Outline outline(int index, Interval depth) const;
};

/// A range of depth. Its pieces are numbered row by row.
struct Layer {
    Interval depth;
    LatticeAxis x;
    LatticeAxis y;
    int firstPiece = 0;

    [[nodiscard]] constexpr int pieces() const { return x.count * y.count; }
    [[nodiscard]] constexpr int pieceAt(const Vec3& place) const {
        const double nearness = x.fanned || y.fanned ? depth.middle() / place.z : 1;
        return firstPiece + y.stepOf(place.y, nearness) * x.count + x.stepOf(place.x, nearness);
    }
};

struct SpectralScene {
    Channel channel;
    SpectralSurvey survey;
    SpectralAccuracy accuracy;
    bool onGpu = false;
    double memory = 0; ///< Bytes.

    [[nodiscard]] Piece piece(const Layer& layer, int column, int row) const;
    /// The period, in pixels, of a spectrum that these pieces can share.
    [[nodiscard]] Vec2 periodFor(std::span<const Piece> pieces) const;
    /// Roughly the memory that they need, one after another.
    [[nodiscard]] double bytesFor(std::span<const Piece> pieces) const;
};

/// A scene, cut into pieces. The figures are rough.
struct Lattice {
    std::vector<Layer> layers;
    double nanoseconds = kInfinity;
    double bytes = kInfinity;

    [[nodiscard]] int pieces() const { return layers.back().firstPiece + layers.back().pieces(); }
};

/// The quickest way to cut the scene that fits in memory, or else the one that needs least.
Lattice cutScene(const SpectralScene& scene);

} // namespace zoneplate
