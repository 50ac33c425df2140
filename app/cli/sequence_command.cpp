#include "sequence_command.hpp"

#include "reports.hpp"
#include "terminal.hpp"
#include "zoneplate/core/codecs.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/pipeline/sequence.hpp"

#include <fmt/format.h>

#include <iostream>
#include <mutex>

namespace zoneplate::cli {
namespace {

/// "7", "7-20", "7-" or "-20".
void readSteps(const std::string& text, Sequence& sequence) try {
    const std::vector<std::string_view> ends = split(text, '-');
    if (ends.size() > 2) {
        throw Error("too many ends");
    }
    const codec::Codec<std::uint64_t> number = codec::seed();
    sequence.firstStep = ends.front().empty() ? sequence.firstStep : number.parse(ends.front());
    sequence.lastStep = ends.back().empty() ? sequence.lastStep : number.parse(ends.back());
} catch (const Error&) {
    throw UsageError("steps: " + inQuotes(text) + " is not a number or a range, such as 7, 7-20 or 7-");
}

std::string powerNotice(const std::vector<double>& powers, const std::vector<double>& wavelengths) {
    std::vector<std::string> ranges;
    for (const double wavelength : wavelengths) {
        double least = kInfinity;
        double most = 0;
        for (std::size_t index = ranges.size(); index < powers.size(); index += wavelengths.size()) {
            least = std::min(least, powers[index]);
            most = std::max(most, powers[index]);
        }
        ranges.push_back(fmt::format("{:.4g} to {:.4g} at {}", least, most, formatLength(wavelength)));
    }
    return fmt::format("relative laser power: {}; each image carries its own", fmt::join(ranges, ", "));
}

} // namespace

bool asksForSequence(const Arguments& arguments, const Job& job) {
    const bool isSequence = arguments.turntable > 0 || isSeries(job.project().cloud);
    if (!isSequence && !arguments.steps.empty()) {
        throw UsageError("--steps needs --turntable, or a numbered series such as scan_%04d.ply");
    }
    if (isSequence && !job.recording().empty()) {
        throw UsageError("the input is a saved hologram, and a sequence needs clouds");
    }
    if (isSequence && arguments.tile) {
        throw UsageError("each step of a sequence is made in one piece; leave out --tile");
    }
    return isSequence;
}

void generateSequence(const Arguments& arguments, const Job& job, Workers& workers) {
    Sequence sequence{job.project(), arguments.outputs, arguments.turntable};
    if (!arguments.steps.empty()) {
        readSteps(arguments.steps, sequence);
    }
    sequence.otherInputs = job.inputs();

    std::mutex terminal; // Steps are written on another thread than the one that shows progress.
    Activity computing("Computing", Activity::Length::Long);
    const Control shown = computing.control();
    std::vector<double> powers;
    std::optional<std::uint64_t> lastWritten;
    sequence.onNotice = [&](const std::string& notice) {
        const std::scoped_lock lock(terminal);
        computing.clear();
        printNotices({notice});
    };
    sequence.onWritten = [&](const WrittenStep& step) {
        const std::scoped_lock lock(terminal);
        computing.clear();
        for (const std::filesystem::path& file : step.files) {
            std::cout << file.string() << '\n';
        }
        std::cout.flush();
        std::ranges::copy(step.powers, std::back_inserter(powers));
        lastWritten = step.number;
    };
    try {
        exportSequence(workers, sequence, {shown.stop, [&](double share) {
                                               const std::scoped_lock lock(terminal);
                                               shown.advance(share);
                                           }});
    } catch (const std::exception& error) {
        if (lastWritten) {
            sequence.onNotice(fmt::format("the steps up to {} are written; --steps {}- writes the rest", *lastWritten,
                                          *lastWritten + 1));
            if (dynamic_cast<const Cancelled*>(&error) != nullptr) {
                throw CancelledPartWay();
            }
        }
        throw;
    }
    if (powers.size() > 1) {
        sequence.onNotice(powerNotice(powers, job.parameters().wavelengths));
    }
    printNotices(irisNotices(job.parameters()));
}

} // namespace zoneplate::cli
