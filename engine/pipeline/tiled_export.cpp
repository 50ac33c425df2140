#include "zoneplate/pipeline/tiled_export.hpp"

#include "zoneplate/pipeline/hologram_export.hpp"
#include "zoneplate/pipeline/job_identity.hpp"
#include "zoneplate/pipeline/tile_journal.hpp"
#include "zoneplate/pipeline/tiled_files.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// Waiting for the disk after every small tile would take longer than computing it.
constexpr std::chrono::milliseconds kBetweenCheckpoints{200};

/// Whatever the order of the files.
fs::path journalOf(const OutputSet& outputs, std::span<const fs::path> files) {
    return outputs.partOf(std::ranges::min(files, {}, &fs::path::filename)).replace_extension(".resume");
}

std::string namesOf(std::span<const fs::path> files) {
    std::multiset<std::string> names;
    for (const fs::path& file : files) {
        names.insert(file.filename().string());
    }
    return fmt::format("-o {}", fmt::join(names, " -o "));
}

/// The leader's part of an export: the files, and the journal that vouches for their tiles.
class Writer {
public:
    /// Gives the job the tiling and the finished steps of an earlier run of it, if there was one.
    /// Throws FileError if that would replace the finished steps of another job.
    Writer(const OutputSet& outputs, const TiledExport& request, const std::string& identity, TileJob& job)
        : request_(request), journal_(journalOf(outputs, request.files), job.parameters.wavelengths.size()) {
        if (!resume(outputs, identity, job)) {
            start(outputs, identity, job);
        }
        steps_ = job.steps();
        saved_ = job.done.size();
        notify(fmt::format("{} tiles of {}x{}", job.tiling.count(job.parameters.size), job.tiling.tile.width,
                           job.tiling.tile.height) +
               (saved_ > 0 ? fmt::format("; resuming with {} done", shareSaved()) : ""));
        job.take = [this](const Tile& tile) { files_->put(tile); };
        job.note = [this](std::uint64_t step, const std::vector<TileSums>& sums) {
            unsaved_[step] = sums;
            if (Clock::now() >= nextCheckpoint_) {
                checkpoint();
            }
        };
    }

    std::vector<fs::path> finish(OutputSet& outputs, const ProjectText& carried,
                                 const std::vector<std::vector<double>>& powers) {
        checkpoint();
        if (!files_->haveMark(mark_)) {
            discard();
            throw FileError(request_.files.front().string() + ": another program changed the unfinished files");
        }
        files_->finish(outputs, carried, powers);
        std::vector<fs::path> written = outputs.commit();
        journal_.remove();
        return written;
    }

    /// After a failure, keeps the work if there is any.
    void leave(std::string_view command) {
        try {
            checkpoint();
        } catch (const FileError&) {
            unsaved_.clear(); // Those steps will be done again.
        }
        if (saved_ == 0) {
            discard();
        } else {
            notify(fmt::format("{} is done, and kept in {}; {} goes on from there", shareSaved(),
                               files_->parts().front().filename().string(), command));
        }
    }

    void discard() {
        files_->remove();
        journal_.remove();
        saved_ = 0;
    }

private:
    bool resume(const OutputSet& outputs, const std::string& identity, TileJob& job) {
        const std::optional<TileJournal::Heading>& earlier = journal_.heading();
        if (!earlier) {
            return false;
        }
        if (journal_.identity() != identity) {
            const auto [before, now] = firstDifference(journal_.identity(), identity);
            throw FileError(fmt::format("{}: it keeps the finished tiles of a hologram with {}, and this one has {}; "
                                        "go on as before, or delete it and the .part files to start afresh",
                                        journal_.path().filename().string(), before, now));
        }
        if (!files_.emplace(outputs, job.parameters, request_.files, earlier->tiling.block()).haveMark(earlier->mark)) {
            notify("starting afresh: an unfinished file is missing, or another run has replaced it");
            return false;
        }
        if (request_.tile && job.tiling.tile != earlier->tiling.tile) {
            notify("the tiles keep the size that they began with");
        }
        mark_ = earlier->mark;
        job.tiling.tile = earlier->tiling.tile;
        job.tiling.sceneMemory = earlier->tiling.memory;
        // What is free changes from run to run, and with less, surfaces might be sampled more coarsely.
        if (job.parameters.memory == earlier->memoryAsked) {
            job.tiling.memory = earlier->tiling.memory;
        }
        job.done = journal_.resume();
        return true;
    }

