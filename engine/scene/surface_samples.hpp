#pragma once

#include "zoneplate/scene/scene_model.hpp"
#include "zoneplate/scene/shading.hpp"
#include "zoneplate/scene/view_plan.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Room for the sources of light numbered from `first`, in the form of a PointBatch.
struct SampleSink {
    Vec3* positions;
    Colour* light;
    std::uint32_t* names;
    long first;
    long count;
};

/// A view of surfaces, and the views before it, whose sightings it must not repeat.
struct Layer {
    DepthView view;
    Projection projection;
    DepthViews earlier;
    long firstCell = 0; ///< Counted through all the layers.
};

/// The light of each disc, and the lamp that is still to be applied to it, if any.
struct DiscLight {
    const Colour* light;
    const Shading* shading;
};

/// Writes the number of samples that each cell gives, at its place among the cells of all layers.
void countSamples(Context& context, const Layer& layer, const ViewPlan& plan, const Disc* discs, std::uint32_t* counts);

/// `starts` is the exclusive scan of the counts, with their total at the end.
void writeSamples(Context& context, const Layer& layer, const ViewPlan& plan, const Disc* discs,
                  const DiscLight& source, const std::uint32_t* starts, const SampleSink& sink);

} // namespace zoneplate::ZONEPLATE_BACKEND
