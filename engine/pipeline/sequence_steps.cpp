#include "zoneplate/pipeline/sequence_steps.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/pipeline/parcel.hpp"
#include "zoneplate/pipeline/tile_choice.hpp"
#include "zoneplate/scene/surfaces.hpp"
#include "zoneplate/scene/turntable.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Numbers = std::vector<std::uint64_t>;

constexpr std::size_t kFewestDigits = 3;
/// Readers are threaded, but not throughout.
constexpr std::size_t kCloudsReadAtOnce = 2;

Numbers countingFrom(std::uint64_t first, std::size_t count) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

void setFrom(Settings& settings, std::string_view name, const Parameters& values) {
    settings.set(name, parameterSpec(name).format(values));
}

Document openCloud(const fs::path& file, const Settings& settings, const Control& control) {
    Document document = openDocument(file, control, settings);
    if (!document.cloud) {
        throw FileError(file.string() + ": this is not a cloud, and a sequence needs clouds");
    }
    return document;
}

fs::path resolved(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
}

} // namespace

struct SequenceSteps::Survey {
    Footprint footprint;
    UpAxis up = UpAxis::Auto; ///< Of the first cloud.
    bool isUpAlike = true;
};

bool isSeries(const fs::path& cloud) {
    std::error_code ignored;
    return NumberedFiles::parse(cloud) && !fs::exists(cloud, ignored);
}

SequenceSteps::SequenceSteps(Workers& workers, const Sequence& sequence, const Control& control)
    : sequence_(sequence), settings_(sequence.project.settings) {
    settings_.unset("device"); // The files are the same however the work is spread.
    if (sequence.turntable < 0 || sequence.turntable > kMostTurntableSteps) {
        throw ParameterError("turntable", fmt::format("turntable: a turn has 1 to {} steps", kMostTurntableSteps));
    }
    if (isSeries(sequence.project.cloud)) {
        series_ = NumberedFiles::parse(sequence.project.cloud);
        numbers_ = shared(workers, workers.leads() ? series_->existing() : Numbers(), control);
    } else {
        numbers_ = countingFrom(1, std::max(sequence.turntable, 1));
    }
    for (std::size_t step = 0; step < numbers_.size(); ++step) {
        if (numbers_[step] >= sequence.firstStep && numbers_[step] <= sequence.lastStep) {
            wanted_.push_back(step);
        }
    }
    if (wanted_.empty()) {
        throw ParameterError("steps", fmt::format("steps: none is in that range; the sequence runs from {} to {}",
                                                  numbers_.front(), numbers_.back()));
    }
    if (!workers.leads()) {
        return;
    }
    checkOutputs();
    checkFitsInOnePiece(sequence.project.settings.resolve(), sequence.outputs,
                        "a sequence is not made in tiles, so give each hologram a command of its own");
    const auto gap = std::ranges::adjacent_find(numbers_, [](auto number, auto next) { return next != number + 1; });
    if (gap != numbers_.end() && sequence.onNotice) {
        sequence.onNotice(fmt::format("the series has gaps, the first at {}", (*series_)[*gap + 1].string()));
    }
}

void SequenceSteps::checkOutputs() const {
    const Parameters parameters = settings_.resolve();
    std::vector<fs::path> files;
    for (const std::uint64_t step : wanted_) {
        for (const fs::path& output : outputs(step)) {
            std::ranges::move(hologramFiles(output, parameters), std::back_inserter(files));
        }
    }
    OutputSet set;
    protectInputs(set, sequence_.project, sequence_.otherInputs);
    protectInputs(set, {}, only_.document.origin.textures);
    // An OutputSet compares every output with every input, so it is told only of clouds that are in danger.
    std::set<fs::path> targets;
    std::ranges::transform(files, std::inserter(targets, targets.end()), resolved);
    for (const std::uint64_t number : numbers_) {
        if (series_ && targets.contains(resolved((*series_)[number]))) {
            set.protect((*series_)[number]);
            break;
        }
    }
    set.check(files);
}

SequenceSteps::Survey SequenceSteps::survey(Workers& workers, const Control& control) const {
    const auto surveyOf = [](const Document& document) {
        return Survey{footprintOf(*document.cloud), document.origin.shownUp};
    };
    if (!series_) {
        return surveyOf(only_.document);
    }
    Survey all;
    const auto measure = [&](std::size_t, std::uint64_t number, const Control& reading) {
        return parcelOf(std::vector{surveyOf(openCloud((*series_)[number], settings_, reading))});
    };
    const auto add = [&all](std::uint64_t, const Bytes& result) {
        const Survey one = Unpacker(result).next<std::vector<Survey>>().at(0);
        all.up = all.footprint.box.empty() ? one.up : all.up;
        all.isUpAlike = all.isUpAlike && one.up == all.up;
        all.footprint.include(one.footprint);
    };
    workers.run({1, numbers_, measure, add, kCloudsReadAtOnce}, control);
    return shared(workers, std::vector{all}, control).at(0);
}

OpenedStep SequenceSteps::withSurfaces(Document document, const Control& control) const {
    std::shared_ptr<const Surfaces> surfaces = findWantedSurfaces(*document.cloud, settings_.values(), control.stop);
    return {std::move(document), std::move(surfaces)};
}

void SequenceSteps::place(Workers& workers, const Control& control) {
    if (series_) {
        findBounds(workers, control);
        return;
    }
    only_.document = openCloud(sequence_.project.cloud, settings_, control);
    if (workers.leads() && !only_.document.origin.textures.empty()) {
        checkOutputs();
    }
    findBounds(workers, control);
    if (needsReopening(only_.document.origin, sequence_.project.settings, settings_)) {
        only_.document = openCloud(sequence_.project.cloud, settings_, {control.stop});
    }
    only_ = withSurfaces(only_.document, control);
}

void SequenceSteps::findBounds(Workers& workers, const Control& control) {
    const Parameters parameters = settings_.resolve();
    const bool turns = sequence_.turntable > 0;
    // Other placements use the bounds only for the centre of a rotation.
    if (parameters.bounds || (parameters.placement != Placement::Fit && !turns && parameters.rotation == Vec3{})) {
        return;
    }
    Survey found = survey(workers, control);
    if (!found.isUpAlike) {
        setFrom(settings_, "up", {.up = found.up});
        found = survey(workers, {control.stop});
    }
    setFrom(settings_, "bounds",
            {.bounds = turns ? sweptBox(found.footprint, parameters.rotation) : found.footprint.box});
}

std::vector<fs::path> SequenceSteps::outputs(std::size_t step) const {
    const std::size_t digits =
        std::max({kFewestDigits, series_ ? series_->digits() : 0, std::to_string(numbers_.back()).size()});
    std::vector<fs::path> files = sequence_.outputs;
    for (fs::path& file : files) {
        file = NumberedFiles::parse(file).value_or(NumberedFiles(file, digits))[number(step)];
    }
    return files;
}

OpenedStep SequenceSteps::open(std::size_t step, const Control& control) const {
    OpenedStep opened =
        series_ ? withSurfaces(openCloud((*series_)[number(step)], settings_, control), control) : only_;
    Settings& settings = opened.document.project.settings = settings_;
    if (const auto steps = static_cast<std::uint64_t>(sequence_.turntable); steps > 0) {
        const double turns = static_cast<double>((number(step) - numbers_.front()) % steps) / sequence_.turntable;
        setFrom(settings, "rotation", {.rotation = rotationAfterSpin(2 * kPi * turns, settings_.values().rotation)});
    }
    return opened;
}

} // namespace zoneplate
