#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in float marked;

uniform mat4 toClip;
uniform vec4 mark;
uniform vec2 shading; // The depth in clip space at which points start to darken, and how fast they do.
uniform float pointSize;

out vec4 paint;

void main() {
    gl_Position = toClip * vec4(position, 1.0);
    gl_PointSize = pointSize;
    paint = marked > 0.0 ? mark : colour;
    paint.rgb *= 1.0 - 0.55 * clamp((gl_Position.z - shading.x) * shading.y, 0.0, 1.0);
}
