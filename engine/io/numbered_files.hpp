#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace zoneplate {

/// A name such as "scan_%04d.ply" or "scan_%d.ply", which stands for numbered files.
class NumberedFiles {
public:
    /// Nothing unless the last part of the name holds such a mark.
    static std::optional<NumberedFiles> parse(const std::filesystem::path& pattern);
    /// "out_%03d.png" for "out.png".
    NumberedFiles(const std::filesystem::path& file, std::size_t digits);

    [[nodiscard]] std::filesystem::path operator[](std::uint64_t number) const;
    /// The least that a number has; zeros make up the rest.
    [[nodiscard]] std::size_t digits() const { return digits_; }
    /// The numbers of the files that exist, in ascending order. Throws FileError if there are none, or if
    /// one would be missed only because it has other leading zeros.
    [[nodiscard]] std::vector<std::uint64_t> existing() const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    std::size_t digits_;
};

} // namespace zoneplate
