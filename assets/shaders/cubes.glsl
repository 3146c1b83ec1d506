// Loose boxes, one an instance: entities, chips and dust. HELD draws the hand and what is in it.
VARYING vec3 v_position;
VARYING vec2 v_uv;
flat VARYING vec3 v_normal;
flat VARYING vec2 v_levels;
// A colour to multiply by, and the texture's layer.
flat VARYING vec4 v_paint;

#ifdef VERTEX
layout(location = 0) in vec3 a_centre;
layout(location = 1) in vec3 a_size;
// A unit quaternion.
layout(location = 2) in vec4 a_turn;
layout(location = 3) in vec4 a_paint;

vec3 turned(vec3 point) {
    return point + 2.0 * cross(a_turn.xyz, cross(a_turn.xyz, point) + a_turn.w * point);
}

void main() {
    int face = gl_VertexID >> 2;
    vec2 corner = vec2(((gl_VertexID + 1) >> 1) & 1, (gl_VertexID >> 1) & 1) - 0.5;
    vec3 axis = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2)));
    vec3 normal = axis * float(1 - (face & 1) * 2);
    vec3 local = normal * 0.5 + normal.zxy * corner.x + axis.yzx * corner.y;
#ifdef HELD
    vec3 texel = local * 0.99;
#else
    vec3 texel = local * min(a_size * 1.5, 1.0);
#endif
    v_uv = vec2(mix(texel.x, texel.z, axis.x), mix(-texel.y, texel.z, axis.y)) + 0.5;
    v_position = a_centre + turned(local * a_size);
    v_normal = turned(normal);
    v_levels = light_at(a_centre, vec3(0.0));
    v_paint = unpack_paint(floor(a_paint * 255.0 + 0.5));
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}

#else
void main() {
    vec4 texel = block_texel(v_uv, v_paint.a);
#ifdef HELD
    if (texel.a < 0.3) discard;
#endif
    vec3 albedo = to_linear(texel.rgb) * v_paint.rgb;
    vec3 color = albedo * illumination(v_position, v_normal, exposure(v_normal), v_levels, 1.0);
    o_color = vec4(to_display(through_air(color, v_position, fog_color(v_position), v_levels.x)), 0.0);
}
#endif
