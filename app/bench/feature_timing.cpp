#include "bench/feature_timing.hpp"

#include "bench/scenes.hpp"
#include "bench/scratch_files.hpp"
#include "bench/timing.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/pipeline/sequence.hpp"

#include <fmt/core.h>

namespace zoneplate::bench {
namespace {

namespace fs = std::filesystem;

constexpr double kTimingMilliseconds = 60;
constexpr std::size_t kSpots = 100;
constexpr int kTurntableSteps = 8;

class Features {
public:
    Features(const FeatureInput& input, Device device, const Control& control)
        : control_{control.stop}, pipeline_(device), project_{folder_ / "cloud.ply"} {
        const std::shared_ptr<const PointCloud> shell = benchmarkScene("shell-1m", 1, input.points).cloud;
        writeColouredPly(project_.cloud, *shell);
        writeXyz(folder_ / "cloud.xyz", *shell);
        writeXyz(folder_ / "spots.xyz", *benchmarkScene("hd-1k", 1, kSpots).cloud);
        project_.settings.set("size", fmt::format("{}x{}", input.panel.width, input.panel.height));
        project_.settings.set("device", device.isCuda() ? std::to_string(device.id()) : "cpu");
    }

    void timeScene() {
        add("Load a binary PLY", [&] { open(project_.cloud); });
        add("Load a text file", [&] { open(folder_ / "cloud.xyz"); });
        const std::shared_ptr<const PointCloud> cloud = open(project_.cloud);
        const Parameters parameters = project_.settings.resolve();
        std::vector<double> finding;
        for (int run = 0; run < 3; ++run) {
            pipeline_.setCloud(std::make_shared<PointCloud>(*cloud));
            pipeline_.synthesise(parameters, control_);
            finding.push_back(stageTime("scene"));
        }
        std::vector<double> arranging;
        const double field = time([&] {
            pipeline_.synthesise(parameters, control_);
            arranging.push_back(stageTime("scene"));
        });
        std::ranges::sort(finding);
        std::ranges::sort(arranging);
        times_.push_back({"Occlusion and surfaces, for a new cloud", medianOf(finding)});
        times_.push_back({"Occlusion and surfaces, after a move", medianOf(arranging)});
        times_.push_back({"The field, with occlusion and surfaces", field});
    }

    void timeEncodings() {
        for (const std::string& encoding : parameterSpec("encoding").choices) {
            Settings settings = project_.settings;
            settings.set("encoding", encoding);
            if (settings.values().encoding != Encoding::WeightedGs) {
                const Parameters parameters = settings.resolve();
                add("Encode: " + encoding, [&] { pipeline_.encode(parameters, control_); });
            }
        }
        Settings lens = project_.settings;
        lens.set("focal-length", "200mm");
        lens.set("placement", "fit");
        lens.set("wavelength", "532nm");
        const Parameters parameters = lens.resolve();
        Pipeline spots(pipeline_.device());
        spots.setCloud(open(folder_ / "spots.xyz"));
        add(fmt::format("Encode: weighted-gs, {} spots, one wavelength", kSpots),
            [&] { spots.encode(parameters, control_); });
    }

    void timeOutputs() {
        Parameters refocused = project_.settings.resolve();
        refocused.focus = refocused.distance;
        add("Reconstruct at another depth", [&] {
            *refocused.focus += 1e-7;
            pipeline_.frame(View::Reconstruction, refocused, control_);
        });
        for (const char* extension : {".png", ".tif", ".npy"}) {
            add(fmt::format("Export a hologram: {}", extension),
                [&] { discard(exportHologram(pipeline_, project_, folder_ / "hologram" += extension, control_)); });
        }
        add("Export a reconstruction: .png",
            [&] { discard(exportReconstruction(pipeline_, project_, folder_ / "picture.png", control_)); });
    }

    void timeWholeJobs(const fs::path& program) {
        const fs::path image = folder_ / "hologram.png";
        add("Library: file to PNG, in a new pipeline", [&] {
            Pipeline fresh(pipeline_.device());
            fresh.setCloud(open(project_.cloud));
            discard(exportHologram(fresh, project_, image, control_));
        });
        Workers workers;
        const double turn = timeOnce([&] { exportSequence(workers, {project_, {image}, kTurntableSteps}, control_); });
        times_.push_back({fmt::format("Library: file to a turntable of {} PNGs", kTurntableSteps), turn});

        const auto generate = [&](const fs::path& cloud, const std::string& size) {
            runQuietly(program,
                       {"generate", cloud, "-o", image, "--size", size, "--device", project_.settings.text("device")});
            discard({image});
        };
        add("Command line: start and stop", [&] { runQuietly(program, {"--version"}); });
        add("Command line: start the device, for a tiny job", [&] { generate(folder_ / "spots.xyz", "64x64"); });
        add("Command line: file to PNG", [&] { generate(project_.cloud, project_.settings.text("size")); });
    }

    [[nodiscard]] const std::vector<FeatureTime>& times() const { return times_; }

private:
    [[nodiscard]] double time(const Run& run) const { return warmTime(run, kTimingMilliseconds, control_); }
    void add(const std::string& feature, const Run& run) { times_.push_back({feature, time(run)}); }

    std::shared_ptr<const PointCloud> open(const fs::path& file) {
        return openDocument(file, control_, project_.settings).cloud;
    }

    [[nodiscard]] double stageTime(std::string_view stage) const {
        return std::ranges::find(pipeline_.report().times, stage, &StageTime::stage)->milliseconds;
    }

    /// Replacing a file waits for the disk, and writing a new one does not.
    static void discard(const std::vector<fs::path>& files) {
        std::ranges::for_each(files, [](const fs::path& file) { fs::remove(file); });
    }

    Control control_;
    ScratchFolder folder_;
    Pipeline pipeline_;
    Project project_;
    std::vector<FeatureTime> times_;
};

} // namespace

std::vector<FeatureTime> timeFeatures(const FeatureInput& input, Device device, const fs::path& program,
                                      const Control& control) {
    Features features(input, device, control);
    features.timeScene();
    control.advance(0.2);
    features.timeEncodings();
    control.advance(0.6);
    features.timeOutputs();
    control.advance(0.7);
    features.timeWholeJobs(program);
    return features.times();
}

} // namespace zoneplate::bench
