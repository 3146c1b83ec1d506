// What every program knows. Positions are metres from the eye, and colours are linear.
// Desktop GLSL forbids a precision for samplers, and AMD's compiler holds to that.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;
precision highp usampler3D;
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
// Alpha is how much the pixel glows, or for what is blended how much it covers.
out vec4 o_color;
#endif

uniform mat4 u_view_projection;
uniform vec3 u_forward;
// 1 for an orthographic view, else 0.
uniform float u_orthographic;
uniform vec2 u_viewport;
// The metres that a pixel spans at the eye, and how many more for each metre from it.
uniform vec2 u_pixel;
uniform float u_seconds;

// The direction in which the viewer sees `position`.
vec3 sight(vec3 position) {
    return normalize(mix(position, u_forward, u_orthographic));
}

float pixel_size(vec3 position) {
    return u_pixel.x + u_pixel.y * length(position);
}

// A gamma of 2 stands in for sRGB both ways, so unlit colours come out as they went in.
vec3 to_linear(vec3 color) {
    return color * color;
}

// Rolls off what is brighter than white, and leaves the rest as it is.
vec3 to_display(vec3 color) {
    vec3 shoulder = clamp(color - 0.6, 0.0, 0.8);
    return sqrt(min(color, 1.4) - shoulder * shoulder * 0.625);
}

#ifdef VERTEX
// Three vertices of this cover the screen.
vec2 screen_corner() {
    return vec2((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1);
}
#endif
