#version 330 core

// Turns the gathered light into the colours on the screen.

uniform sampler2D gathered;
uniform sampler2D ramp;
uniform float gain;
uniform bool squared;
uniform bool encoded; // The values are linear light, to be written as sRGB.
uniform bool mapped;
uniform vec3 surround;

out vec4 colour;

void main() {
    vec4 light = texelFetch(gathered, ivec2(gl_FragCoord.xy), 0);
    vec3 level = clamp(gain * (squared ? sqrt(light.rgb) : light.rgb), 0.0, 1.0);
    if (encoded) {
        level = mix(12.92 * level, 1.055 * pow(level, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, level));
    }
    if (mapped) {
        level = texelFetch(ramp, ivec2(level.r * 255.0 + 0.5, 0), 0).rgb;
    }
    colour = vec4(light.a > 0.0 ? level : surround, 1.0);
}
