// Loose cubes, one an instance: falling blocks, chips and dust.
VARYING vec3 v_position;
VARYING vec2 v_uv;
flat VARYING vec3 v_normal;
flat VARYING vec2 v_levels;
// A colour to multiply by, and the texture's layer.
flat VARYING vec4 v_paint;

#ifdef VERTEX
// The centre, and the length of an edge.
layout(location = 0) in vec4 a_cube;
layout(location = 1) in vec4 a_paint;
// Radians of tumble.
layout(location = 2) in float a_turn;

vec3 tumbled(vec3 point) {
    vec3 axis = vec3(0.6, 0.48, 0.64);
    return mix(axis * dot(axis, point), point, cos(a_turn)) + cross(axis, point) * sin(a_turn);
}

void main() {
    int face = gl_VertexID >> 2;
    vec2 corner = vec2(((gl_VertexID + 1) >> 1) & 1, (gl_VertexID >> 1) & 1) - 0.5;
    vec3 axis = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2)));
    vec3 normal = axis * float(1 - (face & 1) * 2);
    vec3 local = normal * 0.5 + normal.zxy * corner.x + axis.yzx * corner.y;
    v_uv = vec2(mix(local.x, local.z, axis.x), mix(-local.y, local.z, axis.y)) * min(a_cube.w * 1.5, 1.0) + 0.5;
    v_normal = tumbled(normal);
    v_position = a_cube.xyz + tumbled(local) * a_cube.w;
    v_levels = light_at(a_cube.xyz, vec3(0.0));
    v_paint = vec4(to_linear(a_paint.rgb), floor(a_paint.a * 255.0 + 0.5));
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}

#else
void main() {
    vec3 albedo = to_linear(block_texel(v_uv, v_paint.a).rgb) * v_paint.rgb;
    vec3 color = albedo * illumination(v_position, v_normal, exposure(v_normal), v_levels, 1.0);
    o_color = vec4(to_display(through_air(color, v_position, fog_color(v_position), v_levels.x)), 0.0);
}
#endif
