#include "zoneplate/io/saved_hologram.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/packing.hpp"
#include "zoneplate/io/raster_edits.hpp"
#include "zoneplate/io/stored_hologram.hpp"

#include <fmt/core.h>

#include <utility>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using SavedFrame = std::variant<Field, Hologram>;

constexpr double kGuessedWavelength = 532e-9;

/// What a file says of itself, as the settings of this one file on any machine.
Settings statedSettings(const InputFile& file, const StoredHologram& stored) {
    Settings settings = stored.carried ? stored.carried->project.settings : Settings();
    settings.unset("device");
    settings.unset("memory");
    if (const ExportNote* note = stored.note()) {
        const Parameters values = settings.values();
        const std::vector<double>& wavelengths = values.wavelengths;
        const bool stacked = stacksFrames(values.packing) && fileTypeOf(file.path()) != FileType::Csv;
        if (std::cmp_greater(note->channel, wavelengths.size())) {
            file.fail(fmt::format("it is said to be channel {} of {}", note->channel, wavelengths.size()));
        }
        if (!note->power.empty() && note->power.size() != wavelengths.size() * (stacked ? values.frames : 1)) {
            file.fail(
                fmt::format("it states {} laser powers for {} wavelengths", note->power.size(), wavelengths.size()));
        }
        settings.set("wavelength",
                     note->channel > 0 ? formatLength(wavelengths[note->channel - 1]) : settings.text("wavelength"));
        settings.overrideWith(note->resolved);
    }
    settings.overrideWith(stored.header);
    if (const auto* raster = std::get_if<Raster>(&stored.samples)) {
        const Parameters values = settings.values();
        const bool table = fileTypeOf(file.path()) == FileType::Csv;
        if (table ? !stored.carried : keepsLevels(values.packing) && storageOf(values.bits) != depthOf(*raster)) {
            settings.set("bits", parameterSpec("bits").format({.bits = table ? kUsualCsvBits : depthOf(*raster)}));
        }
    }
    return settings;
}

/// The settings say how an image from elsewhere was written. For our own they concern the next export.
Parameters howWritten(const InputFile& file, const StoredHologram& stored, const Settings& stated,
                      const Parameters& wanted) {
    Parameters written = stored.note() != nullptr ? stated.values() : wanted;
    written.encoding = wanted.encoding;
    const Bits depth = depthOf(std::get<Raster>(stored.samples));
    if (fileTypeOf(file.path()) == FileType::Csv) {
        written.packing = Packing::Grey;
        written.bits = written.bits == Bits::Float ? kUsualCsvBits : written.bits;
    } else if (keepsLevels(written.packing) && storageOf(written.bits) != depth) {
        written.bits = depth;
    }
    return written;
}

/// One frame, or all that the packing stacks.
std::vector<SavedFrame> interpret(const InputFile& file, StoredHologram stored, const Settings& stated,
                                  const Settings& settings) {
    std::vector<SavedFrame> frames;
    if (auto* field = std::get_if<Field>(&stored.samples)) {
        frames.emplace_back(std::move(*field));
        return frames;
    }
    const Parameters wanted = settings.values();
    const Parameters written = howWritten(file, stored, stated, wanted);
    std::vector<Raster> rasters;
    try {
        rasters = unpacked(std::move(std::get<Raster>(stored.samples)), written);
    } catch (const Error& error) {
        file.fail(error.what());
    }
    const ExportNote* note = stored.note();
    const bool colour = settings.isGiven("wavelength") && wanted.wavelengths.size() == 3;
    for (Raster& raster : rasters) {
        Hologram hologram{
            rewritten(colour || !isGrey(raster) ? std::move(raster) : onePlaneOf(raster, 0), written, wanted)};
        if (note == nullptr || note->power.empty()) {
            hologram.power.assign(std::visit([](const auto& planes) { return planes.count; }, hologram.levels), 1);
        } else {
            const std::size_t each = note->power.size() / rasters.size();
            const auto power = std::span(note->power).subspan(frames.size() * each, each);
            hologram.power =
                note->channel > 0 ? std::vector{power[note->channel - 1]} : std::vector(power.begin(), power.end());
        }
        frames.emplace_back(std::move(hologram));
    }
    return frames;
}

