#include "zoneplate/io/ohc.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>

namespace zoneplate {
namespace {

enum class Arrangement : std::uint8_t { Unstated, Interleaved, Planar };
enum class SampleType : std::uint8_t { Float32 = 9, Float64 = 10 };
enum class Coding : std::uint8_t { Polar = 1, Cartesian = 2, AmplitudeOnly = 3, PhaseOnly = 4 };

constexpr std::uint8_t kMetres = 1;
constexpr std::uint8_t kStoredInThisFile = 1;

/// A table of wavelengths follows, and then the first component of every sample, and then the second.
struct [[gnu::packed]] Header {
    std::uint16_t signature = 'O' | 'H' << 8;
    std::uint64_t fileSize = 0;
    std::uint8_t majorVersion = 3;
    std::uint8_t minorVersion = 0;
    std::uint64_t reserved = 0;
    std::uint32_t dataOffset = 0;
    std::uint32_t descriptionSize = 0; ///< From this field to the data.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    double pitchX = 0;
    double pitchY = 0;
    std::uint8_t pitchUnit = kMetres;
    std::uint32_t wavelengths = 0;
    std::uint8_t colourType = 2; ///< Any list of wavelengths.
    Arrangement arrangement = Arrangement::Planar;
    std::uint8_t wavelengthUnit = kMetres;
    SampleType sampleType = SampleType::Float64;
    std::uint8_t storage = kStoredInThisFile;
    Coding coding = Coding::Cartesian;
    std::uint8_t phaseCoded = 0;
    double phaseCodeLow = -1;
    double phaseCodeHigh = 1;
    std::uint64_t dataSize = 0;
    std::uint8_t compression = 0;
};
static_assert(sizeof(Header) == 89);

void checkForm(const InputFile& file, const Header& header) {
    const auto require = [&](bool holds, std::size_t offset, std::string_view cause) {
        if (!holds) {
            file.failAtByte(offset, cause);
        }
    };
    require(header.wavelengths >= 1 && header.wavelengths <= kMostWavelengths, offsetof(Header, wavelengths),
            fmt::format("{} is not a possible number of wavelengths", +header.wavelengths));
    require(header.arrangement <= Arrangement::Planar, offsetof(Header, arrangement),
            "the arrangement of the channels is unknown");
    require(header.sampleType == SampleType::Float32 || header.sampleType == SampleType::Float64,
            offsetof(Header, sampleType), "the samples are not float32 or float64");
    require(header.storage <= kStoredInThisFile, offsetof(Header, storage), "the samples are kept in other files");
    require(header.coding >= Coding::Polar && header.coding <= Coding::PhaseOnly, offsetof(Header, coding),
            "the coding of the samples is unknown");
    require(header.compression == 0, offsetof(Header, compression), "the samples are compressed");
}

Settings readOptics(const InputFile& file, const Header& header) {
    const auto length = [&](double value, std::uint8_t unit, std::size_t unitOffset) {
        constexpr std::array kUnits{"m", "m", "cm", "mm", "um", "nm"};
        if (unit >= kUnits.size()) {
            file.failAtByte(unitOffset, "the unit of length is unknown");
        }
        return formatNumber(value) + kUnits.at(unit);
    };
    Settings settings;
    const auto set = [&](std::string_view name, const std::string& text, std::size_t offset) {
        try {
            settings.set(name, text);
        } catch (const ParameterError& error) {
            file.failAtByte(offset, error.what());
        }
    };
    set("size", fmt::format("{}x{}", +header.width, +header.height), offsetof(Header, width));
    const auto pitch = [&](double value) { return length(value, header.pitchUnit, offsetof(Header, pitchUnit)); };
    set("pitch", pitch(header.pitchX) + "x" + pitch(header.pitchY), offsetof(Header, pitchX));
    std::string wavelengths;
    for (std::size_t index = 0; index < header.wavelengths; ++index) {
        wavelengths += index == 0 ? "" : ",";
        wavelengths += length(file.readValue<double>(sizeof(Header) + index * sizeof(double)), header.wavelengthUnit,
                              offsetof(Header, wavelengthUnit));
    }
    set("wavelength", wavelengths, sizeof(Header));
    return settings;
}

template <class Real>
std::vector<std::complex<Real>> readSamples(const InputFile& file, const Header& header) {
    const std::size_t pixels = std::size_t{header.width} * header.height;
    const std::size_t count = pixels * header.wavelengths;
    const std::size_t values = count * (header.coding <= Coding::Cartesian ? 2 : 1);
    // Openholo takes the data from right after the table, whatever offset the header states.
    const std::size_t offset = sizeof(Header) + header.wavelengths * sizeof(double);
    file.require(offset, values, sizeof(Real), "values");
    if (const std::size_t end = offset + values * sizeof(Real); end != file.size()) {
        file.failAtByte(end, fmt::format("{} bytes follow the field that the header describes", file.size() - end));
    }
    std::vector<Real> stored(values);
    file.read(offset, std::as_writable_bytes(std::span(stored)));

    std::vector<std::complex<Real>> samples(count);
    const auto turn = [](Real phase) { return std::complex(std::cos(phase), std::sin(phase)); };
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at =
            header.arrangement == Arrangement::Interleaved ? i % pixels * header.wavelengths + i / pixels : i;
        switch (header.coding) {
        case Coding::Polar:
            samples[i] = stored[at] * turn(stored[count + at]);
            break;
        case Coding::Cartesian:
            samples[i] = {stored[at], stored[count + at]};
            break;
        case Coding::AmplitudeOnly:
            samples[i] = stored[at];
            break;
        case Coding::PhaseOnly:
            samples[i] = turn(stored[at]);
            break;
        }
    }
    return samples;
}

template <class Real>
void writeSamples(const ByteSink& sink, std::span<const std::complex<Real>> samples) {
    constexpr std::size_t kBlock = 1 << 15;
    std::vector<double> block;
    for (const bool imaginary : {false, true}) {
        for (std::size_t start = 0; start < samples.size(); start += kBlock) {
            block.resize(std::min(kBlock, samples.size() - start));
            std::ranges::transform(samples.subspan(start, block.size()), block.begin(),
                                   [=](std::complex<Real> each) { return imaginary ? each.imag() : each.real(); });
            putAll(sink, block);
        }
    }
}

} // namespace

