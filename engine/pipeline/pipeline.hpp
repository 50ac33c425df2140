#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/field.hpp"
#include "zoneplate/core/hologram.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/pipeline/frame.hpp"

#include <memory>
#include <string>
#include <vector>

namespace zoneplate {

struct StageTime {
    std::string stage;
    double milliseconds = 0;
};

/// What the pipeline did most recently.
struct Report {
    std::vector<std::string> notices; ///< Things the user should be told, such as a lowered bandwidth.
    std::string plan;                 ///< How the field was computed, in a line.
    std::vector<StageTime> times;     ///< The latest run of each stage.
    std::size_t peakMemory = 0;       ///< Bytes on the computing device, since the latest synthesis began.
};

/// Saved fields or holograms, one for each frame.
using Recording = std::vector<std::variant<std::shared_ptr<const Field>, std::shared_ptr<const Hologram>>>;

/// Below this tolerance, a computed field is complex128.
inline constexpr double kLeastSingleTolerance = 1e-6;

class StageRunner;
struct Surfaces;
struct TileOrder;
struct TileSums;

/// Turns a cloud into a field, and the field into images, on one device.
///
/// Each call runs the stages it needs, and only those whose inputs changed. It returns when the work is done, and
/// throws the errors of error.hpp; none of them spoils the pipeline. Use it from one thread at a time.
/// The `device` parameter is not read here: pass it to selectDevice().
class Pipeline {
public:
    explicit Pipeline(Device device);
    Pipeline(Pipeline&&) noexcept;
    Pipeline& operator=(Pipeline&&) noexcept;
    ~Pipeline();

    [[nodiscard]] Device device() const;

    /// Fields are computed from this cloud from now on.
    void setCloud(std::shared_ptr<const PointCloud> cloud);
    /// For the engine's own programs: the surfaces of that cloud, found while the device was starting or busy. Without
    /// them, the pipeline finds them when it needs them.
    void setSurfaces(std::shared_ptr<const Surfaces> surfaces);
    /// This stands in for a cloud from now on. Parameters must agree with its size and channels, and say how the levels
    /// of a hologram are to be read; its field is then the light behind an ideal panel.
    void setRecording(Recording recording);
    void setField(std::shared_ptr<const Field> field) { setRecording({std::move(field)}); }

    /// Computes the field into device memory, whether or not anything changed.
    void synthesise(const Parameters& parameters, const Control& control = {});
    /// Encodes the field in device memory, whether or not anything changed.
    void encode(const Parameters& parameters, const Control& control = {});

    // These four are of the frame that `parameters.frame` names.
    /// A saved field keeps its precision.
    Field field(const Parameters& parameters, const Control& control = {});
    Hologram hologram(const Parameters& parameters, const Control& control = {});
    /// Hologram::power, without fetching the levels.
    std::vector<double> power(const Parameters& parameters, const Control& control = {});
    /// For each wavelength; empty for a saved hologram, whose field is not known.
    std::vector<Quality> quality(const Parameters& parameters, const Control& control = {});

    /// One window of a hologram of any size; tiles.hpp makes all of them. The scene is arranged once, for the whole
    /// panel.
    std::vector<TileSums> tile(const Parameters& parameters, const TileOrder& order, const Control& control = {});

    Frame frame(View view, const Parameters& parameters, const Control& control = {});
    /// Whether a reconstruction goes through the encoding, or else starts from the field.
    [[nodiscard]] bool simulatesHologram(const Parameters& parameters) const;
    /// A reconstruction, with `white` at full brightness, in sRGB: one grey plane, or red, green and blue.
    Image picture(const Frame& reconstruction, float white, const Parameters& parameters);

    /// Needs a cloud.
    SceneStatistics sceneStatistics(const Parameters& parameters);
    /// The depth that a reconstruction is focused at: `focus`, or else the middle of the scene.
    double focus(const Parameters& parameters);

    [[nodiscard]] const Report& report() const;

private:
    std::unique_ptr<StageRunner> runner_;
};

} // namespace zoneplate