std::pair<Size, int> shapeOf(const SavedFrame& frame) {
    if (const auto* field = std::get_if<Field>(&frame)) {
        return {field->size, field->channels};
    }
    return std::visit([](const auto& planes) { return std::pair(planes.size, planes.count); },
                      std::get<Hologram>(frame).levels);
}

void fitToSize(const InputFile& file, Size pixels, Settings& settings) {
    const std::string size = fmt::format("{}x{}", pixels.width, pixels.height);
    if (settings.isGiven("size") && settings.text("size") != size) {
        file.fail(fmt::format("it has {} pixels, but the size is set to {}", size, settings.text("size")));
    }
    try {
        settings.set("size", size);
    } catch (const ParameterError& error) {
        file.fail(error.what());
    }
}

void fitToFrame(const InputFile& file, const SavedFrame& frame, Settings& settings) {
    const auto [pixels, channels] = shapeOf(frame);
    fitToSize(file, pixels, settings);
    if (!settings.isGiven("wavelength") && channels != 3) {
        const Parameters guess{.wavelengths = std::vector(channels, kGuessedWavelength)};
        settings.set("wavelength", parameterSpec("wavelength").format(guess));
    }
    if (std::cmp_not_equal(settings.values().wavelengths.size(), channels)) {
        file.fail(fmt::format("it holds {} wavelength{}, but wavelength is set to {}", channels,
                              channels == 1 ? "" : "s", settings.text("wavelength")));
    }
}

/// Where a window of the panel lies in the file.
std::optional<Window> windowInFile(const InputFile& file, const std::optional<Window>& window,
                                   const Settings& overrides) {
    if (!window) {
        return window;
    }
    if (!hasWindows(file.path())) {
        file.fail("a window can be read only from a .npy or a TIFF");
    }
    const Size size = storedSize(file);
    checkWindow(*window, size);
    if (fileTypeOf(file.path()) == FileType::Npy) {
        return window;
    }
    const std::optional<ProjectText> carried = readCarried(file);
    Settings written = carried ? carried->project.settings : Settings();
    written.overrideWith(carried && carried->note ? Settings() : overrides);
    if (written.values().packing == Packing::Plm) {
        file.fail("a window cannot be read from the packing plm");
    }
    return flipped(*window, size, written.values().flip);
}

/// Puts the other frames round the one that `saved` holds. Throws FileError, and adds none, if any is amiss.
void addSiblings(SavedHologram& saved, const ProjectText& carried, const ExportNote& note, const Settings& stated,
                 const std::optional<Window>& window) {
    const int count = stated.values().frames;
    const std::optional<fs::path> series = unnumbered(saved.files.front(), note.frame, count);
    if (!series) {
        throw FileError("its name no longer ends in its number");
    }
    std::vector<SavedFrame> frames(count);
    std::vector<fs::path> files;
    for (int frame = 1; frame <= count; ++frame) {
        files.push_back(numbered(*series, frame, count));
        if (frame != note.frame) {
            const InputFile input(files.back());
            StoredHologram stored = readStored(input, window);
            const ExportNote* other = stored.note();
            if (other == nullptr || other->frame != frame || other->channel != note.channel ||
                other->power.size() != note.power.size() || stored.carried->project != carried.project) {
                input.fail("it belongs to another hologram");
            }
            checkSamples(input, stored);
            frames[frame - 1] = std::move(interpret(input, std::move(stored), stated, saved.project.settings).front());
            fitToFrame(input, frames[frame - 1], saved.project.settings);
        }
    }
    frames[note.frame - 1] = std::move(saved.frames.front());
    saved.frames = std::move(frames);
    saved.files = std::move(files);
}

void gatherFrames(SavedHologram& saved, const std::optional<ProjectText>& carried, const Settings& stated,
                  const Settings& overrides, const std::optional<Window>& window) {
    const std::string name = saved.files.front().string();
    const Parameters asked = overrides.values();
    Settings& settings = saved.project.settings;
    if (carried && carried->note && carried->note->frame > 0) {
        const int frame = carried->note->frame;
        const int count = stated.values().frames;
        const bool alone =
            (!asked.average && !overrides.isSet("frame")) || (overrides.isSet("frames") && asked.frames == 1);
        try {
            if (frame <= count && !alone) {
                addSiblings(saved, *carried, *carried->note, stated, window);
            }
        } catch (const FileError& error) {
            saved.notices.push_back(
                fmt::format("{}: taking frame {} of {} alone: {}", name, frame, count, error.what()));
        }
        if (saved.frames.size() == 1 && overrides.isSet("frame") && asked.frame != frame) {
            throw FileError(fmt::format("{}: it is frame {}, and frame {} cannot be read", name, frame, asked.frame));
        }
        settings.set("frame", std::to_string(overrides.isSet("frame") ? asked.frame : frame));
    }
    if (asked.frames > 1 && asked.frames != std::ssize(saved.frames)) {
        throw FileError(fmt::format("{}: it has {} frame{}; more are made from the cloud", name, saved.frames.size(),
                                    saved.frames.size() == 1 ? "" : "s"));
    }
    if (settings.values().frames > std::ssize(saved.frames)) {
        settings.set("frames", "1");
    }
}

