#include "zoneplate/scene/arrange_scene.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/scene/draw_discs.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/scene/shading.hpp"
#include "zoneplate/scene/surface_samples.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr int kMostPeeledLayers = 8;
constexpr std::size_t kBudgetParts = 4;
/// A source's own, its Dot's, and a method's scratch memory for it.
constexpr std::size_t kBytesPerSource = 160;

struct Found {
    long cells = 0;

    constexpr void merge(const Found& other) { cells += other.cells; }
};

bool showsAnything(Context& context, const Sighting* cells, long count) {
    return reduce<Found>(context, count, [=] ZONEPLATE_KERNEL(Found & found, long cell) {
               found.cells += cells[cell] != 0 ? 1 : 0;
           }).cells > 0;
}

Buffer<Colour> shadedLight(Context& context, const DeviceDiscs& source, const Shading& shading) {
    Buffer<Colour> buffer = context.allocate<Colour>(source.count);
    Colour* shaded = buffer.data();
    const Disc* discs = source.discs.data();
    const Colour* light = source.light.data();
    forEach(context, source.count,
            [=] ZONEPLATE_KERNEL(long disc) { shaded[disc] = shading(discs[disc].normal) * light[disc]; });
    return buffer;
}

struct DotRules {
    Transform toPanel;
    Transform toLattice; ///< From the panel's frame.
    DepthViews occluders;
    float heightPerUnit;
    Shading shading;
    bool shaded;
    /// Beside solid surfaces, points that crowd a cell share its light, or creases would glow. Their light falls with
    /// the area of each to this power: 1 where they add in power, 2 where they add in amplitude, and 0 for no sharing.
    float crowding = 0;
};

/// A hidden dot is written with no light, which the methods skip. `phases` may be null.
void writeDots(Context& context, const Dot* dots, const DotRules& rules, const SampleSink& sink, double* phases) {
    forEach(context, sink.count, [=] ZONEPLATE_KERNEL(long slot) {
        const Dot point = dots[slot];
        const Vec3 position = rules.toPanel(point.position);
        const bool hidden =
            rules.occluders.hide(narrowed(rules.toLattice(position)), point.radius * rules.heightPerUnit);
        const float spacing = std::min(point.spacing * rules.heightPerUnit, 1.0F);
        const float share = (rules.shaded ? rules.shading(point.normal) : 1) *
                            (spacing > 0 ? std::pow(spacing, 2 * rules.crowding) : 1);
        sink.positions[slot] = position;
        sink.light[slot] = (hidden ? 0 : share) * point.light;
        sink.names[slot] = point.index;
        if (phases != nullptr) {
            phases[slot] = point.phase;
        }
    });
}

/// Samples of the surfaces, and then the points that stay points.
class ArrangedPoints final : public PointSource {
public:
    ArrangedPoints(Context& context, SceneModel& model, const Transform& transform, const Parameters& parameters,
                   const Optics& optics)
        : model_(&model),
          plan_(planViews(model.surfaces(), transform, parameters, optics, context.memory().budget() / kBudgetParts)),
          rules_{transform,
                 plan_.lattice.fromPanel(),
                 {},
                 plan_.projection({}).heightPerUnit,
                 Shading{NormalMap(transform)},
                 parameters.shading && !model.cloud().coloured()},
          filePhases_(phaseModeOf(parameters) == PhaseMode::File), solid_(parameters.surfaces && !filePhases_) {
        if (plan_.views.count > 0 && (parameters.occlusion || solid_)) {
            discs_ = &model.discs(context);
            if (parameters.occlusion) {
                drawViews(context);
            } else {
                peelLayers(context);
            }
            if (solid_) {
                numberSamples(context);
            }
        }
        // A model that is smaller than a cell, or flat and seen edge-on, may get no samples.
        solid_ = samples_ > 0;
        if (solid_) {
            rules_.crowding = phaseModeOf(parameters) == PhaseMode::Smooth ? 2 : 1;
        }
        dots_ = std::ssize(model.surfaces().loose) + (solid_ ? 0 : std::ssize(model.surfaces().discs));
        batchSize_ = std::min(size(), batchSizeFor(context, kBytesPerSource));
        positions_ = context.allocate<Vec3>(batchSize_);
        light_ = context.allocate<Colour>(batchSize_);
        names_ = context.allocate<std::uint32_t>(batchSize_);
        phases_ = filePhases_ ? context.allocate<double>(batchSize_) : Buffer<double>();
        writeBatch(context, 0);
        if (batchSize_ == size()) {
            scratch_ = {};
        }
    }

