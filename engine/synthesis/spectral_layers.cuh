#pragma once

#include "zoneplate/compute/cuda/tile_layers.cuh"
#include "zoneplate/compute/tile_product.hpp"
#include "zoneplate/synthesis/spectral_costs.hpp"
#include "zoneplate/synthesis/spectral_slabs.hpp"

#include <bit>

// A GPU's way from the tiles to the spectrum: many slabs at once, and no grid in device memory.
namespace zoneplate::cuda {

/// Takes the sum of a batch of slabs from the plane of its first to the common plane.
struct SpectrumSink {
    SlabTransfer overSlab;
    SlabTransfer toCommonPlane;
    KeptBins across;
    KeptBins down;
    ComplexF* spectrum;
    Size size;
    bool empty; ///< Nothing has been added to the spectrum yet.

    [[nodiscard]] __device__ double turnsPerLayer(int binX, int binY) const {
        return overSlab.turns<double>(binX, binY);
    }

    [[nodiscard]] __device__ ComplexF finished(int binX, int binY, ComplexF sum) const {
        const ComplexF before = empty ? ComplexF{} : cell(binX, binY);
        const float gain = across.gain[across.highest + binX] * down.gain[down.highest + binY];
        return before + sum * (phasor(toCommonPlane.turns(binX, binY)) * gain);
    }

    [[nodiscard]] __device__ ComplexF& cell(int binX, int binY) const {
        return spectrum[static_cast<long>(binY < 0 ? binY + size.height : binY) * size.width +
                        (binX < 0 ? binX + size.width : binX)];
    }
};

/// False, with nothing done, if the grid is too large for the GPU's shared memory or a slab for its memory.
template <class Profile>
bool sumAsLayers(Context& context, const SlabWork& slabs, const Profile& profile, const Control& control) {
    const SpectralPlan& plan = slabs.plan;
    const SortedPoints& sorted = slabs.sorted;
    const Size cores = plan.cores();
    const Window used = sorted.usedCores;
    const std::optional<LayerSums> sums =
        LayerSums::create(context,
                          {static_cast<int>(plan.x.cells), plan.side, plan.margin, cores.width, used.left,
                           used.size.width, slabs.across.highest},
                          {static_cast<int>(plan.y.cells), plan.side, plan.margin, cores.height, used.top,
                           used.size.height, slabs.down.highest});
    if (!sums) {
        return false;
    }

    const std::vector<std::uint32_t>& firstJob = sorted.firstJobOfSlab;
    const long tileCells = static_cast<long>(plan.side) * plan.side;
    const auto cellsOf = [&](int first, int end) {
        return (firstJob[end] - firstJob[first]) * tileCells + (end - first) * sums->scratchPerLayer();
    };
    // Powers of two let the next job have the same block, and keep the order of the sums from following every change
    // in free memory.
    const std::size_t freeCells = context.memory().available() / sizeof(ComplexF);
    const std::size_t wanted = std::min(kMostCellsInBatch, cellsOf(0, plan.slabs));
    auto room = static_cast<long>(std::min(std::bit_ceil(wanted), std::bit_floor(freeCells / 4 * 3)));
    for (int slab = 0; slab < plan.slabs; ++slab) {
        room = std::max(room, cellsOf(slab, slab + 1));
    }
    if (room > static_cast<long>(freeCells / 10 * 9)) {
        return false;
    }
    const Buffer<ComplexF> cells = context.allocate<ComplexF>(room);
    if (Size{2 * slabs.across.highest, 2 * slabs.down.highest} != slabs.size) {
        context.clearBytes(slabs.spectrum, slabs.size.area() * sizeof(ComplexF));
    }

    // A launch must be short, for the sake of display watchdogs.
    const long jobsPerLaunch = (1L << 24) / plan.entriesPerJob;
    long cellsQueued = 0;
    for (int first = 0, end = 1; first < plan.slabs; first = end++) {
        if (firstJob[first] == firstJob[end]) {
            continue;
        }
        while (end < std::min(plan.slabs, first + LayerSums::kMostLayers) && cellsOf(first, end + 1) <= room) {
            ++end;
        }
        if (cellsQueued > kCellsBetweenWaits) {
            context.finish();
            cellsQueued = 0;
        }
        control.advance(static_cast<double>(firstJob[first]) / firstJob.back());
        const long jobCount = firstJob[end] - firstJob[first];
        for (long done = 0; done < jobCount; done += jobsPerLaunch) {
            const TileWork work{sorted.jobs.jobs.data() + firstJob[first] + done,
                                std::min(jobsPerLaunch, jobCount - done), sorted.order.data(), plan.side};
            sumOuterProducts(context, profile, work, cells.data() + done * tileCells, control.stop);
        }
        const TileLayers layers{cells.data(), sorted.jobs.firstJob.data() + first * cores.area(), firstJob[first],
                                end - first};
        sums->add(context, layers, cells.data() + jobCount * tileCells,
                  SpectrumSink{{plan, plan.thickness},
                               {plan, plan.slabDepth(first) - plan.commonDepth},
                               slabs.across,
                               slabs.down,
                               slabs.spectrum,
                               slabs.size,
                               firstJob[first] == 0});
        cellsQueued += cellsOf(first, end);
    }
    return true;
}

} // namespace zoneplate::cuda
