#pragma once

#include "zoneplate/pipeline/pipeline.hpp"
#include "zoneplate/pipeline/stages.hpp"

#include <map>
#include <optional>

namespace zoneplate {

/// Holds each stage's latest result with the parameters it was made from, and runs a stage when those differ.
class StageRunner {
public:
    explicit StageRunner(Device device);

    /// Checks the parameters and readies the device. Hold the result for as long as stages run.
    [[nodiscard]] std::shared_ptr<void> begin(const Parameters& parameters);

    void setCloud(std::shared_ptr<const PointCloud> cloud);
    void setField(std::shared_ptr<const Field> field);
    /// Drops the field and all that was made from it.
    void forgetField();

    const Box& modelBounds();
    const SceneStatistics& sceneStatistics(const Parameters& parameters);
    const DeviceField& field(const Parameters& parameters, const Control& control);
    const std::uint8_t* levels(const Parameters& parameters, const Control& control);
    const Frame& frame(View view, const Parameters& parameters, const Control& control);
    double focus(const Parameters& parameters);

    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] const Stages& stages() const { return stages_; }
    [[nodiscard]] const Report& report() const { return report_; }

private:
    template <class Result>
    struct Made {
        Parameters inputs;
        Result result;
    };

    DeviceCloud& cloud();
    DeviceField uploadField(const Parameters& parameters);
    Frame makeFrame(View view, const Parameters& parameters, const Control& control);
    Frame withStatistics(Frame frame);

    /// Runs `work`, waits for the device and notes the time.
    template <class Work>
    auto timed(const char* stage, const Work& work);

    std::unique_ptr<Context> context_;
    Stages stages_;
    Report report_;

    std::optional<DeviceCloud> cloud_;
    std::optional<Box> modelBounds_;
    std::optional<Made<SceneStatistics>> scene_;
    std::shared_ptr<const Field> givenField_;
    std::optional<Made<DeviceField>> field_;
    std::optional<Made<Buffer<std::uint8_t>>> levels_;
    std::map<View, Made<Frame>> frames_;
};

} // namespace zoneplate
