#include "model/camera.hpp"

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr double kViewFill = 0.88;
constexpr double kFinestPixel = 1e-10;
constexpr double kCoarsestPixel = 1e6;

} // namespace

Vec3 Camera::right() const {
    return {std::cos(yaw), 0, std::sin(yaw)};
}

Vec3 Camera::up() const {
    return {-std::sin(yaw) * std::sin(pitch), std::cos(pitch), std::cos(yaw) * std::sin(pitch)};
}

Vec3 Camera::forward() const {
    return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

QPointF Camera::project(const Vec3& point) const {
    const Vec3 local = (1 / metresPerPixel) * (point - target);
    return {view.width() / 2 + dot(local, right()), view.height() / 2 - dot(local, up())};
}

Vec3 Camera::across(QPointF step) const {
    return metresPerPixel * (step.x() * right() - step.y() * up());
}

void Camera::orbit(QPointF step) {
    yaw -= step.x() * kRadiansPerPixel;
    pitch = std::clamp(pitch + step.y() * kRadiansPerPixel, -kPi / 2, kPi / 2);
}

void Camera::pan(QPointF step) {
    target = target - across(step);
}

void Camera::zoom(double factor, QPointF anchor) {
    const QPointF fromCentre = anchor - QPointF(view.width(), view.height()) / 2;
    pan(-fromCentre);
    metresPerPixel = std::clamp(metresPerPixel / factor, kFinestPixel, kCoarsestPixel);
    pan(fromCentre);
}

void Camera::frame(std::span<const Vec3> points) {
    Box seen;
    for (const Vec3& point : points) {
        seen.include(Vec3{dot(point, right()), dot(point, up()), dot(point, forward())});
    }
    const Vec3 centre = seen.centre();
    target = centre.x * right() + centre.y * up() + centre.z * forward();
    const double fitting = std::max(seen.extent().x / view.width(), seen.extent().y / view.height()) / kViewFill;
    if (fitting > 0) {
        metresPerPixel = std::clamp(fitting, kFinestPixel, kCoarsestPixel);
    }
}

} // namespace zoneplate::studio
