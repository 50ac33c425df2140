#include "zoneplate/core/parameter_table.hpp"

#include "zoneplate/core/codecs.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/display/calibration_codecs.hpp"

namespace zoneplate {
namespace {

class Table {
public:
    void group(const char* name) { group_ = name; }

    template <class Value>
    void add(const char* name, const char* label, Value Parameters::* field, const codec::Codec<Value>& codec,
             const char* help) {
        const auto parse = [name, field, read = codec.parse](Parameters& parameters, std::string_view text) {
            try {
                parameters.*field = read(text);
            } catch (const Error& error) {
                throw ParameterError(name, std::string(name) + ": " + error.what());
            }
        };
        const auto format = [field, write = codec.format](const Parameters& parameters) {
            return write(parameters.*field);
        };
        const std::string range = codec.choices.empty() ? codec.range : alternatives(codec.choices);
        specs.push_back({name, label, group_, codec.unit, range, help, codec.choices, parse, format});
    }

    std::vector<ParameterSpec> specs;

private:
    std::string group_;
};

using namespace codec;
using P = Parameters;

Codec<double> position() {
    return length(-10, 10, "mm");
}

void declareField(Table& table) {
    table.group("Panel");
    table.add("display", "Display", &P::display, display(),
              "A profile that gives the defaults for one device. zoneplate displays lists the presets.");
    table.add("size", "Size", &P::size, size(kLongestPanelSide), "Columns and rows of the panel.");
    table.add("pitch", "Pitch", &P::pitch, cell(length(100e-9, 1e-3, "um")),
              "The distance from one pixel to the next. Unequal pitches in x and y are written 8umx6um.");
    table.add("wavelength", "Wavelengths", &P::wavelengths, list(length(100e-9, 1e-3, "nm"), kMostWavelengths),
              "The light sources. Each gets a field of its own.");
    table.add("cut-from", "Cut from", &P::cutFrom, orElse("none", cut(kLongestPanelSide)),
              "Makes the hologram the part of a larger panel, of this size, that starts at this column and row. "
              "--window sets it.");

    table.group("Scene");
    table.add("placement", "Placement", &P::placement, choice<Placement>({"fit", "raw", "openholo"}),
              "fit centres a model and scales it to the panel. raw takes coordinates as metres in the panel's frame, "
              "and openholo reads them as Openholo does.");
    table.add("distance", "Distance", &P::distance, position(),
              "How far the scene lies behind the panel, to be seen by eye. A negative distance puts it in front, for "
              "a bare camera. raw placement ignores it.");
    table.add("scale", "Scale", &P::scale, oneOrTriple(number(-1e9, 1e9)),
              "One factor, or one for each of the file's axes. With fit placement it multiplies the fitted size.");
    table.add("rotation", "Rotation", &P::rotation, triple(angle(3600)),
              "Turns the scene round its centre: about the file's x, then y, then z axis, right-handed.");
    table.add("offset", "Offset", &P::offset, triple(position()),
              "Moves the placed scene to the right, up, and farther behind the panel.");
    table.add("bounds", "Bounds", &P::bounds, orElse("auto", box(number(-1e30, 1e30))),
              "The box that is fitted to the panel and turned round its centre, in the upright model's coordinates. "
              "auto is the cloud's own. Clouds with the same bounds are placed alike.");
    table.add("occlusion", "Occlusion", &P::occlusion, choice<bool>({"false", "true"}),
              "Leaves out what a fitted model's surfaces hide from the whole viewing cone.");
    table.add("surfaces", "Solid surfaces", &P::surfaces, choice<bool>({"false", "true"}),
              "Fills the gaps between the points of a fitted model's surfaces, and makes brightness follow colour "
              "alone. Sparse points stay points.");
    table.add("shading", "Shading", &P::shading, choice<bool>({"false", "true"}),
              "Lights the surfaces of a fitted model that has no colours, so that its shape shows.");
    table.add(
        "phase", "Point phases", &P::phase, choice<PhaseMode>({"auto", "random", "smooth", "file", "zero"}),
        "The phase of each point. random spreads light over the viewing cone, with speckle; smooth sends it along the "
        "axis, without. auto is random or smooth for fit placement, as the encoding needs, file for raw and zero for "
        "openholo.");
    table.add("seed", "Seed", &P::seed, seed(), "Chooses the random phases, which are the same on every device.");

    table.group("Input");
    table.add("up", "Up axis", &P::up, choice<UpAxis>({"auto", "y", "z", "x", "-y", "-z", "-x"}),
              "The file's axis that fit placement turns upward, before scale and rotation. auto follows the format.");
    table.add("strays", "Stray points", &P::keepStrays, choice<bool>({"drop", "keep"}),
              "Whether fit placement leaves out a few far points that would shrink the model.");
    table.add("columns", "Columns", &P::columns, columnNames(),
              "What the columns of a text file or an array hold, as in x,y,z,_,r,g,b, where _ skips one.");
    table.add("depth-map", "Depth map", &P::depthMap, file(),
              "A grey image or a .npy array that gives each pixel of a picture its depth.");
    table.add("depth-kind", "Depth levels", &P::depthKind, choice<DepthKind>({"auto", "nearness", "distance"}),
              "What the levels of the depth map grow with. A distance of 0 is no reading. auto is nearness for 8 "
              "bits, and otherwise distance.");
    table.add("relief", "Relief", &P::relief, number(0, 100),
              "The depth that the depth map spans, in widths of the picture.");

    table.group("Field");
    table.add("focal-length", "Focal length", &P::focalLength, orElse("none", length(1e-4, 10, "mm")),
              "Makes the points spots about the focal point of a lens after the panel. The defaults are then raw "
              "placement and weighted-gs.");
    table.add("method", "Method", &P::method, choice<Method>({"spectral", "direct"}),
              "spectral gives the exact field, filtered to what the panel can show, and is the faster. direct is the "
              "textbook sum with a hard window.");
    table.add("model", "Model", &P::model, choice<Model>({"rs", "fresnel"}),
              "Rayleigh-Sommerfeld diffraction, or Fresnel's paraxial approximation to it.");
    table.add("bandwidth", "Bandwidth", &P::bandwidth, orElse("auto", number(0.01, 1)),
              "The share of the panel's Nyquist band in use. auto is 1, or what the encoding needs. It is lowered, "
              "with a notice, where light would pass 30 degrees or alias with the carrier.");
    table.add("tolerance", "Tolerance", &P::tolerance, number(1e-9, 0.1),
              "The largest relative L2 error of the field. The spectral method goes down to 1e-5, and the direct "
              "method to 1e-9.");
    table.add("carrier", "Carrier", &P::carrier, orElse("auto", pair(angle(60))),
              "Steers the light by these angles to the right and up, away from the zero order. auto is 0, or what the "
              "encoding needs.");
}

void declareHologram(Table& table) {
    table.group("Hologram");
    table.add("encoding", "Encoding", &P::encoding,
              choice<Encoding>({"phase", "amplitude", "real", "imaginary", "interference", "bipolar", "double-phase",
                                "burckhardt", "ssb", "ssb-off-axis", "binary", "diffused-binary", "optimised-phase",
                                "weighted-gs"}),
              "How the field becomes the grey levels of a hologram image. phase, double-phase and optimised-phase suit "
              "a phase panel, and the others an amplitude panel.");
    table.add("frames", "Frames", &P::frames, count(1, 1000),
              "Independent holograms to show in turn, so that their speckle averages out. Each is exported to a "
              "numbered file.");
    table.add("frame", "Frame", &P::frame, count(1, 1000), "The frame to show, and to export if there is only one.");
    table.add("bits", "Bits", &P::bits, choice<Bits>({"1", "4", "8", "10", "12", "16", "float"}),
              "The depth of the panel's levels. Unpacked, BMP holds up to 8 bits, PNG 16, and TIFF any. With float, a "
              "TIFF of a reconstruction holds intensity.");
    table.add("levels", "Levels", &P::levels, orElse("all", count(2, 256)),
              "Uses only this many even steps of phase or amplitude, as an etched or printed hologram has. They are "
              "spread over the grey levels.");
    table.add("efficiency", "Efficiency", &P::efficiency, orElse("auto", number(1e-4, 1)),
              "The share of the light that optimised-phase puts into the image; more is brighter and noisier. auto is "
              "0.2, or less for a compact object.");
    table.add("iterations", "Iterations", &P::iterations, count(1, 10000),
              "The rounds of optimised-phase and of weighted-gs.");
    table.add("flip", "Flip", &P::flip, choice<Flip>({"none", "vertical", "horizontal", "both"}),
              "Mirrors hologram images. Field files and reconstructions are never flipped.");
    table.add("merge", "Merge colours", &P::merge, choice<bool>({"false", "true"}),
              "Puts three wavelengths into one RGB image. Otherwise each gets a grey image.");

    table.add("packing", "Packing", &P::packing,
              choice<Packing>({"grey", "rgb", "rgb-3-3-4", "rgb-8-2", "bit-planes", "plm"}),
              "How levels are laid out in an image: as they are, as R = G = B, 10 bits over the colours, or 24 frames "
              "of 1 bit or of PLM cells.");

    table.group("Calibration");
    table.add("full-turn", "Level for 2\u03c0", &P::fullTurn, perWavelength(number(2, 1e6)),
              "The grey level that gives a phase of 2pi, as in 218, or 218@690nm,160@532nm.");
    table.add("stroke", "Phase stroke", &P::stroke, perWavelength(stroke()),
              "The phase of the highest grey level, as in 2.9pi, or 2.9pi@1064nm.");
    table.add(
        "response", "Response", &P::response, file(),
        "A measured table of grey levels and their phases in radians. {nm} in its name stands for the wavelength.");
    table.add("heights", "Level heights", &P::heights, orEmpty("even", list(number(0, 1), 256)),
              "The height of each level of a mirror device, as a share of the stroke.");
    table.add("design-wavelength", "Design wavelength", &P::designWavelength,
              orElse("none", length(100e-9, 1e-3, "nm")),
              "The wavelength that a lone stroke holds for. At others it is scaled as a mirror's is.");
    table.add("invert", "Invert", &P::invert, choice<bool>({"false", "true"}),
              "For a panel on which rising grey means falling phase or amplitude.");
    table.add(
        "flatness", "Flatness", &P::flatness, file(),
        "The maker's correction image, unless the device applies it. {nm} in its name stands for the wavelength.");
    table.add("zernike", "Zernike terms", &P::zernike, zernike(),
              "A correction, as Noll indices with root-mean-square optical paths: 4=120nm,7=-30nm.");
    table.add("lens-term", "Lens term", &P::lensTerm, orElse("none", lensTerm()),
              "Adds a lens of this focal length to the pattern, which parts the image from the zero order in depth.");
    table.add(
        "lens", "Iris lens", &P::lens, orElse("none", length(1e-4, 10, "mm")),
        "The focal length of the lens after the panel. The iris in its focal plane is then stated in millimetres.");

    table.group("Real panel");
    table.add("aperture", "Pixel aperture", &P::aperture, orElse("none", number(0.1, 1)),
              "The lit width of a pixel over the pitch, which dims light at steep angles. none takes pixels for ideal "
              "samples.");
    table.add("crosstalk", "Crosstalk", &P::crosstalk, number(0, 0.5),
              "The standard deviation, in pixels, of the blur between neighbouring pixels' levels.");
    table.add("beam", "Beam", &P::beam, orElse("flat", length(1e-6, 10, "mm")),
              "The 1/e2 diameter of a Gaussian beam on the middle of the panel.");
    table.add("zero-order", "Zero order", &P::zeroOrder, number(0, 0.9),
              "The share of the light that the panel leaves unmodulated.");
    table.add("aberration", "Aberration", &P::aberration, orElse("auto", zernike()),
              "What the simulated panel adds to its light, as Zernike terms. auto is what the corrections undo.");
}

void declareViewing(Table& table) {
    table.group("Reconstruction");
    table.add("focus", "Focus", &P::focus, orElse("auto", position()),
              "The depth to focus at, measured as distance is. auto is the middle of the scene.");
    table.add("focus-to", "Sweep to", &P::focusTo, orElse("none", position()),
              "The last depth of a sweep that starts at focus.");
    table.add("planes", "Planes", &P::planes, count(1, 1000),
              "The evenly spaced depths of a sweep, both ends included. With focus-to, the default is 5.");
    table.add("exposure", "Exposure", &P::exposure, number(-20, 20),
              "Stops by which pictures are made brighter than the automatic exposure.");
    table.add("simulate", "Simulate", &P::simulate, choice<Simulate>({"auto", "hologram", "field"}),
              "hologram shows what the exported image would give on an ideal panel, and field the complex field before "
              "encoding. auto is field for a saved field, and otherwise hologram.");
    table.add("average", "Average", &P::average, choice<bool>({"false", "true"}),
              "Shows the average of all frames, as an eye would see them.");
    table.add("pupil", "Pupil", &P::pupil, orElse("none", number(0.02, 1)),
              "Looks through a round pupil of this share of the viewing angle. A smaller one gives more depth of field "
              "and coarser speckle.");
    table.add("viewpoint", "Viewpoint", &P::viewpoint, pair(number(-1, 1)),
              "Moves the pupil to the right and up; 1 is the edge of the viewing angle.");
    table.add("scale-bar", "Scale bar", &P::scaleBar, choice<bool>({"false", "true"}),
              "Draws a scale bar into exported pictures.");

    table.group("Machine");
    table.add("device", "Device", &P::device, device(),
              "Where to compute. auto is the best GPU, or the CPU if no GPU can be used. Tiles, sequences and frames "
              "are spread over all GPUs, or those of a list.");
    table.add("memory", "Memory", &P::memory, memory(),
              "The most memory to use on the computing device, such as 2GB. auto is whatever is free.");
}

std::vector<ParameterSpec> declareParameters() {
    Table table;
    declareField(table);
    declareHologram(table);
    declareViewing(table);
    return std::move(table.specs);
}

} // namespace

std::span<const ParameterSpec> parameterTable() {
    static const std::vector<ParameterSpec> kTable = declareParameters();
    return kTable;
}

const ParameterSpec& parameterSpec(std::string_view name) {
    const auto table = parameterTable();
    if (const auto spec = std::ranges::find(table, name, &ParameterSpec::name); spec != table.end()) {
        return *spec;
    }
    std::vector<std::string> names(table.size());
    std::ranges::transform(table, names.begin(), &ParameterSpec::name);
    throw ParameterError(std::string(name), "there is no parameter " + inQuotes(name) + suggestion(name, names));
}

} // namespace zoneplate
