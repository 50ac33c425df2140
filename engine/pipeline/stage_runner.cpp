#include "zoneplate/pipeline/stage_runner.hpp"

#include "zoneplate/scene/placement.hpp"

#include <fmt/core.h>

#include <chrono>

namespace zoneplate {
namespace {

Stages stagesOf([[maybe_unused]] Device device) {
#if ZONEPLATE_HAS_CUDA
    if (device.isCuda()) {
        return cuda::stages();
    }
#endif
    return cpu::stages();
}

// Each of these resets the parameters that a stage does not read, so that a new parameter is read by default.

Parameters encodingInputs(Parameters parameters) {
    const Parameters defaults;
    parameters.merge = defaults.merge;
    parameters.focus = defaults.focus;
    parameters.focusTo = defaults.focusTo;
    parameters.planes = defaults.planes;
    parameters.exposure = defaults.exposure;
    parameters.device = defaults.device;
    return parameters;
}

Parameters fieldInputs(const Parameters& parameters) {
    const Parameters defaults;
    Parameters inputs = encodingInputs(parameters);
    inputs.encoding = defaults.encoding;
    inputs.flip = defaults.flip;
    return inputs;
}

} // namespace

StageRunner::StageRunner(Device device) : context_(Context::create(device)), stages_(stagesOf(device)) {}

template <class Work>
auto StageRunner::timed(const char* stage, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    context_->finish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    auto entry = std::ranges::find(report_.times, stage, &StageTime::stage);
    if (entry == report_.times.end()) {
        entry = report_.times.insert(entry, {stage});
    }
    entry->milliseconds = time.count();
    report_.peakMemory = context_->memory().peak();
    return result;
}

std::shared_ptr<void> StageRunner::begin(const Parameters& parameters) {
    validate(parameters);
    std::shared_ptr<void> current = context_->activate();
    context_->memory().setBudget(parameters.memory);
    return current;
}

void StageRunner::setCloud(std::shared_ptr<const PointCloud> cloud) {
    if (cloud_ && &cloud_->host() == cloud.get()) {
        return;
    }
    cloud_ = DeviceCloud(std::move(cloud));
    modelBounds_.reset();
    scene_.reset();
    givenField_.reset();
    forgetField();
}

void StageRunner::setField(std::shared_ptr<const Field> field) {
    const auto samples = [](const auto& values) { return static_cast<long>(values.size()); };
    if (!field || std::visit(samples, field->samples) != field->channels * field->size.area()) {
        throw ParameterError("field", "the field's samples do not match its size and channels");
    }
    if (field != givenField_) {
        givenField_ = std::move(field);
        cloud_.reset();
        forgetField();
    }
}

void StageRunner::forgetField() {
    field_.reset();
    levels_.reset();
    frames_.clear();
}

DeviceCloud& StageRunner::cloud() {
    if (!cloud_) {
        throw ParameterError("cloud", "there is no cloud to compute from");
    }
    return *cloud_;
}

const Box& StageRunner::modelBounds() {
    if (!modelBounds_) {
        modelBounds_ = timed("upload", [&] { return stages_.cloudBounds(*context_, cloud()); });
    }
    return *modelBounds_;
}

const SceneStatistics& StageRunner::sceneStatistics(const Parameters& parameters) {
    DeviceCloud& points = cloud();
    Parameters inputs = fieldInputs(parameters);
    if (!scene_ || scene_->inputs != inputs) {
        const Box& bounds = modelBounds();
        scene_ = {std::move(inputs), timed("scene statistics", [&] {
                      return stages_.measureScene(*context_, points, bounds, parameters);
                  })};
    }
    return scene_->result;
}

DeviceField StageRunner::uploadField(const Parameters& parameters) {
    const Field& given = *givenField_;
    if (given.size != parameters.size) {
        throw ParameterError("size", fmt::format("size: the hologram is {}x{}", given.size.width, given.size.height));
    }
    if (given.channels != std::ssize(parameters.wavelengths)) {
        throw ParameterError("wavelength", fmt::format("wavelength: the hologram has {}, not {}", given.channels,
                                                       parameters.wavelengths.size()));
    }
    DeviceField field{given.size, given.channels};
    const auto upload = [&](const Field::Single& values) {
        field.samples = context_->upload(reinterpret_cast<const ComplexF*>(values.data()), values.size());
    };
    if (const auto* precise = std::get_if<Field::Double>(&given.samples)) {
        field.precise = context_->upload(reinterpret_cast<const ComplexD*>(precise->data()), precise->size());
        upload(Field::Single(precise->begin(), precise->end()));
    } else {
        upload(std::get<Field::Single>(given.samples));
    }
    return field;
}

const DeviceField& StageRunner::field(const Parameters& parameters, const Control& control) {
    Parameters inputs = fieldInputs(parameters);
    if (field_ && field_->inputs == inputs) {
        return field_->result;
    }
    const Optics optics = resolveOptics(parameters);
    forgetField();
    context_->memory().age();
    context_->memory().resetPeak();
    report_.notices = optics.notices;
    report_.plan.clear();
    if (givenField_) {
        return field_
            .emplace(Made<DeviceField>{std::move(inputs), timed("upload", [&] { return uploadField(parameters); })})
            .result;
    }
    const Transform transform = placementTransform(modelBounds(), parameters);
    Synthesis synthesis = timed(
        "synthesis", [&] { return stages_.synthesise(*context_, cloud(), transform, parameters, optics, control); });
    report_.plan = std::move(synthesis.plan);
    return field_.emplace(Made<DeviceField>{std::move(inputs), std::move(synthesis.field)}).result;
}

const std::uint8_t* StageRunner::levels(const Parameters& parameters, const Control& control) {
    const DeviceField& source = field(parameters, control);
    Parameters inputs = encodingInputs(parameters);
    if (!levels_ || levels_->inputs != inputs) {
        levels_ = {std::move(inputs), timed("encoding", [&] { return stages_.encode(*context_, source, parameters); })};
    }
    return levels_->result.data();
}

double StageRunner::focus(const Parameters& parameters) {
    if (parameters.focus || !cloud_) {
        return parameters.focus.value_or(parameters.distance + parameters.offset.z);
    }
    return placementTransform(modelBounds(), parameters)(modelBounds().centre()).z;
}

const Frame& StageRunner::frame(View view, const Parameters& parameters, const Control& control) {
    Parameters inputs = view == View::Encoded ? encodingInputs(parameters) : fieldInputs(parameters);
    if (view == View::Reconstruction) {
        inputs.focus = focus(parameters);
    }
    if (const auto made = frames_.find(view); made != frames_.end() && made->second.inputs == inputs) {
        return made->second.result;
    }
    frames_.erase(view);
    Frame fresh = withStatistics(makeFrame(view, parameters, control));
    return frames_.insert_or_assign(view, Made<Frame>{std::move(inputs), std::move(fresh)}).first->second.result;
}

Frame StageRunner::withStatistics(Frame frame) {
    const std::span samples(frame.samples.get(), frame.planes * frame.size.area());
    FrameStatistics statistics =
        timed("histograms", [&] { return stages_.measureFrame(*context_, samples, frame.planes, frame.white); });
    frame.lowest = statistics.lowest;
    frame.highest = statistics.highest;
    frame.histograms = std::move(statistics.histograms);
    return frame;
}

Frame StageRunner::makeFrame(View view, const Parameters& parameters, const Control& control) {
    // Synthesis takes about four times as long as a reconstruction.
    const bool fresh = !field_ || field_->inputs != fieldInputs(parameters);
    const DeviceField& source = field(parameters, view == View::Reconstruction ? control.step(0, 1.25) : control);
    const Control reconstruction = fresh ? control.step(4, 5) : control;
    const std::uint8_t* encoded = view == View::Encoded ? levels(parameters, control) : nullptr;
    Context& context = *context_;

    return timed(view == View::Reconstruction ? "reconstruction" : "view", [&] {
        Frame result{.device = context.device(), .view = view, .size = source.size, .planes = source.channels};
        switch (view) {
        case View::Phase:
            result.samples = stages_.phaseView(context, source).share();
            result.white = static_cast<float>(2 * kPi);
            break;
        case View::Amplitude:
            result.samples = stages_.amplitudeView(context, source).share();
            result.white = static_cast<float>(
                std::sqrt(stages_.brightnessOfField(context, source.samples.data(), source.count()).white()));
            break;
        case View::Encoded:
            result.samples = stages_.levelView(context, encoded, source.count()).share();
            break;
        case View::Spectrum:
            result.samples = stages_.spectrumView(context, source).share();
            break;
        case View::Reconstruction:
            result.samples =
                stages_.reconstruct(context, source, resolveOptics(parameters), focus(parameters), reconstruction)
                    .share();
            break;
        }
        if (view == View::Spectrum || view == View::Reconstruction) {
            result.white = static_cast<float>(
                stages_.brightnessOfIntensity(context, result.samples.get(), source.count()).white());
        }
        return result;
    });
}

} // namespace zoneplate
