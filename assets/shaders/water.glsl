// The surface of water, and the light below it.

// What waves make of the sky light at `position` under them, as a factor.
float caustics(vec3 position, float sky) {
    vec3 point = position + u_pattern_origin;
    vec2 place = point.xz / 8.0 + point.y / 16.0;
    float swell = pattern(place + u_seconds * 0.021).g - pattern(place.yx - u_seconds * 0.016).g;
    float line = max(1.0 - abs(swell) * 9.0, 0.0);
    return 1.0 + (line * line * line * 0.7 - 0.1) * sky * u_key_color.g;
}

#if defined(FRAGMENT) && defined(WATER)
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 DEEP_WATER = vec3(0.012, 0.085, 0.19);
const vec3 SHALLOW_WATER = vec3(0.05, 0.33, 0.36);

#ifdef RIPPLES
// The picture so far.
uniform sampler2D u_scene_color;
uniform sampler2D u_scene_depth;
uniform mat4 u_unproject;

vec3 scene_position(vec2 screen) {
    vec4 point = u_unproject * (vec4(screen, textureLod(u_scene_depth, screen, 0.0).r, 1.0) * 2.0 - 1.0);
    return point.xyz / point.w;
}

vec2 wave_slope(vec2 place) {
    vec2 slope = texture(u_noise, (place + u_seconds * vec2(0.5, 0.3)) / 25.0).ba - 0.5;
    return slope + (texture(u_noise, (place - u_seconds * vec2(0.2, 0.45)) / 8.0).ba - 0.5) * 0.7;
}

// Follows a mirrored ray through the picture in growing steps, and gives `sky` if it meets nothing.
vec3 mirrored(vec3 position, vec3 direction, vec3 sky) {
    float before = 0.0, reach = 0.4 + length(position) * 0.02;
    int refinements = 0;
    vec3 color = sky;
    for (int n = 0; n < 24 && refinements < 5; n++) {
        vec3 point = position + direction * (before + reach);
        vec4 clip = u_view_projection * vec4(point, 1.0);
        vec2 screen = clip.xy / clip.w * 0.5 + 0.5;
        vec2 margin = min(screen, 1.0 - screen);
        if (clip.w < 0.0 || min(margin.x, margin.y) < 0.0) break;
        vec3 seen = scene_position(screen);
        float behind = dot(point - seen, u_forward);
        // Long steps would also meet things between the eye and the water, which it cannot mirror.
        if (behind > 0.0 && behind < reach * 2.5 + 1.0 && dot(seen - position, direction) > -1.0) {
            vec3 found = to_linear(textureLod(u_scene_color, screen, 0.0).rgb);
            color = mix(sky, found, smoothstep(0.0, 0.06, min(margin.x * 4.0, margin.y)));
            reach *= 0.5;
            refinements++;
        } else {
            before += reach;
            reach *= refinements > 0 ? 0.5 : 1.4;
        }
    }
    return color;
}
#endif

// The colour and opacity of water at `position`. `texel` is its moving texture, and `body_share` is
// less than 1 for a thin film.
vec4 water(vec3 position, vec3 normal, vec2 levels, vec3 texel, float body_share) {
    if (!gl_FrontFacing && u_submerged.a == 0.0) discard;
    vec3 direction = sight(position);
    vec3 light = illumination(position, UP, exposure(UP), levels, 1.0);
    vec3 body = to_linear(texel) * vec3(0.5, 0.72, 0.62);
    float opacity = (0.95 - 10.0 / (40.0 + length(position))) * body_share;
    // A fall or a step mirrors little.
    float gloss = 0.25 + 0.75 * abs(normal.y);
    if (!gl_FrontFacing) normal = -normal;
#ifdef RIPPLES
    vec2 place = (position + u_pattern_origin).xz;
    vec2 slope = wave_slope(place + position.y * (1.0 - abs(normal.y)));
    normal = normalize(normal + vec3(slope.x, 0.0, slope.y) * 0.3 / (1.0 + length(position) * 0.025));
    if (gl_FrontFacing) {
        vec3 bed = scene_position(gl_FragCoord.xy / u_viewport);
        float depth = distance(bed, position) * 0.35 + abs(position.y - bed.y) * 0.65;
        opacity = 1.0 - 0.72 * exp(-depth * 0.27);
        body = mix(DEEP_WATER, SHALLOW_WATER, exp(-depth * 0.2));
        float foam = (1.0 - smoothstep(0.05, 0.3, depth + slope.x * 0.35)) * 0.25 * body_share * body_share;
        body += foam;
    }
#endif
    if (!gl_FrontFacing) {
        // From below, the sky shows only overhead. Elsewhere the surface mirrors the deep.
        float window = smoothstep(0.3, 0.75, -dot(direction, normal));
        float gleam = texel.g * 2.0 + dot(normal.xz, direction.xz) * 9.0;
        return vec4(SHALLOW_WATER * light * max(0.5 + gleam, 0.3), 0.9 - 0.6 * window);
    }
    float grazing = 1.0 - max(-dot(direction, normal), 0.0);
    float mirror = (0.03 + 0.72 * grazing * grazing * grazing * grazing) * gloss;
    vec3 bounced = reflect(direction, normal);
    bounced.y = abs(bounced.y);
    vec3 above = sky_color(bounced) * levels.x * levels.x;
    vec3 glitter = vec3(0.0);
#ifdef RIPPLES
    above = mirrored(position, bounced, above);
    glitter = u_key_color * pow(max(dot(bounced, u_key), 0.0), 350.0) * 5.0;
    glitter *= key_visibility(position, normal, levels.x);
#endif
    float cover = mix(opacity, 1.0, mirror);
    return vec4((body * light * opacity * (1.0 - mirror) + above * mirror + glitter) / cover, cover);
}
#endif
