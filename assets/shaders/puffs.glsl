// Soft puffs of smoke or dust, one an instance, that face the eye.
VARYING vec2 v_corner;
VARYING vec2 v_billow;
flat VARYING vec4 v_color;

#ifdef VERTEX
// Its centre and its radius.
layout(location = 0) in vec4 a_ball;
// The puff's own number, from 0 to 1.
layout(location = 1) in float a_seed;
layout(location = 2) in float a_opacity;
layout(location = 3) in vec4 a_color;

void main() {
    v_corner = vec2(((gl_VertexID + 1) >> 1) & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    mat4 rows = transpose(u_view_projection);
    vec2 offset = v_corner * a_ball.w;
    vec3 position = a_ball.xyz + normalize(rows[0].xyz) * offset.x + normalize(rows[1].xyz) * offset.y;
    float turn = a_seed * 50.0 + u_seconds * (a_seed - 0.5) * 0.5;
    v_billow = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * v_corner * 0.16 + a_seed * vec2(17.0, 29.0);

    // Smoke has no side that is turned away from the light.
    vec2 levels = light_at(a_ball.xyz, vec3(0.0));
    vec2 strength = levels * levels * mix(vec2(0.3, 0.6), vec2(1.0), levels);
    float beam = u_headlamp * 0.45 / (1.0 + dot(a_ball.xyz, a_ball.xyz) * 0.02);
    vec3 light = (u_ambient + u_key_color * 0.5) * strength.x + LAMP_COLOR * strength.y + beam + u_least_light;
    // Half of the lamps' tint is left out, or smoke would look like the walls behind it.
    light = min(mix(light, vec3(light.g), 0.5), 1.2);
    vec3 color = to_linear(a_color.rgb) * (light * (0.7 + 0.5 * fract(a_seed * 7.0)) + flash(a_ball.xyz, vec3(0.0)) * 0.4);
    v_color = vec4(to_display(through_air(color, a_ball.xyz, fog_color(a_ball.xyz), levels.x)), a_opacity);
    gl_Position = u_view_projection * vec4(position, 1.0);
}

#else
void main() {
    float body = max(1.0 - dot(v_corner, v_corner), 0.0);
    float billow = smoothstep(0.3, 0.7, pattern(v_billow).r);
    float shade = 0.78 + 0.22 * billow + 0.2 * v_corner.y;
    o_color = vec4(v_color.rgb * shade, v_color.a * body * mix(0.2 * body, 1.0, billow * body));
}
#endif
