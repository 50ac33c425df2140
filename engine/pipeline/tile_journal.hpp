#pragma once

#include "zoneplate/io/part_file.hpp"
#include "zoneplate/pipeline/tiles.hpp"

namespace zoneplate {

/// The file that tells a later run which steps of a tiled export are safely on the disk.
class TileJournal {
public:
    struct Heading {
        std::uint64_t mark = 0; ///< Also stands in each unfinished file, to tell it from those of other runs.
        Tiling tiling;
        std::size_t memoryAsked = 0;
    };

    /// Makes the file if there is none. Throws FileError if another run has it open.
    TileJournal(std::filesystem::path path, std::size_t channels);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Of the run that began the file. Nothing if that finished no step, or the file is new or damaged.
    [[nodiscard]] const std::optional<Heading>& heading() const { return heading_; }
    [[nodiscard]] const std::string& identity() const { return identity_; }
    /// The steps up to the first that is damaged. The next are added after them.
    TileLedger resume();
    void restart(const Heading& heading, const std::string& identity);
    void add(const TileLedger& steps);
    void remove() const;

private:
    std::filesystem::path path_;
    PartFile file_;
    std::size_t channels_;
    std::optional<Heading> heading_;
    std::string identity_;
    std::size_t end_ = 0;
};

} // namespace zoneplate
