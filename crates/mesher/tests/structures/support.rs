//! Building and measuring, for all the tests.

use std::collections::HashMap;

use adit_mesher::structure::{
    Built, Laneway, LanewayNode, Profile, Scene, Shape, Structure, StructureError, StructureMesh,
};
use glam::{DVec3, Vec3};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

pub fn try_build(shape: impl Into<Shape>) -> Result<Built, StructureError> {
    Scene::new().preview(Structure::new("s", shape))
}

pub fn build(shape: impl Into<Shape>) -> Built {
    try_build(shape).unwrap()
}

/// The message of the error that refuses a shape.
pub fn refusal(shape: impl Into<Shape>) -> String {
    try_build(shape).unwrap_err().to_string()
}

/// A laneway 4 m wide with walls 3 m high.
pub fn laneway<P: Into<DVec3>>(points: impl IntoIterator<Item = P>) -> Laneway {
    Laneway::new(points.into_iter().map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0)))
}

pub fn round(mut laneway: Laneway) -> Laneway {
    laneway.profile = Profile::Round;
    laneway
}

pub fn scene_of<const N: usize>(shapes: [(&str, Shape); N]) -> Scene {
    Scene::from_structures(shapes.map(|(id, shape)| Structure::new(id, shape))).unwrap()
}

/// A helix about the y axis, in steps of `degrees`, that rises one metre in seven.
pub fn spiral(radius: f64, degrees: f64, steps: u32) -> Vec<DVec3> {
    let angles = (0..=steps).map(|step| (f64::from(step) * degrees).to_radians());
    angles.map(|angle| DVec3::new(libm::cos(angle), angle / 7.0, libm::sin(angle)) * radius).collect()
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected.abs().max(1.0), "{found} is not {expected}");
}

/// What the triangles of a mesh add up to, with equal positions merged.
#[derive(Debug)]
pub struct Totals {
    pub volume: f64,
    pub area: f64,
    pub least_area: f64,
    /// Whether every edge is walked as often one way as the other.
    pub is_closed: bool,
    pub euler_characteristic: i64,
}

pub fn totals(mesh: &StructureMesh) -> Totals {
    let (mut volume, mut area, mut least_area) = (0.0, 0.0, f64::INFINITY);
    let (mut vertices, mut edges) = (HashMap::new(), HashMap::new());
    for part in &mesh.parts {
        assert!(part.positions.iter().chain(&part.normals).flatten().all(|value| value.is_finite()));
        for corners in part.indices.as_chunks::<3>().0 {
            let points = corners.map(|index| Vec3::from(part.positions[index as usize]).as_dvec3());
            let normal = (points[1] - points[0]).cross(points[2] - points[0]);
            volume += points[0].dot(normal) / 6.0;
            area += normal.length() / 2.0;
            least_area = least_area.min(normal.length() / 2.0);
            let numbers = points.map(|point| {
                let next = vertices.len();
                *vertices.entry((point + 0.0).to_array().map(f64::to_bits)).or_insert(next)
            });
            for (a, b) in (0..3).map(|i| (numbers[i], numbers[(i + 1) % 3])) {
                *edges.entry((a.min(b), a.max(b))).or_insert(0) += if a < b { 1 } else { -1 };
            }
        }
    }
    let euler_characteristic = (vertices.len() + mesh.triangle_count()) as i64 - edges.len() as i64;
    Totals {
        volume,
        area,
        least_area,
        is_closed: edges.values().all(|&balance| balance == 0),
        euler_characteristic,
    }
}

/// Checks that each vertex normal is on the side that its triangles face.
#[track_caller]
pub fn assert_normals_follow_winding(mesh: &StructureMesh) {
    for part in &mesh.parts {
        for corners in part.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|index| Vec3::from(part.positions[index as usize]).as_dvec3());
            let facing = (b - a).cross(c - a).normalize().as_vec3();
            let agrees = |&index: &u32| Vec3::from(part.normals[index as usize]).dot(facing) > 0.0;
            assert!(corners.iter().all(agrees), "{:?} at {a} is wound against its normals", part.surface);
        }
    }
}
