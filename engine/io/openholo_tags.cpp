#include "zoneplate/io/openholo_tags.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/project_toml.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <cmath>
#include <map>
#include <set>

namespace zoneplate {
namespace {

std::string currentName(const std::string& spelling) {
    static const std::map<std::string_view, std::string_view> kOlderSpellings{{"WavelengthofLaser", "SLM_WaveLength_1"},
                                                                              {"Wavelength", "SLM_WaveLength_1"},
                                                                              {"WaveLength", "SLM_WaveLength_1"},
                                                                              {"SLMpixelNumX", "SLM_PixelNumX"},
                                                                              {"SLMpixelNumY", "SLM_PixelNumY"},
                                                                              {"SLMPixelNumX", "SLM_PixelNumX"},
                                                                              {"SLMPixelNumY", "SLM_PixelNumY"},
                                                                              {"SLMpixelPitchX", "SLM_PixelPitchX"},
                                                                              {"SLMpixelPitchY", "SLM_PixelPitchY"},
                                                                              {"SLMPixelPitchX", "SLM_PixelPitchX"},
                                                                              {"SLMPixelPitchY", "SLM_PixelPitchY"},
                                                                              {"ScalingXofPointCloud", "ScaleX"},
                                                                              {"ScalingYofPointCloud", "ScaleY"},
                                                                              {"ScalingZofPointCloud", "ScaleZ"},
                                                                              {"OffsetInDepth", "Distance"}};
    const auto older = kOlderSpellings.find(spelling);
    return older == kOlderSpellings.end() ? spelling : std::string(older->second);
}

/// Whether Openholo's files are known to have this tag, which is then no typing mistake.
bool isKnown(std::string_view name) {
    static const std::vector<std::string_view> kNames = split(
        "FieldLength FieldLens ShiftX ShiftY ShiftZ RandomPhase RandomPahse Random_Phase DoublePrecision NumOfStream "
        "Distance ScaleY ScaleZ TiltAngleX TiltAngleY BandpassFilterShape BandpassFilterWidthX BandpassFilterWidthY "
        "FocalLengthofInputLens FocalLengthofOutputLens FocalLengthofEyepieceLens SimulationMode SimulationTo "
        "SimulationStep EyeLength EyePupilDiameter EyeBoxSizeScaleFactor EyeBoxSizeX EyeBoxSizeY EyeBoxUnit "
        "EyeCenterX EyeCenterY EyeCenterZ EyeFocusDistance ResultSizeScale RatioAtRetina RatioAtPupil "
        "CreatePupilFieldImg CenteringRetinalImg IMG_Rotation IMG_Merge IMG_Flip SLM_WaveNum SLM_PixelNumX "
        "SLM_PixelNumY SLM_PixelPitchX SLM_PixelPitchY ScaleX SimulationFrom",
        ' ');
    return name.starts_with("SLM_WaveLength_") || std::ranges::find(kNames, name) != kNames.end();
}

} // namespace

// The line end keeps a file of a byte-order mark alone from passing for no file.
OpenholoTags::OpenholoTags(const InputFile& file) : file_(file.path(), file.wholeText(kLargestSettingsFile) + '\n') {
    const std::string text = file_.bytes(0, file_.size());
    if (extensionOf(file.path()) == ".config" && !trimmed(text).starts_with('<')) {
        readLines(text);
    } else {
        readXml(text);
    }
}

void OpenholoTags::readLines(std::string_view text) {
    rootName_ = "the file";
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        std::string_view line = text.substr(start, end - start);
        line = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
        if (const std::vector<std::string_view> sides = split(line, '='); sides.size() == 2) {
            const std::string name(sides[0]);
            tags_.push_back({currentName(name), name, std::string(sides[1]), start});
        } else if (!line.empty()) {
            file_.failAtLineOf(start, "expected Name = value, but found " + inQuotes(line));
        }
        start = end + 1;
    }
}

void OpenholoTags::readXml(std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        file_.failAtLineOf(result.offset, "this is not valid XML: " + lowerCase(result.description()));
    }
    const pugi::xml_node root = document.document_element();
    rootName_ = fmt::format("<{}>", root.name());
    rootOffset_ = root.offset_debug();
    for (const pugi::xml_node child : root.children()) {
        if (child.type() == pugi::node_element) {
            tags_.push_back({currentName(child.name()), child.name(), std::string(trimmed(child.text().get())),
                             static_cast<std::size_t>(child.offset_debug())});
        }
    }
}

bool OpenholoTags::has(const std::string& name) const {
    return std::ranges::find(tags_, name, &Tag::name) != tags_.end();
}

OpenholoTags::Tag* OpenholoTags::take(const std::string& name, bool required) {
    askedFor_.push_back(name);
    if (const auto tag = std::ranges::find(tags_, name, &Tag::name); tag != tags_.end()) {
        tag->used = true;
        return &*tag;
    }
    if (!required) {
        return nullptr;
    }
    for (const Tag& tag : tags_) {
        if (const std::string hint = suggestion(tag.name, {&name, 1}); !hint.empty() && !isKnown(tag.name)) {
            file_.failAtLineOf(tag.offset, fmt::format("<{}> is not a tag of Openholo's{}", tag.spelling, hint));
        }
    }
    file_.failAtLineOf(rootOffset_, fmt::format("{} has no <{}>", rootName_, name));
}

double OpenholoTags::number(const std::string& name, std::optional<double> fallback) {
    const Tag* tag = take(name, !fallback);
    try {
        return tag != nullptr ? parseNumber(tag->text) : fallback.value_or(0);
    } catch (const Error& error) {
        failAt(name, error.what());
    }
}

int OpenholoTags::integer(const std::string& name, int low, int high, std::optional<int> fallback) {
    const double value = number(name, fallback);
    if (value < low || value > high || value != std::trunc(value)) {
        failAt(name, fmt::format("{} is not a whole number from {} to {}", formatNumber(value), low, high));
    }
    return static_cast<int>(value);
}

bool OpenholoTags::flag(const std::string& name) {
    const Tag* tag = take(name, false);
    const std::string text = tag != nullptr ? lowerCase(tag->text) : "0";
    if (text != "0" && text != "1" && text != "false" && text != "true") {
        failAt(name, inQuotes(text) + " is not 0, 1, false or true");
    }
    return text == "1" || text == "true";
}

void OpenholoTags::failAt(const std::string& name, std::string_view cause) const {
    const auto tag = std::ranges::find(tags_, name, &Tag::name);
    if (tag == tags_.end()) {
        file_.failAtLineOf(rootOffset_, cause);
    }
    file_.failAtLineOf(tag->offset, fmt::format("<{}>: {}", tag->spelling, cause));
}

std::vector<std::string> OpenholoTags::leftOver() const {
    std::vector<std::string> notices;
    const auto notice = [&](const std::string& text) { notices.push_back(file_.path().string() + ": " + text); };
    std::set<std::string> seen;
    std::string idle;
    for (const Tag& tag : tags_) {
        if (!seen.insert(tag.name).second) {
            notice(fmt::format("<{}> is given again; the first counts", tag.spelling));
        } else if (!tag.used && isKnown(tag.name)) {
            idle += fmt::format("{}<{}>", idle.empty() ? "" : ", ", tag.spelling);
        } else if (!tag.used) {
            notice(fmt::format("<{}> is unknown and ignored{}", tag.spelling, suggestion(tag.name, askedFor_)));
        }
    }
    if (!idle.empty()) {
        notice("not acted on: " + idle);
    }
    return notices;
}

} // namespace zoneplate
