#include "zoneplate/core/npy_header.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <algorithm>

namespace zoneplate {
namespace {

constexpr std::size_t kLengthOffset = 8;
constexpr std::size_t kLongestDictionary = 65535;

/// What stands between `open` and `close` after the key, in a Python dictionary with single quotes.
std::string_view valueOf(std::string_view header, std::string_view key, char open, std::string_view close) {
    const std::size_t at = header.find(inQuotes(key));
    const std::size_t start = at == std::string_view::npos ? at : header.find(open, at + key.size() + 2);
    if (start == std::string_view::npos) {
        throw Error("the header has no " + inQuotes(key));
    }
    const std::string_view rest = header.substr(start + 1);
    return trimmed(rest.substr(0, rest.find_first_of(close)));
}

NpyHeader parseHeader(std::string text) {
    std::ranges::replace(text, '"', '\'');
    const std::string_view fields = valueOf(text, "descr", ':', "]");
    NpyHeader header{std::string(fields.starts_with('[') ? fields : valueOf(text, "descr", '\'', "'")),
                     valueOf(text, "fortran_order", ':', ",}") == "True"};
    for (const std::string_view axis : split(valueOf(text, "shape", '(', ")"), ',')) {
        if (!axis.empty()) {
            header.shape.push_back(parseWholeNumber(axis));
        }
    }
    return header;
}

} // namespace

NpyHeader readNpyHeader(const InputFile& file) {
    if (file.bytes(0, kNpyMagic.size()) != kNpyMagic) {
        file.failAtByte(0, "this is not a NumPy .npy file");
    }
    const bool shortLength = file.readValue<std::uint8_t>(kNpyMagic.size()) == 1;
    const std::size_t start = kLengthOffset + (shortLength ? 2 : 4);
    const std::size_t length =
        shortLength ? file.readValue<std::uint16_t>(kLengthOffset) : file.readValue<std::uint32_t>(kLengthOffset);
    file.require(start, length, 1, "bytes of header");
    const std::string text = file.bytes(start, std::min(length, kLongestDictionary));
    try {
        NpyHeader header = parseHeader(text);
        header.dataOffset = start + length;
        return header;
    } catch (const Error& error) {
        file.failAtByte(start, error.what());
    }
}

} // namespace zoneplate
