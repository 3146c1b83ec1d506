// Turns light levels into the light that falls on a surface.
uniform sampler2DArray u_blocks;

// A colour to multiply by and a layer of u_blocks, from four bytes: a colour and a layer, or a wide layer and 255.
vec4 unpack_paint(vec4 bytes) {
    if (bytes.a > 254.5) return vec4(1.0, 1.0, 1.0, bytes.r + bytes.g * 256.0);
    return vec4(to_linear(bytes.rgb / 255.0), bytes.a);
}

// The light from the open sky on a surface that looks one way.
struct Exposure {
    vec3 ambient;
    // The share of all light that has no direction. It differs by face, so that edges show in any light.
    float form;
    // The share of the sun or the moon.
    float key;
};

Exposure exposure(vec3 normal) {
    vec3 bounce = u_key_color * u_key.y * vec3(0.13, 0.11, 0.07) * (1.0 - normal.y);
    float form = 0.8 + 0.2 * normal.y + 0.07 * (normal.z * normal.z - normal.x * normal.x);
    // Light that grazes counts for more than it would on a smooth surface.
    float facing = max(dot(normal, u_key), 0.0);
    return Exposure(u_ambient + bounce, form, facing * 1.55 / (facing + 0.55));
}

uniform float u_headlamp;
// The least light anywhere. Viewing aids raise it.
uniform float u_least_light;
// The place of a blast's flash, and its strength.
uniform vec4 u_flash;

// It casts no shadows, and is over too soon for that to show.
vec3 flash(vec3 position, vec3 normal) {
    if (u_flash.w == 0.0) return vec3(0.0);
    vec3 offset = u_flash.xyz - position;
    float squared = dot(offset, offset) + 6.0;
    return vec3(1.0, 0.68, 0.36) * (0.6 + 0.4 * dot(offset, normal) * inversesqrt(squared)) * u_flash.w / squared;
}

const vec3 LAMP_COLOR = vec3(1.7, 1.25, 0.76);

#ifdef FRAGMENT
#ifdef SHADOWS
uniform sampler2DArrayShadow u_shadows;
uniform mat4 u_shadow_near;
uniform mat4 u_shadow_far;
// The metres that a texel spans in each map.
uniform vec2 u_shadow_texel;

float shadow_sample(vec3 place, float layer) {
    vec2 spread = vec2(0.9, 0.35) / float(textureSize(u_shadows, 0).x);
    float sum = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        sum += texture(u_shadows, vec4(place.xy + spread, layer, place.z));
        spread = vec2(-spread.y, spread.x);
    }
    return sum / 4.0;
}

// How far `place` is towards the rim of its map: 1 at the rim.
float towards_rim(vec3 place) {
    return length(place.xy - 0.5) * 2.0;
}
#endif

// The share of the sun or the moon that reaches a surface.
float key_visibility(vec3 position, vec3 normal, float sky) {
    float open = smoothstep(0.72, 1.0, sky);
#ifdef SHADOWS
    vec3 lift = normal * 1.8 + u_key;
    vec3 near = (u_shadow_near * vec4(position + lift * u_shadow_texel.x, 1.0)).xyz;
    vec3 far = (u_shadow_far * vec4(position + lift * u_shadow_texel.y, 1.0)).xyz;
    bool close = towards_rim(near) < 0.97;
    float mapped = shadow_sample(close ? near : far, close ? 0.0 : 1.0) * smoothstep(0.0, 0.35, sky);
    open = mix(mapped, open, smoothstep(0.85, 0.99, towards_rim(far)));
#ifdef CLOUDS
    open *= 1.0 - 0.35 * smoothstep(0.05, 0.22, cloud_cover(position.xz + u_key.xz * CLOUD_HEIGHT));
#endif
#endif
    return open;
}

float headlamp(vec3 position, vec3 normal) {
    float squared = dot(position, position), nearness = inversesqrt(squared);
    float beam = max(dot(position, u_forward) * nearness * 1.5 - 0.5, 0.0);
    float facing = 0.45 + 0.55 * abs(dot(position, normal)) * nearness;
    return u_headlamp * (0.08 + beam * beam * beam) * facing / (1.0 + squared * 0.011);
}

// All the light on a surface. `levels` are sky and lamp light, and `open` is 1 without ambient occlusion.
vec3 illumination(vec3 position, vec3 normal, Exposure sky, vec2 levels, float open) {
    vec2 strength = levels * levels * mix(vec2(0.3, 0.6), vec2(1.0), levels);
    float day = strength.x * min(u_ambient.g * 2.4, 0.85);
    vec3 lamps = LAMP_COLOR * strength.y + vec3(1.0, 0.95, 0.82) * headlamp(position, normal);
    vec3 around = sky.ambient * strength.x + (lamps + u_least_light * vec3(0.92, 0.97, 1.08)) * (1.0 - day);
    float direct = sky.key * key_visibility(position, normal, levels.x) * (0.45 + 0.55 * open);
    return around * (sky.form * open) + u_key_color * direct + flash(position, normal);
}

// A block's texture: square texels, whose edges are smoothed along with those of triangles.
vec4 block_texel(vec2 uv, float layer) {
#ifdef ANTI_ALIASING
    float size = float(textureSize(u_blocks, 0).x);
    vec2 texels = uv * size, seam = floor(texels + 0.5);
    texels = seam + clamp((texels - seam) / clamp(fwidth(texels), 1e-4, 1.0), -0.5, 0.5);
    return textureGrad(u_blocks, vec3(texels / size, layer), dFdx(uv), dFdy(uv));
#else
    return texture(u_blocks, vec3(uv, layer));
#endif
}
#endif

#ifdef FRAGMENT
// The depth of the nearest water at each pixel.
uniform sampler2DArray u_water_depth;
// 1 draws only what is behind that, -1 only the rest, and 0 all.
uniform float u_water_side;

bool is_on_other_side_of_water() {
    if (u_water_side == 0.0) return false;
    // What lies in the water's own plane counts as before it.
    float depth = gl_FragCoord.z - fwidth(gl_FragCoord.z) * 0.5 - 1e-6;
    return (depth > texelFetch(u_water_depth, ivec3(gl_FragCoord.xy, 0), 0).r) != (u_water_side > 0.0);
}
#endif
