#pragma once

#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/pipeline/pipeline.hpp"
#include "zoneplate/pipeline/stage_inputs.hpp"
#include "zoneplate/pipeline/stages.hpp"
#include "zoneplate/pipeline/tile_order.hpp"

#include <chrono>
#include <map>
#include <optional>

namespace zoneplate {

/// Holds each stage's latest result with the parameters it was made from, and runs a stage when those differ.
/// The stages up to the hologram are in stage_runner.cpp, those that make pictures of it in stage_views.cpp, and
/// those for tiles in stage_tiles.cpp.
class StageRunner {
public:
    explicit StageRunner(Device device);

    /// Checks the parameters and readies the device. Hold the result for as long as stages run.
    [[nodiscard]] std::shared_ptr<void> begin(const Parameters& parameters);

    void setCloud(std::shared_ptr<const PointCloud> cloud);
    void setSurfaces(std::shared_ptr<const Surfaces> surfaces);
    void setRecording(Recording recording);
    /// Drops the fields and all that was made from them.
    void forgetFields();
    void forgetHologram(const Parameters& parameters) { exposure(parameters).hologram.reset(); }

    const Box& modelBounds();
    const SceneStatistics& sceneStatistics(const Parameters& parameters);
    // These are of the frame that the parameters name, and last until another frame is asked for.
    const DeviceField& field(const Parameters& parameters, const Control& control);
    const DeviceHologram& hologram(const Parameters& parameters, const Control& control);
    const std::vector<Quality>& quality(const Parameters& parameters, const Control& control);

    std::vector<TileSums> tile(const Parameters& parameters, const TileOrder& order, const Control& control);

    const Frame& frame(View view, const Parameters& parameters, const Control& control);
    double focus(const Parameters& parameters);
    [[nodiscard]] bool simulatesHologram(const Parameters& parameters) const;

    [[nodiscard]] bool hasRecording() const { return !recording_.empty(); }
    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] const Stages& stages() const { return stages_; }
    [[nodiscard]] const Report& report() const { return report_; }

private:
    template <class Result>
    struct Made {
        StageInputs inputs;
        Result result;
    };

    /// One of the frames that are shown in turn.
    struct Exposure {
        std::optional<DeviceField> field;
        std::optional<Made<DeviceHologram>> hologram;
        std::optional<std::vector<Quality>> quality;
    };

    DeviceCloud& cloud();
    Exposure& exposure(const Parameters& parameters);
    [[nodiscard]] const Recording::value_type* recorded(const Parameters& parameters) const;
    [[nodiscard]] const Hologram* recordedHologram(const Parameters& parameters) const;
    Scene arrange(const Parameters& parameters, const Control& control);
    Synthesis synthesiseFrom(const Scene& scene, const Parameters& parameters, const Control& control);
    DeviceField makeField(const Parameters& parameters, const Control& control);
    void simulateLight(const DeviceHologram& hologram, const Channel& channel, const Parameters& parameters,
                       const FieldPlane& light);
    DeviceField uploadField(const Field& given, const Parameters& parameters);

    Frame makeFrame(View view, const Parameters& parameters, const Control& control);
    Buffer<float> reconstruct(const Parameters& parameters, const Control& control);
    void addReconstruction(const Parameters& parameters, float weight, float* intensity, const Control& control);
    Frame withStatistics(Frame frame);

    /// Runs `work`, waits for the device and notes the time.
    template <class Work>
    auto timed(const char* stage, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        auto result = work();
        noteTime(stage, start);
        return result;
    }
    void noteTime(const char* stage, std::chrono::steady_clock::time_point start);

    std::unique_ptr<Context> context_;
    Stages stages_;
    Report report_;
    CalibrationWatch calibrationWatch_;

    std::optional<DeviceCloud> cloud_;
    std::optional<SceneModel> model_;
    std::optional<Box> modelBounds_;
    std::optional<Made<SceneStatistics>> scene_;
    std::optional<Made<Scene>> tiledScene_; ///< Kept from one tile to the next.
    Recording recording_;
    std::optional<StageInputs> fieldInputs_; ///< What all exposures share.
    std::map<int, Exposure> exposures_;
    std::map<View, Made<Frame>> frames_;
};

} // namespace zoneplate
