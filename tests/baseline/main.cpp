// Times the engine and the plain float64 loop in one run, so that their ratio holds on whatever machine runs it.
#include "support/oracle.hpp"
#include "support/scenes.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace zoneplate;

struct Options {
    std::string scene = "hd-1m";
    std::string device = "auto";
    std::vector<std::string> methods{"spectral", "direct"};
    std::vector<std::string> models{"rs", "fresnel"};
    std::uint64_t seed = 1;
    std::size_t plainPoints = 200;
    double seconds = 2;
};

double millisecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The loop's time grows with the number of points, so a few stand for them all.
double timePlainLoop(const PointCloud& cloud, const Parameters& parameters, std::size_t timedPoints) {
    std::vector<test::Source> sources = test::sourcesOf(cloud);
    sources.resize(std::min(timedPoints, cloud.size()));
    const double milliseconds = millisecondsOf([&] {
        for (const Channel& channel : resolveOptics(parameters).channels) {
            test::directField(sources, channel);
        }
    });
    return milliseconds * static_cast<double>(cloud.size()) / static_cast<double>(sources.size());
}

/// The median of warm runs. A first run of more than ten seconds stands by itself, as planning is no part of that.
double timeEngine(Pipeline& pipeline, const Parameters& parameters, double seconds) {
    const auto run = [&] { return millisecondsOf([&] { pipeline.synthesise(parameters); }); };
    if (const double first = run(); first > 10'000) {
        return first;
    }
    std::vector<double> times;
    for (double spent = 0; spent < 1000 * seconds; spent += times.back()) {
        times.push_back(run());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void compare(const Options& options) {
    const DeviceChoice choice = selectDevice(options.device);
    if (!choice.notice.empty()) {
        fmt::print(stderr, "{}\n", choice.notice);
    }
    auto [parameters, cloud] = test::benchmarkScene(options.scene, options.seed);
    Pipeline pipeline(choice.device);
    pipeline.setCloud(cloud);

    fmt::print("{}, {} points, on {}\n", options.scene, cloud->size(), choice.device.name());
    fmt::print("Plain loop: {} threads of {}, scaled up from {} points\n\n", cpuProperties().threads,
               cpuProperties().model, std::min(options.plainPoints, cloud->size()));
    fmt::print("{:9}{:10}{:>16}{:>14}{:>12}\n", "model", "method", "plain loop, ms", "engine, ms", "ratio");
    for (const std::string& model : options.models) {
        parameters.model = model == "rs" ? Model::RayleighSommerfeld : Model::Fresnel;
        const double plain = timePlainLoop(*cloud, parameters, options.plainPoints);
        for (const std::string& method : options.methods) {
            parameters.method = method == "spectral" ? Method::Spectral : Method::Direct;
            const double engine = timeEngine(pipeline, parameters, options.seconds);
            fmt::print("{:9}{:10}{:16.0f}{:14.3f}{:12.1f}\n", model, method, plain, engine, plain / engine);
            std::fflush(stdout);
        }
    }
}

} // namespace

int main(int argc, char** argv) try {
    Options options;
    CLI::App app("Times the engine against the plain threaded float64 loop.");
    app.option_defaults()->always_capture_default();
    app.add_option("scene", options.scene, "A benchmark scene")->check(CLI::IsMember(test::benchmarkSceneNames()));
    app.add_option("--device", options.device, "auto, cpu or the number of a GPU");
    app.add_option("--method", options.methods)->delimiter(',')->check(CLI::IsMember(options.methods));
    app.add_option("--model", options.models)->delimiter(',')->check(CLI::IsMember(options.models));
    app.add_option("--seed", options.seed, "Decides the scene's points");
    app.add_option("--plain-points", options.plainPoints, "How many points the plain loop is timed on")
        ->check(CLI::PositiveNumber);
    app.add_option("--seconds", options.seconds, "How long to repeat each engine run")->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);
    compare(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "zoneplate-baseline: %s\n", error.what());
    return 1;
}
