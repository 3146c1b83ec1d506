// The lines and shapes of tools, in flat colours.
VARYING vec4 v_color;

#ifdef VERTEX
// Already in clip space, since lines are widened on the screen.
layout(location = 0) in vec4 a_clip;
layout(location = 1) in vec4 a_color;

uniform float u_opacity;

void main() {
    v_color = vec4(a_color.rgb, a_color.a * u_opacity);
    gl_Position = a_clip;
}

#else
void main() {
    o_color = v_color;
}
#endif
