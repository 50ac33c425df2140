#version 330 core

// Adds one plane's light to the view. Places are in pixels from the top left corner.

uniform sampler2D plane;
uniform vec2 corner;    // Of the image in the view, with y measured up from the view's bottom.
uniform vec2 footprint; // The plane's pixels under one of the view's.
uniform bool averaged;
uniform bool squared;   // The values are amplitudes, and light is their square.
uniform float scale;
uniform vec3 tint;

out vec4 light;

float lightAt(ivec2 pixel) {
    float value = scale * texelFetch(plane, pixel, 0).r;
    return squared ? value * value : value;
}

void main() {
    vec2 size = vec2(textureSize(plane, 0));
    vec2 middle = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) * footprint;
    if (any(lessThan(middle, vec2(0.0))) || any(greaterThanEqual(middle, size))) {
        discard;
    }
    vec2 low = averaged ? max(middle - 0.5 * footprint, 0.0) : floor(middle);
    vec2 high = averaged ? min(middle + 0.5 * footprint, size) : low + 1.0;

    // Each pixel counts by the area that is covered.
    float sum = 0.0;
    for (float y = floor(low.y); y < high.y; ++y) {
        float row = 0.0;
        for (float x = floor(low.x); x < high.x; ++x) {
            row += (min(x + 1.0, high.x) - max(x, low.x)) * lightAt(ivec2(x, y));
        }
        sum += (min(y + 1.0, high.y) - max(y, low.y)) * row;
    }
    light = vec4(tint * sum / ((high.x - low.x) * (high.y - low.y)), 1.0);
}
