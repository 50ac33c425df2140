#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

namespace zoneplate {

/// When a file was last written, and its size. All missing files have the same stamp.
using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

inline FileStamp stampOf(const std::filesystem::path& file) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
}

} // namespace zoneplate
