#include "zoneplate/display/calibration_files.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/display/profile.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/raster_edits.hpp"
#include "zoneplate/io/stored_hologram.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <utility>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWavelengthMark = "{nm}";
constexpr std::size_t kLargestResponseFile = 10'000'000;
// Tables in turns or in multiples of π span less than the first, and those in degrees more than the second.
constexpr double kLeastRadians = 2.5;
constexpr double kMostRadians = 40 * kPi;

fs::path fileAt(std::string pattern, double wavelength) {
    if (const std::size_t at = pattern.rfind(kWavelengthMark); at != std::string::npos) {
        pattern.replace(at, kWavelengthMark.size(), fmt::format("{:g}", wavelength * 1e9));
    }
    return pattern;
}

/// Differences are averaged over runs of pixels, so that noise does not count as slope.
double steepestAlong(const float* turns, long length, long step, long lines, long lineStep) {
    constexpr long kRun = 16;
    double steepest = 0;
    for (long line = 0; line < lines; line += kRun / 2) {
        for (long first = 0; first + kRun < length; first += kRun) {
            const float* run = turns + line * lineStep + first * step;
            double rise = 0;
            for (long index = 0; index < kRun; ++index) {
                rise += std::remainder(run[(index + 1) * step] - run[index * step], 1.0F);
            }
            steepest = std::max(steepest, std::abs(rise) / kRun);
        }
    }
    return steepest;
}

Flatness readFlatness(const InputFile& file) {
    const std::optional<FileType> type = fileTypeOf(file.path());
    if (!type || !isImage(*type)) {
        file.fail("a flatness correction must be a .bmp, .png, .tif or .csv file");
    }
    const StoredHologram stored = readStored(file);
    checkSamples(file, stored);
    const auto& raster = std::get<Raster>(stored.samples);
    if (!isGrey(raster)) {
        file.fail("it is in colour, and a flatness correction must be grey");
    }
    const Bits bits = type == FileType::Csv ? kUsualCsvBits : depthOf(raster);
    const float perTurn = bits == Bits::Float ? 1 : static_cast<float>(highestLevel(bits) + 1);
    Planes<float> turns = std::visit(
        [](const auto& image) { return Planes<float>{image.size, 1, {image.plane(0), image.plane(1)}}; }, raster);
    for (float& value : turns.samples) {
        if (value > static_cast<float>(highestLevel(bits))) {
            file.fail(fmt::format("it holds {}, and its levels must be 0 to {}", value, highestLevel(bits)));
        }
        value /= perTurn;
    }
    const Size size = turns.size;
    const Vec2 slope{steepestAlong(turns.plane(0), size.width, 1, size.height, size.width),
                     steepestAlong(turns.plane(0), size.height, size.width, size.width, 1)};
    return {std::move(turns), slope};
}

MeasuredLevel parseMeasurement(std::string line) {
    std::ranges::replace_if(line, [](char each) { return each == ',' || each == ';' || each == '\t'; }, ' ');
    std::vector<std::string_view> words = split(line, ' ');
    std::erase(words, "");
    if (words.size() != 2) {
        throw Error(fmt::format("expected a grey level and its phase in radians, but found {} values", words.size()));
    }
    const double level = parseNumber(words[0]);
    if (level != std::floor(level) || level < 0 || level > highestLevel(Bits::Sixteen)) {
        throw Error(inQuotes(words[0]) + " is not a grey level");
    }
    return {static_cast<int>(level), parseNumber(words[1]) / (2 * kPi)};
}

void checkPhases(const InputFile& file, const Response& response) {
    if (response.size() < 2) {
        file.fail("a response needs at least two rows of a grey level and its phase");
    }
    const auto [lowest, highest] = std::ranges::minmax(response, {}, &MeasuredLevel::turns);
    if (const double span = 2 * kPi * (highest.turns - lowest.turns); span < kLeastRadians || span > kMostRadians) {
        file.fail(fmt::format("its phases span {:.4g}; they must be radians, and span {} to {:.0f}", span,
                              kLeastRadians, kMostRadians));
    }
    double trend = 0;
    for (std::size_t row = 1; row < response.size(); ++row) {
        const double step = response[row].turns - response[row - 1].turns;
        if (std::abs(step) > 0.5 && step * trend < 0) {
            file.fail(fmt::format("the phase jumps back at level {}; unwrap it", response[row].level));
        }
        trend += step;
    }
}

