#include "gl/scene_renderer.hpp"

#include <QMatrix4x4>
#include <QVector2D>

#include <cmath>

namespace zoneplate::studio {
namespace {

using Vertex = ScenePoints::Vertex;

enum Attribute : std::uint8_t { Position, Paint, Marked };

constexpr std::size_t kSoftwarePoints = 16'000;
// OpenGL promises strides of up to 2048 bytes.
constexpr std::size_t kMostSkipped = 2048 / sizeof(Vertex);

/// From a position, by way of the panel's frame, to clip space. `depthRange` is how far it sees to either side.
QMatrix4x4 toClip(const Camera& camera, const Transform& placement, double depthRange) {
    QMatrix4x4 matrix;
    const auto setRow = [&](int row, const Vec3& axis) {
        const Vec3 linear = axis.x * placement.rowX + axis.y * placement.rowY + axis.z * placement.rowZ;
        matrix.setRow(row, {static_cast<float>(linear.x), static_cast<float>(linear.y), static_cast<float>(linear.z),
                            static_cast<float>(dot(axis, placement.shift - camera.target))});
    };
    setRow(0, 2 / (camera.metresPerPixel * camera.view.width()) * camera.right());
    setRow(1, 2 / (camera.metresPerPixel * camera.view.height()) * camera.up());
    setRow(2, 1 / depthRange * camera.forward());
    return matrix;
}

template <class Value>
void upload(QOpenGLBuffer& buffer, const std::vector<Value>& values) {
    buffer.bind();
    buffer.allocate(values.data(), static_cast<int>(values.size() * sizeof(Value)));
}

} // namespace

SceneRenderer::SceneRenderer() : mostPoints_(drawsInSoftware() ? kSoftwarePoints : std::numeric_limits<int>::max()) {
    buildProgram(program_, "scene.vert", "scene.frag");
    pointLayout_.create();
    guideLayout_.create();
    for (QOpenGLBuffer* buffer : {&pointBuffer_, &markBuffer_, &guideBuffer_}) {
        buffer->create();
    }
    guideBuffer_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    {
        const QOpenGLVertexArrayObject::Binder binder(&guideLayout_);
        guideBuffer_.bind();
        describeVertices(1);
    }
    warmUp();
}

/// Drivers finish compiling a shader when it first draws. That is done here, before the window is in use.
void SceneRenderer::warmUp() {
    const Box unit{{0, 0, 0}, {1, 1, 1}};
    const auto points = std::make_shared<ScenePoints>(PointCloud{.positions{unit.min, unit.max}}, unit, 1);
    setPoints(points, {});
    const SceneGuides guides({}, points->corners({}), {}, {});
    Camera camera{.yaw = 1, .pitch = 1};
    camera.frame(guides.outline);
    draw(camera, {}, guides, {});
    gl().glFinish();
    setPoints(nullptr, {});
}

void SceneRenderer::describeVertices(int every) {
    const int stride = every * static_cast<int>(sizeof(Vertex));
    program_.enableAttributeArray(Position);
    program_.setAttributeBuffer(Position, GL_FLOAT, offsetof(Vertex, position), 3, stride);
    program_.enableAttributeArray(Paint);
    program_.setAttributeBuffer(Paint, GL_UNSIGNED_BYTE, offsetof(Vertex, colour), 4, stride);
}

void SceneRenderer::setPoints(const std::shared_ptr<const ScenePoints>& points,
                              const std::vector<std::uint8_t>& marks) {
    const bool fresh = std::exchange(points_, points) != points;
    if (!points) {
        return;
    }
    const std::size_t count = points->vertices.size();
    if (fresh || marks != marks_) {
        marks_ = marks;
        std::vector<std::uint8_t> forEach = marks;
        forEach.resize(count);
        upload(markBuffer_, forEach);
    }
    if (fresh) {
        const auto every = static_cast<int>(std::min(count / mostPoints_ + 1, kMostSkipped));
        drawnPoints_ = static_cast<int>((count + every - 1) / every);
        const QOpenGLVertexArrayObject::Binder binder(&pointLayout_);
        upload(pointBuffer_, points->vertices);
        describeVertices(every);
        markBuffer_.bind();
        program_.enableAttributeArray(Marked);
        program_.setAttributeBuffer(Marked, GL_UNSIGNED_BYTE, 0, 1, every);
    }
}

void SceneRenderer::draw(const Camera& camera, const Parameters& parameters, const SceneGuides& guides,
                         const Look& look) {
    gl().glClearColor(look.background.redF(), look.background.greenF(), look.background.blueF(), 1);
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!points_) {
        return;
    }
    double depthRange = 0;
    for (const Vec3& point : guides.outline) {
        depthRange = std::max(depthRange, 4 * std::sqrt(dot(point - camera.target, point - camera.target)));
    }
    program_.bind();
    gl().glEnable(GL_DEPTH_TEST);
    drawPoints(camera, parameters, depthRange, look);

    program_.setUniformValue("toClip", toClip(camera, {}, depthRange));
    program_.setUniformValue("shading", QVector2D());
    program_.setAttributeValue(Marked, 0.0F);
    gl().glDepthMask(GL_FALSE);
    gl().glEnable(GL_BLEND);
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    drawGuides(GL_TRIANGLES, guides.triangles);
    gl().glEnable(GL_LINE_SMOOTH);
    drawGuides(GL_LINES, guides.lines);
    gl().glDisable(GL_LINE_SMOOTH);
    gl().glDisable(GL_BLEND);
    gl().glDepthMask(GL_TRUE);
    gl().glDisable(GL_DEPTH_TEST);
}

void SceneRenderer::drawPoints(const Camera& camera, const Parameters& parameters, double depthRange,
                               const Look& look) {
    Box seen;
    for (const Vec3& corner : points_->corners(parameters)) {
        const QPointF place = camera.project(corner);
        seen.include(Vec3{place.x(), place.y(), dot(corner - camera.target, camera.forward()) / depthRange});
    }
    // Large enough for a surface to look closed.
    const double spacing = std::sqrt(seen.extent().x * seen.extent().y / drawnPoints_);
    const double size = std::clamp(std::isfinite(spacing) ? 1.2 * spacing : 0, 1.5, 3.0);

    program_.setUniformValue("toClip", toClip(camera, points_->placement(parameters), depthRange));
    program_.setUniformValue("mark", look.outOfReach);
    program_.setUniformValue("shading",
                             QPointF(seen.min.z + seen.extent().z / 4, 1.8 / std::max(seen.extent().z, 1e-6)));
    program_.setUniformValue("pointSize", static_cast<float>(size * look.pixelRatio));
    const QOpenGLVertexArrayObject::Binder binder(&pointLayout_);
    gl().glEnable(GL_PROGRAM_POINT_SIZE);
    gl().glDrawArrays(GL_POINTS, 0, drawnPoints_);
}

void SceneRenderer::drawGuides(GLenum mode, const std::vector<Vertex>& vertices) {
    const QOpenGLVertexArrayObject::Binder binder(&guideLayout_);
    upload(guideBuffer_, vertices);
    gl().glDrawArrays(mode, 0, static_cast<int>(vertices.size()));
}

} // namespace zoneplate::studio
