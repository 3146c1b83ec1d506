// Reads sky and lamp light, each from 0 to 1.

// A slot of 34^3 cells for each lit chunk, with axes x, z, y. A byte is sky << 4 | lamp.
uniform usampler3D u_light_cells;
// For each chunk near the eye, wrapped: its slot's column, row and slab, and its name's check byte.
// With the slab 255, the first byte is the light of the whole chunk instead.
uniform usampler3D u_light_pages;
uniform ivec3 u_eye_chunk;
// The eye, from its chunk's lowest corner.
uniform vec3 u_eye_offset;

const uint OPAQUE_CELL = 255u;

vec2 light_levels(uint byte) {
    return vec2(int(byte) >> 4, int(byte) & 15) * (1.0 / 15.0);
}

// The light of `cell` and a weight of 1, or nothing if it is opaque.
vec3 cell_light(ivec3 slot, ivec3 cell) {
    uint byte = texelFetch(u_light_cells, slot * 34 + cell.xzy + 1, 0).r;
    return vec3(light_levels(byte), 1.0) * float(byte != OPAQUE_CELL);
}

// `light`, or nothing if it cannot be that of a cell `steps` open ways from `own`. Each step loses one level,
// so more than that means a wall between the two. From an opaque cell, nothing is ruled out.
vec3 joined(vec3 light, vec3 own, float steps) {
    vec2 apart = abs(light.xy - own.xy) * own.z;
    return light * step(max(apart.x, apart.y), (steps + 0.5) / 15.0);
}

// Smooth light on a face, from the four cells in front of it that are nearest to `local`.
vec2 face_light(ivec3 slot, vec3 local, vec3 normal) {
    vec3 point = clamp(local + normal * 0.03, -0.5, 32.5);
    ivec3 cell = ivec3(floor(point));
    vec3 offset = fract(point) - 0.5;
    vec3 a = abs(normal.yzx), b = abs(normal.zxy);
    ivec3 step_a = ivec3(a * sign(offset)), step_b = ivec3(b * sign(offset));
    float share_a = dot(a, abs(offset)), share_b = dot(b, abs(offset));
    // A wall through its centre makes the face's own cell opaque. Each side then takes the light next to it.
    vec3 own = cell_light(slot, cell);
    vec3 beside_a = joined(cell_light(slot, cell + step_a), own, 1.0);
    vec3 beside_b = joined(cell_light(slot, cell + step_b), own, 1.0);
    // Light does not come through the gap between two blocks that touch at an edge.
    float is_reached = max(max(beside_a.z, beside_b.z), 1.0 - own.z);
    vec3 diagonal = joined(cell_light(slot, cell + step_a + step_b), own, 2.0) * is_reached;
    vec3 sum = mix(mix(own, beside_a, share_a), mix(beside_b, diagonal, share_a), share_b);
    return sum.xy / max(sum.z, 1e-4);
}

// Smooth light in front of a surface, or at any point if `normal` is zero. Unknown chunks are in daylight.
vec2 light_at(vec3 position, vec3 normal) {
    const float AHEAD = 0.3;
    vec3 point = position + normal * AHEAD + u_eye_offset;
    vec3 chunks = floor(point / 32.0);
    ivec3 chunk = u_eye_chunk + ivec3(chunks);
    ivec4 page = ivec4(texelFetch(u_light_pages, chunk & 31, 0));
    ivec3 lap = chunk >> 5;
    if (page.w != ((lap.x + lap.y * 5 + lap.z * 25) & 127) + 1) return vec2(1.0, 0.0);
    if (page.z == 255) return light_levels(uint(page.x));
    vec3 local = point - chunks * 32.0 - 0.5;
    ivec3 cell = ivec3(floor(local));
    vec3 share = fract(local);
    // The nearest open cell in front of the surface says which side of any wall this is.
    vec3 lights[8];
    vec3 own = vec3(0.0), own_corner = vec3(0.0);
    float best = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 far = ivec3(corner, corner >> 1, corner >> 2) & 1;
        lights[corner] = cell_light(page.xyz, cell + far);
        vec3 offset = vec3(far) - share;
        float merit = (4.0 - dot(offset, offset) + 4.0 * step(-AHEAD, dot(offset, normal))) * lights[corner].z;
        own = merit > best ? lights[corner] : own;
        own_corner = merit > best ? vec3(far) : own_corner;
        best = max(best, merit);
    }
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 far = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1);
        vec3 weights = mix(1.0 - share, share, far) + 0.01;
        float steps = dot(abs(far - own_corner), vec3(1.0));
        sum += joined(lights[corner], own, steps) * weights.x * weights.y * weights.z;
    }
    return sum.xy / max(sum.z, 1e-7);
}
