#include "reports.hpp"

#include "bench/timing.hpp"
#include "zoneplate/cloud/summary.hpp"
#include "zoneplate/core/merits.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/device/description.hpp"
#include "zoneplate/display/profile.hpp"
#include "zoneplate/encoding/iris.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoneplate::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string row(std::string_view label, std::string_view value) {
    return fmt::format("{:<14}{}\n", label, value);
}

Json toJson(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::string toText(const Vec3& vector, int digits) {
    return fmt::format("{0:.{3}g}  {1:.{3}g}  {2:.{3}g}", vector.x, vector.y, vector.z, digits);
}

Json toJson(const DeviceFact::Value& value) {
    const auto convert = []<class Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, std::monostate>) {
            return Json();
        } else {
            return Json(held);
        }
    };
    return std::visit(convert, value);
}

} // namespace

std::string cloudReport(const PointCloud& cloud, const CloudOrigin& origin, bool json) {
    const auto [bounds, meanColour] = summarise(cloud);
    const Colour mean = meanColour.value_or(Colour());
    const Vec3 colour{rounded(mean.red, 6), rounded(mean.green, 6), rounded(mean.blue, 6)};
    Parameters upright;
    upright.up = origin.up;
    const std::string up = parameterSpec("up").format(upright);
    if (json) {
        return dump({{"points", cloud.size()},
                     {"min", toJson(bounds.min)},
                     {"max", toJson(bounds.max)},
                     {"mean_colour", meanColour ? toJson(colour) : Json()},
                     {"dropped_points", cloud.droppedPoints},
                     {"format", origin.format},
                     {"faces", origin.faces},
                     {"up", up},
                     {"has_amplitude", !cloud.amplitudes.empty()},
                     {"has_phase", !cloud.phases.empty()}});
    }
    return row("Points", std::to_string(cloud.size())) + row("Min", toText(bounds.min, 10)) +
           row("Max", toText(bounds.max, 10)) + row("Extent", toText(bounds.extent(), 6)) +
           row("Mean colour", meanColour ? toText(colour, 4) : "none") +
           row("Amplitudes", cloud.amplitudes.empty() ? "no" : "yes") +
           row("Phases", cloud.phases.empty() ? "no" : "yes") + row("Format", origin.format) +
           row("Faces", std::to_string(origin.faces)) + row("Up axis", up);
}

std::string settingsReport(const Project& project, const std::vector<std::string>& guessed, bool json) {
    Json parameters = Json::object();
    std::string text = project.cloud.empty() ? "" : row("cloud", project.cloud.string());
    for (const ParameterSpec& spec : parameterTable()) {
        if (guessed.empty() ||
            (project.settings.isSet(spec.name) && std::ranges::find(guessed, spec.name) == guessed.end())) {
            parameters[spec.name] = project.settings.text(spec.name);
            text += row(spec.name, project.settings.text(spec.name));
        }
    }
    const Json cloud = project.cloud.empty() ? Json() : Json(project.cloud.string());
    return json ? dump({{"cloud", cloud}, {"parameters", parameters}}) : text;
}

std::string devicesReport(bool json) {
    Json list = Json::array();
    std::string text;
    for (const Device device : allDevices()) {
        DeviceDescription description = describe(device);
        description.push_back(describe(DeviceMonitor(device).sample()));
        text += (text.empty() ? "" : "\n") + plainText(description);
        Json& facts = list.emplace_back();
        for (const DeviceSection& section : description) {
            for (const DeviceFact& fact : section.facts) {
                facts[fact.key] = toJson(fact.value);
            }
        }
    }
    return json ? dump(list) : text;
}

std::string displaysReport(bool json) {
    constexpr std::string_view kColumns = "{:<23}{:<11}{:<8}{:<6}{:<12}{}\n";
    Json list = Json::array();
    std::string text = fmt::format(kColumns, "Preset", "Size", "Pitch", "Bits", "Packing", "Device");
    for (const auto& [key, preset] : displayPresets()) {
        const Settings& settings = preset.settings;
        list.push_back({{"preset", key},
                        {"name", preset.name},
                        {"unconfirmed", preset.unconfirmed.empty() ? Json() : Json(preset.unconfirmed)},
                        {"parameters", settings.chosen()}});
        text +=
            fmt::format(kColumns, key, settings.text("size"), settings.text("pitch"), settings.text("bits"),
                        settings.text("packing"),
                        preset.name + (preset.unconfirmed.empty() ? "" : " (unconfirmed: " + preset.unconfirmed + ")"));
    }
    return json ? dump(list) : text + "\nNone of these has been tried on hardware.\n";
}

