// The sky, drawn behind everything else.
VARYING vec3 v_direction;

#ifdef VERTEX
// From the middle of the picture to its right and top edges, one metre ahead.
uniform vec3 u_right;
uniform vec3 u_up;

void main() {
    vec2 corner = screen_corner();
    v_direction = u_forward + u_right * corner.x + u_up * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else
// From a direction to the frame in which the stars stand still. The sun lies along its x.
uniform mat4 u_heavens;
// 0 by day and 1 by night.
uniform float u_night;
// 1 for an eye inside rock, else 0.
uniform float u_buried;

float stars(vec3 direction) {
    vec3 place = direction * 70.0, cell = floor(place);
    vec3 chance = fract(cell * vec3(0.1031, 0.103, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yxx) * chance.zyx);
    float spread = max(0.06, 60.0 / u_viewport.y);
    float point = 1.0 - smoothstep(0.0, spread * 1.6, distance(place, cell + 0.25 + chance * 0.5));
    float size = fract(chance.x * 57.0);
    return point * point * (0.015 + pow(size, 14.0) * 1.2) * (0.85 + 0.15 * sin(u_seconds * 3.0 + size * 90.0));
}

vec4 moon(vec3 direction) {
    float disc = (1.0 - smoothstep(0.032, 0.035, length(direction.yz))) * step(direction.x, 0.0);
    float seas = smoothstep(0.42, 0.68, pattern(direction.yz * 7.0 + 0.6).r);
    return vec4(vec3(1.0, 1.02, 1.08) * (1.0 - 0.5 * seas), disc);
}

vec4 clouds(vec3 direction) {
    vec2 ground = direction.xz / (direction.y + 0.09) * CLOUD_HEIGHT;
    float cover = cloud_cover(ground);
    // Cloud is bright where there is less of it towards the light.
    float lit = clamp(0.62 + (cover - cloud_cover(ground + u_key.xz * 70.0)) * 4.5 - cover * 1.9, 0.0, 1.0);
    float sunward = dot(direction, u_sun) * 0.5 + 0.5;
    vec3 light = u_key_color * 0.75 + u_afterglow * (0.25 + sunward * 0.6);
    vec3 color = u_ambient * 0.75 + u_horizon * 0.3 + light * lit;
    return vec4(color, smoothstep(0.0, 0.13, cover) * smoothstep(0.01, 0.2, direction.y));
}

void main() {
    vec3 direction = normalize(v_direction);
    vec3 color = sky_color(direction);
    float glow = 0.0;
    if (direction.y > 0.0 && u_buried == 0.0) {
        vec3 fixed_direction = mat3(u_heavens) * direction;
        vec4 cloud = vec4(0.0);
#ifdef CLOUDS
        cloud = clouds(direction);
#endif
        // The sun is so bright that it would burn through any cloud that was only laid over it.
        float clear = smoothstep(0.0, 0.03, direction.y) * pow(max(1.0 - cloud.a, 0.0), 3.0);
        float from_sun = distance(direction, u_sun);
        glow = (1.0 - smoothstep(0.03, 0.034, from_sun)) * clear;
        vec3 sunlight = vec3(1.0, 0.35, 0.1) + vec3(0.0, 0.55, 0.6) * smoothstep(0.0, 0.4, u_sun.y);
        color += sunlight * (glow * 9.0 + 0.0016 * (1.0 - u_night) * clear / (0.001 + from_sun * from_sun));
        if (u_night > 0.0) {
            vec4 disc = moon(fixed_direction);
            float from_moon = distance(direction, -u_sun);
            vec3 halo = vec3(0.5, 0.65, 1.0) * 0.0006 / (0.004 + from_moon * from_moon);
            color += u_night * (stars(fixed_direction) * min(direction.y * 5.0, 1.0) + halo) * clear;
            color = mix(color, disc.rgb, disc.a * u_night * clear);
            glow += disc.a * u_night * clear * 0.3;
        }
        // Behind cloud the sun is a bright patch with no edge.
        vec3 lining = sunlight * (1.0 - u_night) * 0.004 / (0.012 + from_sun * from_sun);
        color = mix(color, cloud.rgb + lining, cloud.a * 0.95);
    }
    o_color = vec4(to_display(mix(color, u_submerged.rgb, u_submerged.a)), glow * (1.0 - u_submerged.a));
}
#endif
