#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace zoneplate {

enum class Placement : std::uint8_t {
    Fit,      ///< A model, z toward the viewer: centred at `distance`, scaled to the panel, z reversed.
    Raw,      ///< Coordinates are metres in the panel's frame.
    Openholo, ///< Openholo's frame: `scale` is metres a unit, `distance` is added to z, amplitude is the colour.
};

enum class PhaseMode : std::uint8_t {
    Auto, ///< Random or smooth for `fit`, by the encoding; from the file for `raw`, zero for `openholo`.
    Random,
    Smooth, ///< −k·Z: the light of every surface runs along the axis, without speckle.
    File,
    Zero,
};

/// The axis of a model's file that points up.
enum class UpAxis : std::uint8_t { Auto, Y, Z, X, MinusY, MinusZ, MinusX };
/// What the levels of a depth map grow with.
enum class DepthKind : std::uint8_t { Auto, Nearness, Distance };

enum class Method : std::uint8_t { Spectral, Direct };
enum class Model : std::uint8_t { RayleighSommerfeld, Fresnel };
enum class Encoding : std::uint8_t {
    Phase,
    Amplitude,
    Real,
    Imaginary,
    Interference,
    Bipolar,
    DoublePhase,
    Burckhardt,
    SingleSideband,
    OffAxisSideband,
    Binary,
    DiffusedBinary,
    OptimisedPhase,
    WeightedGs,
};

/// What a reconstruction starts from.
enum class Simulate : std::uint8_t {
    Auto,     ///< The field, if a saved one was opened; otherwise the hologram.
    Hologram, ///< The encoded and quantised image, through the encoding's iris.
    Field,    ///< The complex field, which no panel shows as it is.
};

enum class Bits : std::uint8_t { One, Four, Eight, Ten, Twelve, Sixteen, Float };

/// 1 for floats.
int highestLevel(Bits bits);

/// The samples that hold levels of this depth: 8 bits, 16 bits or float.
constexpr Bits storageOf(Bits bits) {
    if (bits <= Bits::Eight) {
        return Bits::Eight;
    }
    return bits == Bits::Float ? bits : Bits::Sixteen;
}

constexpr int bytesPerLevel(Bits bits) {
    if (bits == Bits::Float) {
        return sizeof(float);
    }
    return storageOf(bits) == Bits::Eight ? 1 : 2;
}

/// How levels are laid out in an image; see io/packing.hpp.
enum class Packing : std::uint8_t { Grey, Rgb, Rgb334, Rgb82, BitPlanes, Plm };

enum class Flip : std::uint8_t { None, Vertical, Horizontal, Both };

inline constexpr int kMostWavelengths = 16;
inline constexpr int kLongestPanelSide = 262144;

/// Where a hologram lies on the larger panel that it is a part of.
struct Cut {
    Size panel;
    int left = 0;
    int top = 0;

    bool operator==(const Cut&) const = default;
};

/// A figure by the wavelength that it holds for, or one under kEveryWavelength.
using PerWavelength = std::map<double, double>;
inline constexpr double kEveryWavelength = 0;

/// Root-mean-square optical paths, by Noll's index.
using Zernike = std::map<int, double>;
inline constexpr int kLastZernikeTerm = 36;

/// Everything that decides a hologram, with its default. Lengths are metres and angles radians.
/// Names, ranges and help texts are in parameter_table.hpp.
struct Parameters {
    // Panel
    std::string display; ///< A preset or an absolute path. Settings applies the profile; here it is only a name.
    Size size{1920, 1080};
    Vec2 pitch{8e-6, 8e-6};
    std::vector<double> wavelengths{638e-9, 520e-9, 450e-9};
    std::optional<Cut> cutFrom; ///< Set: placement, corrections and the beam are those of the larger panel.

    // Input: how a file becomes a cloud. The pipeline does not read these; see openDocument().
    UpAxis up = UpAxis::Auto;
    bool keepStrays = false;
    std::string columns;  ///< As in "x,y,z,_,r,g,b". Empty: they are found.
    std::string depthMap; ///< An absolute path, or empty.
    DepthKind depthKind = DepthKind::Auto;
    double relief = 1;

