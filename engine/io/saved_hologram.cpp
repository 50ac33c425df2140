#include "zoneplate/io/saved_hologram.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/project_toml.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace zoneplate {
namespace {

constexpr double kGuessedWavelength = 532e-9;

/// A file's contents, not yet interpreted.
struct Stored {
    std::variant<Field, Image> samples;
    Settings header; ///< What the format itself says.
    std::optional<ProjectText> carried;
};

std::optional<ProjectText> readCompanion(const InputFile& file) {
    const std::filesystem::path companion = companionOf(file.path());
    std::error_code ignored;
    return exists(companion, ignored) ? std::optional(readProjectText(InputFile(companion))) : std::nullopt;
}

Stored readStored(const InputFile& file) {
    const std::optional<FileType> type = fileTypeOf(file.path());
    if (type == FileType::Png) {
        PngImage png = readPng(file);
        return {std::move(png.image),
                {},
                png.parameters.empty() ? readCompanion(file) : parseProject(png.parameters, file.path())};
    }
    if (type == FileType::Ohc) {
        OhcField ohc = readOhc(file);
        return {std::move(ohc.field), std::move(ohc.settings), readCompanion(file)};
    }
    if (type == FileType::Bmp) {
        return {readBmp(file), {}, readCompanion(file)};
    }
    return {readNpyField(file), {}, readCompanion(file)};
}

/// Reads only these, because the other settings need not fit together yet.
Parameters valuesOf(const Settings& settings, std::initializer_list<std::string_view> names) {
    Parameters parameters;
    for (const std::string_view name : names) {
        parameterSpec(name).parse(parameters, settings.text(name));
    }
    return parameters;
}

bool isGrey(const Image& image) {
    return std::equal(image.plane(1), image.plane(image.count), image.plane(0));
}

Field decode(const Image& image, const Settings& settings) {
    const Parameters written = valuesOf(settings, {"encoding", "flip", "wavelength"});
    std::array<std::complex<float>, 256> values{};
    for (std::size_t level = 0; level < values.size(); ++level) {
        const auto share = static_cast<double>(level);
        values.at(level) = written.encoding == Encoding::Phase ? std::polar(1.0, 2 * kPi * share / 256) : share / 255;
    }
    const bool colour = settings.isSet("wavelength") && written.wavelengths.size() == 3;
    const int channels = colour || !isGrey(image) ? image.count : 1;
    const bool vertical = written.flip == Flip::Vertical || written.flip == Flip::Both;
    const bool horizontal = written.flip == Flip::Horizontal || written.flip == Flip::Both;
    const auto [width, height] = image.size;
    Field::Single samples;
    samples.reserve(image.size.area() * channels);
    for (int plane = 0; plane < channels; ++plane) {
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width; ++column) {
                samples.push_back(values.at(
                    image.at(plane, vertical ? height - 1 - row : row, horizontal ? width - 1 - column : column)));
            }
        }
    }
    return {image.size, channels, std::move(samples)};
}

void checkSamples(const InputFile& file, const Field& field) {
    if (field.channels > kMostWavelengths) {
        file.fail(fmt::format("it holds {} planes of {}x{}; a field has the shape (wavelengths, H, W)", field.channels,
                              field.size.width, field.size.height));
    }
    std::visit(
        [&](const auto& samples) {
            const auto finite = [](auto value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); };
            if (const auto bad = std::ranges::find_if_not(samples, finite); bad != samples.end()) {
                const long pixel = (bad - samples.begin()) % field.size.area();
                file.fail(fmt::format("row {}, column {}: the field is not finite", pixel / field.size.width,
                                      pixel % field.size.width));
            }
        },
        field.samples);
}

/// What a file says of itself, as the settings of this one file on any machine.
Settings statedSettings(const InputFile& file, const Stored& stored) {
    Settings settings = stored.carried ? stored.carried->project.settings : Settings();
    settings.unset("device");
    settings.unset("memory");
    if (stored.carried && stored.carried->note) {
        const ExportNote& note = *stored.carried->note;
        if (note.kind == ExportNote::Kind::Reconstruction) {
            file.fail("this is a reconstruction, not a hologram");
        }
        const std::vector<double> wavelengths = valuesOf(settings, {"wavelength"}).wavelengths;
        if (std::cmp_greater(note.channel, wavelengths.size())) {
            file.fail(fmt::format("it is said to be channel {} of {}", note.channel, wavelengths.size()));
        }
        settings.set("wavelength",
                     note.channel > 0 ? formatLength(wavelengths[note.channel - 1]) : settings.text("wavelength"));
    }
    settings.overrideWith(stored.header);
    return settings;
}

void fitToField(const InputFile& file, const Field& field, Settings& settings) {
    const std::string size = fmt::format("{}x{}", field.size.width, field.size.height);
    if (settings.isSet("size") && settings.text("size") != size) {
        file.fail(fmt::format("it has {} pixels, but the size is set to {}", size, settings.text("size")));
    }
    try {
        settings.set("size", size);
    } catch (const ParameterError& error) {
        file.fail(error.what());
    }
    if (!settings.isSet("wavelength") && field.channels != 3) {
        const Parameters guess{.wavelengths = std::vector(field.channels, kGuessedWavelength)};
        settings.set("wavelength", parameterSpec("wavelength").format(guess));
    }
    if (std::cmp_not_equal(valuesOf(settings, {"wavelength"}).wavelengths.size(), field.channels)) {
        file.fail(fmt::format("it holds {} wavelength{}, but wavelength is set to {}", field.channels,
                              field.channels == 1 ? "" : "s", settings.text("wavelength")));
    }
}

} // namespace

SavedHologram readHologram(const std::filesystem::path& file, const Settings& overrides) {
    const InputFile input(file);
    Stored stored = readStored(input);
    const Settings stated = statedSettings(input, stored);
    const bool exported = stored.carried && stored.carried->note;
    SavedHologram saved{.project = {.settings = stated}};
    Settings& settings = saved.project.settings;
    settings.overrideWith(overrides);

    if (const Image* image = std::get_if<Image>(&stored.samples)) {
        // The overrides say how an image from elsewhere was written. For our own they concern the next export.
        saved.field = decode(*image, exported ? stated : settings);
    } else {
        saved.field = std::move(std::get<Field>(stored.samples));
        saved.project.cloud = stored.carried ? stored.carried->project.cloud : "";
    }
    checkSamples(input, saved.field);

    for (const char* name : {"pitch", "wavelength"}) {
        if (!exported && !settings.isSet(name)) {
            saved.guessed.emplace_back(name);
        } else if ((exported || stated.isSet(name)) && stated.text(name) != settings.text(name)) {
            saved.notices.push_back(fmt::format("{}: made with {} {}, now taken as {}", file.string(), name,
                                                stated.text(name), settings.text(name)));
        }
    }
    if (!valuesOf(settings, {"focus"}).focus && !overrides.isSet("distance")) {
        if (exported) {
            settings.set("focus", formatLength(stored.carried->note->focus));
        } else if (!settings.isSet("distance")) {
            saved.guessed.emplace_back("focus");
        }
    }
    fitToField(input, saved.field, settings);
    return saved;
}

Project readExportedProject(const std::filesystem::path& file) {
    const InputFile input(file);
    const Stored stored = readStored(input);
    if (!stored.carried && stored.header.chosen().empty()) {
        input.fail("it carries no parameters, and there is no " + companionOf(file).filename().string() + " beside it");
    }
    return stored.carried ? stored.carried->project : Project{.settings = stored.header};
}

} // namespace zoneplate
