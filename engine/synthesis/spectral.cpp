#include "zoneplate/compute/loops.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/spectral_costs.hpp"
#include "zoneplate/synthesis/spectral_onward.hpp"
#include "zoneplate/synthesis/spectral_slabs.hpp"
#include "zoneplate/synthesis/spectral_survey.hpp"

#include <variant>

// The steps are set out in spectral_plan.hpp.
namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

// A job is not halved below this many pixels a side, or points.
constexpr int kLeastWindow = 128;
constexpr long kLeastPoints = 1024;

/// The pieces that hold points.
struct CutScene {
    PointsByPiece sorted;
    std::vector<Piece> pieces;
    std::vector<ChosenPoints> points;
};

CutScene cutPoints(Context& context, const Emitters& emitters, const SpectralScene& scene, const Lattice& lattice) {
    CutScene cut{sortIntoPieces(context, emitters, scene.channel, lattice)};
    for (const Layer& layer : lattice.layers) {
        for (int index = 0; index < layer.pieces(); ++index) {
            if (const ChosenPoints chosen = cut.sorted.of(layer.firstPiece + index); chosen.count > 0) {
                cut.pieces.push_back(scene.piece(layer, index % layer.x.count, index / layer.x.count));
                cut.points.push_back(chosen);
            }
        }
    }
    return cut;
}

void addToField(Context& context, const PeriodicGrid& grid, const MethodJob& job, const SpectralSurvey& survey) {
    const FieldPlane field = job.field;
    const auto scale =
        static_cast<float>(survey.largestAmplitude / kLargestAmplitude / (job.channel.x.pitch * job.channel.y.pitch));
    forEachCell(context, job.channel.size(), [=] ZONEPLATE_KERNEL(int column, int row) {
        field.samples[field.cell(column, row)] += grid.at(column, row) * scale;
    });
}

Contribution addPieces(Context& context, const MethodJob& job, const SpectralScene& scene, const CutScene& cut,
                       const Control& control) {
    const std::vector<Piece>& pieces = cut.pieces;
    SpectralRequest request{
        .accuracy = scene.accuracy, .period = scene.periodFor(pieces), .alone = pieces.size() == 1, .onGpu = kOnGpu};
    std::optional<WindowSpectrum> onward;
    Size period;
    Contribution result{scene.survey.count, 0, scene.accuracy.tightest};
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        request.piece = pieces[index];
        request.points = std::min(cut.points[index].count, scene.survey.count);
        request.memory = static_cast<double>(context.memory().available());
        const SpectralPlan plan = planSpectral(request);
        result.errorEnergy = std::max(result.errorEnergy, scene.accuracy.errorEnergy(plan.rankError));
        if (index == pieces.size() / 2) {
            result.plan = "spectral, " + (request.alone ? "" : std::to_string(pieces.size()) + " pieces such as ") +
                          plan.describe();
        }

        const Size size = gridSize(context, plan.x.samples, plan.y.samples);
        Buffer<ComplexF> light = context.allocate<ComplexF>(size.area());
        sumSlabs(context, sortIntoTiles(context, job.emitters, cut.points[index], job.channel, scene.survey, plan),
                 plan, light.data(), size,
                 control.step(static_cast<double>(index), static_cast<double>(pieces.size())));
        context.transform(light.data(), size, Direction::Inverse);
        if (!plan.onward) {
            addToField(context, PeriodicGrid::startingAt(light.data(), size, plan.x.pixels.first, plan.y.pixels.first),
                       job, scene.survey);
            return result;
        }
        if (!onward) {
            period = gridSize(context, request.period.x, request.period.y);
            onward.emplace(job.channel, period);
        }
        onward->add(context, std::move(light), plan, gridSize(context, plan.onward->x, plan.onward->y));
    }
    if (onward) {
        const Buffer<ComplexF> light = std::move(*onward).light(context);
        addToField(context, {light.data(), period, 0, 0}, job, scene.survey);
    }
    return result;
}

/// Whether the memory would do for a small window, though it does not for this one.
bool smallerWindowsFit(SpectralScene scene) {
    const Size size = scene.channel.size();
    const Size least{std::min(size.width, kLeastWindow), std::min(size.height, kLeastWindow)};
    scene.channel = windowOf(scene.channel, {0, 0, least});
    return least != size && cutScene(scene).bytes <= scene.memory;
}

using Halves = std::array<MethodJob, 2>;

Halves halvesOfWindow(const MethodJob& job) {
    const auto [width, height] = job.channel.size();
    const Size first = width > height ? Size{width / 2, height} : Size{width, height / 2};
    const int left = first.width % width;
    const int top = first.height % height;
    Halves halves{job, job};
    halves[0].channel = windowOf(job.channel, {0, 0, first});
    halves[1].channel = windowOf(job.channel, {left, top, {width - left, height - top}});
    halves[1].field.samples += job.field.cell(left, top);
    return halves;
}

Halves halvesOfPoints(const MethodJob& job) {
    const PointBatch& points = job.emitters.points;
    Halves halves{job, job};
    halves[0].emitters.points = points.part(0, points.count / 2);
    halves[1].emitters.points = points.part(points.count / 2, points.count);
    return halves;
}

/// Does the job if it fits in memory, and otherwise says how to halve it.
std::variant<Contribution, Halves> attempt(Context& context, const MethodJob& job, const Control& control) {
    const SpectralSurvey survey = surveyPoints(context, job.emitters, job.channel);
    if (survey.count == 0) {
        return Contribution{};
    }
    checkEnergy(survey.energy);
    const SpectralScene scene{job.channel, survey, accuracyFor(job.channel, survey, job.tolerance, kOnGpu), kOnGpu,
                              static_cast<double>(context.memory().available())};
    try {
        const CutScene cut = cutPoints(context, job.emitters, scene, cutScene(scene));
        if (scene.bytesFor(cut.pieces) > scene.memory && smallerWindowsFit(scene)) {
            return halvesOfWindow(job);
        }
        return addPieces(context, job, scene, cut, control);
    } catch (const OutOfMemoryError&) {
        // The estimates are rough. Nothing is added to the field before the last step, so the job can start anew.
        const long points = job.emitters.points.count;
        if (points > kLeastPoints && kSpectralBytesPerPoint * static_cast<double>(points) > scene.memory / 8) {
            return halvesOfPoints(job);
        }
        if (std::max(job.channel.x.pixels, job.channel.y.pixels) > kLeastWindow) {
            return halvesOfWindow(job);
        }
        throw;
    }
}

} // namespace

// NOLINTNEXTLINE(misc-no-recursion): each step halves the job
Contribution addSpectral(Context& context, const MethodJob& job, const Control& control) {
    const auto outcome = attempt(context, job, control);
    const auto* halves = std::get_if<Halves>(&outcome);
    if (halves == nullptr) {
        return std::get<Contribution>(outcome);
    }
    Contribution sum = addSpectral(context, halves->front(), control.step(0, 2));
    return sum += addSpectral(context, halves->back(), control.step(1, 2));
}

} // namespace zoneplate::ZONEPLATE_BACKEND
