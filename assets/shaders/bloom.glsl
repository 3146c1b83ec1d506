// One step of the glow. GATHER keeps what glows, COMBINE adds the glow to the picture, and neither blurs.
VARYING vec2 v_screen;

#ifdef VERTEX
void main() {
    v_screen = screen_corner() * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(), 0.0, 1.0);
}

#else
uniform sampler2D u_scene_color;
uniform sampler2D u_glow;
// The distance between samples, as a share of the picture.
uniform vec2 u_stride;

void main() {
    vec3 sum = vec3(0.0);
#if defined(COMBINE)
    vec3 picture = to_linear(texture(u_scene_color, v_screen).rgb);
    sum = 1.0 - (1.0 - picture) * (1.0 - to_linear(texture(u_glow, v_screen).rgb) * vec3(0.7, 0.58, 0.42));
#elif defined(GATHER)
    for (int tap = 0; tap < 4; tap++) {
        vec4 texel = texture(u_scene_color, v_screen + (vec2(tap & 1, tap >> 1) - 0.5) * u_stride);
        sum += to_linear(texel.rgb) * texel.a / 4.0;
    }
#else
    for (int tap = -4; tap <= 4; tap++) {
        sum += to_linear(texture(u_glow, v_screen + float(tap) * u_stride).rgb) * float(5 - abs(tap)) / 25.0;
    }
#endif
    o_color = vec4(sqrt(sum), 1.0);
}
#endif
