// The quads of one chunk. CUT_OUT, PLANTS, GLASS or WATER chooses the kind, and none of them is opaque.
// CASTER draws depth alone, CAP the dark beyond a chunk, and PREVIEW a model that is not placed yet.

// The chunk's lowest corner, and the metres that a cell spans.
uniform vec4 u_chunk;
// The slot of the chunk's light, as in u_light_pages.
uniform ivec3 u_light_slot;

VARYING vec3 v_local;
VARYING float v_open;
VARYING vec2 v_uv;
flat VARYING vec3 v_normal;
// From a point of the quad to where its light is read.
flat VARYING vec3 v_light_shift;
// A colour to multiply by, and the texture's layer.
flat VARYING vec4 v_paint;
// 1 or 0: whether it glows, and whether its colour varies over the land.
flat VARYING vec2 v_traits;
// For the side of a block with turf on top, the colour of that, and 1.
flat VARYING vec4 v_turf;
// What can be worked out for each vertex is, since a software renderer pays dearly for each pixel.
flat VARYING vec4 v_exposure;
flat VARYING float v_key;
VARYING vec3 v_fog;
#if defined(ANTI_ALIASING) && !defined(PLANTS)
#define CLAMPED
// On each axis, 0 at the quad's low edge and 1 at its high one.
VARYING vec3 v_across;
// One corner's v_local and v_across.
flat VARYING vec3 v_corner_local;
flat VARYING vec3 v_corner_across;
#endif

#ifdef VERTEX
// x: 6 bits of x, 6 of z, 10 of y in sixteenths, 3 of face, 2 of occlusion, 2 of corner, 3 of traits.
// y: the paint.
// z, which is 0 but for shaped blocks: 4 bits each of sixteenths of x and z, 8 of occlusion, 3 of the face from
// beyond which it is lit, and 4 of the sixteenths by which its texture is lowered.
layout(location = 0) in uvec3 a_vertex;

uniform float u_plant_reach;
// The cosine and sine of a preview's turn.
uniform vec2 u_turn;

