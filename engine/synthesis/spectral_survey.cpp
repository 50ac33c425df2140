#include "zoneplate/synthesis/spectral_survey.hpp"

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

SpectralSurvey surveyPoints(Context& context, const Emitters& emitters, const Channel& channel) {
    const PanelView view(channel);
    return reduce<SpectralSurvey>(
        context, emitters.points.count, [=] ZONEPLATE_KERNEL(SpectralSurvey & survey, long index) {
            const Vec3 place = view.locate(emitters.position(index));
            const double amplitude = std::abs(emitters.amplitude(index));
            if (amplitude == 0 || !view.reaches(place)) {
                return;
            }
            float onPanel = 1;
            float ifCentred = 1;
            view.x.shares(static_cast<float>(place.x), static_cast<float>(place.z), onPanel, ifCentred);
            view.y.shares(static_cast<float>(place.y), static_cast<float>(place.z), onPanel, ifCentred);
            const double energy = amplitude * amplitude;
            survey.merge({{place, place}, 1, amplitude, energy, energy * ifCentred, energy * onPanel});
        });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