void writeOhc(const ByteSink& sink, const Field& field, const Parameters& parameters) {
    Header header;
    header.width = field.size.width;
    header.height = field.size.height;
    header.pitchX = parameters.pitch.x;
    header.pitchY = parameters.pitch.y;
    header.wavelengths = field.channels;
    header.dataOffset = sizeof(Header) + field.channels * sizeof(double);
    header.descriptionSize = header.dataOffset - offsetof(Header, descriptionSize);
    header.dataSize = 2 * sizeof(double) * field.size.area() * field.channels;
    header.fileSize = header.dataOffset + header.dataSize;
    put(sink, header);
    putAll(sink, parameters.wavelengths);
    std::visit([&](const auto& samples) { writeSamples(sink, std::span(samples)); }, field.samples);
}

OhcField readOhc(const InputFile& file) {
    if (file.bytes(0, 2) != "OH") {
        file.failAtByte(0, "this is not an Openholo .ohc file: it does not begin with 'OH'");
    }
    const auto header = file.readValue<Header>(0);
    if (file.bytes(2, 2) == "\r\n" && header.fileSize != file.size()) {
        file.failAtByte(2, "this is the text form of .ohc from Openholo 0.2, which cannot be read");
    }
    checkForm(file, header);
    OhcField result{.settings = readOptics(file, header)};
    result.field.size = {static_cast<int>(header.width), static_cast<int>(header.height)};
    result.field.channels = static_cast<int>(header.wavelengths);
    if (header.sampleType == SampleType::Float32) {
        result.field.samples = readSamples<float>(file, header);
    } else {
        result.field.samples = readSamples<double>(file, header);
    }
    return result;
}

} // namespace zoneplate
