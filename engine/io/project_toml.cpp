#include "zoneplate/io/project_toml.hpp"

#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kFormatVersion = 1;

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    const fs::path absolute = fs::absolute(path, ignored);
    const fs::path canonical = fs::weakly_canonical(absolute, ignored);
    return canonical.empty() ? absolute : canonical;
}

/// Gives `input` relative to `file`. Nothing if the path is not UTF-8, which TOML cannot hold.
std::optional<std::string> pathLine(std::string_view key, const fs::path& input, const fs::path& file) {
    std::string path = input.string();
    if (input != kSampleSceneName) {
        const fs::path absolute = resolved(("." / input).parent_path()) / input.filename();
        path = absolute.lexically_proximate(resolved(file).parent_path()).generic_string();
    }
    std::ostringstream line;
    line << key << " = " << toml::toml_formatter(toml::value(path), toml::format_flags::allow_unicode_strings) << '\n';
    try {
        return toml::parse(line.str())[key] == path ? std::optional(line.str()) : std::nullopt;
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

bool namesFile(const ParameterSpec& spec, std::string_view text) {
    if (spec.name == "display") {
        return namesProfileFile(text);
    }
    return spec.unit == "file" && !text.empty() && text != spec.format({});
}

std::string scalarText(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* integer = node.as_integer()) {
        return std::to_string(integer->get());
    }
    if (const auto* real = node.as_floating_point()) {
        return formatNumber(real->get());
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get() ? "true" : "false";
    }
    throw Error("expected text in quotes, a number or a list of those");
}

/// A value as it would be typed after a flag.
std::string textOf(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr) {
        return scalarText(node);
    }
    std::string text;
    for (const toml::node& item : *list) {
        text.append(text.empty() ? "" : ",").append(scalarText(item));
    }
    return text;
}

std::vector<double> parsePowers(std::string_view text) {
    std::vector<double> powers;
    for (const std::string_view piece : split(text, ',')) {
        if (powers.emplace_back(parseNumber(piece)) < 0) {
            throw Error("a laser power cannot be negative");
        }
    }
    return powers;
}

class ProjectReader {
public:
    explicit ProjectReader(fs::path file) : file_(std::move(file)) {}

    ProjectText read(std::string_view text) {
        const toml::table root = parse(text);
        recordsDefaults_ = root.contains("defaults");
        forEachEntry(root, [this](std::string_view key, const toml::node& value) { readSection(key, value); });

        // A default that has changed since the file was written, or that was edited, keeps the value in the file.
        Settings& settings = content_.project.settings;
        for (const ParameterSpec& spec : parameterTable()) {
            if (defaults_.isSet(spec.name) && !settings.isSet(spec.name) &&
                defaults_.text(spec.name) != settings.text(spec.name)) {
                settings.set(spec.name, defaults_.text(spec.name));
            }
        }
        return content_;
    }

    DisplayProfile readProfile(std::string_view text) {
        const toml::table root = parse(text);
        DisplayProfile profile;
        forEachEntry(root, [&](std::string_view key, const toml::node& value) {
            if (key == "name" || key == "unconfirmed") {
                (key == "name" ? profile.name : profile.unconfirmed) = scalarText(value);
            } else if (key == "parameters") {
                if (value.is_table() && value.as_table()->contains("display")) {
                    throw Error("a profile cannot name another display");
                }
                readParameters(value, profile.settings);
            } else if (key != "format") {
                refuseKey(key, {"format", "name", "unconfirmed", "parameters"});
            }
        });
        if (!root.contains("format")) {
            fail(root.source(), fmt::format("a profile starts with format = {}", kFormatVersion));
        }
        return profile;
    }

private:
    using Visitor = std::function<void(std::string_view, const toml::node&)>;

    [[nodiscard]] toml::table parse(std::string_view text) const {
        toml::table root;
        try {
            root = toml::parse(text);
        } catch (const toml::parse_error& error) {
            fail(error.source(), fmt::format("this is not valid TOML: {}", error.description()));
        }
        // The version comes first, because it explains any key that is unknown here.
        forEachEntry(root, [](std::string_view key, const toml::node& value) {
            if (key == "format" && parseWholeNumber(textOf(value)) != kFormatVersion) {
                throw Error(fmt::format("the file has format {}, and this version of Zoneplate reads format {}",
                                        textOf(value), kFormatVersion));
            }
        });
        return root;
    }

    [[noreturn]] void fail(const toml::source_region& place, std::string_view cause) const {
        throw FileError(fmt::format("{}: line {}: {}", file_.string(), place.begin.line, cause));
    }

    /// Adds the file and the line to what the visitor throws.
    void forEachEntry(const toml::node& section, const Visitor& visit) const {
        if (!section.is_table()) {
            fail(section.source(), "this must be a [section]");
        }
        for (const auto& [key, value] : *section.as_table()) {
            try {
                visit(key.str(), value);
            } catch (const FileError&) {
                throw;
            } catch (const Error& error) {
                fail(key.source(), error.what());
            }
        }
    }

    [[noreturn]] static void refuseKey(std::string_view key, const std::vector<std::string>& known) {
        if (std::ranges::find(parameterTable(), key, &ParameterSpec::name) != parameterTable().end()) {
            throw Error(inQuotes(key) + " belongs under [parameters]");
        }
        throw Error("there is no key " + inQuotes(key) + " here" + suggestion(key, known));
    }

