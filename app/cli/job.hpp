#pragma once

#include "arguments.hpp"
#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/pipeline/workers.hpp"

namespace zoneplate::cli {

/// What a command works on: its input, with the settings of the input, the configurations and the flags, each over
/// the one before. Making one checks the parameters and does nothing slow.
class Job {
public:
    explicit Job(const Arguments& arguments);

    [[nodiscard]] const Project& project() const { return document_.project; }
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    [[nodiscard]] const Recording& recording() const { return document_.recording; }
    [[nodiscard]] const std::shared_ptr<const PointCloud>& cloud() const { return document_.cloud; }
    [[nodiscard]] std::size_t points() const { return document_.cloud ? document_.cloud->size() : 0; }

    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }
    /// A mesh's textures are known only after start(), so call it before and after.
    void protectInputs(OutputSet& outputs) const;

    /// Reads the cloud and starts the device.
    Pipeline start();
    /// Likewise, with a pipeline for each of this process's workers.
    std::vector<Pipeline> start(const Workers& workers);

private:
    void openHologram(const Arguments& arguments);
    std::vector<Pipeline> startOn(const std::string& devices, Seat onMachine);

    std::vector<std::filesystem::path> inputs_;
    Document document_;
    Parameters parameters_;
};

} // namespace zoneplate::cli
