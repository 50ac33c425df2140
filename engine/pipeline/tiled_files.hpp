#pragma once

#include "zoneplate/io/output_set.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/io/tiled_tiff.hpp"
#include "zoneplate/pipeline/tiles.hpp"

namespace zoneplate {

/// The .npy and TIFF files of a tiled export, under their names for unfinished files. Until it is finished, a file
/// starts with a mark where its header belongs, so that no program takes it for a hologram.
class TiledFiles {
public:
    /// Touches nothing. `files` are the names that were asked for, and `block` is Tiling::block().
    TiledFiles(const OutputSet& outputs, const Parameters& parameters, std::span<const std::filesystem::path> files,
               Size block);

    [[nodiscard]] std::vector<std::filesystem::path> parts() const;
    /// Throws FileError, with the figures, unless the disks have room.
    void checkRoom() const;

    /// Whether all files are there, at their length and with this mark.
    [[nodiscard]] bool haveMark(std::uint64_t mark) const;
    void create(std::uint64_t mark) const;
    void remove() const;

    void put(const Tile& tile);
    void sync();

    /// Completes the files, with their parameters, for `outputs` to commit. `powers` are relative, frame by frame.
    void finish(OutputSet& outputs, const ProjectText& carried, const std::vector<std::vector<double>>& powers) const;

private:
    struct File {
        std::filesystem::path name;
        std::filesystem::path part;
        int frame = 0;   ///< As in ExportNote.
        int channel = 0; ///< Likewise.
        std::optional<TiledTiff> image;
        bool unsynced = false;
    };

    [[nodiscard]] std::size_t bytesOf(const File& file) const;
    void putField(const PartFile& file, const Tile& tile) const;

    Parameters parameters_;
    std::string fieldHeader_;
    std::vector<File> files_;
};

} // namespace zoneplate
