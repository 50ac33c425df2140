#pragma once

#include "support/scratch.hpp"
#include "zoneplate/core/field.hpp"
#include "zoneplate/core/image.hpp"

#include <QProcess>

namespace zoneplate::test {

struct Outcome {
    int status = -1; ///< -1 unless the program exited by itself.
    std::string output;
    std::string errors;
};

/// A folder in which to run the real program. It holds points.ply: three points in metres, at depths of 10 to 14 mm.
class Workspace : public Scratch {
public:
    Workspace();

    /// With `ranks`, through Open MPI's mpirun, on this machine only.
    void start(QProcess& process, const QString& arguments, int ranks = 0) const;
    /// The arguments are parted by blanks.
    [[nodiscard]] Outcome run(const QString& arguments, int ranks = 0) const;
    /// Returns standard output. Throws, with the program's message, if it fails.
    std::string succeed(const QString& arguments) const; // NOLINT(modernize-use-nodiscard)
};

/// The start of a command that makes a small hologram of points.ply.
inline const QString kGenerate = "generate points.ply --placement raw --size 96x64 ";

/// Where the white point of points.ply lies on that panel. It is at the middle depth.
inline constexpr long kWhitePixel = (32 - 10) * 96 + 48 - 20;

/// Whether there is an mpirun, and the build has MPI.
bool canRunRanks();

Field fieldIn(const std::filesystem::path& file);
Image pngIn(const std::filesystem::path& file);
Planes<float> intensityIn(const std::filesystem::path& file);
long brightestPixel(const Planes<float>& planes, int plane);

} // namespace zoneplate::test
