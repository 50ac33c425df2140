#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/packing.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/io/tiff.hpp"
#include "zoneplate/pipeline/hologram_export.hpp"
#include "zoneplate/pipeline/scale_bar.hpp"

#include <fmt/core.h>

#include <cmath>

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

FileType reconstructionType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file); type && type != FileType::Ohc && type != FileType::Csv) {
        return *type;
    }
    throw FileError(file.string() + ": the name of a reconstruction must end in .npy, .png, .tif or .bmp");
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

bool isPicture(const fs::path& file, const Parameters& parameters) {
    const FileType type = reconstructionType(file);
    return type == FileType::Tiff ? parameters.bits != Bits::Float : isImage(type);
}

Image pictureOf(Pipeline& pipeline, const Frame& frame, float white, const Parameters& parameters) {
    Image picture = pipeline.picture(frame, white, parameters);
    if (parameters.scaleBar) {
        drawScaleBar(picture, picturePitch(parameters).x);
    }
    return picture;
}

void protectInputs(OutputSet& outputs, const Project& project) {
    outputs.protect(project.cloud);
    for (const fs::path& file : displayFiles(project.settings.values())) {
        outputs.protect(file);
    }
}

Parameters focusedAt(Parameters parameters, double depth) {
    parameters.focus = depth;
    return parameters;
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

Paths reconstructionFiles(const fs::path& file, const Parameters& parameters) {
    reconstructionType(file);
    Paths files;
    for (int plane = 0; plane < parameters.planes; ++plane) {
        files.push_back(numbered(file, plane + 1, parameters.planes));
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

void writeReconstructions(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                          std::span<const fs::path> files, const Control& control) {
    const Parameters parameters = project.settings.resolve();
    const int planes = parameters.planes;
    const double first = pipeline.focus(parameters);
    const auto depthOf = [&](int plane) {
        return plane == 0 ? first : std::lerp(first, parameters.focusTo.value_or(first), plane / (planes - 1.0));
    };
    // The pictures of a sweep share an exposure. Finding it in a pass of its own keeps one plane in memory at a time.
    const bool pictures = std::ranges::any_of(files, [&](const fs::path& file) { return isPicture(file, parameters); });
    const int meteredPlanes = planes > 1 && pictures ? planes : 0;
    int step = 0;
    const auto reconstruct = [&](int plane) {
        return pipeline.frame(View::Reconstruction, focusedAt(parameters, depthOf(plane)),
                              control.step(step++, meteredPlanes + planes));
    };
    float white = 0;
    for (int plane = 0; plane < meteredPlanes; ++plane) {
        white = std::max(white, reconstruct(plane).white);
    }

    for (int plane = 0; plane < planes; ++plane) {
        const Frame frame = reconstruct(plane);
        if (parameters.pupil && frame.highest <= 0) {
            throw SceneError("no light passes the pupil; widen it, or move the viewpoint toward 0,0");
        }
        const auto exposed = static_cast<float>(std::max(white, frame.white) * std::exp2(-parameters.exposure));
        for (const fs::path& file : files) {
            const fs::path part = numbered(file, plane + 1, planes);
            const std::string carried =
                formatProject({project, ExportNote{ExportNote::Kind::Reconstruction, depthOf(plane)}}, part);
            if (isPicture(file, parameters)) {
                writeImage(writerOf(outputs), part, pictureOf(pipeline, frame, exposed, parameters),
                           {ImageContent::Picture, picturePitch(parameters), carried});
            } else if (reconstructionType(file) == FileType::Tiff) {
                writeImage(writerOf(outputs), part, frame.download(),
                           {ImageContent::Data, picturePitch(parameters), carried});
            } else {
                outputs.write(part, [&](const ByteSink& sink) { writeNpy(sink, frame.download()); });
            }
            // The companion of a hologram that had this name would now describe the wrong thing.
            if (std::error_code ignored; exists(part, ignored) && !holdsParameters(reconstructionType(file))) {
                outputs.discard(companionOf(part));
            }
        }
    }
    control.advance(1);
}

Paths exportHologram(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    protectInputs(outputs, project);
    outputs.check(hologramFiles(file, project.settings.resolve()));
    writeHolograms(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

Paths exportReconstruction(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    protectInputs(outputs, project);
    outputs.check(reconstructionFiles(file, project.settings.resolve()));
    writeReconstructions(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

} // namespace zoneplate
