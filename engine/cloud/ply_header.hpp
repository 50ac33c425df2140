#pragma once

#include "zoneplate/cloud/records.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zoneplate::ply {

enum class Format : std::uint8_t { Ascii, LittleEndian, BigEndian };

struct Element {
    std::string name; ///< In lower case.
    std::size_t count = 0;
    std::vector<Property> properties;

    /// How many records the file stores: one without properties takes no room.
    [[nodiscard]] std::size_t records() const { return properties.empty() ? 0 : count; }
    /// The index of the property with this name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view property) const;
};

struct Header {
    Format format = Format::Ascii;
    std::vector<Element> elements;
    std::vector<std::string> textureFiles;
    std::size_t vertexElement = 0;
    std::size_t dataOffset = 0;
    /// The lines end in a bare CR and the data begins with LF, which may instead finish the last line's CR LF.
    bool firstByteInDoubt = false;

    [[nodiscard]] const Element& vertices() const { return elements[vertexElement]; }
    [[nodiscard]] bool endsWithVertices() const;
};

Header readHeader(const InputFile& file);

} // namespace zoneplate::ply
