#include "zoneplate/io/stored_hologram.hpp"

#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/device/host.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/tiff.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

constexpr long kMostPixelsReadAtOnce = 1L << 30;
constexpr int kSuggestedSide = 4096;

std::optional<ProjectText> readCompanion(const InputFile& file) {
    const std::filesystem::path companion = companionOf(file.path());
    std::error_code ignored;
    return exists(companion, ignored) ? std::optional(readProjectText(InputFile(companion))) : std::nullopt;
}

std::pair<Size, int> storedShape(const InputFile& file) {
    return fileTypeOf(file.path()) == FileType::Tiff ? readTiffShape(file) : readNpyShape(file);
}

[[noreturn]] void askForWindow(const InputFile& file) {
    const Size size = storedSize(file);
    const Size part{std::min(size.width, kSuggestedSide), std::min(size.height, kSuggestedSide)};
    file.fail(fmt::format("its {}x{} pixels are too many to read at once; the command line reconstructs or copies a "
                          "part, such as the middle with --window {}",
                          size.width, size.height,
                          formatWindow({(size.width - part.width) / 2, (size.height - part.height) / 2, part})));
}

template <class Sample, class Test>
void requireOfAll(const InputFile& file, const std::vector<Sample>& samples, Size size, Test test, const char* cause) {
    if (const auto bad = std::ranges::find_if_not(samples, test); bad != samples.end()) {
        const long pixel = (bad - samples.begin()) % size.area();
        file.fail(fmt::format("row {}, column {}: {}", pixel / size.width, pixel % size.width, cause));
    }
}

} // namespace

bool isSavedHologram(const std::filesystem::path& file) {
    const std::optional<FileType> type = fileTypeOf(file);
    if (!type || type == FileType::Ohc) {
        return type.has_value();
    }
    const InputFile input(file);
    if (type == FileType::Csv) {
        return isCsvOfLevels(input);
    }
    if (type == FileType::Npy) {
        return readNpyHeader(input).descriptor.find('c') == 1;
    }
    std::string text;
    if (type == FileType::Tiff) {
        text = readTiffParameters(input);
    } else if (input.bytes(1, 3) == "PNG") {
        text = readPngParameters(input);
    }
    const std::optional<ProjectText> carried = text.empty() ? readCompanion(input) : parseProject(text, file);
    return carried && (!carried->note || carried->note->kind == ExportNote::Kind::Hologram);
}

bool canBeHologram(const std::filesystem::path& file) {
    return fileTypeOf(file) == FileType::Csv ? isSavedHologram(file) : fileTypeOf(file).has_value();
}

bool hasWindows(const std::filesystem::path& file) {
    return fileTypeOf(file) == FileType::Npy || fileTypeOf(file) == FileType::Tiff;
}

Size storedSize(const InputFile& file) {
    return storedShape(file).first;
}

std::optional<ProjectText> readCarried(const InputFile& file) {
    const std::string text = fileTypeOf(file.path()) == FileType::Tiff ? readTiffParameters(file) : "";
    return text.empty() ? readCompanion(file) : parseProject(text, file.path());
}

bool needsWindow(const InputFile& file) {
    if (!hasWindows(file.path())) {
        return false;
    }
    const auto [size, planes] = storedShape(file);
    const std::size_t samples = size.area() * planes;
    // An array that is shorter than it claims is left for its reader to refuse.
    const bool cutOff = fileTypeOf(file.path()) == FileType::Npy && samples > file.size();
    return !cutOff &&
           (size.area() > kMostPixelsReadAtOnce || samples * sizeof(std::complex<float>) > hostMemory().available / 2);
}

StoredHologram readStored(const InputFile& file, const std::optional<Window>& window) {
    if (window) {
        checkWindow(*window, storedSize(file));
    } else if (needsWindow(file)) {
        askForWindow(file);
    }
    const std::optional<FileType> type = fileTypeOf(file.path());
    if (type == FileType::Png || type == FileType::Tiff) {
        StoredImage image = type == FileType::Png ? readPng(file) : readTiff(file, window);
        return {std::move(image.raster),
                {},
                image.parameters.empty() ? readCompanion(file) : parseProject(image.parameters, file.path())};
    }
    if (type == FileType::Ohc) {
        OhcField ohc = readOhc(file);
        return {std::move(ohc.field), std::move(ohc.settings), readCompanion(file)};
    }
    if (type == FileType::Bmp) {
        return {Raster(readBmp(file)), {}, readCompanion(file)};
    }
    if (type == FileType::Csv) {
        return {Raster(readCsv(file)), {}, readCompanion(file)};
    }
    return {readNpyField(file, window), {}, readCompanion(file)};
}

void checkSamples(const InputFile& file, const StoredHologram& stored) {
    if (stored.note() != nullptr && stored.note()->kind == ExportNote::Kind::Reconstruction) {
        file.fail("this is a reconstruction, not a hologram");
    }
    if (const auto* field = std::get_if<Field>(&stored.samples)) {
        if (field->channels > kMostWavelengths) {
            file.fail(fmt::format("it holds {} planes of {}x{}; a field has the shape (wavelengths, H, W)",
                                  field->channels, field->size.width, field->size.height));
        }
        const auto finite = [](auto value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); };
        std::visit([&](const auto& all) { requireOfAll(file, all, field->size, finite, "the field is not finite"); },
                   field->samples);
    } else if (const auto* image = std::get_if<Planes<float>>(&std::get<Raster>(stored.samples))) {
        requireOfAll(
            file, image->samples, image->size, [](float level) { return level >= 0 && level <= 1; },
            "a float image must hold turns of phase or amplitudes, from 0 to 1");
    }
}

} // namespace zoneplate