Response readResponse(const InputFile& file) {
    if (extensionOf(file.path()) == ".lut") {
        file.fail("a .lut file is loaded into the device, and must not be applied a second time");
    }
    const std::string text = file.wholeText(kLargestResponseFile);
    Response response;
    for (int number = 0; const std::string_view whole : split(text, '\n')) {
        ++number;
        const std::string line = lowerCase(trimmed(whole.substr(0, whole.find('#'))));
        if (line.empty() || (response.empty() && (line[0] == '"' || (line[0] >= 'a' && line[0] <= 'z')))) {
            continue; // A heading.
        }
        try {
            const MeasuredLevel measured = parseMeasurement(line);
            if (!response.empty() && measured.level <= response.back().level) {
                throw Error("the grey levels must rise from row to row");
            }
            response.push_back(measured);
        } catch (const Error& error) {
            file.fail(fmt::format("line {}: {}", number, error.what()));
        }
    }
    checkPhases(file, response);
    return response;
}

template <class Content>
std::shared_ptr<const Content> readOnce(const fs::path& file, Content (*read)(const InputFile&)) {
    static std::mutex mutex;
    static std::map<fs::path, std::pair<FileStamp, std::shared_ptr<const Content>>> known;
    const FileStamp stamp = stampOf(file);
    const std::scoped_lock lock(mutex);
    if (const auto entry = known.find(file); entry != known.end() && entry->second.first == stamp) {
        return entry->second.second;
    }
    auto content = std::make_shared<const Content>(read(InputFile(file)));
    if (known.size() > kMostWavelengths) {
        known.clear();
    }
    known[file] = {stamp, content};
    return content;
}

/// `misfit` says why the content does not suit the panel, or nothing.
template <class Content, class Misfit>
std::shared_ptr<const Content> calibrationFile(const std::string& name, const std::string& pattern,
                                               const Parameters& parameters, double wavelength,
                                               Content (*read)(const InputFile&), Misfit misfit) {
    if (pattern.empty()) {
        return nullptr;
    }
    try {
        const fs::path file = fileAt(pattern, wavelength);
        if (file == pattern &&
            std::ranges::count(parameters.wavelengths, wavelength) < std::ssize(parameters.wavelengths)) {
            throw FileError("a file holds for one wavelength; set that one, or write {nm} where the names of the "
                            "files have theirs");
        }
        std::shared_ptr<const Content> content = readOnce(file, read);
        if (const std::string cause = misfit(*content); !cause.empty()) {
            throw FileError(file.string() + ": " + cause);
        }
        return content;
    } catch (const FileError& error) {
        throw ParameterError(name, name + ": " + error.what());
    }
}

} // namespace

std::shared_ptr<const Flatness> flatnessFor(const Parameters& parameters, double wavelength) {
    const auto misfit = [panel = cutOf(parameters).panel](const Flatness& flatness) {
        const Size size = flatness.turns.size;
        return size == panel ? ""
                             : fmt::format("it has {}x{} pixels, and the panel {}x{}", size.width, size.height,
                                           panel.width, panel.height);
    };
    return calibrationFile("flatness", parameters.flatness, parameters, wavelength, readFlatness, misfit);
}

std::shared_ptr<const Response> responseFor(const Parameters& parameters, double wavelength) {
    const auto misfit = [highest = highestLevel(parameters.bits)](const Response& response) {
        const int last = response.back().level;
        return last <= highest && last > highest / 2
                   ? ""
                   : fmt::format("its levels end at {}, and the panel's at {}; is it for another depth?", last,
                                 highest);
    };
    return calibrationFile("response", parameters.response, parameters, wavelength, readResponse, misfit);
}

std::vector<fs::path> displayFiles(const Parameters& parameters) {
    std::vector<fs::path> files;
    if (namesProfileFile(parameters.display)) {
        files.emplace_back(parameters.display);
    }
    for (const double wavelength : parameters.wavelengths) {
        for (const std::string& pattern : {parameters.flatness, parameters.response}) {
            if (!pattern.empty()) {
                files.push_back(fileAt(pattern, wavelength));
            }
        }
    }
    return files;
}

bool CalibrationWatch::seesChange(const Parameters& parameters) {
    bool changed = false;
    for (const fs::path& file : displayFiles(parameters)) {
        const FileStamp stamp = stampOf(file);
        changed = std::exchange(seen_.try_emplace(file, stamp).first->second, stamp) != stamp || changed;
    }
    return changed;
}

} // namespace zoneplate
