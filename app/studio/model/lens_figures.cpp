#include "model/lens_figures.hpp"

#include "model/text.hpp"

namespace zoneplate::studio {
namespace {

Vec2 panelSize(const Parameters& parameters) {
    return {parameters.size.width * parameters.pitch.x, parameters.size.height * parameters.pitch.y};
}

} // namespace

Facts spotFigures(const Parameters& parameters) {
    const Vec2 panel = panelSize(parameters);
    FactSection field{"Field behind the lens"};
    FactSection size{"Spot size"};
    FactSection depth{"Depth of focus"};
    for (const double wavelength : parameters.wavelengths) {
        const QString label = showLength(wavelength, 5);
        const double area = wavelength * parameters.focalLength.value_or(0);
        field.facts.push_back({label, showLengths({area / parameters.pitch.x, area / parameters.pitch.y}),
                               "λ·f / pitch: where spots can be in the focal plane. It narrows with defocus."});
        size.facts.push_back({label, showLengths({area / panel.x, area / panel.y}),
                              "λ·f / the panel's size: from a spot's peak to its first dark line, under flat light."});
        depth.facts.push_back({label, showLength(spotDepth(parameters, wavelength)),
                               "λ / NA², with the aperture of the panel's longer side."});
    }
    return {{"Panel", {{"Size", showLengths({panel.x, panel.y})}}}, field, size, depth};
}

double spotDepth(const Parameters& parameters, double wavelength) {
    const Vec2 panel = panelSize(parameters);
    const double slowness = 2 * parameters.focalLength.value_or(0) / std::max(panel.x, panel.y);
    return wavelength * slowness * slowness;
}

} // namespace zoneplate::studio
