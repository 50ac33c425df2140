#include "bench/field_timing.hpp"

#include "bench/baselines.hpp"
#include "bench/oracle.hpp"
#include "bench/timing.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

namespace zoneplate::bench {
namespace {

constexpr double kTimingMilliseconds = 400;
constexpr std::size_t kProbes = 16;
/// Not zero, because the engine leaves dark points out of its plan.
constexpr double kDimming = 1e-12;

/// The scenes' points are in random order, so the first stand for all.
std::vector<Source> firstSources(const PointCloud& cloud, std::size_t count) {
    const auto head = [count](const auto& values) {
        return std::vector(values.begin(), values.begin() + static_cast<long>(std::min(count, values.size())));
    };
    return sourcesOf(
        {.positions = head(cloud.positions), .amplitudes = head(cloud.amplitudes), .phases = head(cloud.phases)});
}

std::shared_ptr<const PointCloud> dimmedButForProbes(const PointCloud& cloud) {
    auto dimmed = std::make_shared<PointCloud>(cloud);
    for (std::size_t index = kProbes; index < cloud.size(); ++index) {
        dimmed->amplitudes[index] *= kDimming;
    }
    return dimmed;
}

double errorOfProbes(const Field& field, const BenchmarkScene& scene) {
    return fieldError(field, firstSources(*scene.cloud, kProbes), scene.parameters);
}

Baseline baselineOf(Rival rival, [[maybe_unused]] Context& context) {
#if ZONEPLATE_HAS_CUDA
    if (context.device().isCuda()) {
        return rival == Rival::Layers ? Baseline(cuda::layeredField) : cuda::cublasProduct(context);
    }
#endif
    if (rival != Rival::Layers) {
        throw DeviceError("cuBLAS needs a GPU");
    }
    return cpu::layeredField;
}

Buffer<ComplexF> uploadWeights(Context& context, const PointCloud& cloud) {
    std::vector<ComplexF> weights;
    weights.reserve(cloud.size());
    for (const Source& source : sourcesOf(cloud)) {
        weights.push_back(ComplexD{source.weight.real(), source.weight.imag()}.as<float>());
    }
    return context.upload(weights.data(), weights.size());
}

} // namespace

FieldTiming timeEngine(const BenchmarkScene& scene, Device device, const Control& control) {
    Pipeline pipeline(device);
    pipeline.setCloud(scene.cloud);
    FieldTiming timing;
    timing.milliseconds =
        warmTime([&] { pipeline.synthesise(scene.parameters, {control.stop}); }, kTimingMilliseconds, control);
    timing.peakMemory = pipeline.report().peakMemory;
    const std::string plan = pipeline.report().plan;
    pipeline.setCloud(dimmedButForProbes(*scene.cloud));
    timing.error = errorOfProbes(pipeline.field(scene.parameters, {control.stop}), scene);
    timing.isErrorOfTimedPlan = pipeline.report().plan == plan;
    return timing;
}

FieldTiming timeRival(Rival rival, const BenchmarkScene& scene, Device device, const Control& control) {
    const std::unique_ptr<Context> context = Context::create(device);
    const std::shared_ptr<void> current = context->activate();
    const Baseline baseline = baselineOf(rival, *context);
    const Channel channel = resolveOptics(scene.parameters).channels.front();
    const PointCloud& cloud = *scene.cloud;
    const Buffer<Vec3> positions = context->upload(cloud.positions.data(), cloud.size());
    Buffer<ComplexF> weights = uploadWeights(*context, cloud);
    const Buffer<ComplexF> field = context->allocate<ComplexF>(channel.size().area());
    Box bounds;
    std::ranges::for_each(cloud.positions, [&bounds](const Vec3& point) { bounds.include(point); });
    const auto run = [&] {
        baseline(*context, {positions.data(), weights.data(), std::ssize(cloud.positions), bounds}, channel,
                 field.data());
        context->finish();
    };

    FieldTiming timing;
    timing.milliseconds = warmTime(run, kTimingMilliseconds, control);
    timing.peakMemory = context->memory().peak();
    weights = uploadWeights(*context, *dimmedButForProbes(cloud));
    run();
    Field::Single samples(channel.size().area());
    context->copyBytes(samples.data(), field.data(), samples.size() * sizeof(ComplexF));
    timing.error = errorOfProbes({channel.size(), 1, std::move(samples)}, scene);
    return timing;
}

double timePlainLoop(const BenchmarkScene& scene, const Control& control) {
    const Optics optics = resolveOptics(scene.parameters);
    const auto timeOf = [&](std::size_t points) {
        control.advance(0);
        const std::vector<Source> sources = firstSources(*scene.cloud, points);
        return timeOnce([&] {
            for (const Channel& channel : optics.channels) {
                directField(sources, channel);
            }
        });
    };
    // Making the empty field takes as long as a few points, and must not be scaled up with them.
    const double fixed = std::min(timeOf(0), timeOf(0));
    const std::size_t all = scene.cloud->size();
    for (std::size_t points = std::min(kProbes, all);; points = std::min(2 * points, all)) {
        const double time = timeOf(points);
        if (points == all) {
            return time;
        }
        if (time - fixed > std::max(kTimingMilliseconds / 2, 2 * fixed)) {
            return fixed + (time - fixed) * static_cast<double>(all) / static_cast<double>(points);
        }
    }
}

} // namespace zoneplate::bench
