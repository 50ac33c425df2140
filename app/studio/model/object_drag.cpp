#include "model/object_drag.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"

#include <QQuaternion>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr double kDegree = kPi / 180;
constexpr double kPixelsToDouble = 150;

/// A step in the plane of two axes that faces the camera best, so that it follows the pointer exactly.
Vec3 stepInFacingPlane(const Camera& camera, QPointF travel) {
    const Vec3 sight = camera.forward();
    const auto axes = {&Vec3::x, &Vec3::y, &Vec3::z};
    const auto fixed = std::ranges::max(axes, {}, [&](auto axis) { return std::abs(sight.*axis); });
    Vec3 step = camera.across(travel);
    step = step - (step.*fixed / sight.*fixed) * sight;
    step.*fixed = 0;
    return step;
}

Vec3 stepInDepth(const Camera& camera, QPointF travel) {
    const QPointF axis(camera.right().z, -camera.up().z);
    const double length = QPointF::dotProduct(axis, axis);
    // Seen end on, the axis has no direction on the screen, and up is away.
    const double pixels = length < 0.02 ? -travel.y() : QPointF::dotProduct(travel, axis) / length;
    return {0, 0, pixels * camera.metresPerPixel};
}

void move(Parameters& parameters, const Vec3& step, double resolution) {
    const auto add = [resolution](double& value, double change) {
        value = change == 0 ? value : roundedToStep(value + change, resolution);
    };
    add(parameters.offset.x, step.x);
    add(parameters.offset.y, step.y);
    add(usesDistance(parameters) ? parameters.distance : parameters.offset.z, step.z);
}

QQuaternion about(const Vec3& axis, double radians) {
    return QQuaternion::fromAxisAndAngle(float(axis.x), float(axis.y), float(axis.z), float(radians / kDegree));
}

/// The angles about x, then y, then z that give this rotation, to a tenth of a degree.
Vec3 anglesOf(const QQuaternion& rotation) {
    const QMatrix3x3 matrix = rotation.normalized().toRotationMatrix();
    const auto angle = [](double y, double x) { return roundedToStep(std::atan2(y, x) / kDegree, 0.1) * kDegree; };
    const double cosineY = std::hypot(matrix(0, 0), matrix(1, 0));
    if (cosineY < 1e-3) {
        return {angle(-matrix(1, 2), matrix(1, 1)), angle(-matrix(2, 0), cosineY), 0}; // x and z are then one axis.
    }
    return {angle(matrix(2, 1), matrix(2, 2)), angle(-matrix(2, 0), cosineY), angle(matrix(1, 0), matrix(0, 0))};
}

void turn(Parameters& parameters, const Camera& camera, QPointF travel, bool aboutOpticalAxis) {
    // The panel's frame is left-handed. `fit` turns the model before it reverses z, which mirrors each axis.
    const bool fit = parameters.placement == Placement::Fit;
    const auto inPanelFrame = [fit](const Vec3& axis, double pixels) {
        return about(fit ? Vec3{-axis.x, -axis.y, axis.z} : axis, -pixels * kRadiansPerPixel);
    };
    const QQuaternion change = aboutOpticalAxis
                                   ? inPanelFrame({0, 0, 1}, travel.x())
                                   : inPanelFrame(camera.right(), travel.y()) * inPanelFrame({0, 1, 0}, travel.x());
    const Vec3& angles = parameters.rotation;
    parameters.rotation =
        anglesOf(change * about({0, 0, 1}, angles.z) * about({0, 1, 0}, angles.y) * about({1, 0, 0}, angles.x));
}

void scale(Parameters& parameters, QPointF travel) {
    const Vec3 scaled = std::exp2((travel.x() - travel.y()) / kPixelsToDouble) * parameters.scale;
    parameters.scale = {rounded(scaled.x, 3), rounded(scaled.y, 3), rounded(scaled.z, 3)};
}

} // namespace

Settings ObjectDrag::applied(Settings settings, QPointF travel) const {
    Parameters dragged = start;
    if (tool == Tool::Move) {
        const Vec3 step = alternate ? stepInDepth(camera, travel) : stepInFacingPlane(camera, travel);
        move(dragged, step, camera.metresPerPixel / 2);
    } else if (tool == Tool::Turn) {
        turn(dragged, camera, travel, alternate);
    } else if (tool == Tool::Scale) {
        scale(dragged, travel);
    }
    for (const char* name : {"offset", "distance", "rotation", "scale"}) {
        if (const std::string text = parameterSpec(name).format(dragged); text != settings.text(name)) {
            settings.set(name, text);
        }
    }
    return settings;
}

bool usesDistance(const Parameters& parameters) {
    return parameters.placement == Placement::Openholo ||
           (parameters.placement == Placement::Fit && !parameters.focalLength);
}

double roundedToStep(double value, double step) {
    const double unit = std::pow(10, std::floor(std::log10(step) + 1e-9));
    return rounded(std::round(value / unit) * unit, 12) + 0.0; // The sum turns -0 into 0.
}

} // namespace zoneplate::studio