/// A field keeps the band, carrier and point phases that it was made with, whatever another encoding would choose.
void noteOtherEncoding(SavedHologram& saved, const Settings& made) {
    const Parameters before = made.values();
    Parameters after = before;
    after.encoding = saved.project.settings.values().encoding;
    const bool otherPhases = phaseModeOf(before) != phaseModeOf(after);
    if (otherPhases) {
        saved.project.cloud.clear(); // With these settings, the cloud would give another field.
    }
    if (otherPhases || bandwidthOf(before) != bandwidthOf(after) || carrierOf(before) != carrierOf(after)) {
        saved.notices.push_back(fmt::format(
            "{}: this field was made for the encoding {}; {} gives a better picture when made from the cloud",
            saved.files.front().string(), made.text("encoding"), saved.project.settings.text("encoding")));
    }
}

} // namespace

SavedHologram readHologram(const fs::path& file, const Settings& overrides, const std::optional<Window>& window) {
    const InputFile input(file);
    const std::optional<Window> inFile = windowInFile(input, window, overrides);
    StoredHologram stored = readStored(input, inFile);
    checkSamples(input, stored);
    const Settings stated = statedSettings(input, stored);
    const std::optional<ProjectText> carried = stored.carried;
    const bool exported = carried && carried->note;
    const bool isField = std::holds_alternative<Field>(stored.samples);
    SavedHologram saved{.files = {file}, .project = {isField && carried ? carried->project.cloud : "", stated}};
    Settings& settings = saved.project.settings;
    settings.overrideWith(overrides);
    if (window) {
        fitToSize(input, storedSize(input), settings);
        settings = cutTo(settings, *window);
    }
    saved.frames = interpret(input, std::move(stored), stated, settings);
    saved.files.resize(saved.frames.size(), file);

    for (const std::string name : {"pitch", "wavelength", "encoding", "full-turn", "stroke", "response", "invert",
                                   "flatness", "zernike", "lens-term"}) {
        const bool concernsLevels = name != "pitch" && name != "wavelength";
        if (!exported && !settings.isGiven(name) && !concernsLevels) {
            saved.guessed.push_back(name);
        } else if ((exported || stated.isSet(name)) && stated.text(name) != settings.text(name) &&
                   !(isField && concernsLevels)) {
            saved.notices.push_back(fmt::format("{}: made with {} {}, now taken as {}", file.string(), name,
                                                stated.text(name), settings.text(name)));
        }
    }
    if (exported && isField) {
        noteOtherEncoding(saved, carried->project.settings);
    }
    if (!settings.values().focus && !overrides.isSet("distance")) {
        if (exported) {
            settings.set("focus", formatLength(carried->note->focus));
        } else if (!settings.isSet("distance")) {
            saved.guessed.emplace_back("focus");
        }
    }
    fitToFrame(input, saved.frames.front(), settings);
    gatherFrames(saved, carried, stated, overrides, inFile);
    return saved;
}

Project readExportedProject(const fs::path& file) {
    const InputFile input(file);
    const StoredHologram stored = hasWindows(file) ? StoredHologram{.carried = readCarried(input)} : readStored(input);
    if (!stored.carried && stored.header.chosen().empty()) {
        input.fail("it carries no parameters, and there is no " + companionOf(file).filename().string() + " beside it");
    }
    Project project = stored.carried ? stored.carried->project : Project{.settings = stored.header};
    // Only where `auto` has changed its mind, so that the same settings give the same bytes.
    if (const ExportNote* note = stored.note();
        note != nullptr && note->resolved != resolvedChoices(project.settings.values())) {
        project.settings.overrideWith(note->resolved);
    }
    return project;
}

} // namespace zoneplate
