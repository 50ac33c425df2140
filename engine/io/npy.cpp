#include "zoneplate/io/npy.hpp"

#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/format.h>

namespace zoneplate {
namespace {

constexpr std::size_t kLengthOffset = 8;
constexpr std::size_t kAlignment = 64;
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
    putAll(sink, kNpyMagic);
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

Layout readLayout(const InputFile& file) {
    const NpyHeader header = readNpyHeader(file);
    const std::vector<std::size_t>& axes = header.shape;
    const auto fits = [](std::size_t length) { return length >= 1 && length <= kLongestAxis; };
    if (axes.size() < 2 || axes.size() > 3 || !std::ranges::all_of(axes, fits)) {
        file.fail(fmt::format("the shape '{}' is not (wavelengths, H, W) or (H, W)", fmt::join(axes, ", ")));
    }
    const auto fromEnd = [&](std::size_t place) {
        return place < axes.size() ? static_cast<int>(axes[axes.size() - 1 - place]) : 1;
    };
    return {header.descriptor, header.fortranOrder, {fromEnd(0), fromEnd(1)}, fromEnd(2), header.dataOffset};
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
