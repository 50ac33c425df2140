#include "zoneplate/pipeline/stage_runner.hpp"

#include "zoneplate/core/units.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/encoding/scaling.hpp"
#include "zoneplate/pipeline/tiling.hpp"
#include "zoneplate/scene/placement.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

// Other frames are kept, so that refocusing their average need not make them again, while they take less than this.
constexpr std::size_t kMostBytesForFrames = std::size_t{3} << 30U;

Stages stagesOf([[maybe_unused]] Device device) {
#if ZONEPLATE_HAS_CUDA
    if (device.isCuda()) {
        return cuda::stages();
    }
#endif
    return cpu::stages();
}

void checkFieldFits(const Parameters& parameters, std::size_t budget) {
    if (const std::size_t bytes = fieldBytes(parameters); bytes > budget) {
        throw OutOfMemoryError(
            fmt::format("not enough memory: a field of {}x{} takes {}, and the job may use {}. zoneplate "
                        "generate writes such a hologram in tiles, to a .tif or a .npy",
                        parameters.size.width, parameters.size.height, describeBytes(bytes), describeBytes(budget)));
    }
}

} // namespace

StageRunner::StageRunner(Device device) : context_(Context::create(device)), stages_(stagesOf(device)) {}

void StageRunner::noteTime(const char* stage, std::chrono::steady_clock::time_point start) {
    context_->finish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    auto entry = std::ranges::find(report_.times, stage, &StageTime::stage);
    if (entry == report_.times.end()) {
        entry = report_.times.insert(entry, {stage});
    }
    entry->milliseconds = time.count();
    report_.peakMemory = context_->memory().peak();
}

std::shared_ptr<void> StageRunner::begin(const Parameters& parameters) {
    validate(parameters);
    std::shared_ptr<void> current = context_->activate();
    context_->memory().setBudget(parameters.memory);
    if (calibrationWatch_.seesChange(parameters)) {
        forgetFields();
    }
    return current;
}

void StageRunner::setCloud(std::shared_ptr<const PointCloud> cloud) {
    if (cloud_ && &cloud_->host() == cloud.get()) {
        return;
    }
    cloud_ = DeviceCloud(std::move(cloud));
    model_.emplace(*cloud_);
    modelBounds_.reset();
    scene_.reset();
    recording_.clear();
    forgetFields();
}

void StageRunner::setSurfaces(std::shared_ptr<const Surfaces> surfaces) {
    if (model_) {
        model_->setSurfaces(std::move(surfaces));
    }
}

void StageRunner::setRecording(Recording recording) {
    const auto missing = [](const auto& frame) {
        return std::visit([](const auto& pointer) { return !pointer; }, frame);
    };
    if (recording.empty() || std::ranges::any_of(recording, missing)) {
        throw ParameterError("frames", "a recording needs a field or a hologram for each of its frames");
    }
    if (recording != recording_) {
        recording_ = std::move(recording);
        model_.reset();
        cloud_.reset();
        forgetFields();
    }
}

void StageRunner::forgetFields() {
    tiledScene_.reset();
    fieldInputs_.reset();
    exposures_.clear();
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
    StageInputs inputs = fieldInputs(parameters);
    if (!scene_ || scene_->inputs != inputs) {
        const Box& bounds = modelBounds();
        scene_ = {std::move(inputs), timed("scene statistics", [&] {
                      return stages_.measureScene(*context_, points, bounds, parameters);
                  })};
    }
    return scene_->result;
}

double StageRunner::focus(const Parameters& parameters) {
    if (parameters.focus || !cloud_) {
        return parameters.focus.value_or((parameters.focalLength ? 0 : parameters.distance) + parameters.offset.z);
    }
    return placementTransform(modelBounds(), parameters)(parameters.bounds.value_or(modelBounds()).centre()).z;
}

StageRunner::Exposure& StageRunner::exposure(const Parameters& parameters) {
    MemoryPool& memory = context_->memory();
    if (StageInputs inputs = fieldInputs(parameters); fieldInputs_ != inputs) {
        forgetFields();
        memory.age();
        memory.resetPeak();
        checkFieldFits(parameters, memory.budget());
        report_.notices = resolveOptics(parameters).notices;
        report_.plan.clear();
        fieldInputs_ = std::move(inputs);
    }
    if (!exposures_.contains(parameters.frame)) {
        const std::size_t bytes =
            parameters.size.area() * parameters.wavelengths.size() * (sizeof(ComplexF) + sizeof(float));
        if (!exposures_.empty() &&
            (exposures_.size() + 1) * bytes > std::min(memory.budget() / 4, kMostBytesForFrames)) {
            // Frames are gone through in order, so keeping the early ones serves best.
            exposures_.erase(std::prev(exposures_.end()));
        }
    }
    return exposures_[parameters.frame];
}

const Recording::value_type* StageRunner::recorded(const Parameters& parameters) const {
    if (recording_.empty()) {
        return nullptr;
    }
    // A lone frame of a series keeps its number.
    if (recording_.size() > 1 && parameters.frame > std::ssize(recording_)) {
        throw ParameterError("frame", fmt::format("frame: the hologram has {}", recording_.size()));
    }
    return &recording_[recording_.size() == 1 ? 0 : parameters.frame - 1];
}

