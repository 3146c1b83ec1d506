// One part of a structure. CASTER draws depth alone, and GHOST its faint shape through rock.
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec2 v_uv;
VARYING vec4 v_color;
VARYING float v_distance;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
// Metres from the structure's start, and its length.
layout(location = 3) in vec2 a_along;

uniform mat4 u_model;
// What has a smaller radius than half a pixel is thickened, or it would break up.
uniform float u_radius;
uniform vec4 u_start_color;
uniform vec4 u_end_color;

void main() {
    v_position = (u_model * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(u_model) * a_normal;
    v_position += v_normal * max(pixel_size(v_position) * 0.55 - u_radius, 0.0);
    v_uv = a_uv;
    v_color = mix(u_start_color, u_end_color, a_along.x / max(a_along.y, 1e-6));
    v_distance = a_along.x;
    // A little nearer than it is, a lining or a wall wins over a block's face in the same plane.
    vec3 pull = mix(v_position * 0.001, u_forward * 0.03, u_orthographic);
#if defined(CASTER)
    pull *= 0.0;
#elif defined(GHOST)
    pull *= 2.0;
#endif
    gl_Position = u_view_projection * vec4(v_position - pull, 1.0);
}

#elif defined(CASTER)
void main() {}

#else
uniform sampler2DArray u_surfaces;
// Repeats for each unit of u and v, the layer, and 1 if that is a block's and not a surface's.
uniform vec4 u_texture;
// The arrows' direction (0 hides them), how far they have moved in repeats, and their layer.
uniform vec3 u_arrows;
// A colour that shows in any light, and its share.
uniform vec4 u_highlight;
// Only what lies between these distances from the start is drawn.
uniform vec2 u_span;
// A ball that is left out, to make room for a fan.
uniform vec4 u_gap;
// How glossy it is, how brightly it glows, and 1 if it is blended.
uniform vec3 u_finish;
uniform float u_is_wall;

#ifndef GHOST
// What a wall shows of the `lamp` light in front of it. Light that is brighter behind the wall, and fades
// away from it, has come through a window or round an edge. It only grazes this face.
float lamp_on_wall(float lamp, vec3 normal) {
    float behind = light_at(v_position - normal * 0.6, -normal).y;
    float ahead = light_at(v_position + normal * 1.6, normal).y;
    vec2 falls = smoothstep(0.0, 0.7 / 15.0, vec2(behind - lamp, lamp - ahead));
    return lamp * (1.0 - 0.7 * falls.x * falls.y);
}
#endif

void main() {
    vec2 uv = v_uv * u_texture.xy;
    vec4 texel = u_texture.w > 0.0 ? block_texel(uv, u_texture.z) : texture(u_surfaces, vec3(uv, u_texture.z));
    vec3 albedo = to_linear(texel.rgb * v_color.rgb);
    // Broad stains hide the repeats of a lining.
    vec3 place = v_position + u_pattern_origin;
    float stain = pattern((place.xz + place.y * vec2(0.4, 0.2)) / 20.0).r - 0.5;
    albedo *= 1.0 + stain * 0.7 * (1.0 - u_finish.x) * (1.0 - u_texture.w);
    if (u_arrows.x != 0.0) {
        // Four rows: along the top, the bottom and both sides.
        vec2 row = vec2(v_uv.x * u_arrows.x - u_arrows.y, v_uv.y * 2.0 + 0.5);
        float edge = texture(u_surfaces, vec3(row, u_arrows.z)).a;
        float ink = clamp((edge - 0.5) / max(fwidth(edge), 0.02) + 0.5, 0.0, 1.0);
        albedo = mix(albedo, vec3(dot(v_color.rgb, vec3(0.3, 0.6, 0.1)) > 0.45 ? 0.02 : 0.9), ink * 0.92);
    }
    if (is_on_other_side_of_water()) discard;
    if (distance(v_position, u_gap.xyz) < u_gap.w || v_distance < u_span.x || v_distance > u_span.y) discard;
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 direction = sight(v_position);
    float facing = abs(dot(normal, direction));
#ifdef GHOST
    vec3 color = mix(albedo * 0.8 + vec3(0.06, 0.12, 0.18), u_highlight.rgb, min(u_highlight.a * 2.5, 1.0));
    o_color = vec4(to_display(color * (0.75 + 0.35 * normal.y)), 0.8 - 0.3 * facing);
#else
    vec2 levels = light_at(v_position, normal);
    if (u_is_wall > 0.0) levels.y = lamp_on_wall(levels.y, normal);
    // Glossy things are round, and darken towards their outline even where the light has no direction.
    float open = (1.0 - u_finish.x * 0.5 * (1.0 - facing)) * (gl_FrontFacing || u_finish.x == 0.0 ? 1.0 : 0.45);
    vec3 light = illumination(v_position, normal, exposure(normal), levels, open);
    vec3 halfway = normalize(vec3(0.0, 0.6, 0.0) - direction);
    float sheen = pow(max(dot(normal, halfway), 0.0), 28.0) * u_finish.x * 0.13;
    vec3 color = mix((albedo + sheen) * mix(light, vec3(1.7), u_finish.y), u_highlight.rgb, u_highlight.a);
    color = through_air(color, v_position, fog_color(v_position), levels.x);
    o_color = vec4(to_display(color), mix(u_finish.y, v_color.a, u_finish.z));
#endif
}
#endif
