#include "zoneplate/io/openholo_config.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/openholo_tags.hpp"

#include <cmath>

namespace zoneplate {
namespace {

constexpr int kAnyCount = 1'000'000'000; // The parameters have their own, tighter limits.

class Translator {
public:
    explicit Translator(const InputFile& file) : tags_(file) {}

    LoadedProject translate() {
        if (tags_.has("LocationOfWRP")) {
            tags_.failAt("LocationOfWRP", "this file is for the wavefront-recording-plane generator, whose Distance "
                                          "means something else; give a point-cloud file");
        }
        readPanel();
        readImageLayout();
        const bool reconstructs = tags_.has("SimulationFrom") || tags_.has("SimulationTo");
        if (!reconstructs || tags_.has("ScaleX")) {
            readScene();
            readShift();
        }
        if (reconstructs) {
            readSweep();
        }
        return {{.settings = settings_}, tags_.leftOver()};
    }

private:
    /// A value out of range is blamed on the tag.
    void set(std::string_view parameter, const std::string& text, const std::string& tag) {
        try {
            settings_.set(parameter, text);
        } catch (const ParameterError& error) {
            tags_.failAt(tag, error.what());
        }
    }

    /// A tag's value as text for the parameter, checked by itself so that an error names the right tag.
    std::string component(std::string_view parameter, const std::string& tag) {
        std::string text = formatNumber(tags_.number(tag));
        set(parameter, text, tag);
        return text;
    }

    void readPanel() {
        const std::string width = std::to_string(tags_.integer("SLM_PixelNumX", 1, kAnyCount));
        set("size", width + "x1", "SLM_PixelNumX");
        set("size", width + "x" + std::to_string(tags_.integer("SLM_PixelNumY", 1, kAnyCount)), "SLM_PixelNumY");

        const std::string pitchX = component("pitch", "SLM_PixelPitchX");
        settings_.set("pitch", pitchX + "x" + component("pitch", "SLM_PixelPitchY"));

        // Old files have one wavelength and no count.
        const std::optional<int> fallback = tags_.has("SLM_WaveLength_2") ? std::nullopt : std::optional(1);
        const int count = tags_.integer("SLM_WaveNum", 1, kAnyCount, fallback);
        std::string wavelengths;
        for (int index = 1; index <= count; ++index) {
            wavelengths += index == 1 ? "" : ",";
            wavelengths += component("wavelength", "SLM_WaveLength_" + std::to_string(index));
            set("wavelength", wavelengths, "SLM_WaveNum");
        }
    }

    /// Openholo stores its top row first in a bottom-up BMP, so its images start out flipped vertically. IMG_Flip and
    /// Flip are both a bit for each direction, and half a turn is both flips.
    void readImageLayout() {
        const int flips = static_cast<int>(Flip::Vertical) ^ tags_.integer("IMG_Flip", 0, 3, 0) ^
                          static_cast<int>(tags_.flag("IMG_Rotation") ? Flip::Both : Flip::None);
        settings_.set("flip", parameterSpec("flip").choices.at(flips));
        settings_.set("merge", tags_.flag("IMG_Merge") ? "true" : "false");
    }

    void readScene() {
        std::string scale = component("scale", "ScaleX");
        scale += "," + component("scale", "ScaleY");
        scale += "," + component("scale", "ScaleZ");
        settings_.set("scale", scale);
        component("distance", "Distance");
        settings_.set("placement", "openholo");
        settings_.set("method", "direct");
    }

    /// A shift of 1 is the Nyquist frequency at the last wavelength, and is scaled so that every wavelength leaves at
    /// the same angle. It counts toward -x and toward the first row, which is +y.
    void readShift() {
        const Parameters panel = settings_.resolve();
        const auto angle = [&](const std::string& tag, double signedPitch) {
            const double sine = tags_.number(tag, 0) * panel.wavelengths.back() / (2 * signedPitch);
            if (std::abs(sine) > 1) {
                tags_.failAt(tag, "this shift is no direction that light can take");
            }
            return formatAngle(std::asin(sine));
        };
        const std::string x = angle("ShiftX", -panel.pitch.x);
        const std::string y = angle("ShiftY", panel.pitch.y);
        if (x != "0" || y != "0") {
            set("carrier", x + "," + y, x != "0" ? "ShiftX" : "ShiftY");
        }
    }

    /// Its values are distances to propagate by, and a point at depth z comes into focus after -z.
    void readSweep() {
        set("focus", formatLength(-tags_.number("SimulationFrom")), "SimulationFrom");
        const int planes = tags_.integer("SimulationStep", 1, kAnyCount);
        const std::string last = formatLength(-tags_.number("SimulationTo"));
        set("focus-to", planes > 1 ? last : "none", "SimulationTo");
        set("planes", std::to_string(planes), "SimulationStep");
    }

    OpenholoTags tags_;
    Settings settings_;
};

} // namespace

bool isOpenholoConfig(const std::filesystem::path& file) {
    return extensionOf(file) == ".xml" || extensionOf(file) == ".config";
}

LoadedProject readOpenholoConfig(const InputFile& file) {
    return Translator(file).translate();
}

} // namespace zoneplate