const Hologram* StageRunner::recordedHologram(const Parameters& parameters) const {
    const auto* hologram = std::get_if<std::shared_ptr<const Hologram>>(recorded(parameters));
    return hologram != nullptr ? hologram->get() : nullptr;
}

DeviceField StageRunner::uploadField(const Field& given, const Parameters& parameters) {
    if (std::visit([](const auto& values) { return std::ssize(values); }, given.samples) !=
        given.channels * given.size.area()) {
        throw ParameterError("size", "the field's samples do not match its size and channels");
    }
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

void StageRunner::simulateLight(const DeviceHologram& hologram, const Channel& channel, const Parameters& parameters,
                                const FieldPlane& light) {
    stages_.panelLight(*context_, hologram.plane(channel.index), stages_.panelFor(*context_, parameters, channel),
                       parameters, hologram.gain[channel.index], light, Aberration::Simulated);
}

Scene StageRunner::arrange(const Parameters& parameters, const Control& control) {
    const Parameters whole = wholePanel(parameters);
    const Transform transform = placementTransform(modelBounds(), whole);
    return timed("scene", [&] {
        return stages_.arrangeScene(*context_, *model_, transform, whole, resolveOptics(whole), control);
    });
}

Synthesis StageRunner::synthesiseFrom(const Scene& scene, const Parameters& parameters, const Control& control) {
    const Parameters whole = wholePanel(parameters);
    const Optics optics = windowOf(resolveOptics(whole), placeOnPanel(parameters));
    Synthesis synthesis = timed("synthesis", [&] {
        return stages_.synthesise(*context_, *scene.points, scene.transform, whole, optics, control);
    });
    report_.plan = synthesis.plan;
    return synthesis;
}

DeviceField StageRunner::makeField(const Parameters& parameters, const Control& control) {
    if (recordedHologram(parameters) != nullptr) {
        const DeviceHologram& source = hologram(parameters, control);
        DeviceField light{source.size, source.channels(), context_->allocate<ComplexF>(source.count())};
        for (const Channel& channel : resolveOptics(parameters).channels) {
            simulateLight(source, channel, parameters, light.plane(channel.index));
        }
        return light;
    }
    if (const auto* given = std::get_if<std::shared_ptr<const Field>>(recorded(parameters))) {
        return timed("upload", [&] { return uploadField(**given, parameters); });
    }
    Synthesis synthesis = synthesiseFrom(arrange(parameters, control), parameters, control);
    checkLight(synthesis.light, parameters);
    return std::move(synthesis.field);
}

const DeviceField& StageRunner::field(const Parameters& parameters, const Control& control) {
    Exposure& made = exposure(parameters);
    if (recordedHologram(parameters) != nullptr) {
        // The light of a saved hologram depends on how its levels are read.
        hologram(parameters, control);
    }
    if (!made.field) {
        made.field = makeField(parameters, control);
    }
    return *made.field;
}

const DeviceHologram& StageRunner::hologram(const Parameters& parameters, const Control& control) {
    Exposure& made = exposure(parameters);
    StageInputs inputs = hologramInputs(parameters);
    if (made.hologram && made.hologram->inputs == inputs) {
        return made.hologram->result;
    }
    made.hologram.reset();
    made.quality.reset();
    DeviceHologram fresh;
    if (const Hologram* given = recordedHologram(parameters)) {
        made.field.reset();
        fresh = timed("upload", [&] { return stages_.uploadHologram(*context_, *given, parameters); });
    } else if (parameters.encoding == Encoding::WeightedGs) {
        const Transform transform = placementTransform(modelBounds(), parameters);
        fresh = timed("encoding", [&] {
            return stages_.weightedGs(*context_, cloud(), transform, parameters, resolveOptics(parameters), control);
        });
    } else {
        // Only an optimiser takes long enough for its progress to show.
        const double steps = parameters.encoding == Encoding::OptimisedPhase ? 2 : 1;
        const DeviceField& source = field(parameters, control.step(0, steps));
        fresh = timed("encoding", [&] {
            return stages_.encode(*context_, source, resolveOptics(parameters), parameters, {}, control.step(1, 2));
        });
        checkNotBlank(fresh.gain);
    }
    return made.hologram.emplace(Made<DeviceHologram>{std::move(inputs), std::move(fresh)}).result;
}

const std::vector<Quality>& StageRunner::quality(const Parameters& parameters, const Control& control) {
    const DeviceHologram& encoded = hologram(parameters, control);
    Exposure& made = exposure(parameters);
    if (!encoded.spots.empty()) {
        return encoded.spots;
    }
    if (!made.quality) {
        made.quality = timed("quality", [&] {
            std::vector<Quality> figures;
            for (const Channel& channel : recordedHologram(parameters) != nullptr
                                              ? std::vector<Channel>()
                                              : resolveOptics(parameters).channels) {
                control.advance(1);
                figures.push_back(stages_.qualityOf(*context_, field(parameters, control).plane(channel.index),
                                                    encoded.plane(channel.index), channel, parameters));
            }
            return figures;
        });
    }
    return *made.quality;
}

} // namespace zoneplate
