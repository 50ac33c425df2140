#include "zoneplate/cloud/columns.hpp"

#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace zoneplate {
namespace {

constexpr std::size_t kRowsShown = 8;
constexpr std::size_t kMostCandidates = 6;
constexpr double kNormalSlack = 0.03;
// Whole numbers that stay below this may be classes and counts of returns as well as a very dark colour.
constexpr double kDimmestColour = 16;

/// Where the position and the colour begin.
struct Reading {
    std::size_t position = 0;
    std::optional<std::size_t> colour;
    bool packed = false; ///< The colour is one column, not three.

    [[nodiscard]] std::string text() const {
        std::vector<std::string_view> names(position + 3, "_");
        std::ranges::copy(std::array{"x", "y", "z"}, names.end() - 3);
        if (colour) {
            names.resize(std::max(names.size(), *colour + (packed ? 1 : 3)), "_");
            std::ranges::copy(wordsOf(packed ? "rgb" : "r g b"), names.begin() + *colour);
        }
        return fmt::to_string(fmt::join(names, ","));
    }
};

/// The first column that holds colours such as #ff8000, and nothing else.
std::optional<std::size_t> hexColumnOf(const TableSample& sample) {
    for (std::size_t column = 0; column < sample.width; ++column) {
        const auto isHex = [column](const auto& row) { return hexColourIn(row[column]).has_value(); };
        const auto isOther = [&](const auto& row) { return !row[column].empty() && !isHex(row); };
        if (std::ranges::any_of(sample.rows, isHex) && std::ranges::none_of(sample.rows, isOther)) {
            return column;
        }
    }
    return std::nullopt;
}

class Evidence {
public:
    explicit Evidence(const TableSample& sample)
        : leicaOrder_(sample.leicaOrder), hexColumn_(hexColumnOf(sample)), columns_(sample.width) {
        for (std::size_t index = 0; index < sample.width; ++index) {
            Column& column = columns_[index];
            for (const std::vector<std::string>& row : sample.rows) {
                const std::optional<double> value = numberIn(row[index]);
                column.values.push_back(value.value_or(std::nan("")));
                column.numeric = column.numeric || value;
                if (value && std::isfinite(*value)) {
                    column.least = std::min(column.least, *value);
                    column.most = std::max(column.most, *value);
                    column.whole = column.whole && *value == std::floor(*value);
                }
            }
        }
    }

    /// The likeliest first. None if no three neighbouring columns hold numbers.
    [[nodiscard]] std::vector<Reading> readings() const {
        std::size_t first = 0;
        while (first < columns_.size() && !numeric(first)) {
            ++first;
        }
        std::vector<Reading> found;
        if (numeric(first + 1) && mayNumberThePoints(first)) {
            addReadings(first + 1, found);
        }
        if (numeric(first)) {
            addReadings(first, found);
        }
        found.resize(std::min(found.size(), kMostCandidates));
        return found;
    }

private:
    struct Column {
        std::vector<double> values;
        bool numeric = false;
        bool whole = true;
        double least = kInfinity;
        double most = -kInfinity;
    };

    /// Holds for the three columns from `first` on.
    template <class Predicate>
    [[nodiscard]] bool allThree(std::size_t first, const Predicate& test) const {
        return first + 3 <= columns_.size() && std::ranges::all_of(std::span(columns_).subspan(first, 3), test);
    }

    [[nodiscard]] bool numeric(std::size_t first) const {
        return allThree(first, [](const Column& each) { return each.numeric; });
    }

    [[nodiscard]] bool within(std::size_t first, double most, bool whole) const {
        return allThree(first, [=](const Column& each) {
            return each.numeric && each.least >= 0 && each.most <= most && (each.whole || !whole);
        });
    }

    /// Whole numbers that count up, or that stand before three reals; unless just a position and a colour are left.
    [[nodiscard]] bool mayNumberThePoints(std::size_t first) const {
        const Column& column = columns_[first];
        if (!column.whole || column.values.size() < 3 ||
            (columns_.size() == first + 6 && within(first + 3, 255, true))) {
            return false;
        }
        return allThree(first + 1, [](const Column& each) { return !each.whole; }) ||
               std::ranges::adjacent_find(column.values, std::greater_equal()) == column.values.end();
    }

