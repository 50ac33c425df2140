#include "zoneplate/pipeline/sequence.hpp"

#include "zoneplate/pipeline/hologram_export.hpp"
#include "zoneplate/pipeline/parcel.hpp"
#include "zoneplate/pipeline/sequence_steps.hpp"

#include <fmt/core.h>

#include <future>
#include <set>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

/// While one step is on the device, the next is loaded and the one before is formatted.
constexpr std::size_t kLanes = 3;
/// Each cloud of a long series may have something to say.
constexpr std::size_t kMostNotices = 20;

struct Station {
    Pipeline pipeline;
    std::unique_ptr<std::mutex> inUse = std::make_unique<std::mutex>();
};

class SequenceExport {
public:
    SequenceExport(const Sequence& sequence, const SequenceSteps& steps, const DeviceList& devices)
        : sequence_(sequence), steps_(steps) {
        for (const Device device : devices.devices) {
            stations_.push_back({Pipeline(device)});
        }
    }

    /// Images record their laser power against that of the first step, so every worker must know it beforehand.
    void findReferencePower(Workers& workers, const Control& control) {
        if (workers.leads()) {
            const OpenedStep first = steps_.open(0, control);
            Parameters parameters = first.document.project.settings.resolve();
            parameters.frame = parameters.frames > 1 ? 1 : parameters.frame;
            Pipeline& pipeline = stations_.front().pipeline;
            first.giveTo(pipeline);
            referencePower_ = pipeline.power(parameters, control);
        }
        referencePower_ = shared(workers, referencePower_, control);
    }

    void run(Workers& workers, const Control& control) {
        workers.run({stations_.size(), steps_.wanted(), std::bind_front(&SequenceExport::compute, this),
                     std::bind_front(&SequenceExport::write, this), kLanes},
                    control);
    }

    void tell(const std::string& notice) {
        if (sequence_.onNotice && told_.size() <= kMostNotices && told_.insert(notice).second) {
            sequence_.onNotice(told_.size() > kMostNotices ? "further notes are left out" : notice);
        }
    }

private:
    /// The result holds each file's name and bytes, an empty name, the powers, and then any notices.
    Bytes compute(std::size_t worker, std::uint64_t step, const Control& control) try {
        OpenedStep opened = steps_.open(step, control);
        Document& document = opened.document;
        Station& station = stations_[worker];
        std::unique_lock lock(*station.inUse);
        control.advance(0);
        opened.giveTo(station.pipeline);

        Bytes result;
        const auto keep = [&result](const fs::path& file, const std::function<void(const ByteSink&)>& produce) {
            pack(result, file.string());
            packPieces(result, produce);
        };
        const auto release = [&] {
            std::ranges::copy(station.pipeline.report().notices, std::back_inserter(document.notices));
            lock.unlock();
        };
        std::vector<double> powers;
        for (const std::vector<double>& frame : writeHolograms({keep, referencePower_, release}, station.pipeline,
                                                               document.project, steps_.outputs(step), control)) {
            std::ranges::copy(frame, std::back_inserter(powers));
        }
        pack(result, std::string());
        pack(result, powers);
        for (const std::string& notice : document.notices) {
            pack(result, notice);
        }
        return result;
    } catch (const SceneError& error) {
        throw SceneError(fmt::format("step {}: {}", steps_.number(step), error.what()));
    }

    void write(std::uint64_t step, const Bytes& result) {
        Unpacker unpacker(result);
        OutputSet outputs;
        for (auto file = unpacker.next<std::string>(); !file.empty(); file = unpacker.next<std::string>()) {
            outputs.write(file, [&unpacker](const ByteSink& sink) { sink(unpacker.bytes()); });
        }
        const WrittenStep written{steps_.number(step), outputs.commit(), unpacker.next<std::vector<double>>()};
        while (!unpacker.empty()) {
            tell(unpacker.next<std::string>());
        }
        if (sequence_.onWritten) {
            sequence_.onWritten(written);
        }
    }

    const Sequence& sequence_;
    const SequenceSteps& steps_;
    std::vector<Station> stations_;
    std::vector<double> referencePower_;
    std::set<std::string> told_;
};

} // namespace

void exportSequence(Workers& workers, const Sequence& sequence, const Control& control) {
    const Parameters parameters = sequence.project.settings.resolve();
    SequenceSteps steps(workers, sequence, control);
    // The GPUs start while the clouds are read.
    std::future<DeviceList> starting =
        std::async(std::launch::async, selectDevices, parameters.device, workers.onMachine());
    const double reading = isSeries(sequence.project.cloud) ? 0.2 : 0;
    steps.place(workers, {control.stop, [&](double share) { control.advance(reading * share); }});

    const DeviceList devices = starting.get();
    SequenceExport job(sequence, steps, devices);
    if (workers.leads()) {
        std::ranges::for_each(devices.notices, std::bind_front(&SequenceExport::tell, &job));
    }
    if (imagesAmong(sequence.outputs) > 0) {
        job.findReferencePower(workers, {control.stop});
    }
    job.run(workers, {control.stop, [&](double share) { control.advance(reading + (1 - reading) * share); }});
}

} // namespace zoneplate
