#include "zoneplate/pipeline/tiled_files.hpp"

#include "zoneplate/core/units.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/pipeline/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

/// Set aside for the text of the parameters, so that the disk does not fill up at the very end.
constexpr std::size_t kRoomForParameters = 16384;

/// As long as the shortest header.
std::string markOf(std::uint64_t mark) {
    return fmt::format("part{:012x}", mark >> 16U);
}

} // namespace

TiledFiles::TiledFiles(const OutputSet& outputs, const Parameters& parameters, std::span<const fs::path> files,
                       Size block)
    : parameters_(parameters),
      fieldHeader_(npyFieldHeader(parameters.size, static_cast<int>(parameters.wavelengths.size()),
                                  parameters.tolerance < kLeastSingleTolerance)) {
    for (const fs::path& asked : files) {
        std::vector<fs::path> names = hologramFiles(asked, parameters);
        std::erase_if(names, [](const fs::path& name) { return !fileTypeOf(name); }); // Companions.
        const int perFrame = static_cast<int>(names.size()) / parameters.frames;
        for (int index = 0; const fs::path& name : names) {
            File& file = files_.emplace_back(File{name, outputs.partOf(name)});
            file.frame = parameters.frames > 1 ? index / perFrame + 1 : 0;
            file.channel = perFrame > 1 ? index % perFrame + 1 : 0;
            if (fileTypeOf(name) == FileType::Tiff) {
                file.image.emplace(parameters.size, parameters.wavelengths.size() / perFrame, parameters.bits, block);
            }
            ++index;
        }
    }
}

std::vector<fs::path> TiledFiles::parts() const {
    std::vector<fs::path> parts(files_.size());
    std::ranges::transform(files_, parts.begin(), &File::part);
    return parts;
}

std::size_t TiledFiles::bytesOf(const File& file) const {
    return file.image ? file.image->bytes() + kRoomForParameters : fieldHeader_.size() + fieldBytes(parameters_);
}

void TiledFiles::checkRoom() const {
    struct Disk {
        const File* file = nullptr;
        std::size_t needed = 0;
        std::size_t held = 0; ///< By the unfinished files of an earlier run.
    };
    std::map<dev_t, Disk> disks;
    for (const File& file : files_) {
        struct stat status{};
        ::stat(file.part.parent_path().c_str(), &status);
        Disk& disk = disks[status.st_dev];
        disk.file = &file;
        disk.needed += bytesOf(file);
        disk.held += ::stat(file.part.c_str(), &status) == 0 ? status.st_blocks * S_BLKSIZE : 0;
    }
    for (const auto& [id, disk] : disks) {
        std::error_code error;
        const fs::space_info space = fs::space(disk.file->part.parent_path(), error);
        // Some file systems state no size at all.
        if (!error && space.capacity > 0 && disk.needed > space.available + disk.held) {
            throw FileError(fmt::format("{}: cannot be written: the hologram needs {}, and the disk has {} free",
                                        disk.file->name.string(), describeBytes(disk.needed),
                                        describeBytes(space.available + disk.held)));
        }
    }
}

bool TiledFiles::haveMark(std::uint64_t mark) const {
    const std::string wanted = markOf(mark);
    return std::ranges::all_of(files_, [&](const File& file) {
        std::error_code error;
        // A run that ended while it finished an image has left that shorter.
        const std::size_t least = bytesOf(file) - (file.image ? kRoomForParameters : 0);
        return fs::file_size(file.part, error) >= least && !error &&
               PartFile(file.part, PartFile::Mode::Existing).read(0, wanted.size()) == wanted;
    });
}

void TiledFiles::create(std::uint64_t mark) const {
    remove();
    for (const File& file : files_) {
        const PartFile part(file.part, PartFile::Mode::Create);
        part.reserve(bytesOf(file));
        part.writeAll(0, markOf(mark));
    }
}

void TiledFiles::remove() const {
    for (const File& file : files_) {
        std::error_code ignored;
        fs::remove(file.part, ignored);
    }
}

void TiledFiles::putField(const PartFile& file, const Tile& tile) const {
    const Size size = parameters_.size;
    const Window& window = tile.window;
    const long lines = window.size.height * std::ssize(parameters_.wavelengths);
    const std::size_t lineBytes = tile.field.size() / lines;
    for (long line = 0; line < lines; ++line) {
        const long row = line / window.size.height * size.height + window.top + line % window.size.height;
        file.write(fieldHeader_.size() + (row * size.width + window.left) * (lineBytes / window.size.width),
                   tile.field.subspan(line * lineBytes, lineBytes));
    }
}

void TiledFiles::put(const Tile& tile) {
    for (File& file : files_) {
        if (file.frame == 0 || file.frame == tile.frame) {
            const PartFile part(file.part, PartFile::Mode::Existing);
            if (file.image) {
                file.image->put(part, flipped(tile.window, parameters_.size, parameters_.flip), tile.levels,
                                std::max(file.channel - 1, 0));
            } else {
                putField(part, tile);
            }
            file.unsynced = true;
        }
    }
}

void TiledFiles::sync() {
    for (File& file : files_) {
        if (file.unsynced) {
            PartFile(file.part, PartFile::Mode::Existing).sync();
            file.unsynced = false;
        }
    }
}

void TiledFiles::finish(OutputSet& outputs, const ProjectText& carried,
                        const std::vector<std::vector<double>>& powers) const {
    std::vector<std::string> headers;
    for (const File& file : files_) {
        ProjectText own = carried;
        own.note->frame = file.frame;
        own.note->channel = file.channel;
        outputs.adopt(file.name);
        if (file.image) {
            own.note->power = powers.at(std::max(file.frame - 1, 0));
            const PartFile part(file.part, PartFile::Mode::Existing);
            headers.push_back(
                file.image->finish(part, {ImageContent::Data, parameters_.pitch, formatProject(own, file.name)}));
            part.sync();
        } else {
            const fs::path companion = companionOf(file.name);
            outputs.write(companion, [&](const ByteSink& sink) { putAll(sink, formatProject(own, companion)); });
            headers.push_back(fieldHeader_);
        }
    }
    // The headers replace the marks, so they come after all that could fail for lack of room.
    for (auto header = headers.begin(); const File& file : files_) {
        const PartFile part(file.part, PartFile::Mode::Existing);
        part.writeAll(0, *header++);
        part.sync();
    }
}

} // namespace zoneplate
