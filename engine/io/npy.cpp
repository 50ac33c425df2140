#include "zoneplate/io/npy.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kLengthOffset = 8;
constexpr std::size_t kAlignment = 64;
constexpr std::size_t kLongestHeader = 65535;
constexpr std::size_t kLongestAxis = 1 << 20;

template <class Sample>
constexpr std::string_view kDescriptor = "<f4";
template <>
constexpr std::string_view kDescriptor<std::complex<float>> = "<c8";
template <>
constexpr std::string_view kDescriptor<std::complex<double>> = "<c16";

template <class Sample>
void writeArray(const ByteSink& sink, Size size, int planes, const std::vector<Sample>& samples) {
    std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                                     kDescriptor<Sample>, planes, size.height, size.width);
    header.append(kAlignment - 1 - (kLengthOffset + 2 + header.size()) % kAlignment, ' ').push_back('\n');
    putAll(sink, kMagic);
    put(sink, std::uint16_t{1}); // Version 1.0.
    put(sink, static_cast<std::uint16_t>(header.size()));
    putAll(sink, header);
    putAll(sink, samples);
}

struct Layout {
    std::string descriptor;
    bool fortranOrder = false;
    Size size;
    int planes = 1;
    std::size_t dataOffset = 0;
};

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

Layout parseHeader(std::string header) {
    std::ranges::replace(header, '"', '\'');
    const std::string_view shape = valueOf(header, "shape", '(', ")");
    std::vector<std::string_view> axes = split(shape, ',');
    std::erase(axes, "");
    const auto fits = [](std::string_view axis) {
        const std::uint64_t length = parseWholeNumber(axis);
        return length >= 1 && length <= kLongestAxis;
    };
    if (axes.size() < 2 || axes.size() > 3 || !std::ranges::all_of(axes, fits)) {
        throw Error(fmt::format("the shape {} is not (wavelengths, H, W) or (H, W)", inQuotes(shape)));
    }
    const auto fromEnd = [&](std::size_t place) {
        return place < axes.size() ? static_cast<int>(parseWholeNumber(axes[axes.size() - 1 - place])) : 1;
    };
    return {.descriptor = std::string(valueOf(header, "descr", '\'', "'")),
            .fortranOrder = valueOf(header, "fortran_order", ':', ",}") == "True",
            .size = {fromEnd(0), fromEnd(1)},
            .planes = fromEnd(2)};
}

Layout readLayout(const InputFile& file) {
    if (file.bytes(0, kMagic.size()) != kMagic) {
        file.failAtByte(0, "this is not a NumPy .npy file");
    }
    const bool shortLength = file.readValue<std::uint8_t>(kMagic.size()) == 1;
    const std::size_t start = kLengthOffset + (shortLength ? 2 : 4);
    const std::size_t length =
        shortLength ? file.readValue<std::uint16_t>(kLengthOffset) : file.readValue<std::uint32_t>(kLengthOffset);
    file.require(start, length, 1, "bytes of header");
    const std::string header = file.bytes(start, std::min(length, kLongestHeader));
    try {
        Layout layout = parseHeader(header);
        layout.dataOffset = start + length;
        return layout;
    } catch (const Error& error) {
        file.failAtByte(start, error.what());
    }
}

template <class Sample>
std::vector<Sample> readSamples(const InputFile& file, const Layout& layout) {
    const std::size_t count = layout.size.area() * layout.planes;
    file.require(layout.dataOffset, count, sizeof(Sample), "values");
    std::vector<Sample> stored(count);
    file.read(layout.dataOffset, std::as_writable_bytes(std::span(stored)));
    if (!layout.fortranOrder) {
        return stored;
    }
    std::vector<Sample> samples(count);
    auto next = stored.begin();
    for (long column = 0; column < layout.size.width; ++column) {
        for (long row = 0; row < layout.size.height; ++row) {
            for (long plane = 0; plane < layout.planes; ++plane) {
                samples[plane * layout.size.area() + row * layout.size.width + column] = *next++;
            }
        }
    }
    return samples;
}

} // namespace

void writeNpy(const ByteSink& sink, const Field& field) {
    std::visit([&](const auto& samples) { writeArray(sink, field.size, field.channels, samples); }, field.samples);
}

void writeNpy(const ByteSink& sink, const Planes<float>& planes) {
    writeArray(sink, planes.size, planes.count, planes.samples);
}

Field readNpyField(const InputFile& file) {
    const Layout layout = readLayout(file);
    if (layout.descriptor == kDescriptor<std::complex<float>>) {
        return {layout.size, layout.planes, readSamples<std::complex<float>>(file, layout)};
    }
    if (layout.descriptor == kDescriptor<std::complex<double>>) {
        return {layout.size, layout.planes, readSamples<std::complex<double>>(file, layout)};
    }
    file.fail(fmt::format("the array holds {} values, but a field is complex64 ('<c8') or complex128 ('<c16')",
                          inQuotes(layout.descriptor)));
}

Planes<float> readNpyPlanes(const InputFile& file) {
    const Layout layout = readLayout(file);
    if (layout.descriptor != kDescriptor<float>) {
        file.fail(fmt::format("the array holds {} values, not float32 ('<f4')", inQuotes(layout.descriptor)));
    }
    return {layout.size, layout.planes, readSamples<float>(file, layout)};
}

} // namespace zoneplate
