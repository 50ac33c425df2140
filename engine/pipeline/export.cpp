#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/core/units.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/io/raster_edits.hpp"
#include "zoneplate/io/tiff.hpp"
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
    throw FileError(file.string() + ": the name of a hologram must end in .npy, .ohc, .png, .tif or .bmp");
}

FileType reconstructionType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file); type && type != FileType::Ohc) {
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
}

/// The file itself, or one for each wavelength where an image cannot hold them all.
Paths hologramParts(const fs::path& file, const Parameters& parameters) {
    checkDepth(file, parameters.bits);
    const std::size_t count = parameters.wavelengths.size();
    if (!isImage(hologramType(file)) || count == 1 || (count == 3 && parameters.merge)) {
        return {file};
    }
    Paths parts;
    for (const double wavelength : parameters.wavelengths) {
        parts.push_back(withSuffix(file, fmt::format("{}_{}", parts.size() + 1, formatLength(wavelength))));
    }
    return parts;
}

void writeImage(OutputSet& outputs, const fs::path& file, const Raster& raster, const ImageTags& tags) {
    outputs.write(file, [&](const ByteSink& sink) {
        if (fileTypeOf(file) == FileType::Png) {
            writePng(sink, raster, tags);
        } else if (fileTypeOf(file) == FileType::Tiff) {
            writeTiff(sink, raster, tags);
        } else {
            writeBmp(sink, std::get<Image>(raster), tags.pitch);
        }
    });
}

void writeCompanion(OutputSet& outputs, const fs::path& file, const ProjectText& carried) {
    if (!holdsParameters(hologramType(file))) {
        const fs::path companion = companionOf(file);
        outputs.write(companion, [&](const ByteSink& sink) { putAll(sink, formatProject(carried, companion)); });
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

/// One frame, in the forms that the files need.
struct Exported {
    Parameters parameters;
    ExportNote note;
    std::optional<Field> field;
    Raster levels;
};

void writeFrame(OutputSet& outputs, const fs::path& file, const Project& project, const Exported& frame) {
    const Parameters& parameters = frame.parameters;
    const FileType type = hologramType(file);
    const Paths parts = hologramParts(file, parameters);
    ExportNote note = frame.note;
    if (!isImage(type)) {
        note.power.clear(); // A field has its true strength.
    }
    for (const fs::path& series : parts) {
        note.channel += parts.size() > 1 ? 1 : 0;
        const fs::path part = numbered(series, parameters.frame, parameters.frames);
        const ProjectText carried{project, note};
        const ImageTags tags{ImageContent::Data, parameters.pitch, formatProject(carried, part)};
        if (note.channel > 0) {
            writeImage(outputs, part, onePlaneOf(frame.levels, note.channel - 1), tags);
        } else if (isImage(type)) {
            writeImage(outputs, part, frame.levels, tags);
        } else if (const auto& field = frame.field) {
            outputs.write(part, [&](const ByteSink& sink) {
                type == FileType::Npy ? writeArray(sink, *field, parameters) : writeOhc(sink, *field, parameters);
            });
        }
        writeCompanion(outputs, part, carried);
    }
}

bool isPicture(const fs::path& file, const Parameters& parameters) {
    const FileType type = reconstructionType(file);
    return type == FileType::Tiff ? parameters.bits != Bits::Float : isImage(type);
}

Image pictureOf(Pipeline& pipeline, const Frame& frame, float white, const Parameters& parameters) {
    Image picture = pipeline.picture(frame, white, parameters);
    if (parameters.scaleBar) {
        drawScaleBar(picture, parameters.pitch.x);
    }
    return picture;
}

Parameters focusedAt(Parameters parameters, double depth) {
    parameters.focus = depth;
    return parameters;
}

} // namespace

Paths hologramFiles(const fs::path& file, const Parameters& parameters) {
    Paths files;
    const Paths parts = hologramParts(file, parameters);
    for (int frame = 1; frame <= parameters.frames; ++frame) {
        for (const fs::path& part : parts) {
            files.push_back(numbered(part, frame, parameters.frames));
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

std::vector<std::vector<double>> writeHolograms(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                                                std::span<const fs::path> files, const Control& control) {
    const Parameters parameters = project.settings.resolve();
    const auto images = std::ranges::count_if(files, isImage, hologramType);
    const ExportNote note{.focus = pipeline.focus(parameters), .resolved = resolvedChoices(parameters)};
    std::vector<double> firstPower;
    std::vector<std::vector<double>> powers;
    for (int index = 0; index < parameters.frames; ++index) {
        Exported frame{parameters, note};
        if (parameters.frames > 1) {
            frame.parameters.frame = frame.note.frame = index + 1;
        }
        const Control progress = control.step(index, parameters.frames);
        if (images > 0) {
            Hologram hologram = pipeline.hologram(frame.parameters, progress);
            firstPower = index == 0 ? hologram.power : firstPower;
            frame.note.power = powers.emplace_back(relativePowers(hologram.power, firstPower));
            frame.levels = std::move(hologram.levels);
        }
        if (images < std::ssize(files)) {
            frame.field = pipeline.field(frame.parameters, progress);
        }
        for (const fs::path& file : files) {
            writeFrame(outputs, file, project, frame);
            progress.advance(1);
        }
    }
    return powers;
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
                writeImage(outputs, part, pictureOf(pipeline, frame, exposed, parameters),
                           {ImageContent::Picture, parameters.pitch, carried});
            } else if (reconstructionType(file) == FileType::Tiff) {
                writeImage(outputs, part, frame.download(), {ImageContent::Data, parameters.pitch, carried});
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
    outputs.protect(project.cloud);
    outputs.check(hologramFiles(file, project.settings.resolve()));
    writeHolograms(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

Paths exportReconstruction(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    outputs.protect(project.cloud);
    outputs.check(reconstructionFiles(file, project.settings.resolve()));
    writeReconstructions(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

} // namespace zoneplate
