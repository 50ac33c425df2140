#include "gl/gl.hpp"

#include "zoneplate/core/error.hpp"

#include <QCoreApplication>
#include <QOffscreenSurface>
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

const QString& openGlRenderer() {
    static const QString kName = [] {
        QOffscreenSurface surface;
        surface.create();
        QOpenGLContext context;
        const bool usable = context.create() && context.makeCurrent(&surface) &&
                            context.format().version() >= QSurfaceFormat::defaultFormat().version();
        return QString(usable ? reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER)) : "");
    }();
    return kName;
}

bool drawsInSoftware() {
    return (openGlRenderer().contains("llvmpipe") || openGlRenderer().contains("softpipe")) &&
           !qEnvironmentVariableIsSet("ZONEPLATE_ASSUME_GPU");
}

void buildProgram(QOpenGLShaderProgram& program, const QString& vertexShader, const QString& fragmentShader) {
    if (!program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + vertexShader) ||
        !program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + fragmentShader) || !program.link()) {
        throw DeviceError("the views need OpenGL 3.3: " + program.log().toStdString());
    }
}

} // namespace zoneplate::studio
