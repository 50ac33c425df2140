#include "zoneplate/pipeline/pipeline.hpp"

#include "zoneplate/pipeline/stage_runner.hpp"

namespace zoneplate {
namespace {

template <class Samples, class Sample>
Samples downloadSamples(Context& context, const Sample* source, long count) {
    Samples samples(count);
    context.copyBytes(samples.data(), source, count * sizeof(Sample));
    return samples;
}

} // namespace

Pipeline::Pipeline(Device device) : runner_(std::make_unique<StageRunner>(device)) {}
Pipeline::Pipeline(Pipeline&&) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&&) noexcept = default;
Pipeline::~Pipeline() = default;

Device Pipeline::device() const {
    return runner_->context().device();
}

void Pipeline::setCloud(std::shared_ptr<const PointCloud> cloud) {
    runner_->setCloud(std::move(cloud));
}

void Pipeline::setSurfaces(std::shared_ptr<const Surfaces> surfaces) {
    runner_->setSurfaces(std::move(surfaces));
}

void Pipeline::setRecording(Recording recording) {
    runner_->setRecording(std::move(recording));
}

void Pipeline::synthesise(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    runner_->forgetFields();
    runner_->field(parameters, control);
}

void Pipeline::encode(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    runner_->forgetHologram(parameters);
    runner_->hologram(parameters, control);
}

Field Pipeline::field(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    const DeviceField& source = runner_->field(parameters, control);
    Context& context = runner_->context();
    if (source.precise.data() != nullptr && (runner_->hasRecording() || parameters.tolerance < kLeastSingleTolerance)) {
        return {source.size, source.channels,
                downloadSamples<Field::Double>(context, source.precise.data(), source.count())};
    }
    return {source.size, source.channels,
            downloadSamples<Field::Single>(context, source.samples.data(), source.count())};
}

Hologram Pipeline::hologram(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    return runner_->stages().downloadHologram(runner_->context(), runner_->hologram(parameters, control), parameters);
}

std::vector<double> Pipeline::power(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    std::vector<double> power = runner_->hologram(parameters, control).gain;
    std::ranges::transform(power, power, power.begin(), std::multiplies());
    return power;
}

std::vector<Quality> Pipeline::quality(const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    return runner_->quality(parameters, control);
}

std::vector<TileSums> Pipeline::tile(const Parameters& parameters, const TileOrder& order, const Control& control) {
    const auto running = runner_->begin(parameters);
    return runner_->tile(parameters, order, control);
}

Frame Pipeline::frame(View view, const Parameters& parameters, const Control& control) {
    const auto running = runner_->begin(parameters);
    return runner_->frame(view, parameters, control);
}

bool Pipeline::simulatesHologram(const Parameters& parameters) const {
    return runner_->simulatesHologram(parameters);
}

Image Pipeline::picture(const Frame& reconstruction, float white, const Parameters& parameters) {
    const auto running = runner_->begin(parameters);
    if (reconstruction.device != device() || reconstruction.size != parameters.size ||
        reconstruction.planes != std::ssize(parameters.wavelengths)) {
        throw ParameterError("size", "the frame was made on another device or with other parameters");
    }
    const int planes = reconstruction.planes == 1 ? 1 : 3;
    Context& context = runner_->context();
    const Buffer<std::uint8_t> levels =
        runner_->stages().develop(context, reconstruction.samples.get(), resolveOptics(parameters), white);
    return {parameters.size, planes, context.download(levels.data(), planes * parameters.size.area())};
}

SceneStatistics Pipeline::sceneStatistics(const Parameters& parameters) {
    const auto running = runner_->begin(parameters);
    return runner_->sceneStatistics(parameters);
}

double Pipeline::focus(const Parameters& parameters) {
    const auto running = runner_->begin(parameters);
    return runner_->focus(parameters);
}

const Report& Pipeline::report() const {
    return runner_->report();
}

} // namespace zoneplate
