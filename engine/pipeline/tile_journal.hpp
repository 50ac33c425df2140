#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/io/part_file.hpp"
#include "zoneplate/pipeline/tiles.hpp"

namespace zoneplate {

/// A number that changes with the program's version, the points, the calibration files, and any parameter that a
/// hologram depends on. The machine's parameters are left out.
std::uint64_t fingerprintOf(const PointCloud& cloud, const Parameters& parameters);

/// The file that tells a later run which steps of a tiled export are safely on the disk.
class TileJournal {
public:
    struct Heading {
        std::uint64_t fingerprint = 0;
        std::uint64_t mark = 0; ///< Also stands in each unfinished file, to tell it from those of other runs.
        Tiling tiling;
    };

    /// Makes the file if there is none. Throws FileError if another run has it open.
    TileJournal(std::filesystem::path path, std::size_t channels);

    /// Nothing if the file is new or damaged.
    [[nodiscard]] std::optional<Heading> heading() const;
    /// The steps up to the first that is damaged. The next are added after them.
    TileLedger resume();
    void restart(const Heading& heading);
    void add(const TileLedger& steps);
    void remove() const;

private:
    std::filesystem::path path_;
    PartFile file_;
    std::size_t channels_;
    std::size_t end_ = 0;
};

} // namespace zoneplate
