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
std::string headerOf(Size size, int planes) {
    std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                                     kDescriptor<Sample>, planes, size.height, size.width);
    header.append(kAlignment - 1 - (kLengthOffset + 2 + header.size()) % kAlignment, ' ').push_back('\n');
    const std::string versionAndLength{1, 0, static_cast<char>(header.size() % 256),
                                       static_cast<char>(header.size() / 256)};
    return std::string(kNpyMagic) + versionAndLength + header;
}

template <class Sample>
void writeArray(const ByteSink& sink, Size size, int planes, const std::vector<Sample>& samples) {
    putAll(sink, headerOf<Sample>(size, planes));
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
std::vector<Sample> readSamples(const InputFile& file, const Layout& layout, const Window& window) {
    const Size whole = layout.size;
    const Size size = window.size;
    file.require(layout.dataOffset, whole.area() * layout.planes, sizeof(Sample), "values");
    const auto read = [&](long first, std::span<Sample> values) {
        file.read(layout.dataOffset + first * sizeof(Sample), std::as_writable_bytes(values));
    };
    std::vector<Sample> samples(size.area() * layout.planes);
    if (!layout.fortranOrder) {
        const long rowsAtOnce = size.width == whole.width ? size.height : 1;
        for (long line = 0; line < long{layout.planes} * size.height; line += rowsAtOnce) {
            read(line / size.height * whole.area() + (window.top + line % size.height) * whole.width + window.left,
                 std::span(samples).subspan(line * size.width, rowsAtOnce * size.width));
        }
        return samples;
    }
    std::vector<Sample> stored(long{size.height} * layout.planes);
    for (long column = 0; column < size.width; ++column) {
        read(((window.left + column) * whole.height + window.top) * layout.planes, stored);
        auto next = stored.begin();
        for (long row = 0; row < size.height; ++row) {
            for (long plane = 0; plane < layout.planes; ++plane) {
                samples[plane * size.area() + row * size.width + column] = *next++;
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

std::string npyFieldHeader(Size size, int channels, bool precise) {
    return precise ? headerOf<std::complex<double>>(size, channels) : headerOf<std::complex<float>>(size, channels);
}

std::pair<Size, int> readNpyShape(const InputFile& file) {
    const Layout layout = readLayout(file);
    return {layout.size, layout.planes};
}

Field readNpyField(const InputFile& file, const std::optional<Window>& window) {
    const Layout layout = readLayout(file);
    const Window part = window.value_or(Window{0, 0, layout.size});
    if (layout.descriptor == kDescriptor<std::complex<float>>) {
        return {part.size, layout.planes, readSamples<std::complex<float>>(file, layout, part)};
    }
    if (layout.descriptor == kDescriptor<std::complex<double>>) {
        return {part.size, layout.planes, readSamples<std::complex<double>>(file, layout, part)};
    }
    file.fail(fmt::format("the array holds {} values, but a field is complex64 ('<c8') or complex128 ('<c16')",
                          inQuotes(layout.descriptor)));
}

} // namespace zoneplate