    [[nodiscard]] fs::path located(const std::string& path) const {
        return (resolved(file_).parent_path() / path).lexically_normal();
    }

    void readParameters(const toml::node& section, Settings& settings) const {
        forEachEntry(section, [&](std::string_view name, const toml::node& each) {
            const std::string written = textOf(each);
            const bool isFile = namesFile(parameterSpec(name), written);
            const std::string text = isFile ? located(written).string() : written;
            // What a profile gave is recorded under [defaults], so the file opens where the profile is missing.
            if (std::error_code ignored;
                !(name == "display" && isFile && recordsDefaults_ && !fs::exists(text, ignored))) {
                settings.set(name, text);
            }
        });
    }

    void readSection(std::string_view key, const toml::node& value) {
        if (key == "cloud") {
            const std::string path = scalarText(value);
            const bool isFile = !path.empty() && path != kSampleSceneName;
            content_.project.cloud = isFile ? located(path) : fs::path(path);
        } else if (key == "parameters" || key == "defaults") {
            readParameters(value, key == "parameters" ? content_.project.settings : defaults_);
        } else if (key == "hologram" || key == "reconstruction") {
            content_.note =
                readNote(key == "hologram" ? ExportNote::Kind::Hologram : ExportNote::Kind::Reconstruction, value);
        } else if (key != "format") {
            refuseKey(key, {"format", "cloud", "parameters", "defaults", "hologram", "reconstruction"});
        }
    }

    [[nodiscard]] ExportNote readNote(ExportNote::Kind kind, const toml::node& section) const {
        ExportNote note{kind};
        forEachEntry(section, [&](std::string_view key, const toml::node& value) {
            if (key == "focus") {
                note.focus = parseLength(textOf(value));
            } else if (key == "channel") {
                note.channel = static_cast<int>(std::min<std::uint64_t>(parseWholeNumber(textOf(value)), 1000));
            } else if (key == "frame") {
                note.frame = static_cast<int>(std::min<std::uint64_t>(parseWholeNumber(textOf(value)), 1000));
            } else if (key == "power") {
                note.power = parsePowers(textOf(value));
            } else if (key == "bandwidth" || key == "carrier") {
                note.resolved.set(key, textOf(value));
            } else {
                refuseKey(key, {"focus", "channel", "frame", "power", "bandwidth", "carrier"});
            }
        });
        return note;
    }

    fs::path file_;
    ProjectText content_;
    Settings defaults_;
    bool recordsDefaults_ = false;
};

} // namespace

Settings resolvedChoices(const Parameters& parameters) {
    const Parameters resolved{.bandwidth = bandwidthOf(parameters), .carrier = carrierOf(parameters)};
    Settings settings;
    for (const char* name : {"bandwidth", "carrier"}) {
        settings.set(name, parameterSpec(name).format(resolved));
    }
    return settings;
}

std::string formatProject(const ProjectText& content, const fs::path& file) {
    const auto& [project, note] = content;
    std::string text = fmt::format("{}format = {}\n", kProjectHeading, kFormatVersion);
    const auto addPath = [&, isExport = note.has_value()](std::string_view key, const fs::path& path) {
        const std::optional<std::string> line = pathLine(key, path, file);
        if (!line && !isExport) {
            throw FileError(fmt::format("{}: cannot be written: the path of the {} is not UTF-8", file.string(), key));
        }
        text += line.value_or(fmt::format("# The path of the {} is not UTF-8, and is left out.\n", key));
    };
    if (!project.cloud.empty()) {
        addPath("cloud", project.cloud);
    }
    for (const bool chosen : {true, false}) {
        text += chosen ? "\n[parameters]\n" : "\n# What the parameters that were not chosen came to.\n[defaults]\n";
        for (const ParameterSpec& spec : parameterTable()) {
            if (project.settings.isSet(spec.name) != chosen) {
                continue;
            }
            if (const std::string value = project.settings.text(spec.name); namesFile(spec, value)) {
                addPath(spec.name, value);
            } else {
                text += fmt::format("{} = \"{}\"\n", spec.name, value);
            }
        }
    }
    if (note) {
        text += fmt::format("\n[{}]\nfocus = \"{}\"\n",
                            note->kind == ExportNote::Kind::Hologram ? "hologram" : "reconstruction",
                            formatLength(note->focus));
        text += note->channel > 0 ? fmt::format("channel = {}\n", note->channel) : "";
        text += note->frame > 0 ? fmt::format("frame = {}\n", note->frame) : "";
        text += note->power.empty() ? "" : fmt::format("power = [{:.7g}]\n", fmt::join(note->power, ", "));
        for (const auto& [name, value] : note->resolved.chosen()) {
            text += fmt::format("{} = \"{}\"\n", name, value);
        }
    }
    return text;
}

ProjectText parseProject(std::string_view text, const fs::path& file) {
    return ProjectReader(file).read(text);
}

DisplayProfile parseProfile(std::string_view text, const fs::path& file) {
    return ProjectReader(file).readProfile(text);
}

ProjectText readProjectText(const InputFile& file) {
    return parseProject(file.wholeText(kLargestSettingsFile), file.path());
}

} // namespace zoneplate
