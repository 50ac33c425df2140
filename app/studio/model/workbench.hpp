#pragma once

#include "model/outcome.hpp"

#include <array>

namespace zoneplate::studio {

/// The pipelines behind the window, one for full results and one for previews. It belongs to the worker's thread.
class Workbench {
public:
    /// A failure is described in the outcome. Only Cancelled is thrown.
    Outcome compute(const Request& request, bool preview, const Control& control);
    /// Throws on failure.
    Merit measure(const Request& request, const Control& control);
    /// Returns the files written, or throws.
    std::vector<std::filesystem::path> write(const Export& job, const Control& control);

    /// Whether the request needs a new field, and those have lately been too slow to follow a drag.
    bool wantsPreview(const Request& request);

private:
    void prepare(const Source& source, const std::string& deviceChoice);
    void describeScene(Outcome& outcome);
    void computeFrames(Outcome& outcome, const Control& control);
    VideoPtr videoFor(const Request& request, const Control& control);
    Pipeline& previewPipeline();
    [[nodiscard]] bool needsNewField(const Request& request) const;
    void recordPace(double milliseconds);

    std::string deviceChoice_;
    QString deviceNotice_;
    Source source_;
    std::unique_ptr<Pipeline> full_;
    std::unique_ptr<Pipeline> preview_;
    std::shared_ptr<const ScenePoints> points_;
    std::optional<Parameters> fieldParameters_; ///< Of the field that the full pipeline holds.
    VideoPtr video_;
    Parameters videoParameters_;
    std::uint64_t holograms_ = 0;
    std::uint64_t fullHologram_ = 0;
    /// Milliseconds for the latest full results. On a GPU the best counts, as a run that makes FFT plans takes
    /// far longer than the next will.
    std::array<double, 4> pace_{};
};

} // namespace zoneplate::studio