    // Scene
    Placement placement = Placement::Fit;
    double distance = 0.1;     ///< Behind the panel when positive, in front of it when negative. `raw` ignores it.
    Vec3 scale{1, 1, 1};       ///< Along the file's axes, on top of the scale that `fit` finds.
    Vec3 rotation;             ///< About the file's x, then y, then z axis, right-handed.
    Vec3 offset;               ///< Added last, in the panel's frame.
    std::optional<Box> bounds; ///< Is fitted, and turned about its centre, in place of the cloud's own bounds.
    bool occlusion = true;     ///< These three apply to `fit` only.
    bool surfaces = true;
    bool shading = true;
    PhaseMode phase = PhaseMode::Auto;
    std::uint64_t seed = 1;
    int frames = 1; ///< Independent holograms, to be shown in turn so that their speckle averages out.
    int frame = 1;  ///< The one that a field or an image is asked of, from 1.

    // Field
    std::optional<double> focalLength; ///< Set: points are spots about the focal point of a lens after the panel.
    Method method = Method::Spectral;
    Model model = Model::RayleighSommerfeld;
    std::optional<double> bandwidth; ///< Unset: what the encoding needs; see recipe.hpp.
    double tolerance = 1e-3;
    std::optional<Vec2> carrier; ///< The angles by which the light is steered toward +x and +y. Unset: likewise.

    // Hologram images
    Encoding encoding = Encoding::Phase;
    Bits bits = Bits::Eight;
    std::optional<int> levels;        ///< Only so many even steps of phase or amplitude are used.
    std::optional<double> efficiency; ///< That optimised phase aims at. Unset: as much as the scene allows.
    int iterations = 32;
    Flip flip = Flip::None;
    bool merge = true; ///< Three wavelengths go into one RGB image, not three grey ones.
    Packing packing = Packing::Grey;

    // Calibration
    PerWavelength fullTurn;      ///< The level that gives 2π.
    PerWavelength stroke;        ///< The phase of the highest level, in multiples of π.
    std::string response;        ///< An absolute path, or empty; see display/calibration_files.hpp.
    std::vector<double> heights; ///< Of each level, as shares of the stroke. Empty: they are even.
    std::optional<double> designWavelength;
    bool invert = false;
    std::string flatness; ///< Like `response`.
    Zernike zernike;
    std::optional<double> lensTerm; ///< The focal length of a lens that is added to the pattern.
    std::optional<double> lens;     ///< That of the real lens which has the iris in its focal plane.

    // The real panel, as reconstructions and optimisers model it
    std::optional<double> aperture;    ///< A pixel's lit width over the pitch. Unset: ideal samples, with no envelope.
    double crosstalk = 0;              ///< The standard deviation, in pixels, of the blur between neighbouring levels.
    std::optional<double> beam;        ///< The 1/e² diameter of a Gaussian beam. Unset: flat light.
    double zeroOrder = 0;              ///< The share of the light that the panel leaves unmodulated.
    std::optional<Zernike> aberration; ///< Unset: the opposite of the corrections.

    // Reconstruction
    std::optional<double> focus;   ///< Unset: the middle of the scene.
    std::optional<double> focusTo; ///< The last plane of a sweep that starts at `focus`.
    int planes = 1;                ///< Evenly spaced planes of the sweep, both ends included.
    double exposure = 0;           ///< Stops, on top of the automatic exposure.
    Simulate simulate = Simulate::Auto;
    bool average = true;         ///< Over all frames; otherwise only `frame` is shown.
    std::optional<double> pupil; ///< Its diameter, as a share of the viewing angle.
    Vec2 viewpoint;              ///< Where the pupil is: −1 to 1 spans the viewing angle.
    bool scaleBar = false;

    // Machine
    std::string device = "auto"; ///< See selectDevice().
    std::size_t memory = 0;      ///< Bytes that the computing device may use; 0 is whatever is free.

    bool operator==(const Parameters&) const = default;
};

/// The panel that the hologram is cut from, which may be its own.
Cut cutOf(const Parameters& parameters);
/// The same parameters for all of that panel.
Parameters wholePanel(Parameters parameters);

/// Throws ParameterError, naming the parameter and the cause, unless every value is in range and they fit together.
void validate(const Parameters& parameters);

} // namespace zoneplate