    /// Some of the vectors have length 1, and the others are missing.
    [[nodiscard]] bool holdsNormals(std::size_t first) const {
        bool any = false;
        for (std::size_t row = 0; numeric(first) && row < columns_[first].values.size(); ++row) {
            const double length = std::hypot(columns_[first].values[row], columns_[first + 1].values[row],
                                             columns_[first + 2].values[row]);
            if (length > 0 && std::abs(length - 1) > kNormalSlack) {
                return false;
            }
            any = any || length > 0;
        }
        return any;
    }

    /// Where colours could begin, in the most usual of the forms that any three columns have.
    [[nodiscard]] std::vector<std::size_t> colourStarts(std::size_t from) const {
        std::vector<bool> normal(columns_.size() + 2);
        for (std::size_t first = from; first < columns_.size(); ++first) {
            if (!normal[first] && holdsNormals(first) && !within(first, 1, false)) {
                normal[first] = normal[first + 1] = normal[first + 2] = true;
            }
        }
        for (const auto& [most, whole] : {std::pair{255.0, true}, {1.0, false}, {65535.0, true}, {255.0, false}}) {
            std::vector<std::size_t> starts;
            for (std::size_t first = from; first < columns_.size(); ++first) {
                if (within(first, most, whole) && !within(first, 0, true) && !normal[first] && !normal[first + 2]) {
                    starts.push_back(first);
                }
            }
            if (!starts.empty()) {
                return starts;
            }
        }
        return {};
    }

    void addReadings(std::size_t position, std::vector<Reading>& found) const {
        if (hexColumn_) {
            found.push_back({position, hexColumn_, true});
            return;
        }
        const std::size_t next = position + 3;
        std::vector<std::size_t> starts = colourStarts(next);
        if (starts.size() == 2 && starts[0] == next && starts[1] == next + 1) {
            const Column& last = columns_[next + 3];
            const bool opaque = last.least == last.most && (last.most == 255 || last.most == 1);
            if (leicaOrder_ || opaque) {
                starts = {leicaOrder_ ? next + 1 : next};
            }
        }
        for (const std::size_t start : starts) {
            found.push_back({position, start});
        }
        const auto doubtful = [&](std::size_t start) {
            const bool unit = within(start, 1, false);
            return unit ? holdsNormals(start) : !within(start, 65535, true) || within(start, kDimmestColour - 1, true);
        };
        if (starts.size() != 1 || doubtful(starts[0])) {
            found.push_back({position});
        }
    }

    bool leicaOrder_;
    std::optional<std::size_t> hexColumn_;
    std::vector<Column> columns_;
};

/// Whether three headings differ only in x, y and z, as px, py and pz do, and are not those of normals.
bool namesVector(std::span<const std::string> headings) {
    const std::string first = lowerCase(headings[0]);
    if (first == "nx" || first == "n_x" || first.find("norm") != std::string::npos) {
        return false;
    }
    for (std::size_t at = first.find('x'); at != std::string::npos; at = first.find('x', at + 1)) {
        const auto along = [&](const char* axis) { return std::string(first).replace(at, 1, axis); };
        if (lowerCase(headings[1]) == along("y") && lowerCase(headings[2]) == along("z")) {
            return true;
        }
    }
    return false;
}

std::string columnsFromValues(const InputFile& file, const TableSample& sample, std::vector<std::string>& notices) {
    AmbiguousColumns::Table table;
    std::vector<Reading> readings = Evidence(sample).readings();
    for (std::size_t first = 0; first + 3 <= sample.headings.size() && readings.size() < kMostCandidates; ++first) {
        if (namesVector(std::span(sample.headings).subspan(first)) &&
            std::ranges::count(readings, first, &Reading::position) == 0) {
            readings.push_back({first});
        }
    }
    for (const Reading& reading : readings) {
        table.candidates.push_back(reading.text());
    }
    if (table.candidates.size() == 1) {
        if (sample.width > 3 || !sample.headings.empty()) {
            notices.push_back(
                fmt::format("going by their values, its {} columns are read as {}; set columns to change that",
                            sample.width, table.candidates[0]));
        }
        return table.candidates[0];
    }
    if (!sample.headings.empty()) {
        table.rows.push_back(sample.headings);
    }
    std::copy_n(sample.rows.begin(), std::min(kRowsShown, sample.rows.size()), std::back_inserter(table.rows));
    const std::string options =
        table.candidates.empty() ? "do not begin with x, y and z" : "could be " + alternatives(table.candidates);
    throw AmbiguousColumns(fmt::format("{}: its {} columns are ambiguous: they {}; say what they hold with --columns",
                                       file.path().string(), sample.width, options),
                           std::move(table));
}

} // namespace

