#pragma once

#include "gl/gl.hpp"
#include "model/camera.hpp"
#include "model/scene_guides.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLVertexArrayObject>

namespace zoneplate::studio {

/// Draws the cloud and its guides. The points are uploaded once, and placed by a matrix.
class SceneRenderer {
public:
    struct Look {
        QColor background;
        QColor outOfReach;
        double pixelRatio = 1;
    };

    /// Throws DeviceError.
    SceneRenderer();

    /// Uploads whichever of the two has changed. `marks` has a byte for each point, or is empty.
    void setPoints(const std::shared_ptr<const ScenePoints>& points, const std::vector<std::uint8_t>& marks);
    void draw(const Camera& camera, const Parameters& parameters, const SceneGuides& guides, const Look& look);

private:
    void drawPoints(const Camera& camera, const Parameters& parameters, double depthRange, const Look& look);
    void drawGuides(GLenum mode, const std::vector<ScenePoints::Vertex>& vertices);
    void describeVertices(int every);
    void warmUp();

    std::size_t mostPoints_;
    QOpenGLShaderProgram program_;
    QOpenGLVertexArrayObject pointLayout_;
    QOpenGLVertexArrayObject guideLayout_;
    QOpenGLBuffer pointBuffer_;
    QOpenGLBuffer markBuffer_;
    QOpenGLBuffer guideBuffer_;
    std::shared_ptr<const ScenePoints> points_;
    std::vector<std::uint8_t> marks_;
    int drawnPoints_ = 0;
};

} // namespace zoneplate::studio
