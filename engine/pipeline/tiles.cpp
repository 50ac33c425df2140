#include "zoneplate/pipeline/tiles.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/encoding/scaling.hpp"
#include "zoneplate/pipeline/parcel.hpp"

#include <cstring>
#include <mutex>

namespace zoneplate {
namespace {

int passesOf(const TileJob& job) {
    return job.levels && needsScale(job.parameters.encoding) ? 2 : 1;
}

/// Steps are numbered by frame, then by pass, then by tile. The last pass of a frame makes its tiles.
class TileRun {
public:
    TileRun(std::span<Pipeline> pipelines, const TileJob& job, Workers& workers, const Control& control)
        : pipelines_(pipelines), job_(job), workers_(workers), control_(control),
          tiling_(shared(workers, std::vector{job.tiling}, control).front()), parameters_(job.parameters),
          tiles_(tiling_.count(parameters_.size)), ledger_(job.done) {
        parameters_.memory = tiling_.memory;
    }

    /// Returns the powers, on the leader.
    std::vector<double> makeFrame(int index) {
        parameters_.frame = parameters_.frames > 1 ? index + 1 : parameters_.frame;
        frameStart_ = index * tiles_ * passesOf(job_);
        brightness_.clear();
        if (passesOf(job_) > 1) {
            brightness_ = shared(workers_, brightnessOf(runPass(frameStart_, false)), control_);
        }
        const std::vector<TileSums> sums = runPass(frameStart_ + (passesOf(job_) - 1) * tiles_, true);
        std::vector<double> power;
        for (std::size_t channel = 0; job_.levels && channel < sums.size(); ++channel) {
            power.push_back(std::pow(gainOf(parameters_.encoding, brightnessOf(sums), sums[channel].fit), 2));
        }
        if (!power.empty()) {
            checkNotBlank(power);
        }
        return power;
    }

private:
    /// The parts of a step's result, which follow each other.
    struct Layout {
        Window window;
        std::size_t field = 0;
        std::size_t levels = 0;
    };

    [[nodiscard]] Layout layoutOf(std::uint64_t step, bool makesTiles) const {
        const Window window = tiling_.window(static_cast<long>(step % tiles_), parameters_);
        const Parameters part = cutTo(parameters_, window);
        return {window, makesTiles && job_.field ? fieldBytes(part) : 0,
                makesTiles && job_.levels ? levelBytes(part) : 0};
    }

    static std::vector<Brightness> brightnessOf(const std::vector<TileSums>& sums) {
        std::vector<Brightness> brightness(sums.size());
        std::ranges::transform(sums, brightness.begin(), &TileSums::brightness);
        return brightness;
    }

    /// Returns the sums over all tiles, on the leader.
    std::vector<TileSums> runPass(std::uint64_t first, bool makesTiles) {
        Work work{pipelines_.size()};
        for (std::uint64_t step = first; step < first + tiles_; ++step) {
            if (!ledger_.contains(step)) {
                work.tasks.push_back(step);
            }
        }
        work.compute = [&](std::size_t worker, std::uint64_t step, const Control& control) {
            return compute(pipelines_[worker], layoutOf(step, makesTiles), control);
        };
        work.write = [&](std::uint64_t step, Bytes result) {
            accept(step, layoutOf(step, makesTiles), std::move(result));
        };
        const auto show = [&, before = static_cast<double>(ledger_.size())](double share) {
            control_.advance((before + share * static_cast<double>(work.tasks.size())) /
                             static_cast<double>(job_.steps()));
        };
        workers_.run(work, {control_.stop, show});
        return workers_.leads() ? checkedSums(first) : std::vector<TileSums>();
    }

    Bytes compute(Pipeline& pipeline, const Layout& layout, const Control& control) {
        Bytes result = swapSpare({});
        result.resize(layout.field + layout.levels + parameters_.wavelengths.size() * sizeof(TileSums));
        const std::span room(result);
        const std::vector<TileSums> sums =
            pipeline.tile(parameters_,
                          {layout.window, room.first(layout.field), room.subspan(layout.field, layout.levels),
                           brightness_, tiling_.sceneMemory},
                          control);
        std::memcpy(&result[layout.field + layout.levels], sums.data(), sums.size() * sizeof(TileSums));
        return result;
    }

