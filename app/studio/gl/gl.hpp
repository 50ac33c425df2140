#pragma once

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>

// Everything in this folder needs its view's context to be current, for destruction too.
namespace zoneplate::studio {

/// Call before the application object is made.
void requestOpenGl();

QOpenGLExtraFunctions& gl();

/// The name of what draws, or empty if there is no OpenGL 3.3. Ask first while no context is current.
const QString& openGlRenderer();

/// Whether the CPU draws. Every draw call then holds up the interface thread, and must be kept short.
/// With ZONEPLATE_ASSUME_GPU set it is false, so that the code for GPUs can be tested without one.
bool drawsInSoftware();

/// Builds the program from two files of resources/shaders. Throws DeviceError.
void buildProgram(QOpenGLShaderProgram& program, const QString& vertexShader, const QString& fragmentShader);

} // namespace zoneplate::studio
