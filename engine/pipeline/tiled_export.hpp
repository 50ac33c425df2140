#pragma once

#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/pipeline/tile_choice.hpp"
#include "zoneplate/pipeline/workers.hpp"

// Exports that are written a tile at a time, and go on where an interrupted one stopped.
namespace zoneplate {

/// Throws, before any work is done, if the files cannot be written in tiles or the disk is too small for them.
void checkTiledExport(const OutputSet& outputs, const Parameters& parameters,
                      std::span<const std::filesystem::path> files);

struct TiledExport {
    Project project;
    std::shared_ptr<const PointCloud> cloud; ///< The one that the pipelines have.
    std::vector<std::filesystem::path> files;
    std::optional<Size> tile; ///< Unset: the largest that fit.
    /// Hears of the tiles, of resuming, and of what is kept after a failure. May be empty.
    std::function<void(const std::string&)> notify;
};

struct TiledResult {
    std::vector<std::filesystem::path> files;
    std::vector<std::vector<double>> powers; ///< As writeHolograms() gives them.
};

/// Writes .npy fields and tiled BigTIFF images, and commits `outputs`. Every rank calls it, and the leader gets the
/// result. After a failure, existing files are untouched, and finished tiles stay in NAME.part and NAME.resume.
/// While they are there, another hologram of that name is refused with a FileError.
TiledResult exportInTiles(OutputSet& outputs, std::span<Pipeline> pipelines, const TiledExport& request,
                          Workers& workers, const Control& control = {});

} // namespace zoneplate
