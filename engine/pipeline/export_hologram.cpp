#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/packing.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/pipeline/hologram_export.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

FileType hologramType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file)) {
        return *type;
    }
    throw FileError(file.string() + ": the name of a hologram must end in .npy, .ohc, .png, .tif, .bmp or .csv");
}

void checkDepth(const fs::path& file, Bits bits) {
    const FileType type = hologramType(file);
    if (type == FileType::Bmp && bits != Bits::Eight) {
        throw ParameterError("bits", "bits: " + file.string() + " is a BMP, which holds only 8 bits; write a .tif");
    }
    if (type == FileType::Png && bits == Bits::Float) {
        throw ParameterError("bits", "bits: " + file.string() + " is a PNG, which holds no floats; write a .tif");
    }
    if (type == FileType::Csv && bits == Bits::Float) {
        throw ParameterError("bits", "bits: " + file.string() + " holds whole levels, and no floats; write a .tif");
    }
}

/// Fields are not packed, and a CSV file holds the plain levels of one wavelength.
Parameters layoutOf(const fs::path& file, Parameters parameters) {
    if (const FileType type = hologramType(file); !isImage(type) || type == FileType::Csv) {
        parameters.packing = Packing::Grey;
        parameters.merge = false;
    }
    return parameters;
}

/// How many numbered files the frames go into.
int seriesLength(const Parameters& layout) {
    return stacksFrames(layout.packing) ? 1 : layout.frames;
}

/// The file itself, or one for each wavelength where an image cannot hold them all.
Paths hologramParts(const fs::path& file, const Parameters& parameters) {
    checkDepth(file, packedDepth(parameters));
    if (!isImage(hologramType(file)) || !splitsWavelengths(parameters)) {
        return {file};
    }
    Paths parts;
    for (const double wavelength : parameters.wavelengths) {
        parts.push_back(withSuffix(file, fmt::format("{}_{}", parts.size() + 1, formatLength(wavelength))));
    }
    return parts;
}

void writeCompanion(const FileWriter& write, const fs::path& file, const ProjectText& carried) {
    if (!holdsParameters(hologramType(file))) {
        const fs::path companion = companionOf(file);
        write(companion, [&](const ByteSink& sink) { putAll(sink, formatProject(carried, companion)); });
    }
}

/// The type of the array follows the tolerance, even for a saved field of more digits.
void writeArray(const ByteSink& sink, const Field& field, const Parameters& parameters) {
    const auto* precise = std::get_if<Field::Double>(&field.samples);
    if (precise != nullptr && parameters.tolerance >= kLeastSingleTolerance) {
        writeNpy(sink, Field{field.size, field.channels, Field::Single(precise->begin(), precise->end())});
    } else {
        writeNpy(sink, field);
    }
}

/// A lone frame keeps its number.
Parameters atFrame(Parameters parameters, int index) {
    parameters.frame = parameters.frames > 1 ? index + 1 : parameters.frame;
    return parameters;
}

/// One frame, with what its files carry.
struct Exported {
    Parameters parameters;
    ExportNote note;
    std::optional<Field> field;
    Raster levels;
    std::vector<double> powersSoFar; ///< Of this frame and all before it.
};

void writeFrame(const FileWriter& write, const fs::path& file, const Project& project, const Exported& frame,
                Packer& packer) {
    const Parameters parameters = layoutOf(file, frame.parameters);
    const FileType type = hologramType(file);
    const std::vector<Raster> images = isImage(type) ? packer.add(frame.levels) : std::vector<Raster>();
    if (isImage(type) && images.empty()) {
        return;
    }
    const Paths parts = hologramParts(file, parameters);
    ExportNote note = frame.note;
    if (stacksFrames(parameters.packing)) {
        note.frame = 0;
        note.power = frame.powersSoFar;
    }
    if (!isImage(type)) {
        note.power.clear(); // A field has its true strength.
    }
    for (const fs::path& series : parts) {
        note.channel += parts.size() > 1 ? 1 : 0;
        const fs::path part = numbered(series, parameters.frame, seriesLength(parameters));
        const ProjectText carried{project, note};
        const ImageTags tags{ImageContent::Data, parameters.pitch, formatProject(carried, part)};
        if (isImage(type)) {
            writeImage(write, part, images[std::max(note.channel - 1, 0)], tags);
        } else if (const auto& field = frame.field) {
            write(part, [&](const ByteSink& sink) {
                type == FileType::Npy ? writeArray(sink, *field, parameters) : writeOhc(sink, *field, parameters);
            });
        }
        writeCompanion(write, part, carried);
    }
}

} // namespace

