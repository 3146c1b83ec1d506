// The colour of the sky, and the fog that takes it on.
uniform vec3 u_sun;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
// The colour that the low sun gives its side of the sky.
uniform vec3 u_afterglow;
// The sun by day and the moon by night: the direction to it, and its colour.
uniform vec3 u_key;
uniform vec3 u_key_color;
uniform vec3 u_ambient;
// The centre of the view's reach, and the reach in metres.
uniform vec4 u_reach;
// How much sky light there is at the eye, from 0 to 1.
uniform float u_outdoors;
// The colour of the water round the eye. Alpha is 1 under water, else 0.
uniform vec4 u_submerged;
// The eye's place within a period of 10 km, which every pattern on the ground must divide.
uniform vec3 u_pattern_origin;
uniform sampler2D u_noise;

const float CLOUD_HEIGHT = 700.0;

vec4 pattern(vec2 place) {
    return textureLod(u_noise, place, 0.0);
}

vec3 sky_color(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    low *= low;
    float sunward = dot(direction, u_sun) * 0.5 + 0.5;
    sunward *= sunward;
    float halo = sunward * sunward * sunward;
    vec3 color = mix(u_zenith, u_horizon, low);
    return color + u_afterglow * (sunward * low * low + halo * halo * (0.12 + 0.6 * low));
}

// How thick the cloud is over `ground`, a place from the eye: under 0 is clear.
float cloud_cover(vec2 ground) {
    vec2 place = ground + u_pattern_origin.xz + vec2(5.0, 2.0) * u_seconds;
    return pattern(place / 5000.0).r + pattern(place / 1250.0).r * 0.28 - 0.69;
}

// The colour of the fog in front of `position`.
vec3 fog_color(vec3 position) {
    return mix(sky_color(sight(position)), u_submerged.rgb, u_submerged.a);
}

// How far `position` has faded at the rim of the view: 1 at the reach.
float rim_fade(vec3 position) {
    vec3 offset = position - u_reach.xyz;
    return smoothstep(0.62, 0.99, sqrt(max(dot(offset.xz, offset.xz), offset.y * offset.y * 0.25)) / u_reach.w);
}

// Fog is as bright as the sky light at either of its ends.
float fog_brightness(float sky_light) {
    return max(max(u_outdoors, u_submerged.a), sky_light * sky_light);
}

// `color` at `position` as the eye sees it.
vec3 through_air(vec3 color, vec3 position, vec3 fog, float sky_light) {
    float range = distance(position, u_reach.xyz);
    float clear = 1.0 / (1.0 + range * (1.0 / 3200.0 + u_submerged.a * range * 0.004));
    color *= 1.0 - u_submerged.a * vec3(0.7, 0.25, 0.1);
    return mix(fog * fog_brightness(sky_light), color, clear * (1.0 - rim_fade(position)));
}
