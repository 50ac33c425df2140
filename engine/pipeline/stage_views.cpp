#include "zoneplate/encoding/iris.hpp"
#include "zoneplate/pipeline/stage_runner.hpp"

namespace zoneplate {

const Frame& StageRunner::frame(View view, const Parameters& parameters, const Control& control) {
    StageInputs inputs = hologramInputs(parameters);
    if (view == View::Reconstruction) {
        inputs = reconstructionInputs(parameters);
        inputs.focus = focus(parameters);
    } else if (view != View::Encoded && recordedHologram(parameters) == nullptr) {
        inputs = fieldInputs(parameters);
        inputs.frame = parameters.frame;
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
    Context& context = *context_;
    Frame result{.device = context.device(),
                 .view = view,
                 .size = parameters.size,
                 .planes = static_cast<int>(parameters.wavelengths.size())};
    const long count = result.planes * result.size.area();
    switch (view) {
    case View::Phase:
        result.samples = stages_.phaseView(context, field(parameters, control)).share();
        result.white = static_cast<float>(2 * kPi);
        break;
    case View::Amplitude: {
        const DeviceField& source = field(parameters, control);
        result.samples = stages_.amplitudeView(context, source).share();
        result.white =
            static_cast<float>(std::sqrt(stages_.brightnessOfField(context, source.samples.data(), count).white()));
        break;
    }
    case View::Encoded:
        result.samples = stages_.flippedDrive(context, hologram(parameters, control), parameters.flip);
        break;
    case View::Spectrum:
    case View::Reconstruction:
        result.samples = (view == View::Spectrum ? stages_.spectrumView(context, field(parameters, control))
                                                 : reconstruct(parameters, control))
                             .share();
        result.white = static_cast<float>(stages_.brightnessOfIntensity(context, result.samples.get(), count).white());
        break;
    }
    return result;
}

Buffer<float> StageRunner::reconstruct(const Parameters& parameters, const Control& control) {
    const int frames = recording_.empty() ? parameters.frames : static_cast<int>(recording_.size());
    const int averaged = parameters.average ? frames : 1;
    exposure(parameters);
    Buffer<float> intensity = context_->zeros<float>(parameters.wavelengths.size() * parameters.size.area());
    Parameters one = parameters;
    for (int index = 0; index < averaged; ++index) {
        one.frame = averaged > 1 ? index + 1 : parameters.frame;
        addReconstruction(one, 1.0F / static_cast<float>(averaged), intensity.data(), control.step(index, averaged));
    }
    return intensity;
}

bool StageRunner::simulatesHologram(const Parameters& parameters) const {
    return recordedHologram(parameters) != nullptr || parameters.simulate == Simulate::Hologram ||
           (parameters.simulate == Simulate::Auto && recording_.empty());
}

void StageRunner::addReconstruction(const Parameters& parameters, float weight, float* intensity,
                                    const Control& control) {
    const bool ideal = !simulatesHologram(parameters);
    // Synthesis takes about four times as long as a reconstruction.
    const Control making = control.step(0, 1.25);
    const Control reconstructing =
        exposure(parameters).field || exposure(parameters).hologram ? control : control.step(4, 5);
    const DeviceField* source = ideal ? &field(parameters, making) : nullptr;
    const DeviceHologram* encoded = ideal ? nullptr : &hologram(parameters, making);

    const auto start = std::chrono::steady_clock::now();
    const Optics optics = resolveOptics(parameters);
    const long pixels = parameters.size.area();
    const Buffer<ComplexF> light = ideal ? Buffer<ComplexF>() : context_->allocate<ComplexF>(pixels);
    for (const Channel& channel : optics.channels) {
        reconstructing.advance(static_cast<double>(channel.index) / static_cast<double>(optics.channels.size()));
        const FieldPlane plane =
            source != nullptr ? source->plane(channel.index) : FieldPlane{light.data(), nullptr, parameters.size};
        if (encoded != nullptr) {
            simulateLight(*encoded, channel, parameters, plane);
        }
        const Aperture aperture =
            withPupil(ideal ? Aperture{} : irisOf(parameters.encoding, channel), parameters, optics);
        stages_.addIntensity(
            *context_, plane.samples, channel,
            {focus(parameters), aperture, weight, parameters.focalLength.value_or(0), picturePitch(parameters)},
            intensity + channel.index * pixels);
    }
    noteTime("reconstruction", start);
}

} // namespace zoneplate