void main() {
    uint bits = a_vertex.x, fine = a_vertex.z;
    vec3 local = vec3(bits & 63u, float(bits >> 12 & 1023u) / 16.0, bits >> 6 & 63u);
    local.xz += vec2(fine & 15u, fine >> 4 & 15u) / 16.0;
    uint face = bits >> 22 & 7u;
    vec2 corner = vec2(bits >> 27 & 1u, bits >> 28 & 1u);
    v_open = 1.0 - (float(bits >> 25 & 3u) + float(fine >> 8 & 255u) / 64.0) * 0.21;
    uint lit_from = fine >> 16 & 7u;
    v_light_shift = vec3(equal(uvec3((lit_from + 1u) >> 1), uvec3(1, 2, 3))) * (float(lit_from & 1u) - 0.5);
    v_traits = vec2(bits >> 29 & 1u, bits >> 30 & 1u);
    v_paint = unpack_paint(vec4((uvec4(a_vertex.y) >> uvec4(0, 8, 16, 24)) & 255u));
    v_turf = vec4(textureLod(u_blocks, vec3(0.5, 0.5, v_paint.a - 1.0), 7.0).rgb, bits >> 30 == 3u);
#ifdef PLANTS
    // All four vertices name the plant's cell, and the face is which of its two sheets this is, plus 2 if it is rigid.
    float supple = float(face < 2u);
    v_local = local + 0.5;
    v_normal = vec3(0.0, 1.0, 0.0);
    v_uv = vec2(corner.x, 0.99 - corner.y * 0.98);
    v_open = 0.72 + 0.28 * corner.y;
    vec3 chance = fract(sin(dot(local, vec3(12.9, 5.3, 78.2)) + vec3(0.0, 1.0, 2.0)) * 437.58);
    vec3 root = u_chunk.xyz + local + vec3(0.3 + chance.x * 0.4, 0.0, 0.3 + chance.y * 0.4);
    float nearness = 1.0 - distance(root, u_reach.xyz) / u_plant_reach;
    float size = mix(1.0, 0.75 + chance.z * 0.4, supple) * smoothstep(0.0, 0.2, nearness);
    float angle = chance.x * 9.0 + float(face & 1u) * 1.57;
    vec3 position = root + vec3(cos(angle) * (corner.x - 0.5), corner.y, sin(angle) * (corner.x - 0.5)) * size;
#ifdef LUSH
    vec2 place = (root + u_pattern_origin).xz * 0.628319;
    position.xz += sin(u_seconds * vec2(1.7, 1.3) + place.x * 0.5 + place.y * 0.3) * 0.07 * corner.y * supple;
#endif
#else
    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    v_normal = axis * (1.0 - float(face & 1u) * 2.0);
    v_local = local;
    v_uv = vec2(mix(local.x, local.z, axis.x), mix(-local.y, local.z, axis.y)) * u_chunk.w;
    // Writing reads forwards on every side.
    if (v_normal.x > 0.5 || v_normal.z < -0.5) v_uv.x = -v_uv.x;
    v_uv.y -= float(fine >> 19 & 15u) / 16.0;
    if (bits >> 30 == 2u) v_uv = v_uv.yx;
    vec3 position = u_chunk.xyz + local * u_chunk.w;
    vec3 across = vec3(corner, mix(corner.y, corner.x, axis.x)) * (1.0 - axis);
#ifdef CLAMPED
    v_corner_local = local;
    v_corner_across = v_across = across;
#endif
#if defined(PREVIEW)
    mat3 turn = mat3(u_turn.x, 0.0, -u_turn.y, 0.0, 1.0, 0.0, u_turn.y, 0.0, u_turn.x);
    v_normal = turn * v_normal;
    position = u_chunk.xyz + turn * local;
    position -= sight(position) * (0.01 + length(position) * 0.001);
#elif !defined(WATER) && !defined(GLASS)
    // Growing a quad in its plane by a sliver of a pixel closes the pinholes at T-junctions. Seen at a
    // slant it must grow more, to gain as much on the screen.
    float slant = 1.0 / (abs(dot(sight(position + 1e-6), axis)) + 0.1);
    vec3 growth = across * 2.0 - 1.0 + axis;
    // The wall of a far tile would stick out of level ground.
    if (u_chunk.w > 1.0) growth.y = min(growth.y, 0.0);
    position += growth * (pixel_size(position) * slant * 0.015 + 5e-5);
#ifdef CAP
    // In front of the wall of a far tile.
    position += v_normal * 0.05;
#endif
#endif
#endif
    Exposure sky = exposure(v_normal);
    v_exposure = vec4(sky.ambient, sky.form);
    v_key = sky.key;
    v_fog = fog_color(position);
    gl_Position = u_view_projection * vec4(position, 1.0);
}

#elif defined(CASTER)
void main() {
#ifdef CUT_OUT
    if (textureLod(u_blocks, vec3(v_uv, v_paint.a), 0.0).a < 0.5) discard;
#endif
}

#elif defined(CAP)
void main() {
    vec3 light = vec3(light_levels(uint(u_light_slot.x)), 1.0);
    if (u_light_slot.z != 255) light = cell_light(u_light_slot, ivec3(clamp(v_local, 0.5, 31.5)));
    // Where daylight reaches a side, the far view goes on beyond it.
    if (v_normal.y == 0.0 && light.x > 0.55) discard;
    o_color = vec4(to_display(through_air(vec3(0.0), u_chunk.xyz + v_local, v_fog, 0.0)), 0.0);
}

#elif defined(PREVIEW)
void main() {
    vec4 texel = block_texel(v_uv, v_paint.a);
    if (texel.a < 0.05) discard;
    float light = (0.72 + 0.28 * v_normal.y + 0.12 * abs(v_normal.z)) * v_open;
    o_color = vec4(to_display(to_linear(texel.rgb) * v_paint.rgb * light + 0.03), texel.a * 0.8);
}

#else
// 1 for chunks that are blended over the sky, so that clouds show through them as they fade.
uniform float u_at_rim;
// The height of a cutaway. Its cut is inside the rock, where there is no light to read.
uniform float u_cut;
// Metres from the centre of the view within which every block is drawn.
uniform float u_detail_reach;

// A pixel that a quad covers only in part is shaded at its centre, which may lie off the quad and in
// other light. This is the nearest point on the quad. (`centroid` is wrong on some drivers.)
vec3 local_point() {
#ifdef CLAMPED
    vec3 share = (v_across - v_corner_across) * (1.0 - 2.0 * v_corner_across);
    return v_corner_local + (v_local - v_corner_local) * step(0.0, share) / max(share, 1.0);
#else
    return v_local;
#endif
}

