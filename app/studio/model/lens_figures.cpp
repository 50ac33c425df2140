#include "model/lens_figures.hpp"

#include "model/text.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/encoding/iris.hpp"

namespace zoneplate::studio {
namespace {

Vec2 panelSize(const Parameters& parameters) {
    return {parameters.size.width * parameters.pitch.x, parameters.size.height * parameters.pitch.y};
}

QString millimetres(std::initializer_list<double> metres, const QString& separator = {}) {
    QStringList numbers;
    for (const double length : metres) {
        numbers << QString::number(1000 * length, 'f', 2);
    }
    return numbers.join(separator) + " mm";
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

Facts irisFigures(const Parameters& parameters) {
    if (parameters.focalLength || recipeOf(parameters.encoding).iris == Recipe::Iris::None) {
        return {};
    }
    FactSection section{"Iris"};
    if (!parameters.lens) {
        section.facts.push_back({{}, "Set Iris lens to get its size."});
    }
    try {
        for (const IrisOpening& iris : irisOpenings(parameters)) {
            section.facts.push_back({showLength(iris.wavelength, 5), millimetres({iris.size.x, iris.size.y}, " × "),
                                     "The opening, in the focal plane of the lens after the panel."});
            if (iris.centre != Vec2{}) {
                section.facts.push_back({"Centre", millimetres({iris.centre.x, iris.centre.y}, ", "),
                                         "To the right of the zero order, and above it."});
            }
            if (iris.strip > 0) {
                section.facts.push_back(
                    {"Blocked strip", millimetres({iris.strip}), "The width of an upright strip through the centre."});
            }
            if (iris.shift != 0) {
                section.facts.push_back(
                    {"Shift", millimetres({iris.shift}),
                     "How far the lens term moves the iris away from a lens that is a focal length from the panel."});
            }
        }
    } catch (const ParameterError& error) {
        section.facts.push_back({{}, asSentence(error.what())});
    }
    return {section};
}

double spotDepth(const Parameters& parameters, double wavelength) {
    const Vec2 panel = panelSize(parameters);
    const double slowness = 2 * parameters.focalLength.value_or(0) / std::max(panel.x, panel.y);
    return wavelength * slowness * slowness;
}

} // namespace zoneplate::studio
