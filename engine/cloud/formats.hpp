#pragma once

#include "zoneplate/cloud/readers.hpp"

namespace zoneplate {

struct CloudFormat {
    std::string_view name;
    Reader* read;
};

/// Private. By the content, and by the extension only for formats that have no signature.
/// Throws FileError, saying how to convert the file where that is known, if there is no reader for it.
CloudFormat formatOf(const InputFile& file);

} // namespace zoneplate