    void start(const OutputSet& outputs, const std::string& identity, TileJob& job) {
        std::random_device random;
        mark_ = std::uniform_int_distribution<std::uint64_t>()(random);
        files_.emplace(outputs, job.parameters, request_.files, job.tiling.block());
        try {
            journal_.restart({mark_, job.tiling, job.parameters.memory}, identity);
            files_->create(mark_);
        } catch (const FileError&) {
            discard();
            throw;
        }
    }

    /// A step goes into the journal only when its tile is on the disk.
    void checkpoint() {
        // After a failed sync, another may succeed with the tiles lost.
        const TileLedger steps = std::exchange(unsaved_, {});
        files_->sync();
        journal_.add(steps);
        saved_ += steps.size();
        nextCheckpoint_ = Clock::now() + kBetweenCheckpoints;
    }

    [[nodiscard]] std::string shareSaved() const { return fmt::format("{}%", 100 * saved_ / steps_); }

    void notify(const std::string& notice) const {
        if (request_.notify) {
            request_.notify(notice);
        }
    }

    const TiledExport& request_;
    TileJournal journal_;
    std::optional<TiledFiles> files_;
    std::uint64_t mark_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t saved_ = 0;
    TileLedger unsaved_;
    Clock::time_point nextCheckpoint_;
};

} // namespace

void checkTiledExport(const OutputSet& outputs, const Parameters& parameters, std::span<const fs::path> files) {
    if (const std::string cause = whyNotInTiles(parameters, files); !cause.empty() || files.empty()) {
        throw ParameterError("tile", "tile: " + (files.empty() ? "there is no file to write" : cause));
    }
    const TiledFiles tiled(outputs, parameters, files, Tiling{parameters.size}.block());
    std::vector<fs::path> planned = tiled.parts();
    planned.push_back(journalOf(outputs, files));
    for (const fs::path& file : files) {
        std::ranges::copy(hologramFiles(file, parameters), std::back_inserter(planned));
    }
    outputs.check(planned);
    tiled.checkRoom();
}

TiledResult exportInTiles(OutputSet& outputs, std::span<Pipeline> pipelines, const TiledExport& request,
                          Workers& workers, const Control& control) {
    const Parameters parameters = request.project.settings.resolve();
    const long images = imagesAmong(request.files);
    TileJob job{.parameters = parameters,
                .tiling = Tiling::plan(parameters, pipelines.front().device(), request.tile),
                .field = images < std::ssize(request.files),
                .levels = images > 0};
    const std::string identity = identityOf(parameters) + identityOf(*request.cloud);
    checkSameJob(workers, identity, control);
    if (!workers.leads()) {
        computeTiles(pipelines, job, workers, control);
        return {};
    }

    checkTiledExport(outputs, parameters, request.files);
    Writer writer(outputs, request, identity + namesOf(request.files), job);
    try {
        const std::vector<std::vector<double>> powers = computeTiles(pipelines, job, workers, control);
        TiledResult result;
        for (const std::vector<double>& power : powers) {
            result.powers.push_back(relativePowers(power, powers.front()));
        }
        const ExportNote note{.focus = pipelines.front().focus(parameters), .resolved = resolvedChoices(parameters)};
        result.files = writer.finish(outputs, {request.project, note}, result.powers);
        return result;
    } catch (const SceneError&) {
        writer.discard(); // The same job would fail again.
        throw;
    } catch (const OutOfMemoryError&) {
        writer.leave("the command, with more memory,");
        throw;
    } catch (...) {
        writer.leave("the same command");
        throw;
    }
}

} // namespace zoneplate
