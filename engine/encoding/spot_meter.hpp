#pragma once

#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/spot_sum.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Sums over the panel's rows: a tile has a row for each spot and a column for each of the panel's.
struct RowSumProfile {
    using Phase = ProfilePhase<kRoughest>;
    static constexpr Arithmetic kArithmetic = kRoughest;
    static constexpr int kSide = directSide(kRoughest);
    static constexpr int passes = 1; // NOLINT(readability-identifier-naming): the name that the tile product reads

    struct Term {
        long start; ///< Of the row's part in this tile.
        float v;
        float weight;
    };
    struct Sample {
        int column;
        float slope;
        float curvature;
    };

    const ComplexF* light; ///< With room for a tile's width after the last row.
    const float* slopes;   ///< Along y for each spot, and on to a whole number of tiles.
    const float* curvatures;
    Size panel;

    [[nodiscard]] ZONEPLATE_KERNEL int tilesAcross() const { return tilesOver(panel, kSide).width; }

    [[nodiscard]] ZONEPLATE_KERNEL Term term(std::uint32_t tile, std::uint32_t row) const {
        const int v = static_cast<int>(row) - panel.height / 2;
        return {static_cast<long>(row) * panel.width + static_cast<long>(tile % tilesAcross()) * kSide,
                static_cast<float>(v), 1};
    }
    [[nodiscard]] ZONEPLATE_KERNEL const void* storageOf(std::uint32_t row) const {
        return light + static_cast<long>(row) * panel.width;
    }
    [[nodiscard]] ZONEPLATE_KERNEL Sample sample(std::uint32_t tile, int /*pass*/, int /*axis*/, int index) const {
        const long spot = static_cast<long>(tile / tilesAcross()) * kSide + index;
        return {index, -Phase::kPerTurn * slopes[spot], -Phase::kPerTurn * curvatures[spot]};
    }
    [[nodiscard]] ZONEPLATE_KERNEL ComplexF value(const Term& row, int axis, const Sample& at) const {
        if (axis == 0) {
            const ComplexF& sample = light[row.start + at.column];
            return {sample.re, sample.im};
        }
        return Phase::phasorOf(row.v * (at.slope + at.curvature * row.v)) * row.weight;
    }
    [[nodiscard]] ZONEPLATE_KERNEL bool lit(const Term& /*row*/, int /*axis*/, const Sample& /*at*/) const {
        return true;
    }
    [[nodiscard]] ZONEPLATE_KERNEL float gain(int /*axis*/, int /*index*/) const { return 1; }
};

/// Measures the light at each spot: the mean, over the panel, of the light times the conjugate of the spot's wave.
class SpotMeter {
public:
    SpotMeter(Context& context, Size panel, const std::vector<Spot>& spots);

    /// Where the light is to be put before measuring.
    [[nodiscard]] FieldPlane light() const { return {light_.data(), nullptr, panel_}; }
    std::vector<ComplexF> measure(Context& context, const std::stop_token& stop) const;

private:
    Size panel_;
    long count_;
    long paddedCount_;
    long spotsAtOnce_;
    Buffer<ComplexF> light_;
    Buffer<float> shapes_; ///< Slopes and curvatures along x, and then along y.
    EvenJobs jobs_;
    Buffer<ComplexF> rowSums_;
};

} // namespace zoneplate::ZONEPLATE_BACKEND
