#include "gl/gl.hpp"

#include "zoneplate/core/error.hpp"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace zoneplate::studio {

void requestOpenGl() {
    // A view keeps its context, and with it its textures, when its dock floats.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

QOpenGLExtraFunctions& gl() {
    return *QOpenGLContext::currentContext()->extraFunctions();
}

bool drawsInSoftware() {
    const QByteArray renderer(reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER)));
    return renderer.contains("llvmpipe") || renderer.contains("softpipe");
}

void buildProgram(QOpenGLShaderProgram& program, const QString& vertexShader, const QString& fragmentShader) {
    if (!program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + vertexShader) ||
        !program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + fragmentShader) || !program.link()) {
        throw DeviceError("the views need OpenGL 3.3: " + program.log().toStdString());
    }
}

} // namespace zoneplate::studio
