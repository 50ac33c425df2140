#pragma once

#include "zoneplate/io/bytes.hpp"

#include <filesystem>
#include <vector>

namespace zoneplate {

/// Files that appear together or not at all. Each is written under a temporary name in its own folder and takes
/// its place in commit(); without that, nothing is left behind. Everything it throws is a FileError.
class OutputSet {
public:
    OutputSet() = default;
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;
    ~OutputSet();

    /// Names an input, which no output may replace under any of its names.
    void protect(const std::filesystem::path& input);

    /// Throws if these files could not all be written, so that no work is wasted on them.
    void check(std::span<const std::filesystem::path> files) const;

    void write(const std::filesystem::path& file, const std::function<void(const ByteSink&)>& produce);

    /// Where a file is kept while it is written in pieces, so that another run can go on with it.
    [[nodiscard]] std::filesystem::path partOf(const std::filesystem::path& file) const;
    /// Has commit() put partOf() in the file's place. Without that, it stays.
    void adopt(const std::filesystem::path& file);

    /// Has commit() remove this file, if it exists.
    void discard(const std::filesystem::path& file);

    /// Returns the files written.
    std::vector<std::filesystem::path> commit();

private:
    struct Pending {
        std::filesystem::path file;
        std::filesystem::path target; ///< With links followed.
        std::filesystem::path temporary;
        bool adopted = false;
    };

    [[nodiscard]] std::filesystem::path writableTarget(const std::filesystem::path& file) const;

    std::vector<std::filesystem::path> inputs_;
    std::vector<Pending> pending_;
    std::vector<std::filesystem::path> discarded_;
};

} // namespace zoneplate
