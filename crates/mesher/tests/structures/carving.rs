use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::{
    CARVING_VERSION, Laneway, LanewayNode, Profile, Scene, Structure, StructureError,
};
use adit_world::{CellMask, ChunkPos};
use glam::{DVec3, IVec3, dvec3};
use proptest::prelude::*;

use crate::support::*;

fn changes(scene: &mut Scene, laneway: Laneway) -> Vec<(ChunkPos, Option<Arc<CellMask>>)> {
    let before = scene.carver();
    let revisions = scene.edit([Structure::new("a", laneway).into()], []).unwrap();
    let chunks = BTreeSet::from_iter(revisions[0].recarved_chunks());
    let masks = chunks.into_iter().map(|pos| (pos, scene.carver().carved_cells(pos)));
    masks.filter(|(pos, mask)| *mask != before.carved_cells(*pos)).collect()
}

pub fn carved(laneway: Laneway) -> BTreeSet<[i32; 3]> {
    let masks = changes(&mut Scene::new(), laneway).into_iter().map(|(pos, mask)| (pos, mask.unwrap()));
    masks
        .flat_map(|(pos, mask)| pos.cells().cells().filter(move |&cell| mask.contains(cell)).map(Into::into))
        .collect()
}

/// Whether a point of the section, x to the right of the lead line and y up, is inside the smooth profile.
fn in_profile(node: &LanewayNode, x: f64, y: f64) -> bool {
    let from_centre = (x - (node.right - node.left) / 2.0).hypot(y - node.height + node.width() / 2.0);
    -node.left < x
        && x < node.right
        && y > 0.0
        && (y < node.height || from_centre < node.width() / 2.0_f64.sqrt())
}

#[test]
fn the_profile_has_its_worked_measures() {
    let measures = build(laneway([[0.0, -50.0, 0.0], [20.0, -50.0, 0.0]])).measures().clone();
    assert_eq!(measures.length, Some(20.0));
    assert_close(measures.crown_height.unwrap(), 3.828427125, 1e-9);
    assert_close(measures.section_area.unwrap(), 14.283185307, 1e-9);
    assert_close(measures.volume, 20.0 * 14.283185307, 1e-9);

    let mut second = LanewayNode::new(DVec3::ZERO, 2.0, 2.0, 2.5);
    (second.left2, second.right2, second.use_second) = (Some(2.0), Some(3.0), true);
    let second = Profile::Arch.section(&second, DVec3::X);
    assert_close(second.height(), 3.535533906, 1e-9);
    assert_close(second.area(), 16.067477042, 1e-9);
    assert_close(second.perimeter(), 15.553603673, 1e-9);
}

#[test]
fn cells_that_are_only_grazed_stay() {
    for base in [IVec3::ZERO, IVec3::new(1_000_000_000, -8000, -1_000_000_000)] {
        let cells = carved(laneway([base.as_dvec3(), base.as_dvec3() + DVec3::X * 40.0]));
        let expected = adit_world::CellBox::new(IVec3::new(0, 0, -2), IVec3::new(39, 3, 1)).moved(base);
        assert_eq!(cells, expected.cells().map(Into::into).collect());
    }
}

#[test]
fn a_shaft_has_the_whole_section() {
    assert_eq!(carved(laneway([[0.0, -5.0, 0.0], [0.0, -60.0, 0.0]])).len(), 16 * 55);
}

#[test]
fn a_corner_is_cleared_to_its_outside_and_a_hairpin_grows_no_spike() {
    let corner = carved(laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 0.0, 20.0]]));
    assert_eq!(corner.len(), 16 * 40);
    let hairpin = carved(laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [0.0, 0.0, 1.0]]));
    assert_eq!(hairpin.iter().map(|cell| cell[0]).max(), Some(21));
}

#[test]
fn moving_a_node_recarves_only_the_chunks_near_it() {
    let mut long =
        laneway((0..=100).map(|i| dvec3(f64::from(i) * 20.0, -50.0, f64::from(i % 2) * 3.0 + 10.0)));
    let mut scene = Scene::new();
    assert!(changes(&mut scene, long.clone()).len() > 60);
    long.nodes[50].at.z += 5.0;
    let near = changes(&mut scene, long.clone());
    assert!(!near.is_empty() && near.iter().all(|(pos, _)| (pos.origin().x + 16 - 1000).abs() < 50));
    let afresh = changes(&mut Scene::new(), long);
    assert!(near.iter().all(|change| afresh.contains(change)));
}

