#include "zoneplate/pipeline/file_writer.hpp"

#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/tiff.hpp"

namespace zoneplate {

namespace fs = std::filesystem;

FileWriter writerOf(OutputSet& outputs) {
    return std::bind_front(&OutputSet::write, &outputs);
}

void writeImage(const FileWriter& write, const fs::path& file, const Raster& raster, const ImageTags& tags) {
    write(file, [&](const ByteSink& sink) {
        if (fileTypeOf(file) == FileType::Png) {
            writePng(sink, raster, tags);
        } else if (fileTypeOf(file) == FileType::Tiff) {
            writeTiff(sink, raster, tags);
        } else if (fileTypeOf(file) == FileType::Csv) {
            writeCsv(sink, raster);
        } else {
            writeBmp(sink, std::get<Image>(raster), tags.pitch);
        }
    });
}

} // namespace zoneplate
