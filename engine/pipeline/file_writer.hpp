#pragma once

#include "zoneplate/io/output_set.hpp"
#include "zoneplate/io/raster.hpp"

// Private. What the exports of holograms and of reconstructions share.
namespace zoneplate {

/// Takes a file's name and a function that gives its bytes, as OutputSet::write() does.
using FileWriter = std::function<void(const std::filesystem::path&, const std::function<void(const ByteSink&)>&)>;

FileWriter writerOf(OutputSet& outputs);

/// In the format that the name gives.
void writeImage(const FileWriter& write, const std::filesystem::path& file, const Raster& raster,
                const ImageTags& tags);

} // namespace zoneplate