    [[nodiscard]] long size() const override { return samples_ + dots_; }

    void forEachBatch(Context& context, const std::function<void(const PointBatch&)>& visit) override {
        for (long first = 0; first < size(); first += batchSize_) {
            if (first != written_) {
                writeBatch(context, first);
            }
            visit({.positions = positions_.data(),
                   .colours = light_.data(),
                   .phases = phases_.data(),
                   .first = first,
                   .count = std::min(batchSize_, size() - first),
                   .names = names_.data(),
                   .linear = true,
                   .resampled = solid_});
        }
    }

private:
    DepthView addLayer(Context& context, DepthView view, const Sighting* peeled) {
        const Projection projection = plan_.projection(view);
        view.cells = scratch_.cells.emplace_back(drawDiscs(context, *discs_, view, projection, peeled)).data();
        layers_.push_back({view, projection, rules_.occluders, cells_});
        cells_ += view.size.area();
        return view;
    }

    void drawViews(Context& context) {
        for (int view = 0; view < plan_.views.count; ++view) {
            rules_.occluders.views[view] = addLayer(context, plan_.views.views[view], nullptr);
            rules_.occluders.count = view + 1;
        }
    }

    void peelLayers(Context& context) {
        const DepthView& view = plan_.views.views[0];
        const Sighting* peeled = nullptr;
        for (int layer = 0; layer < kMostPeeledLayers; ++layer) {
            peeled = addLayer(context, view, peeled).cells;
            if (!showsAnything(context, peeled, view.size.area())) {
                break;
            }
        }
    }

    void numberSamples(Context& context) {
        scratch_.starts = context.allocate<std::uint32_t>(cells_ + 1);
        std::uint32_t* starts = scratch_.starts.data();
        context.clearBytes(starts + cells_, sizeof(std::uint32_t));
        for (const Layer& layer : layers_) {
            countSamples(context, layer, plan_, discs_->discs.data(), starts);
        }
        exclusiveScan(context, {starts, static_cast<std::size_t>(cells_ + 1)});
        if (rules_.shaded) {
            scratch_.shaded = shadedLight(context, *discs_, rules_.shading);
        }
        samples_ = context.download(starts + cells_, 1).front();
    }

    /// From the middle, discs are shaded before they are blended. A side may see the other face of one.
    [[nodiscard]] DiscLight lightOf(const Layer& layer) const {
        if (rules_.shaded && layer.earlier.count == 0) {
            return {scratch_.shaded.data(), nullptr};
        }
        return {discs_->light.data(), rules_.shaded ? &rules_.shading : nullptr};
    }

    void writeBatch(Context& context, long first) {
        const long count = std::min(batchSize_, size() - first);
        const long samples = std::clamp(samples_ - first, 0L, count);
        if (samples > 0) {
            for (const Layer& layer : layers_) {
                writeSamples(context, layer, plan_, discs_->discs.data(), lightOf(layer), scratch_.starts.data(),
                             {positions_.data(), light_.data(), names_.data(), first, samples});
            }
        }
        if (const long dots = count - samples; dots > 0) {
            writeDots(context, model_->dots(context, first + samples - samples_, dots), rules_,
                      {positions_.data() + samples, light_.data() + samples, names_.data() + samples, 0, dots},
                      phases_.data());
        }
        written_ = first;
    }

    /// Needed until the last batch is written.
    struct Scratch {
        std::vector<Buffer<Sighting>> cells;
        Buffer<std::uint32_t> starts;
        Buffer<Colour> shaded;
    };

    SceneModel* model_;
    ViewPlan plan_;
    DotRules rules_;
    bool filePhases_; ///< They belong to the file's points, so there are no samples.
    bool solid_;
    long dots_ = 0;
    long samples_ = 0;

    const DeviceDiscs* discs_ = nullptr;
    std::vector<Layer> layers_;
    long cells_ = 0;
    Scratch scratch_;

    long batchSize_ = 0;
    long written_ = 0;
    Buffer<Vec3> positions_;
    Buffer<Colour> light_;
    Buffer<std::uint32_t> names_;
    Buffer<double> phases_;
};

} // namespace

Scene arrangeScene(Context& context, SceneModel& model, const Transform& transform, const Parameters& parameters,
                   const Optics& optics, const Control& control) {
    if (!model.showsSurfaces(transform, parameters, optics, control.stop)) {
        return {&model.cloud(), transform, nullptr};
    }
    auto arranged = std::make_unique<ArrangedPoints>(context, model, transform, parameters, optics);
    return {arranged.get(), Transform{}, std::move(arranged)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
