#include "zoneplate/cloud/ply_header.hpp"

#include "zoneplate/cloud/model.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace zoneplate::ply {
namespace {

using Type = ValueType;

struct TypeName {
    std::string_view name;
    Type type;
};

constexpr auto kTypeNames = std::to_array<TypeName>({
    {"char", Type::Int8},      {"int8", Type::Int8},       {"uchar", Type::UInt8},   {"uint8", Type::UInt8},
    {"short", Type::Int16},    {"int16", Type::Int16},     {"ushort", Type::UInt16}, {"uint16", Type::UInt16},
    {"int", Type::Int32},      {"int32", Type::Int32},     {"uint", Type::UInt32},   {"uint32", Type::UInt32},
    {"int64", Type::Int64},    {"uint64", Type::UInt64},   {"float", Type::Float32}, {"float32", Type::Float32},
    {"double", Type::Float64}, {"float64", Type::Float64}, {"real", Type::Float64}, // "real" is Openholo's.
});

Type parseType(std::string_view name) {
    const auto* const found = std::ranges::find(kTypeNames, name, &TypeName::name);
    if (found == kTypeNames.end()) {
        throw Error(inQuotes(name) + " is not a PLY type");
    }
    return found->type;
}

Format parseFormat(std::span<const std::string_view> words) {
    const std::vector<std::string> names{"ascii", "binary_little_endian", "binary_big_endian"};
    const auto found = std::ranges::find(names, words.size() > 1 ? words[1] : "");
    if (found == names.end()) {
        throw Error("the format must be " + alternatives(names));
    }
    return static_cast<Format>(found - names.begin());
}

Property parseProperty(std::span<const std::string_view> words) {
    const bool list = words.size() > 1 && words[1] == "list";
    if (words.size() < (list ? 5 : 3)) {
        throw Error("expected 'property TYPE NAME' or 'property list TYPE TYPE NAME'");
    }
    if (list) {
        return {std::string(words[4]), parseType(words[3]), parseType(words[2])};
    }
    // A name with blanks in it must not pass for its first word.
    return {{words[2].begin(), words.back().end()}, parseType(words[1])};
}

void parseDeclaration(std::span<const std::string_view> words, std::optional<Format>& format,
                      std::vector<Element>& elements) {
    if (words[0] == "format") {
        format = parseFormat(words);
    } else if (words[0] == "element") {
        if (words.size() != 3) {
            throw Error("expected 'element NAME COUNT'");
        }
        elements.push_back({std::string(words[1]), parseWholeNumber(words[2])});
    } else if (words[0] == "property") {
        if (elements.empty()) {
            throw Error("a property comes before any element");
        }
        elements.back().properties.push_back(parseProperty(words));
    } else if (words[0] != "ply" && words[0] != "obj_info" && !words[0].starts_with("comment")) {
        throw Error("expected format, element, property, comment or end_header, but found " + inQuotes(words[0]));
    }
}

} // namespace

std::optional<std::size_t> Element::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<std::size_t>(found - properties.begin());
}

bool Header::endsWithVertices() const {
    return std::ranges::all_of(std::span(elements).subspan(vertexElement + 1),
                               [](const Element& element) { return element.records() == 0; });
}

Header readHeader(const InputFile& file) {
    const std::string text = file.bytes(0, kLongestHeader);
    Header header;
    std::optional<Format> format;
    std::size_t start = markLength(text);
    std::size_t end = 0;
    for (;; start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string line = lowerCase(std::string_view(text).substr(start, end - start));
        const std::vector<std::string_view> words = wordsOf(line);
        if (!words.empty() && words[0] == "end_header") {
            break;
        }
        if (end == text.size()) {
            file.failAtLineOf(start, text.size() == file.size()
                                         ? "the file is cut off before end_header"
                                         : "the header is longer than the limit of " + describeBytes(kLongestHeader));
        }
        if (words.size() > 2 && words[0] == "comment" && words[1] == "texturefile") {
            header.textureFiles.push_back(
                text.substr(start + (words[2].data() - line.data()), words.back().end() - words[2].begin()));
        }
        try {
            if (!words.empty()) {
                parseDeclaration(words, format, header.elements);
            }
        } catch (const Error& error) {
            file.failAtLineOf(start, error.what());
        }
    }

    const auto vertices = std::ranges::find(header.elements, "vertex", &Element::name);
    if (!format) {
        file.failAtLineOf(start, "the header has no format line");
    }
    if (vertices == header.elements.end()) {
        file.failAtLineOf(start, "the header has no vertex element");
    }
    header.format = *format;
    header.vertexElement = vertices - header.elements.begin();
    const bool pair = text.compare(end, 2, "\r\n") == 0;
    header.firstByteInDoubt = pair && text[start - 1] == '\r';
    header.dataOffset = std::min(end + (pair && !header.firstByteInDoubt ? 2 : 1), text.size());
    return header;
}

} // namespace zoneplate::ply
