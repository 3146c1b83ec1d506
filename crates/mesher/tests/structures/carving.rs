use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::{
    CARVING_VERSION, Laneway, LanewayNode, Profile, Scene, Structure, StructureError,
};
use adit_world::{CellBox, CellMask, ChunkPos};
use glam::{DVec3, IVec3, dvec3};
use proptest::prelude::*;

use crate::support::*;

fn changes(scene: &mut Scene, laneway: Laneway) -> Vec<(ChunkPos, Option<Arc<CellMask>>)> {
    let (earlier, before) = (scene.clone(), scene.carver());
    let revisions = scene.edit([Structure::new("a", laneway).into()], []).unwrap();
    let chunks = scene.recarved_chunks(&earlier, &revisions);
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
fn a_flattened_arch_is_carved_and_measured_as_it_is_drawn() {
    let mut nodes = [0.0, 9.0].map(|x| LanewayNode::new([x, 0.0, 0.0], 10.0, 10.0, 1.5));
    for node in &mut nodes {
        node.rise = Some(1.4);
    }
    let section = Profile::Arch.section(&nodes[0], DVec3::X);
    assert_close(section.height(), 2.9, 1e-9);
    let roof: Vec<_> = (0..=2000).map(|step| section.span(f64::from(step) / 100.0 - 10.0)[1]).collect();
    assert_close(section.area(), roof.windows(2).map(|pair| (pair[0] + pair[1]) / 200.0).sum(), 1e-6);
    let arch: f64 = roof.windows(2).map(|pair| (pair[0] - pair[1]).hypot(0.01)).sum();
    assert_close(section.perimeter(), 23.0 + arch, 1e-3);
    assert!(section.outline().all(|at| at.y == 0.0 || (at.y - section.span(at.x)[1]).abs() < 1e-9));
    assert_eq!(carved(Laneway::new(nodes)).iter().map(|cell| cell[1]).max(), Some(2));
}

#[test]
fn cells_that_are_only_grazed_stay() {
    for base in [IVec3::ZERO, IVec3::new(1_000_000_000, -8000, -1_000_000_000)] {
        let cells = carved(laneway([base.as_dvec3(), base.as_dvec3() + DVec3::X * 40.0]));
        let expected = CellBox::new(IVec3::new(0, 0, -2), IVec3::new(39, 3, 1)).moved(base);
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
    let hash = |laneway| hash_of(carved(laneway));
    for version in 1..=CARVING_VERSION {
        let hashes = laneways.clone().map(|laneway| hash(carved_by(version, laneway)));
        assert_eq!(hashes, [2219710345927671201, 11035659881861965975, 3671651954622576962]);
    }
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

fn hash_of(cells: BTreeSet<[i32; 3]>) -> u64 {
    let fnv = |hash: u64, value: i32| (hash ^ u64::from(value.cast_unsigned())).wrapping_mul(0x100_0000_01b3);
    cells.into_iter().flatten().fold(0xcbf2_9ce4_8422_2325, fnv)
}

fn carved_by(version: u32, mut laneway: Laneway) -> Laneway {
    laneway.carving = version;
    laneway
}

fn cleared(scene: &Scene) -> BTreeSet<[i32; 3]> {
    let carver = scene.carver();
    let cells_of = |pos: ChunkPos| {
        let mask = carver.carved_cells(pos).unwrap_or_default();
        pos.cells().cells().filter(move |&cell| mask.contains(cell)).map(Into::into)
    };
    carver.chunks_within(CellBox::WORLD).into_iter().flat_map(cells_of).collect()
}

/// A laneway that starts at `from`, or ends there.
fn branch(id: &str, from: DVec3, towards: DVec3, ends_there: bool) -> Structure {
    let ends = if ends_there { [from + towards, from] } else { [from, from + towards] };
    Structure::new(id, Laneway::new(ends.map(|at| LanewayNode::new(at, 3.0, 3.0, 3.0))))
}

#[test]
fn two_ends_that_meet_clear_their_corner_unless_both_are_of_the_first_version() {
    let at = dvec3(32.0, -50.0, 0.0);
    let corner = |versions: [u32; 2]| {
        let mut pair =
            [branch("a", at, DVec3::NEG_X * 20.0, true), branch("b", at, dvec3(1.0, 2.0, 20.0), false)];
        for (structure, version) in pair.iter_mut().zip(versions) {
            structure.shape = carved_by(version, structure.shape.as_laneway().unwrap().clone()).into();
        }
        cleared(&Scene::from_structures(pair).unwrap())
    };
    let clears_corner = [[1, 1], [1, 2], [2, 2]].map(|versions| corner(versions).contains(&[33, -49, -2]));
    assert_eq!(clears_corner, [false, true, true]);
    assert_eq!(hash_of(corner([2, 2])), 2914522496180452047, "it is frozen");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_recarved_chunks_hold_all_that_changes_at_a_junction(
        edits in prop::collection::vec((0..5_u8, [-0.4..0.4, -0.4..0.4], 0.0..6.3_f64, any::<bool>()), 8),
    ) {
        let mut scene = Scene::new();
        for (number, [x, z], angle, ends_there) in edits {
            let (at, towards) = (dvec3(31.0 + x, -33.0, z), dvec3(angle.cos(), 0.0, angle.sin()) * 8.0);
            let (earlier, structure) = (scene.clone(), branch(&number.to_string(), at, towards, ends_there));
            let revisions = match ends_there && scene.get(&structure.id).is_some() {
                true => scene.edit([], [structure.id]),
                false => scene.edit([structure.into()], []),
            };
            let chunks = scene.recarved_chunks(&earlier, &revisions.unwrap());
            for &cell in cleared(&earlier).symmetric_difference(&cleared(&scene)) {
                prop_assert!(chunks.contains(&ChunkPos::containing(cell.into())));
            }
        }
    }
}
