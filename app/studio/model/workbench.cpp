#include "model/workbench.hpp"

#include "model/background.hpp"
#include "model/preview.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/pipeline/files.hpp"

namespace zoneplate::studio {
namespace {

constexpr double kSlowestLiveMilliseconds = 120;

} // namespace

Outcome Workbench::compute(const Request& request, bool preview, const Control& control) {
    const Clock::time_point start = Clock::now();
    Outcome outcome{.request = request, .preview = preview};
    try {
        prepare(request.source, request.parameters.device);
        outcome.device = full_->device();
        outcome.deviceNotice = deviceNotice_;
        describeScene(outcome);
        computeFrames(outcome, control);
        outcome.video = preview ? nullptr : videoFor(request, control);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        outcome.frames.clear();
        outcome.failure = explain(error);
    }
    outcome.milliseconds = Milliseconds(Clock::now() - start).count();
    return outcome;
}

Merit Workbench::measure(const Request& request, const Control& control) {
    const Parameters& parameters = request.parameters;
    if (!full_->simulatesHologram(parameters)) {
        return {request};
    }
    Parameters first = parameters;
    first.frame = parameters.frames > 1 ? 1 : parameters.frame;
    const std::vector<double> reference = full_->power(first, control);
    return {request, full_->quality(parameters, control), relativePowers(full_->power(parameters, control), reference)};
}

std::vector<std::filesystem::path> Workbench::write(const Export& job, const Control& control) {
    const Parameters parameters = job.project.settings.resolve();
    const bool isHologram = job.kind == Export::Kind::Hologram;
    // The export knows only the project's inputs, and neither a saved hologram nor a texture is among them.
    OutputSet outputs;
    protectInputs(outputs, job.project, job.source.recordingFiles);
    protectInputs(outputs, {}, job.source.origin.textures);
    outputs.check(isHologram ? hologramFiles(job.file, parameters) : reconstructionFiles(job.file, parameters));

    prepare(job.source, parameters.device);
    if (fieldParameters_ && !giveSameField(*fieldParameters_, parameters)) {
        fieldParameters_.reset();
    }
    return isHologram ? exportHologram(*full_, job.project, job.file, control)
                      : exportReconstruction(*full_, job.project, job.file, control);
}

bool Workbench::wantsPreview(const Request& request) {
    if (request.parameters.focalLength) {
        return false; // Larger pixels would shrink the field behind the lens, and the spots would alias.
    }
    if (request.parameters.cutFrom) {
        return false; // Its place on the panel is counted in the real pixels.
    }
    try {
        prepare(request.source, request.parameters.device);
    } catch (const std::exception&) {
        return false; // The full run meets the same failure, and reports it.
    }
    const bool smaller = previewParameters(request.parameters).size != request.parameters.size;
    const bool measured = std::isfinite(std::ranges::min(pace_));
    return request.source.cloud && !request.views.empty() && needsNewField(request) && (smaller || measured) &&
           std::ranges::min(pace_) > kSlowestLiveMilliseconds;
}

void Workbench::prepare(const Source& source, const std::string& deviceChoice) {
    if (!full_ || deviceChoice != deviceChoice_) {
        const DeviceChoice choice = selectDevice(deviceChoice);
        if (!full_ || full_->device() != choice.device) {
            full_ = std::make_unique<Pipeline>(choice.device);
            source_ = {};
            pace_.fill(choice.device.isCuda() ? 0 : kInfinity);
        }
        deviceChoice_ = deviceChoice;
        deviceNotice_ = QString::fromStdString(choice.notice);
    }
    if (source != source_) {
        source_ = {};
        preview_.reset();
        points_.reset();
        video_.reset();
        fieldParameters_.reset();
        if (source.cloud) {
            full_->setCloud(source.cloud);
        } else {
            full_->setRecording(source.recording);
        }
        source_ = source;
    }
}

void Workbench::describeScene(Outcome& outcome) {
    const Parameters& parameters = outcome.request.parameters;
    if (source_.cloud) {
        outcome.points = points_; // The scene can still be drawn if measuring it fails.
        const SceneStatistics& scene = outcome.scene.emplace(full_->sceneStatistics(parameters));
        if (!points_) {
            outcome.points = points_ = std::make_shared<ScenePoints>(*source_.cloud, scene.modelBounds, scene.stride);
        }
    }
    outcome.focus = full_->focus(parameters);
}

void Workbench::computeFrames(Outcome& outcome, const Control& control) {
    const Request& request = outcome.request;
    const bool newField = !outcome.preview && !request.views.empty() && needsNewField(request);
    Pipeline& pipeline = outcome.preview ? previewPipeline() : *full_;
    const Parameters parameters = outcome.preview ? previewParameters(request.parameters) : request.parameters;
    if (newField) {
        fieldParameters_.reset();
    }

    const Clock::time_point start = Clock::now();
    // The first view also pays for the field.
    const double fieldShare = newField ? 0.7 : 0;
    double done = 0;
    try {
        for (const View view : request.views) {
            const double share = (done == 0 ? fieldShare : 0) + (1 - fieldShare) / double(request.views.size());
            const Control part{control.stop, [&](double progress) { control.advance(done + share * progress); }};
            outcome.frames[view] = pipeline.frame(view, parameters, part);
            done += share;
        }
    } catch (const Cancelled&) {
        // A run that was cut short tells something only if it had been slow already.
        if (const double spent = Milliseconds(Clock::now() - start).count();
            newField && spent > kSlowestLiveMilliseconds) {
            recordPace(spent);
        }
        throw;
    }

    if (newField) {
        recordPace(Milliseconds(Clock::now() - start).count());
        fieldParameters_ = parameters;
        fullHologram_ = ++holograms_;
    }
    outcome.hologram = outcome.preview ? ++holograms_ : fullHologram_;
    outcome.report = pipeline.report();
}

VideoPtr Workbench::videoFor(const Request& request, const Control& control) {
    if (!request.video) {
        video_.reset();
    } else if (!video_ || video_->images.empty() || !giveSameVideo(videoParameters_, request.parameters)) {
        video_ = std::make_shared<Video>(makeVideo(*full_, request.parameters, control));
        videoParameters_ = request.parameters;
    }
    return video_;
}

Pipeline& Workbench::previewPipeline() {
    if (!preview_) {
        auto pipeline = std::make_unique<Pipeline>(full_->device());
        pipeline->setCloud(std::make_shared<PointCloud>(previewCloud(*source_.cloud)));
        preview_ = std::move(pipeline);
    }
    return *preview_;
}

bool Workbench::needsNewField(const Request& request) const {
    return !fieldParameters_ || !giveSameField(*fieldParameters_, request.parameters);
}

void Workbench::recordPace(double milliseconds) {
    if (full_->device().isCuda()) {
        std::ranges::rotate(pace_, pace_.begin() + 1);
        pace_.back() = milliseconds;
    } else {
        pace_.fill(milliseconds);
    }
}

} // namespace zoneplate::studio