std::string timingReport(const Timing& timing, bool json) {
    const std::vector<double>& times = timing.milliseconds;
    const double median = bench::medianOf(times);
    Json stages = Json::object();
    std::string stageText;
    for (const StageTime& each : timing.report.times) {
        stages[each.stage] = each.milliseconds;
        stageText += fmt::format("{}{} {:.3f} ms", stageText.empty() ? "" : ", ", each.stage, each.milliseconds);
    }
    Json figures{{"median_ms", median},     {"min_ms", times.front()},
                 {"runs", times.size()},    {"device", timing.device.name()},
                 {"points", timing.points}, {"plan", timing.report.plan},
                 {"stages_ms", stages},     {"peak_memory_bytes", timing.report.peakMemory}};
    std::string encodingText;
    if (!timing.encodingMilliseconds.empty()) {
        const bool spots = isSpotArray(timing.quality);
        std::vector<double> merits;
        std::vector<double> efficiencies;
        for (const Quality& each : timing.quality) {
            merits.push_back(spots ? uniformityOf(each) : each.signalToNoise);
            efficiencies.push_back(each.efficiency);
        }
        figures["encoding_ms"] = bench::medianOf(timing.encodingMilliseconds);
        figures[timing.panel + (spots ? "_uniformity" : "_snr_db")] = merits;
        figures[timing.panel + "_efficiency"] = efficiencies;
        encodingText =
            row("Encoding", fmt::format("{:.3f} ms", bench::medianOf(timing.encodingMilliseconds))) +
            (spots ? row("Uniformity", fmt::format("{:.4f} ({})", fmt::join(merits, "  "), timing.panel))
                   : row("Signal/noise", fmt::format("{:.1f} dB ({})", fmt::join(merits, "  "), timing.panel))) +
            row("Efficiency", fmt::format("{:.3g} ({})", fmt::join(efficiencies, "  "), timing.panel));
    }
    if (json) {
        return dump(figures);
    }
    return row("Median", fmt::format("{:.3f} ms", median)) + row("Fastest", fmt::format("{:.3f} ms", times.front())) +
           row("Runs", std::to_string(times.size())) + row("Device", timing.device.name()) +
           row("Points", std::to_string(timing.points)) + row("Plan", timing.report.plan) + row("Stages", stageText) +
           row("Peak memory", describeBytes(timing.report.peakMemory)) + encodingText;
}

std::vector<std::string> powerNotices(const std::vector<std::vector<double>>& powers, const Parameters& parameters) {
    std::vector<std::string> lines;
    if (powers.size() == 1 && parameters.wavelengths.size() == 1) {
        return lines;
    }
    for (const std::vector<double>& frame : powers) {
        std::vector<std::string> figures;
        figures.reserve(frame.size());
        for (const double power : frame) {
            figures.push_back(
                fmt::format("{:.4g} at {}", power, formatLength(parameters.wavelengths.at(figures.size()))));
        }
        const std::string which = powers.size() == 1 ? "" : fmt::format(" of frame {}", lines.size() + 1);
        lines.push_back(fmt::format("relative laser power{}: {}", which, fmt::join(figures, ", ")));
    }
    return lines;
}

std::vector<std::string> irisNotices(const Parameters& parameters) {
    std::vector<std::string> lines;
    for (const IrisOpening& iris : irisOpenings(parameters)) {
        std::string& line = lines.emplace_back(
            fmt::format("iris at {}: {:.2f} x {:.2f} mm, centred at x {:.2f} mm, y {:.2f} mm from the zero order",
                        formatLength(iris.wavelength), 1e3 * iris.size.x, 1e3 * iris.size.y, 1e3 * iris.centre.x,
                        1e3 * iris.centre.y));
        if (iris.strip > 0) {
            line += fmt::format(", with an upright strip of {:.2f} mm blocked", 1e3 * iris.strip);
        }
        if (iris.shift != 0) {
            line += fmt::format(", {:.2f} mm {} the focal plane", 1e3 * std::abs(iris.shift),
                                iris.shift > 0 ? "beyond" : "before");
        }
    }
    if (lines.empty() && parameters.lens) {
        lines.emplace_back("this hologram needs no iris");
    }
    return lines;
}

std::vector<std::string> qualityNotices(const std::vector<Quality>& quality, const Parameters& parameters) {
    const std::string which = parameters.frames == 1 ? "" : fmt::format(", frame {}", parameters.frame);
    std::vector<std::string> lines;
    lines.reserve(quality.size());
    for (const Quality& each : quality) {
        const std::string merit = isSpotArray(quality)
                                      ? fmt::format("uniformity {:.4f}", uniformityOf(each))
                                      : fmt::format("signal-to-noise ratio {:.1f} dB", each.signalToNoise);
        lines.push_back(fmt::format("{}{}, on the {} panel: {}, efficiency {:.3g}%",
                                    formatLength(parameters.wavelengths.at(lines.size())), which, panelKind(parameters),
                                    merit, 100 * each.efficiency));
    }
    return lines;
}

} // namespace zoneplate::cli
