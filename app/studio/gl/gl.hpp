#pragma once

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>

// Everything in this folder needs its view's context to be current, for destruction too.
namespace zoneplate::studio {

/// Call before the application object is made.
void requestOpenGl();

QOpenGLExtraFunctions& gl();

/// Whether the CPU draws. Every draw call then holds up the interface thread, and must be kept short.
bool drawsInSoftware();

/// Builds the program from two files of resources/shaders. Throws DeviceError.
void buildProgram(QOpenGLShaderProgram& program, const QString& vertexShader, const QString& fragmentShader);

} // namespace zoneplate::studio
