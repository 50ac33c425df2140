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
            const Shares x = view.x.shares(static_cast<float>(place.x), static_cast<float>(place.z));
            const Shares y = view.y.shares(static_cast<float>(place.y), static_cast<float>(place.z));
            const double energy = amplitude * amplitude;
            survey.merge({{place, place},
                          1,
                          amplitude,
                          energy,
                          energy * (x.ifCentred * y.ifCentred),
                          energy * (x.onPanel * y.onPanel),
                          energy * (x.onWindow * y.onWindow)});
        });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
