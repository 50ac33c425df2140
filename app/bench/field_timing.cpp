#include "bench/field_timing.hpp"

#include "bench/baselines.hpp"
#include "bench/oracle.hpp"
#include "bench/timing.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

namespace zoneplate::bench {
namespace {

constexpr double kTimingMilliseconds = 400;
constexpr std::size_t kProbes = 16;
constexpr std::size_t kCandidates = 100'000;
/// Not zero, because the engine leaves dark points out of its plan.
constexpr double kDimmed = 1e-12;

/// The scenes' points are in random order, so the first stand for all.
std::vector<Source> firstSources(const PointCloud& cloud, std::size_t count) {
    const auto head = [count](const auto& values) {
        return std::vector(values.begin(), values.begin() + static_cast<long>(std::min(count, values.size())));
    };
    return sourcesOf(
        {.positions = head(cloud.positions), .amplitudes = head(cloud.amplitudes), .phases = head(cloud.phases)});
}

/// Of a point's cone of light, along one axis.
double shareOnPanel(double across, double depth, const Axis& axis) {
    const double reach = std::abs(depth) * axis.sine + axis.pitch;
    const double edge = axis.pixels * axis.pitch / 2;
    return (std::clamp(across + reach, -edge, edge) - std::clamp(across - reach, -edge, edge)) / (2 * reach);
}

/// A scene in which only a few points shine. Plans depend on the share of the light that lands on the panel, so the
/// points are spread evenly from those that lose most to those that lose least.
class Probes {
public:
    explicit Probes(const BenchmarkScene& scene)
        : parameters_(scene.parameters), cloud_(std::make_shared<PointCloud>(*scene.cloud)) {
        const Channel channel = resolveOptics(parameters_).channels.front();
        std::vector<std::pair<double, std::size_t>> candidates(std::min(cloud_->size(), kCandidates));
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            const auto [x, y, z] = cloud_->positions[index];
            candidates[index] = {shareOnPanel(x, z, channel.x) * shareOnPanel(y, z, channel.y), index};
        }
        std::ranges::sort(candidates);
        std::ranges::fill(cloud_->amplitudes, kDimmed);
        const std::size_t count = std::min(kProbes, candidates.size());
        for (std::size_t probe = 0; probe < count; ++probe) {
            const std::size_t index = candidates[(2 * probe + 1) * candidates.size() / (2 * count)].second;
            cloud_->amplitudes[index] = 1;
            sources_.push_back({cloud_->positions[index], std::polar(1.0, cloud_->phases[index])});
        }
    }

    [[nodiscard]] std::shared_ptr<const PointCloud> cloud() const { return cloud_; }
    [[nodiscard]] double errorOf(const Field& field) const { return fieldError(field, sources_, parameters_); }

private:
    Parameters parameters_;
    std::shared_ptr<PointCloud> cloud_;
    std::vector<Source> sources_;
};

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
    timing.plan = pipeline.report().plan;
    const Probes probes(scene);
    pipeline.setCloud(probes.cloud());
    timing.error = probes.errorOf(pipeline.field(scene.parameters, {control.stop}));
    timing.planOfError = pipeline.report().plan;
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
    const Probes probes(scene);
    weights = uploadWeights(*context, *probes.cloud());
    run();
    Field::Single samples(channel.size().area());
    context->copyBytes(samples.data(), field.data(), samples.size() * sizeof(ComplexF));
    timing.error = probes.errorOf({channel.size(), 1, std::move(samples)});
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
