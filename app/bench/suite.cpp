#include "bench/suite.hpp"

#include "bench/feature_timing.hpp"
#include "bench/field_timing.hpp"
#include "bench/timing.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

namespace zoneplate::bench {
namespace {

using Names = std::vector<std::string>;

const Names kSettings{"device", "memory", "method", "model", "tolerance"};
const Names kWholeSuite{"hd-100k",   "hd-1m",  "shell-1m", "hd-10m", "deep-1m", "uhd-rgb-1m", "direct-fresnel",
                        "direct-rs", "cublas", "layers",   "cores",  "small",   "large"};
/// The direct method's time grows with the points, and a million take minutes on a small CPU.
constexpr std::size_t kDirectPointsOnCpu = 20'000;
constexpr FeatureInput kSmall{10'000, {512, 512}};
constexpr FeatureInput kLarge{1'000'000, {1920, 1080}};

const Column kTime{"median_ms", "Time", Unit::Milliseconds};
const Column kError{"error", "Error", Unit::Error};
const Column kMemory{"peak_memory_bytes", "Peak memory", Unit::Bytes};
const Column kOverPlainLoop{"times_faster_than_plain_loop", "Faster than the plain loop", Unit::Ratio};

bool holds(const Names& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

void check(const SuiteOptions& options) {
    Names known = kWholeSuite;
    std::ranges::copy_if(benchmarkSceneNames(), std::back_inserter(known),
                         [](const std::string& name) { return !holds(kWholeSuite, name); });
    for (const std::string& row : options.rows) {
        if (!holds(known, row)) {
            throw ParameterError("rows", "rows: " + inQuotes(row) + " is not " + alternatives(known));
        }
    }
    for (const auto& [name, text] : options.settings.chosen()) {
        if (!holds(kSettings, name)) {
            throw ParameterError(name, name + ": the suite has scenes of its own; name a cloud, or set only " +
                                           alternatives(kSettings));
        }
    }
}

class Suite {
public:
    explicit Suite(const SuiteOptions& options)
        : options_(options), choice_(selectDevice(options.settings.text("device"))) {
        if (!choice_.notice.empty()) {
            notes_.push_back("Note: " + choice_.notice + '.');
        }
    }

    void run(const std::string& row, const Control& control) {
        try {
            if (row == "cublas") {
                addRival(row, Rival::CublasProduct, "direct-fresnel", control);
            } else if (row == "layers") {
                addRival(row, Rival::Layers, "hd-1m", control);
            } else if (row == "cores") {
                addCores(control);
            } else if (row == "small" || row == "large") {
                addFeatures(row, control);
            } else {
                addField(row, control);
            }
        } catch (const DeviceError& error) {
            notes_.push_back(fmt::format("Not measured: {}, because {}.", row, error.what()));
        }
    }

    [[nodiscard]] Results results() const {
        return {choice_.device.name(),
                cpuProperties().model,
                tbb::this_task_arena::max_concurrency(),
                {fields_, rivals_, cores_, features_},
                notes_};
    }

private:
    [[nodiscard]] BenchmarkScene sceneOf(const std::string& row) const {
        if (row.starts_with("direct-")) {
            BenchmarkScene scene =
                choice_.device.isCuda() ? benchmarkScene("hd-1m") : benchmarkScene("hd-1m", 1, kDirectPointsOnCpu);
            scene.parameters.method = Method::Direct;
            scene.parameters.model = row == "direct-rs" ? Model::RayleighSommerfeld : Model::Fresnel;
            return scene;
        }
        BenchmarkScene scene = benchmarkScene(row);
        for (const auto& [name, text] : options_.settings.chosen()) {
            parameterSpec(name).parse(scene.parameters, text);
        }
        return scene;
    }

    /// Returns the engine's time. A row is measured once.
    double addField(const std::string& row, const Control& control) {
        if (!engineTimes_.contains(row)) {
            const BenchmarkScene scene = sceneOf(row);
            const FieldTiming timing = timeEngine(scene, choice_.device, control);
            const double plain = timePlainLoop(scene, control);
            fields_.rows.push_back({row, static_cast<double>(scene.cloud->size()),
                                    parameterSpec("method").format(scene.parameters),
                                    parameterSpec("model").format(scene.parameters), timing.milliseconds, timing.error,
                                    static_cast<double>(timing.peakMemory), plain, plain / timing.milliseconds});
            engineTimes_[row] = timing.milliseconds;
            if (timing.planOfError != timing.plan) {
                notes_.push_back(fmt::format("The time of {} is for the plan '{}', and its error for '{}'.", row,
                                             timing.plan, timing.planOfError));
            }
        }
        return engineTimes_[row];
    }

    void addRival(const std::string& row, Rival rival, const std::string& engineRow, const Control& control) {
        const FieldTiming timing = timeRival(rival, sceneOf(engineRow), choice_.device, control);
        rivals_.rows.push_back({row, rival == Rival::Layers ? "64 depth layers" : "cuBLAS fp16 product", engineRow,
                                timing.milliseconds, timing.error, static_cast<double>(timing.peakMemory),
                                timing.milliseconds / addField(engineRow, control)});
    }

    void addCores(const Control& control) {
        const BenchmarkScene scene = sceneOf("hd-1m");
        const double plain = timePlainLoop(scene, control);
        Pipeline pipeline(Device::cpu());
        pipeline.setCloud(scene.cloud);
        const auto run = [&] { pipeline.synthesise(scene.parameters, {control.stop}); };
        run();
        const int all = tbb::this_task_arena::max_concurrency();
        double alone = 0;
        for (int limit = 1; limit < 2 * all; limit *= 2) {
            const int threads = std::min(limit, all);
            const double time =
                tbb::task_arena(threads).execute([&] { return medianOf(timeRepeatedly(run, 700, 1, {control.stop})); });
            alone = threads == 1 ? time : alone;
            cores_.rows.push_back(
                {static_cast<double>(threads), time, alone / time, threads == all ? Cell(plain / time) : Cell()});
        }
    }

    void addFeatures(const std::string& row, const Control& control) {
        const FeatureInput input = row == "small" ? kSmall : kLarge;
        const std::vector<FeatureTime> times = timeFeatures(input, choice_.device, options_.program, control);
        features_.columns.push_back({row + "_ms",
                                     fmt::format("{} points, {}x{}", row == "small" ? "10,000" : "1,000,000",
                                                 input.panel.width, input.panel.height),
                                     Unit::Milliseconds});
        for (std::size_t index = 0; index < times.size(); ++index) {
            if (index == features_.rows.size()) {
                features_.rows.push_back({times[index].feature});
            }
            features_.rows[index].emplace_back(times[index].milliseconds);
        }
    }

    const SuiteOptions& options_;
    DeviceChoice choice_;
    std::map<std::string, double> engineTimes_;
    Table fields_{"fields",
                  "The field",
                  {{"row", "Row"},
                   {"points", "Points", Unit::Count},
                   {"method", "Method"},
                   {"model", "Model"},
                   kTime,
                   kError,
                   kMemory,
                   {"plain_loop_ms", "Plain loop", Unit::Milliseconds},
                   kOverPlainLoop}};
    Table rivals_{"baselines",
                  "Other methods on the same device",
                  {{"row", "Row"},
                   {"method", "Method"},
                   {"against", "Against"},
                   kTime,
                   kError,
                   kMemory,
                   {"times_slower", "Slower", Unit::Ratio}}};
    Table cores_{"cores",
                 "hd-1m on the processor",
                 {{"threads", "Threads", Unit::Count}, kTime, {"speed_up", "Speed-up", Unit::Ratio}, kOverPlainLoop}};
    Table features_{"features", "Features, with three wavelengths", {{"feature", "Feature"}}};
    Names notes_;
};

} // namespace

Results runSuite(const SuiteOptions& options, const Control& control) {
    check(options);
    Names rows;
    std::ranges::copy_if(options.rows.empty() ? kWholeSuite : options.rows, std::back_inserter(rows),
                         [&rows](const std::string& row) { return !holds(rows, row); });
    Suite suite(options);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        suite.run(rows[index], control.step(static_cast<double>(index), static_cast<double>(rows.size())));
    }
    return suite.results();
}

} // namespace zoneplate::bench
