#include "zoneplate/synthesis/spectral_lattice.hpp"

#include "zoneplate/synthesis/spectral_costs.hpp"

#include <array>

namespace zoneplate {
namespace {

constexpr std::array kLayerCounts{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
constexpr double kLeastStep = 64;
constexpr double kMostPieces = 1 << 22;
// Estimates are rough, so a finer cut has to promise this much of the time or memory, or less.
constexpr double kWorthCutting = 0.9;
// A search goes on past this many steps that brought nothing.
constexpr int kPatience = 2;
constexpr int kSampledPieces = 7;

/// What a layer holds along one axis, of the points that can reach the window. `step` is the longest allowed.
LatticeAxis cutAxis(const Reach& reach, int window, Interval points, Interval depth, double step) {
    const auto seenAt = [&](double z) {
        const double far = reach.at(static_cast<float>(z), kBlursOfReach) + 1;
        const double low = std::clamp(points.low, -far, window + far);
        return Interval{low, std::clamp(points.high, low, window + far)};
    };
    Interval front = seenAt(depth.low);
    Interval back = seenAt(depth.high);
    const auto hull = [&] { return Interval{std::min(front.low, back.low), std::max(front.high, back.high)}; };
    const double distance = std::min(std::abs(depth.low), std::abs(depth.high));
    LatticeAxis axis{.windowMiddle = window / 2.0};
    axis.fanned = hull().length() > step && depth.low * depth.high > 0 && distance * reach.edgePerMetre > window / 4.0;
    if (axis.fanned) {
        const auto projected = [&](Interval seen, double z) {
            const double nearness = depth.middle() / z;
            return Interval{std::lerp(axis.windowMiddle, seen.low, nearness),
                            std::lerp(axis.windowMiddle, seen.high, nearness)};
        };
        front = projected(front, depth.low);
        back = projected(back, depth.high);
    }
    axis.start = hull().low;
    axis.count = static_cast<int>(std::clamp(std::ceil(hull().length() / step), 1.0, kMostPieces));
    axis.step = hull().length() / axis.count;
    return axis;
}

class Cutter {
public:
    explicit Cutter(const SpectralScene& scene)
        : scene_(scene), box_(scene.survey.box), reachX_(Beam::whole(scene.channel).reach()),
          reachY_(Beam::whole(scene.channel).transposed().reach()) {}

    Lattice cut() {
        int idle = 0;
        for (const int layers : kLayerCounts) {
            idle = cutAcross(layers) ? 0 : idle + 1;
            if (idle == kPatience || box_.extent().z == 0 || beatsAnyOf(layers + 1)) {
                break;
            }
        }
        return best_;
    }

private:
    /// Whether the best so far takes less time than merely starting on so many pieces.
    [[nodiscard]] bool beatsAnyOf(double pieces) const {
        const double started = std::min(pieces, static_cast<double>(scene_.survey.count));
        return best_.bytes <= scene_.memory && best_.nanoseconds < 2 * started * pieceOverhead(scene_.onGpu);
    }

    [[nodiscard]] bool better(const Lattice& candidate, const Lattice& other) const {
        if (std::max(candidate.bytes, other.bytes) > scene_.memory) {
            return candidate.bytes <= std::max(scene_.memory, kWorthCutting * other.bytes);
        }
        return candidate.nanoseconds < kWorthCutting * other.nanoseconds;
    }

    /// Tries ever finer steps. True if one is the best so far.
    bool cutAcross(int layers) {
        Lattice finest = latticeOf(layers, kInfinity);
        double step = 0;
        for (const Layer& layer : finest.layers) {
            step = std::max({step, layer.x.step, layer.y.step});
        }
        for (int idle = 0; idle < kPatience && step > 2 * kLeastStep && !beatsAnyOf(2 * layers);) {
            step *= 0.6;
            Lattice candidate = latticeOf(layers, step);
            idle = better(candidate, finest) ? 0 : idle + 1;
            if (idle == 0) {
                finest = std::move(candidate);
            }
            if (finest.bytes <= scene_.memory && finest.nanoseconds < 8 * layers * pieceOverhead(scene_.onGpu)) {
                break;
            }
        }
        const bool best = best_.layers.empty() || better(finest, best_);
        if (best) {
            best_ = std::move(finest);
        }
        return best;
    }

    /// Layers are even up to the depth at which a point's light covers the window, and beyond it grow in proportion.
    [[nodiscard]] double boundary(int index, int layers) const {
        if (index == 0 || index == layers) {
            return index == 0 ? box_.min.z : box_.max.z;
        }
        const double knee = (scene_.channel.x.pixels + kLeastStep) / reachX_.edgePerMetre;
        const double share = static_cast<double>(index) / layers;
        return knee * std::sinh(std::lerp(std::asinh(box_.min.z / knee), std::asinh(box_.max.z / knee), share));
    }

    [[nodiscard]] Lattice latticeOf(int layers, double step) const {
        Lattice lattice;
        double pieces = 0;
        for (int index = 0; index < layers; ++index) {
            const Interval depth{boundary(index, layers), boundary(index + 1, layers)};
            const Layer layer{depth, cutAxis(reachX_, scene_.channel.x.pixels, {box_.min.x, box_.max.x}, depth, step),
                              cutAxis(reachY_, scene_.channel.y.pixels, {box_.min.y, box_.max.y}, depth, step),
                              static_cast<int>(pieces)};
            pieces += static_cast<double>(layer.x.count) * layer.y.count;
            if (pieces > kMostPieces) {
                return {};
            }
            lattice.layers.push_back(layer);
        }
        estimate(lattice);
        return lattice;
    }

    /// Pieces along the diagonal of each layer stand for all of its own.
    void estimate(Lattice& lattice) const {
        const auto points = static_cast<double>(scene_.survey.count);
        const double filled = std::min(1.0, points / lattice.pieces());
        std::vector<Piece> samples;
        std::vector<double> weights;
        for (const Layer& layer : lattice.layers) {
            const int count = std::min(kSampledPieces, std::max(layer.x.count, layer.y.count));
            for (int index = 0; index < count; ++index) {
                const auto along = [&](const LatticeAxis& axis) {
                    return index * (axis.count - 1) / std::max(count - 1, 1);
                };
                samples.push_back(scene_.piece(layer, along(layer.x), along(layer.y)));
                weights.push_back(filled * layer.pieces() / count);
            }
        }
        const Vec2 period = scene_.periodFor(samples);
        lattice.bytes = scene_.bytesFor(samples);
        lattice.nanoseconds = costOfWindow(period, points, lattice.pieces(), scene_.onGpu).nanoseconds;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            lattice.nanoseconds += weights[index] * roughCostOf(samples[index], scene_.accuracy, period,
                                                                points / (filled * lattice.pieces()), scene_.onGpu)
                                                        .nanoseconds;
        }
    }

    const SpectralScene& scene_;
    const Box& box_;
    Reach reachX_;
    Reach reachY_;
    Lattice best_;
};

} // namespace

Outline LatticeAxis::outline(int index, Interval depth) const {
    const auto at = [&](double z) {
        const double farness = fanned ? z / depth.middle() : 1;
        return Interval{std::lerp(windowMiddle, start + index * step, farness),
                        std::lerp(windowMiddle, start + (index + 1) * step, farness)};
    };
    return {at(depth.low), at(depth.high)};
}

Piece SpectralScene::piece(const Layer& layer, int column, int row) const {
    return pieceOf(channel, accuracy, layer.depth, layer.x.outline(column, layer.depth),
                   layer.y.outline(row, layer.depth));
}

Vec2 SpectralScene::periodFor(std::span<const Piece> pieces) const {
    Vec2 period;
    for (const Piece& each : pieces) {
        period = {std::max(period.x, each.onwardPeriod(accuracy)),
                  std::max(period.y, each.transposed().onwardPeriod(accuracy))};
    }
    return period;
}

double SpectralScene::bytesFor(std::span<const Piece> pieces) const {
    const Vec2 period = periodFor(pieces);
    const auto points = static_cast<double>(survey.count);
    double most = 0;
    for (const Piece& each : pieces) {
        most = std::max(most, roughCostOf(each, accuracy, period, points, onGpu).bytes);
    }
    return most + costOfWindow(period, points, static_cast<int>(pieces.size()), onGpu).bytes;
}

Lattice cutScene(const SpectralScene& scene) {
    return Cutter(scene).cut();
}

} // namespace zoneplate