void main() {
    vec3 local = local_point();
    vec3 position = u_chunk.xyz + local * u_chunk.w;
    vec2 uv = v_uv;
#ifdef WATER
    vec2 drift = vec2(0.12, 0.07) * u_seconds + sin(uv.yx * 1.5708 + u_seconds) * 0.06;
    uv += v_normal.y == 0.0 ? vec2(0.0, -u_seconds) : drift;
#endif
    vec4 texel = block_texel(uv, v_paint.a);
#if defined(CUT_OUT) || defined(PLANTS)
    if (texel.a < 0.42) discard;
#elif defined(GLASS) || defined(WATER)
    if (is_on_other_side_of_water()) discard;
#endif

    vec2 levels = light_levels(uint(u_light_slot.x));
#ifdef PLANTS
    if (u_light_slot.z != 255) levels = cell_light(u_light_slot, ivec3(v_local)).xy;
#else
    if (u_light_slot.z != 255) levels = face_light(u_light_slot, local + v_light_shift, v_normal);
    levels *= step(position.y, u_cut - 0.01);
#endif

#ifdef WATER
    vec4 color = water(position, v_normal, levels, texel.rgb, min(v_open, 1.0));
#else
    // From afar a slope shows more sides than tops, and should be green all the same.
    float remoteness = smoothstep(12.0, 75.0, distance(position, u_reach.xyz));
    texel.rgb = mix(texel.rgb, v_turf.rgb, v_turf.a * remoteness * 0.85);
    vec3 albedo = to_linear(texel.rgb) * v_paint.rgb;
    if (v_traits.y > 0.0) {
        // Greenery runs from lush to dry across the land, the rest from dark to pale, and no two blocks match.
        vec2 drift = pattern((position + u_pattern_origin).xz / 250.0).gr - 0.5;
        float green = smoothstep(0.0, 0.08, texel.g - texel.r);
        vec3 cell = floor(local - v_normal * 0.5);
        float own = fract(dot(cell * cell.yzx + cell * cell, vec3(0.1371, 0.2913, 0.4157))) - 0.5;
        // Steps that go down away from the eye show only their tops, so each level has a tone of its own.
        own = mix(own, own * 0.4 + (mod(cell.y, 2.0) - 0.7) * 1.5, max(v_normal.y, 0.0) * (1.0 - remoteness));
        albedo *= 1.0 + drift.y * 0.3 + own * (0.16 - 0.09 * green) + drift.x * green * vec3(0.9, 0.2, -0.1);
    }
    // The far view has no ambient occlusion, so it fades before the two meet.
    float open = mix(clamp(v_open, 0.3, 1.0), 1.0, smoothstep(0.4, 0.9, distance(position, u_reach.xyz) / u_detail_reach));
#ifdef CUT_OUT
    // The far side of a crown, seen through its gaps.
    if (!gl_FrontFacing) open *= 0.55;
#endif
    vec3 light = illumination(position, v_normal, Exposure(v_exposure.rgb, v_exposure.a, v_key), levels, open);
#ifdef RIPPLES
    if (u_submerged.a > 0.0) light *= caustics(position, levels.x);
#endif
    vec4 color = vec4(albedo * mix(light, vec3(1.5), v_traits.x), texel.a);
#ifdef GLASS
    float glance = pow(max(1.0 - abs(dot(sight(position), v_normal)), 0.0), 4.0) * 0.6;
    vec3 above = sky_color(reflect(sight(position), v_normal)) * levels.x * levels.x;
    color = vec4(mix(color.rgb, above, glance / (glance + color.a)), mix(color.a, 1.0, glance));
#endif
#endif

#if defined(WATER) || defined(ANTI_ALIASING)
    // Wide quads, like the sea's, would show against the glow of a low sun.
    vec3 fog = fog_color(position);
#else
    vec3 fog = v_fog;
#endif
    o_color = vec4(to_display(through_air(color.rgb, position, fog, levels.x)), color.a);
#if !defined(WATER) && !defined(GLASS)
    float fade = rim_fade(position);
    o_color.a = mix(v_traits.x, 1.0 - fade * fade * fog_brightness(levels.x), u_at_rim);
#endif
}
#endif
