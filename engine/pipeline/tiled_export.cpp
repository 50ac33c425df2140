#include "zoneplate/pipeline/tiled_export.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/stored_hologram.hpp"
#include "zoneplate/pipeline/tile_journal.hpp"
#include "zoneplate/pipeline/tiled_files.hpp"

#include <fmt/core.h>

#include <random>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLargestFieldInOnePiece = std::size_t{1} << 30U;
/// Waiting for the disk after every small tile would take longer than computing it.
constexpr std::chrono::milliseconds kBetweenCheckpoints{200};

long imagesAmong(std::span<const fs::path> files) {
    return std::ranges::count_if(
        files, [](const fs::path& file) { return isImage(fileTypeOf(file).value_or(FileType::Npy)); });
}

fs::path journalOf(const OutputSet& outputs, const fs::path& file) {
    return outputs.partOf(file).replace_extension(".resume");
}

/// The leader's part of an export: the files, and the journal that vouches for their tiles.
class Writer {
public:
    /// Gives the job the tiling and the finished steps of an earlier run of it, if there was one.
    Writer(const OutputSet& outputs, const TiledExport& request, std::uint64_t fingerprint, TileJob& job)
        : request_(request), journal_(journalOf(outputs, request.files.front()), job.parameters.wavelengths.size()) {
        const Size asked = request.tile.value_or(Size{});
        fingerprint ^= std::hash<std::string>()(
            fmt::format("{} {} {} {} {}", asked.width, asked.height, job.parameters.memory, job.field, job.levels));
        const std::optional<TileJournal::Heading> earlier = journal_.heading();
        if (earlier && earlier->fingerprint == fingerprint) {
            files_.emplace(outputs, job.parameters, request.files, earlier->tiling.block());
        }
        if (files_ && files_->haveMark(earlier->mark)) {
            mark_ = earlier->mark;
            job.tiling = earlier->tiling;
            job.done = journal_.resume();
        } else {
            if (earlier) {
                notify("starting afresh: the unfinished files are incomplete, or of another cloud or other options");
            }
            start(outputs, fingerprint, job);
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
    void leave() {
        try {
            checkpoint();
        } catch (const FileError&) {
            unsaved_.clear(); // Those steps will be done again.
        }
        if (saved_ == 0) {
            discard();
        } else {
            notify(fmt::format("{} is done, and kept in {}; the same command goes on from there", shareSaved(),
                               files_->parts().front().filename().string()));
        }
    }

    void discard() {
        files_->remove();
        journal_.remove();
        saved_ = 0;
    }

private:
    void start(const OutputSet& outputs, std::uint64_t fingerprint, TileJob& job) {
        std::random_device random;
        mark_ = std::uniform_int_distribution<std::uint64_t>()(random);
        files_.emplace(outputs, job.parameters, request_.files, job.tiling.block());
        try {
            journal_.restart({fingerprint, mark_, job.tiling});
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

std::string whyNotInTiles(const Parameters& parameters, std::span<const fs::path> files) {
    if (const auto other = std::ranges::find_if_not(files, hasWindows); other != files.end()) {
        return other->string() + " cannot be written in tiles; write a .tif or a .npy";
    }
    if (imagesAmong(files) == 0) {
        return {};
    }
    if (const std::string cause = whyNotByTile(parameters.encoding); !cause.empty()) {
        return "the encoding " + cause + ", so it cannot be made in tiles; phase, double-phase, bipolar and binary can";
    }
    if (parameters.packing != Packing::Grey) {
        return "the packing " + parameterSpec("packing").format(parameters) + " cannot be written in tiles; grey can";
    }
    return {};
}

bool needsTiles(const Parameters& parameters, std::span<const fs::path> files) {
    const std::size_t field = fieldBytes(parameters);
    // An image also takes the drive of each wavelength, and the light of one.
    const std::size_t forImages = parameters.size.area() * (parameters.wavelengths.size() + 2) * sizeof(float);
    const std::size_t least = field + (imagesAmong(files) > 0 ? forImages : 0);
    std::size_t budget = parameters.memory > 0 ? parameters.memory : SIZE_MAX;
    if (field <= kLargestFieldInOnePiece && least <= budget) {
        return false;
    }
    const std::string cause = whyNotInTiles(parameters, files);
    if (cause.empty()) {
        return true;
    }
    budget = std::min(budget, selectDevice(parameters.device).device.freeMemory());
    if (least > budget) {
        throw OutOfMemoryError(fmt::format(
            "not enough memory: in one piece, {}x{} pixels need at least {}, and the job may use {}; {}",
            parameters.size.width, parameters.size.height, describeBytes(least), describeBytes(budget), cause));
    }
    return false;
}

void checkTiledExport(const OutputSet& outputs, const Parameters& parameters, std::span<const fs::path> files) {
    if (const std::string cause = whyNotInTiles(parameters, files); !cause.empty() || files.empty()) {
        throw ParameterError("tile", "tile: " + (files.empty() ? "there is no file to write" : cause));
    }
    const TiledFiles tiled(outputs, parameters, files, Tiling{parameters.size}.block());
    std::vector<fs::path> planned = tiled.parts();
    planned.push_back(journalOf(outputs, files.front()));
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
    const std::uint64_t fingerprint = fingerprintOf(*request.cloud, parameters);
    const auto own = std::as_bytes(std::span(&fingerprint, 1));
    if (!std::ranges::equal(own, workers.share({own.begin(), own.end()}, control))) {
        throw Error(fmt::format("rank {} has another cloud or other options than rank 0", workers.inJob().index));
    }
    if (!workers.leads()) {
        computeTiles(pipelines, job, workers, control);
        return {};
    }

    checkTiledExport(outputs, parameters, request.files);
    Writer writer(outputs, request, fingerprint, job);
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
    } catch (...) {
        writer.leave();
        throw;
    }
}

} // namespace zoneplate