    void accept(std::uint64_t step, const Layout& layout, Bytes result) {
        const std::span<const std::byte> bytes(result);
        const auto sums = valuesIn<std::vector<TileSums>>(bytes.subspan(layout.field + layout.levels));
        if (const auto earlier = ledger_.find(frameStart_);
            earlier != ledger_.end() && earlier->second.front().sources != sums.front().sources) {
            throw DeviceError(
                "two devices or two runs sampled the surfaces differently, which would leave seams; use "
                "one kind of device with as much memory as the job began with, or delete the .resume file");
        }
        if (layout.field + layout.levels > 0) {
            job_.take({parameters_.frame, layout.window, bytes.first(layout.field),
                       bytes.subspan(layout.field, layout.levels)});
        }
        if (job_.note) {
            job_.note(step, sums);
        }
        ledger_[step] = sums;
        swapSpare(std::move(result));
    }

    /// The memory of a written tile serves the next: fresh pages take longer to map than a GPU takes to fill them.
    Bytes swapSpare(Bytes bytes) {
        const std::scoped_lock lock(mutex_);
        return std::exchange(spare_, std::move(bytes));
    }

    [[nodiscard]] std::vector<TileSums> checkedSums(std::uint64_t first) const {
        std::vector<TileSums> total(parameters_.wavelengths.size());
        for (std::uint64_t step = first; step < first + tiles_; ++step) {
            for (auto sum = total.begin(); const TileSums& part : ledger_.at(step)) {
                sum->light += part.light;
                sum->brightness.merge(part.brightness);
                sum++->fit.merge(part.fit);
            }
        }
        std::vector<LightBalance> light(total.size());
        std::ranges::transform(total, light.begin(), &TileSums::light);
        checkLight(light, parameters_);
        return total;
    }

    std::span<Pipeline> pipelines_;
    const TileJob& job_;
    Workers& workers_;
    const Control& control_;
    Tiling tiling_;
    Parameters parameters_;
    std::uint64_t tiles_;
    TileLedger ledger_;

    std::uint64_t frameStart_ = 0;
    std::vector<Brightness> brightness_;
    std::mutex mutex_;
    Bytes spare_;
};

} // namespace

std::uint64_t TileJob::steps() const {
    return tiling.count(parameters.size) * passesOf(*this) * parameters.frames;
}

std::string whyNotByTile(Encoding encoding) {
    std::string cause;
    if (encoding == Encoding::OptimisedPhase || encoding == Encoding::WeightedGs) {
        cause = "optimises all pixels together";
    } else if (encoding == Encoding::DiffusedBinary) {
        cause = "passes each pixel's error on to all that follow";
    } else if (recipeOf(encoding).iris == Recipe::Iris::UpperHalfOfBand) {
        cause = "filters the whole field";
    } else {
        return {};
    }
    return parameterSpec("encoding").format({.encoding = encoding}) + ' ' + cause;
}

std::vector<std::vector<double>> computeTiles(std::span<Pipeline> pipelines, const TileJob& job, Workers& workers,
                                              const Control& control) {
    validate(job.parameters);
    if (const std::string cause = whyNotByTile(job.parameters.encoding); job.levels && !cause.empty()) {
        throw ParameterError("encoding", "encoding: " + cause + ", so it cannot be made in tiles");
    }
    if (workers.leads() && std::min(job.tiling.tile.width, job.tiling.tile.height) < 1) {
        throw ParameterError("tile", "tile: the job has no tiling; Tiling::plan() makes one");
    }
    TileRun run(pipelines, job, workers, control);
    std::vector<std::vector<double>> powers;
    for (int frame = 0; frame < job.parameters.frames; ++frame) {
        if (std::vector<double> power = run.makeFrame(frame); !power.empty()) {
            powers.push_back(std::move(power));
        }
    }
    return powers;
}

} // namespace zoneplate
