#pragma once

#include "zoneplate/core/file_stamp.hpp"
#include "zoneplate/core/image.hpp"
#include "zoneplate/core/parameters.hpp"

#include <filesystem>
#include <map>
#include <memory>

// A file is read once, and again only after it changes. All of this is thread-safe, and throws ParameterError with the
// file and the cause.
namespace zoneplate {

/// A flatness correction, as it lies over the exported image.
struct Flatness {
    Planes<float> turns; ///< In the sense of rising grey.
    Vec2 steepestSlope;  ///< Cycles a pixel.
};

struct MeasuredLevel {
    int level = 0;
    double turns = 0;
};

/// By rising level.
using Response = std::vector<MeasuredLevel>;

/// Null if there is none. It has the panel's size.
std::shared_ptr<const Flatness> flatnessFor(const Parameters& parameters, double wavelength);
/// Null if there is none. Its levels are among the panel's.
std::shared_ptr<const Response> responseFor(const Parameters& parameters, double wavelength);

/// The profile and the calibration files that the parameters name.
std::vector<std::filesystem::path> displayFiles(const Parameters& parameters);

/// Tells whoever keeps results that they were made with calibration files that are no more. It is for one thread.
class CalibrationWatch {
public:
    /// Whether a file that the parameters name has changed since an earlier call named it.
    bool seesChange(const Parameters& parameters);

private:
    std::map<std::filesystem::path, FileStamp> seen_;
};

} // namespace zoneplate
