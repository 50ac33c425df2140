#include "zoneplate/synthesis/spectral_sorting.hpp"

#include "zoneplate/compute/bins.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/synthesis/spectral_survey.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// Cuts a coordinate into equal steps.
struct Steps {
    double start;
    double perUnit;
    int count;

    struct Place {
        int step;
        float offset; ///< From the middle of the step, in steps.
    };

    [[nodiscard]] ZONEPLATE_KERNEL Place place(double value) const {
        const double steps = (value - start) * perUnit;
        const int step = std::min(static_cast<int>(steps), count - 1);
        return {step, static_cast<float>(steps - (step + 0.5))};
    }

    /// Rounding may let in a point at the very end of its reach, which the survey left out.
    [[nodiscard]] ZONEPLATE_KERNEL bool holds(double value) const {
        const double steps = (value - start) * perUnit;
        return steps > -1e-3 && steps < count + 1e-3;
    }
};

Steps coresAlong(const GridAxis& axis, int core, int count) {
    return {axis.pixels.first, axis.cellsPerPixel / core, count};
}

} // namespace

SortedPoints sortIntoTiles(Context& context, const Emitters& emitters, const Channel& channel,
                           const SpectralSurvey& survey, const SpectralPlan& plan) {
    const long count = emitters.points.count;
    const Size cores = plan.cores();
    const auto binCount = static_cast<std::uint32_t>(cores.area() * plan.slabs);
    const Steps across = coresAlong(plan.x, plan.core(), cores.width);
    const Steps down = coresAlong(plan.y, plan.core(), cores.height);
    const Steps slabs{plan.nearestDepth, plan.thickness > 0 ? 1 / plan.thickness : 0, plan.slabs};
    const PanelView view(channel);
    const double wavelength = channel.wavelength;
    const double scale = kLargestAmplitude / survey.largestAmplitude;
    const auto core = static_cast<float>(plan.core());

    SortedPoints sorted{.points = context.allocate<TilePoint>(count)};
    const Buffer<std::uint32_t> keyBuffer = context.allocate<std::uint32_t>(count);
    TilePoint* points = sorted.points.data();
    std::uint32_t* keys = keyBuffer.data();
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        const Vec3 place = view.locate(emitters.position(index));
        const double amplitude = emitters.amplitude(index);
        if (amplitude == 0 || !view.reaches(place) || !across.holds(place.x) || !down.holds(place.y) ||
            !slabs.holds(place.z)) {
            keys[index] = binCount;
            return;
        }
        const Steps::Place column = across.place(place.x);
        const Steps::Place row = down.place(place.y);
        const Steps::Place slab = slabs.place(place.z);
        keys[index] = (slab.step * down.count + row.step) * across.count + column.step;
        points[index] = {column.offset * core, row.offset * core, slab.offset,
                         static_cast<float>(wrapped(emitters.turns(index) + turnsAlong(place.z, wavelength))),
                         static_cast<float>(amplitude * scale)};
    });

    Bins bins = sortIntoBins(context, {keys, static_cast<std::size_t>(count)}, binCount);
    sorted.order = std::move(bins.order);
    sorted.jobs = splitIntoJobs(context, {bins.starts.data(), 1, binCount, count}, plan.entriesPerJob);

    const Buffer<std::uint32_t> slabBuffer = context.allocate<std::uint32_t>(plan.slabs + 1);
    std::uint32_t* firstJobOfSlab = slabBuffer.data();
    const std::uint32_t* firstJob = sorted.jobs.firstJob.data();
    forEach(context, plan.slabs + 1,
            [=] ZONEPLATE_KERNEL(long slab) { firstJobOfSlab[slab] = firstJob[slab * cores.area()]; });
    sorted.firstJobOfSlab = context.download(firstJobOfSlab, plan.slabs + 1);
    return sorted;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
