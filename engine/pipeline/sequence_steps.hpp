#pragma once

#include "zoneplate/io/numbered_files.hpp"
#include "zoneplate/pipeline/sequence.hpp"

namespace zoneplate {

/// Private. All that the host does for a step before a device takes it.
struct OpenedStep {
    Document document; ///< Its settings make the step again by themselves.
    std::shared_ptr<const Surfaces> surfaces;

    void giveTo(Pipeline& pipeline) const {
        pipeline.setCloud(document.cloud);
        pipeline.setSurfaces(surfaces);
    }
};

/// Private. What each step of a sequence reads and writes, alike on every rank. Steps are counted from 0 here.
class SequenceSteps {
public:
    /// Does nothing slow. The leader checks that all the files can be written.
    SequenceSteps(Workers& workers, const Sequence& sequence, const Control& control);

    /// Reads every cloud, if that is needed to find the placement that holds them all.
    void place(Workers& workers, const Control& control);

    [[nodiscard]] const std::vector<std::uint64_t>& wanted() const { return wanted_; }
    [[nodiscard]] std::uint64_t number(std::size_t step) const { return numbers_.at(step); }
    [[nodiscard]] std::vector<std::filesystem::path> outputs(std::size_t step) const;
    [[nodiscard]] OpenedStep open(std::size_t step, const Control& control) const;

private:
    struct Survey;

    void checkOutputs() const;
    void findBounds(Workers& workers, const Control& control);
    [[nodiscard]] OpenedStep withSurfaces(Document document, const Control& control) const;
    [[nodiscard]] Survey survey(Workers& workers, const Control& control) const;

    const Sequence& sequence_;
    Settings settings_;
    std::optional<NumberedFiles> series_;
    OpenedStep only_; ///< Where there is no series.
    std::vector<std::uint64_t> numbers_;
    std::vector<std::uint64_t> wanted_;
};

} // namespace zoneplate