Paths hologramFiles(const fs::path& file, const Parameters& parameters) {
    Paths files;
    const Parameters layout = layoutOf(file, parameters);
    const Paths parts = hologramParts(file, layout);
    for (int frame = 1; frame <= seriesLength(layout); ++frame) {
        for (const fs::path& part : parts) {
            files.push_back(numbered(part, frame, seriesLength(layout)));
            if (!holdsParameters(hologramType(file))) {
                files.push_back(companionOf(files.back()));
            }
        }
    }
    return files;
}

std::vector<double> relativePowers(std::vector<double> powers, const std::vector<double>& reference) {
    const double strongest = std::ranges::max(reference);
    for (double& power : powers) {
        power /= strongest > 0 ? strongest : 1;
    }
    return powers;
}

long imagesAmong(std::span<const fs::path> files) {
    return std::ranges::count_if(files, isImage, hologramType);
}

ComputedFrame computeFrame(Pipeline& pipeline, const Parameters& parameters, int index, std::span<const fs::path> files,
                           const Control& control) {
    const Parameters one = atFrame(parameters, index);
    const long images = imagesAmong(files);
    ComputedFrame frame;
    if (images > 0) {
        frame.hologram = pipeline.hologram(one, control);
    }
    if (images < std::ssize(files)) {
        frame.field = pipeline.field(one, control);
    }
    return frame;
}

HologramWriter::HologramWriter(const HologramExport& target, const Project& project, std::span<const fs::path> files,
                               double focus)
    : write_(target.write), project_(project), files_(files), parameters_(project.settings.resolve()),
      note_{.focus = focus, .resolved = resolvedChoices(parameters_)}, referencePower_(target.referencePower) {
    for (const fs::path& file : files) {
        packers_.emplace_back(layoutOf(file, parameters_));
    }
}

void HologramWriter::add(ComputedFrame computed, const Control& control) {
    Exported frame{atFrame(parameters_, added_++), note_, std::move(computed.field)};
    frame.note.frame = parameters_.frames > 1 ? added_ : 0;
    if (computed.hologram) {
        referencePower_ = referencePower_.empty() ? computed.hologram->power : referencePower_;
        frame.note.power = powers_.emplace_back(relativePowers(computed.hologram->power, referencePower_));
        frame.levels = std::move(computed.hologram->levels);
        for (const std::vector<double>& power : powers_) {
            std::ranges::copy(power, std::back_inserter(frame.powersSoFar));
        }
    }
    for (auto packer = packers_.begin(); const fs::path& file : files_) {
        writeFrame(write_, file, project_, frame, *packer++);
        control.advance(1);
    }
}

std::vector<std::vector<double>> writeHolograms(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                                                std::span<const fs::path> files, const Control& control) {
    return writeHolograms({writerOf(outputs)}, pipeline, project, files, control);
}

std::vector<std::vector<double>> writeHolograms(const HologramExport& target, Pipeline& pipeline,
                                                const Project& project, std::span<const fs::path> files,
                                                const Control& control) {
    const Parameters parameters = project.settings.resolve();
    HologramWriter writer(target, project, files, pipeline.focus(parameters));
    for (int index = 0; index < parameters.frames; ++index) {
        const Control progress = control.step(index, parameters.frames);
        ComputedFrame frame = computeFrame(pipeline, parameters, index, files, progress);
        if (index + 1 == parameters.frames && target.releasePipeline) {
            target.releasePipeline();
        }
        writer.add(std::move(frame), progress);
    }
    return writer.powers();
}

Paths exportHologram(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    protectInputs(outputs, project);
    outputs.check(hologramFiles(file, project.settings.resolve()));
    writeHolograms(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

} // namespace zoneplate
