#include "zoneplate/synthesis/spectral_sorting.hpp"

#include "zoneplate/compute/bins.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/propagation/transfer.hpp"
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

/// Follows the beam's middle ray from a point to the common plane.
class MiddleRay {
public:
    explicit MiddleRay(const SpectralPlan& plan)
        : commonDepth_(plan.commonDepth),
          pixelsPerMetre_{plan.beam.slope() / plan.beam.x.pitch, plan.beam.transposed().slope() / plan.beam.y.pitch},
          turnsPerUnit_{-plan.beam.frequencyOf(plan.beam.x.band.middle),
                        -plan.beam.transposed().frequencyOf(plan.beam.y.band.middle),
                        sag(plan.beam.model, plan.beam.middleSquared()) / plan.beam.wavelength} {}

    [[nodiscard]] ZONEPLATE_KERNEL Vec3 crossing(const Vec3& place) const {
        const double distance = place.z - commonDepth_;
        return {place.x + distance * pixelsPerMetre_.x, place.y + distance * pixelsPerMetre_.y, commonDepth_};
    }

    /// The phase of the point's plane wave in that direction, at the common plane's pixel 0, but for k·Z.
    [[nodiscard]] ZONEPLATE_KERNEL double turns(const Vec3& place) const {
        return dot(turnsPerUnit_, {place.x, place.y, place.z - commonDepth_});
    }

private:
    double commonDepth_;
    Vec2 pixelsPerMetre_;
    Vec3 turnsPerUnit_;
};

Steps coresAlong(const GridAxis& axis, int core, int count) {
    return {axis.pixels.first, axis.cellsPerPixel / core, count};
}

/// A row of cores: where its jobs start, and the first and last core that has any.
struct Row {
    std::uint32_t firstJob;
    int first;
    int last;
};

/// Tells the host where the jobs are.
void findUsedCores(Context& context, Size cores, int slabs, SortedPoints& sorted) {
    const long count = static_cast<long>(cores.height) * slabs;
    const Buffer<Row> rowBuffer = context.allocate<Row>(count + 1);
    Row* deviceRows = rowBuffer.data();
    const std::uint32_t* firstJob = sorted.jobs.firstJob.data();
    const TileJob* jobs = sorted.jobs.jobs.data();
    forEach(context, count + 1, [=] ZONEPLATE_KERNEL(long row) {
        const std::uint32_t begin = firstJob[row * cores.width];
        const std::uint32_t end = row < count ? firstJob[(row + 1) * cores.width] : begin;
        const auto columnOf = [&](std::uint32_t job) { return static_cast<int>(jobs[job].bin % cores.width); };
        deviceRows[row] = begin < end ? Row{begin, columnOf(begin), columnOf(end - 1)} : Row{begin, cores.width, -1};
    });

    const std::vector<Row> rows = context.download(deviceRows, count + 1);
    Row across{0, cores.width, -1};
    Row down{0, cores.height, -1};
    for (long index = 0; index <= count; ++index) {
        const Row& row = rows[index];
        const auto inSlab = static_cast<int>(index % cores.height);
        if (inSlab == 0) {
            sorted.firstJobOfSlab.push_back(row.firstJob);
        }
        if (row.last >= 0) {
            across = {0, std::min(across.first, row.first), std::max(across.last, row.last)};
            down = {0, std::min(down.first, inSlab), std::max(down.last, inSlab)};
        }
    }
    sorted.usedCores = {across.first, down.first, {across.last + 1 - across.first, down.last + 1 - down.first}};
}

} // namespace

PointsByPiece sortIntoPieces(Context& context, const Emitters& emitters, const Channel& channel,
                             const Lattice& lattice) {
    const auto count = static_cast<std::uint32_t>(emitters.points.count);
    const auto pieces = static_cast<std::uint32_t>(lattice.pieces());
    if (pieces == 1) {
        return {{}, {0, count}};
    }
    const Buffer<Layer> layerBuffer = context.upload(lattice.layers.data(), lattice.layers.size());
    const Buffer<std::uint32_t> keyBuffer = context.allocate<std::uint32_t>(count);
    const Layer* first = layerBuffer.data();
    const Layer* last = first + lattice.layers.size() - 1;
    std::uint32_t* keys = keyBuffer.data();
    const PanelView view(channel);
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        const Vec3 place = view.locate(emitters.position(index));
        const Layer* layer = first;
        while (layer != last && place.z > layer->depth.high) {
            ++layer;
        }
        keys[index] = emitters.amplitude(index) != 0 && view.reaches(place) ? layer->pieceAt(place) : pieces;
    });
    Bins bins = sortIntoBins(context, {keys, count}, pieces);
    return {std::move(bins.order), context.download(bins.starts.data(), pieces + 1L)};
}

SortedPoints sortIntoTiles(Context& context, const Emitters& emitters, ChosenPoints chosen, const Channel& channel,
                           const SpectralSurvey& survey, const SpectralPlan& plan) {
    const long count = chosen.count;
    const Size cores = plan.cores();
    const auto binCount = static_cast<std::uint32_t>(cores.area() * plan.slabs);
    const Steps across = coresAlong(plan.x, plan.core(), cores.width);
    const Steps down = coresAlong(plan.y, plan.core(), cores.height);
    const Steps slabs{plan.nearestDepth, plan.thickness > 0 ? 1 / plan.thickness : 0, plan.slabs};
    const PanelView view(channel);
    const MiddleRay ray(plan);
    const double wavelength = channel.wavelength;
    const double scale = kLargestAmplitude / survey.largestAmplitude;
    const auto core = static_cast<float>(plan.core());
    const auto thickness = static_cast<float>(plan.thickness);

    SortedPoints sorted{.points = context.allocate<TilePoint>(count)};
    const Buffer<std::uint32_t> keyBuffer = context.allocate<std::uint32_t>(count);
    TilePoint* points = sorted.points.data();
    std::uint32_t* keys = keyBuffer.data();
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        const long number = chosen.numbers ? chosen.numbers[index] : index;
        const Vec3 place = view.locate(emitters.position(number));
        const double amplitude = emitters.amplitude(number);
        const Vec3 crossing = ray.crossing(place);
        if (amplitude == 0 || !view.reaches(place) || !across.holds(crossing.x) || !down.holds(crossing.y) ||
            !slabs.holds(place.z)) {
            keys[index] = binCount;
            return;
        }
        const Steps::Place column = across.place(crossing.x);
        const Steps::Place row = down.place(crossing.y);
        const Steps::Place slab = slabs.place(place.z);
        const double turns = emitters.turns(number) + turnsAlong(place.z, wavelength) + ray.turns(place);
        keys[index] = (slab.step * down.count + row.step) * across.count + column.step;
        points[index] = {column.offset * core, row.offset * core, slab.offset * thickness,
                         static_cast<float>(wrapped(turns)), static_cast<float>(amplitude * scale)};
    });

    Bins bins = sortIntoBins(context, {keys, static_cast<std::size_t>(count)}, binCount);
    sorted.order = std::move(bins.order);
    sorted.jobs = splitIntoJobs(context, {bins.starts.data(), 1, binCount, count}, plan.entriesPerJob);

    findUsedCores(context, cores, plan.slabs, sorted);
    return sorted;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
