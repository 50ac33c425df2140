#pragma once

#include "zoneplate/compute/cuda/launch.cuh"
#include "zoneplate/compute/cuda/layer_kernels.cuh"

#include <optional>

// Sums the spectra of grids that are made of overlapping tiles, without making the grids. For each layer it transforms
// the tiles back, adds them up, transforms the sum and turns it by a phase. All of that splits into x and y, so two
// kernels do it for many layers. A Sink is copied to the device and has:
//
//   double turnsPerLayer(binX, binY);      layer n is turned by n times this
//   ComplexF finished(binX, binY, sum);    what to store for a bin of the band
//   ComplexF& cell(binX, binY);            and where
namespace zoneplate::cuda {
namespace detail {

/// The roots of unity of a line's transform, and then those of its tiles' inverse.
struct FillRoots {
    ComplexF* roots;
    int cells;
    int side;

    __device__ void operator()(long index) const {
        roots[index] = phasor(index < cells ? -1.0 * index / cells : 1.0 * (index - cells) / side).as<float>();
    }
};

inline const ComplexF* rootsOf(Context& context, const TileLine& line) {
    const int count = line.cells + line.side;
    return context.tables().get<ComplexF>("roots", {1.0 * line.cells, 1.0 * line.side}, count, [&](ComplexF* roots) {
        forEach(context, count, FillRoots{roots, line.cells, line.side});
    });
}

} // namespace detail

class LayerSums {
public:
    /// Up to here, the rounding of the phase between layers stays under 1e-6 rad.
    static constexpr int kMostLayers = 1024;

    /// Empty if a line is too long for the GPU's shared memory.
    static std::optional<LayerSums> create(Context& context, const TileLine& across, const TileLine& down) {
        const int sharedBytes = detail::mostSharedBytes(context);
        LayerSums sums;
        sums.work_.across = {across, scheduleLines(across, 1, sharedBytes)};
        sums.work_.down = {down, scheduleLines(down, 2, sharedBytes)};
        if (sums.work_.across.schedule.lines == 0 || sums.work_.down.schedule.lines == 0) {
            return {};
        }
        sums.work_.stripCells = detail::blocksFor(2 * across.highest, detail::kGroup) * detail::kGroup * across.side;
        sums.work_.across.roots = detail::rootsOf(context, across);
        sums.work_.down.roots = detail::rootsOf(context, down);
        return sums;
    }

    [[nodiscard]] long scratchPerLayer() const {
        return static_cast<long>(work_.stripCells) * work_.down.line.usedCount;
    }

    /// `scratch` has scratchPerLayer() cells for each layer.
    template <class Sink>
    void add(Context& context, const TileLayers& layers, ComplexF* scratch, const Sink& sink) const {
        detail::LayerWork work = work_;
        work.layers = layers;
        work.strips = scratch;
        const LineSchedule& across = work.across.schedule;
        const LineSchedule& down = work.down.schedule;
        detail::launchSharing(context, detail::transformAcross,
                              dim3(work.across.line.side, work.down.line.usedCount, layers.count), across.threads,
                              across.sharedBytes, work);
        const bool lone = layers.count == 1;
        detail::launchSharing(context, down.lines == 2 ? downKernel<2, Sink>(lone) : downKernel<1, Sink>(lone),
                              detail::blocksFor(2 * work.across.line.highest, down.lines), down.threads,
                              down.sharedBytes, work, sink);
    }

private:
    template <int Lines, class Sink>
    static auto downKernel(bool lone) {
        return lone ? detail::transformDown<Lines, true, Sink> : detail::transformDown<Lines, false, Sink>;
    }

    detail::LayerWork work_{};
};

} // namespace zoneplate::cuda