#[test]
fn impossible_and_oversized_laneways_are_refused() {
    let sized = |left, height| {
        Laneway::new([0.0, 400.0].map(|x| LanewayNode::new([x, 0.0, 0.0], left, left, height)))
    };
    assert!(refusal(sized(-1.0, 3.0)).contains("`nodes[0].left`"));
    assert!(refusal(sized(0.0, 3.0)).contains("no width"));
    assert!(refusal(sized(2.0, 0.0)).contains("`nodes[0].height`"));
    assert!(refusal(sized(500.0, 1000.0)).contains("too many cubic metres"));
    assert!(matches!(
        try_build(laneway([DVec3::ZERO, DVec3::X * 1e9])),
        Err(StructureError::TooLarge { .. })
    ));
    let mut half_given = sized(2.0, 3.0);
    half_given.nodes[1].use_second = true;
    assert!(refusal(half_given).contains("`nodes[1].left2` is missing"));
}

#[test]
fn a_round_laneway_stands_on_its_line_and_is_centred_on_it_in_a_shaft() {
    let sized = |ends: [[f64; 3]; 2]| round(Laneway::new(ends.map(|at| LanewayNode::new(at, 2.0, 6.0, 1.0))));
    // The cells that a circle of radius 4 about a cell's corner enters.
    let is_entered = |a: i32, b: i32| a.max(-1 - a).pow(2) + b.max(-1 - b).pow(2) < 16;
    let disc = (-9..9).flat_map(|a| (-9..9).map(move |b| [a, b])).filter(|&[a, b]| is_entered(a, b));
    let level = sized([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
    assert_eq!(carved(level.clone()), disc.clone().map(|[y, z]| [0, y + 4, z]).collect());
    assert_eq!(carved(sized([[0.0, 1.0, 0.0], [0.0, 0.0, 0.0]])), disc.map(|[x, z]| [x, 0, z]).collect());

    let (built, circle) = (build(level), 16.0 * std::f64::consts::PI);
    assert_eq!(built.measures().crown_height, Some(8.0));
    assert_close(built.measures().section_area.unwrap(), circle, 1e-12);
    assert_close(built.measures().volume, circle, 1e-12);
    assert_close(built.measures().surface_area.unwrap(), circle / 2.0, 1e-12);
}

/// Saved worlds are carved again when they open. If this fails, the change needs a new version.
#[test]
fn carving_is_frozen() {
    let uneven = [
        (0.0, 0.0, 1.3, 2.9, 2.2),
        (17.3, 4.1, 2.6, 0.4, 3.7),
        (18.0, 5.5, 3.1, 3.3, 2.4),
        (2.7, 9.9, 1.5, 1.5, 2.0),
    ];
    let laneways = [
        Laneway::new(
            uneven.map(|(x, z, left, right, height)| LanewayNode::new([x, x / 9.0, z], left, right, height)),
        ),
        laneway(spiral(15.0, 20.0, 30).into_iter().map(|at| at + dvec3(500_000.3, -900.7, 4_400_000.1))),
        laneway([
            [0.5, 0.2, 0.0],
            [31.0, 0.2, 7.0],
            [31.1, -40.0, 7.0],
            [31.0, -44.0, 40.0],
            [9.0, -20.0, 41.0],
        ]),
    ];
    let fnv = |hash: u64, value: i32| (hash ^ u64::from(value.cast_unsigned())).wrapping_mul(0x100_0000_01b3);
    let hash = |laneway| carved(laneway).into_iter().flatten().fold(0xcbf2_9ce4_8422_2325, fnv);
    let hashes = laneways.clone().map(hash);
    assert_eq!(
        (CARVING_VERSION, hashes),
        (1, [2219710345927671201, 11035659881861965975, 3671651954622576962])
    );
    assert_eq!(
        laneways.map(round).map(hash),
        [18252417533222477397, 10727598242571184206, 6103948580457983566]
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_segment_clears_all_that_it_touches_and_little_more(
        start in prop::array::uniform3(-40.0..40.0_f64),
        run in prop::array::uniform3(-12.0..12.0_f64),
        (left, right, height) in (0.3..3.0, 0.3..3.0, 1.0..4.0),
    ) {
        let (start, run) = (DVec3::from(start), DVec3::from(run));
        let nodes = [start, start + run].map(|at| LanewayNode::new(at, left, right, height));
        let cells = carved(Laneway::new(nodes));
        let across = run.cross(DVec3::Y).normalize();
        let up = across.cross(run.normalize());
        let grid = |from: f64, to: f64| (0..).map(move |i| from + 1e-3 + f64::from(i) * 0.1).take_while(move |&v| v < to - 1e-3);
        let mut touched = BTreeSet::new();
        for (x, y) in grid(-left, right).flat_map(|x| grid(0.0, 6.0).map(move |y| (x, y))).filter(|&(x, y)| in_profile(&nodes[0], x, y + 3e-3) && y > 0.0) {
            let point = |along| start + across * x + up * y + run.normalize() * along;
            touched.extend(grid(0.0, run.length()).map(|along| point(along).floor().as_ivec3().to_array()));
        }
        prop_assert!(touched.is_subset(&cells));
        prop_assert!(cells.len() as f64 <= 1.12 * touched.len() as f64 + 4.0, "{} for {}", cells.len(), touched.len());
    }
}
