#pragma once

#include "zoneplate/core/input_file.hpp"

#include <vector>

namespace zoneplate {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// What a NumPy .npy file says of its array.
struct NpyHeader {
    std::string descriptor; ///< "<f4", or a list of fields such as "[('x', '<f4'), ('y', '<f4')".
    bool fortranOrder = false;
    std::vector<std::size_t> shape;
    std::size_t dataOffset = 0;
};

/// Throws FileError.
NpyHeader readNpyHeader(const InputFile& file);

} // namespace zoneplate