std::string meaningOf(std::string_view heading) {
    std::string word = lowerCase(heading.substr(0, heading.find_first_of("([", 1)));
    std::erase_if(word, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    for (const std::string_view prefix :
         {"position", "pos", "point", "coordinate", "coord", "colour", "color", "diffuse", "scalar"}) {
        if (word.starts_with(prefix) && !word.starts_with("points") && !word.starts_with("colors")) {
            word.erase(0, prefix.size());
        }
    }
    for (const std::string_view suffix : {"coordinate", "coord", "pos", "mm", "cm", "um", "m"}) {
        if (word.size() == suffix.size() + 1 && word.ends_with(suffix)) {
            word.resize(1);
        }
    }
    // Rf is CloudCompare's, and the numbered components are ParaView's.
    constexpr std::array kSynonyms{"x easting east points0",
                                   "y northing north points1",
                                   "z elevation height altitude points2",
                                   "r red rf rgb0 rgba0 colors0",
                                   "g green gf rgb1 rgba1 colors1",
                                   "b blue bf rgb2 rgba2 colors2",
                                   "rgb rgba",
                                   "amplitude",
                                   "phase"};
    for (const char* synonyms : kSynonyms) {
        if (const std::vector<std::string_view> words = wordsOf(synonyms); std::ranges::count(words, word) > 0) {
            return std::string(words.front());
        }
    }
    return "_";
}

std::vector<Property> chooseColumns(const InputFile& file, const TableSample& sample, const ReadOptions& options,
                                    std::vector<std::string>& notices) {
    std::vector<Property> properties(sample.width, {"_", ValueType::Float64});
    const auto named = [&](std::string_view name) { return std::ranges::count(properties, name, &Property::name) > 0; };
    // A heading that is the very name wins over a synonym: z over a height above the ground.
    for (const bool exact : {true, false}) {
        for (std::size_t column = 0; options.columns.empty() && column < sample.headings.size(); ++column) {
            const std::string meaning = meaningOf(sample.headings[column]);
            if (!named(meaning) && (!exact || meaning == lowerCase(sample.headings[column]))) {
                properties[column].name = meaning;
            }
        }
    }
    if (named("x") && named("y") && named("z")) {
        if (const auto hex = hexColumnOf(sample); hex && !named("rgb") && properties[*hex].name == "_") {
            properties[*hex].name = "rgb"; // Columns of red, green and blue still win over it.
        } else if (std::ranges::count_if(std::array{"r", "g", "b"}, named) == 2) {
            notices.emplace_back("its header names only two of red, green and blue, so it has no colour");
        }
        return properties;
    }
    const std::string list = options.columns.empty() ? columnsFromValues(file, sample, notices) : options.columns;
    const std::vector<std::string_view> names = split(list, ',');
    if (names.size() > sample.width) {
        file.fail(fmt::format("it has {} columns, but columns is set to {}", sample.width, list));
    }
    for (std::size_t column = 0; column < sample.width; ++column) {
        properties[column].name = column < names.size() ? names[column] : "_";
    }
    return properties;
}

} // namespace zoneplate
