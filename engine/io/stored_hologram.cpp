#include "zoneplate/io/stored_hologram.hpp"

#include "zoneplate/core/npy_header.hpp"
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

std::optional<ProjectText> readCompanion(const InputFile& file) {
    const std::filesystem::path companion = companionOf(file.path());
    std::error_code ignored;
    return exists(companion, ignored) ? std::optional(readProjectText(InputFile(companion))) : std::nullopt;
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

StoredHologram readStored(const InputFile& file) {
    const std::optional<FileType> type = fileTypeOf(file.path());
    if (type == FileType::Png || type == FileType::Tiff) {
        StoredImage image = type == FileType::Png ? readPng(file) : readTiff(file);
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
    return {readNpyField(file), {}, readCompanion(file)};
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
