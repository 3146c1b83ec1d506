use adit_formats::{Voxels, vox};
use adit_world::{Block, CellBox, Model, Terrain, World, blocks};
use glam::{IVec3, ivec3};
use proptest::prelude::*;

use crate::{assert_every_truncation_fails, assert_refused, assert_survives_damage, cells, named, seeded};

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(id: &str, content: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &words(&[content.len() as i32, 0]), content].concat()
}

fn dict(entries: &[(&str, &str)]) -> Vec<u8> {
    let texts = entries.iter().flat_map(|&(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [words(&[text.len() as i32]), text.into()].concat());
    words(&[entries.len() as i32]).into_iter().chain(texts).collect()
}

fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [chunk("SIZE", &words(&size)), chunk("XYZI", &[words(&[voxels.len() as i32]), voxels.concat()].concat())]
        .concat()
}

fn transform(id: i32, child: i32, layer: i32, own: &[(&str, &str)], frames: &[&[(&str, &str)]]) -> Vec<u8> {
    let frames =
        [words(&[child, -1, layer, frames.len() as i32]), frames.iter().flat_map(|f| dict(f)).collect()];
    chunk("nTRN", &[words(&[id]), dict(own), frames.concat()].concat())
}

fn group(id: i32, children: &[i32]) -> Vec<u8> {
    chunk("nGRP", &words(&[&[id, 0, children.len() as i32], children].concat()))
}

fn shape(id: i32, model: i32) -> Vec<u8> {
    chunk("nSHP", &words(&[id, 0, 1, model, 0]))
}

/// Index i is `#ii0000`.
fn palette() -> Vec<u8> {
    chunk("RGBA", &(1..=256).flat_map(|index| [index as u8, 0, 0, 255]).collect::<Vec<_>>())
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let children = chunks.concat();
    [&b"VOX "[..], &words(&[200]), b"MAIN", &words(&[0, children.len() as i32]), &children].concat()
}

fn dot(color: u8) -> Vec<u8> {
    model([1, 1, 1], &[[0, 0, 0, color]])
}

fn written(model: &Model) -> Vec<u8> {
    let mut file = Vec::new();
    vox::write(model, &mut file).unwrap();
    file
}

/// A bar of two cells turned a quarter about z inside a mirrored group, and a dot to measure from.
fn nested_scene() -> Vec<u8> {
    file(&[
        model([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2]]),
        dot(3),
        transform(0, 1, -1, &[], &[&[]]),
        group(1, &[2, 20]),
        // Out of order, with gaps in the ids.
        transform(20, 21, 0, &[], &[&[]]),
        shape(21, 1),
        transform(2, 3, 0, &[], &[&[("_r", "20"), ("_t", "10 0 0")]]),
        group(3, &[4]),
        transform(4, 5, 0, &[], &[&[("_r", "17"), ("_t", "3 0 5")]]),
        shape(5, 0),
        palette(),
    ])
}

#[test]
fn z_is_up_and_later_models_without_a_graph_are_frames() {
    let first = model([3, 3, 3], &[[0, 0, 0, 1], [2, 0, 0, 2], [0, 2, 0, 3], [0, 0, 2, 4]]);
    let read = vox::read(&file(&[first, dot(9), palette()])).unwrap();
    let expected =
        [([0, 0, 2], "#010000"), ([2, 0, 2], "#020000"), ([0, 0, 0], "#030000"), ([0, 2, 2], "#040000")];
    assert_eq!(cells(&read), named(expected));
}

#[test]
fn a_file_without_a_palette_has_the_default_colours() {
    let read = vox::read(&file(&[model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 255]])])).unwrap();
    assert_eq!(cells(&read), named([([0, 0, 0], "#ffffff"), ([1, 0, 0], "#ffffcc"), ([2, 0, 0], "#111111")]));
}

#[test]
fn transforms_compose_down_the_graph() {
    // The centres (∓0.5, 0.5, 0.5) turn to (-0.5, ∓0.5, 0.5), move to x = 2.5, and are mirrored to x = 7.5.
    let expected = [([0, 0, 0], "#030000"), ([7, 5, 1], "#010000"), ([7, 5, 0], "#020000")];
    assert_eq!(cells(&vox::read(&nested_scene()).unwrap()), named(expected));
}

#[test]
fn hidden_things_and_later_frames_are_left_out_and_later_instances_win() {
    let hidden_layer = chunk("LAYR", &[words(&[5]), dict(&[("_hidden", "1")]), words(&[-1])].concat());
    let scene = file(&[
        dot(1),
        dot(2),
        model([4, 4, 4], &[]),
        group(0, &[1, 2, 3, 4, 12]),
        transform(1, 10, 0, &[], &[&[]]),
        transform(2, 11, 0, &[], &[&[("_f", "9"), ("_t", "9 0 0")], &[("_f", "0")]]),
        transform(3, 10, 0, &[("_hidden", "1")], &[&[("_t", "1 0 0")]]),
        transform(4, 10, 5, &[], &[&[("_t", "2 0 0")]]),
        shape(10, 0),
        shape(11, 1),
        shape(12, 2),
        hidden_layer,
        palette(),
    ]);
    assert_eq!(cells(&vox::read(&scene).unwrap()), named([([0, 0, 0], "#020000")]));
}

#[test]
fn faults_are_named() {
    let placed = |frame| file(&[dot(1), transform(0, 1, 0, &[], &[&[frame]]), shape(1, 0)]);
    assert_refused(vox::read(&placed(("_r", "0"))), "\"0\" is not a rotation");
    assert_refused(vox::read(&placed(("_t", "1 2"))), "not a translation");
    assert_refused(vox::read(&placed(("_t", "0 2147483647 0"))), "outside the world");
    assert_refused(vox::read(&file(&[dot(1), shape(0, 1)])), "model 1 is missing");
    assert_refused(vox::read(&file(&[dot(1), group(0, &[8])])), "node 8 is missing");
    assert_refused(vox::read(&file(&[dot(1), group(0, &[1]), group(1, &[0])])), "cycle");
    assert_refused(vox::read(&file(&[dot(1), chunk("TDCZ", &[0; 8])])), "Teardown");
    assert_refused(vox::read(&file(&[model([1, 1, 1], &[])])), "no visible voxels");
    let boastful = [chunk("SIZE", &words(&[1, 1, 1])), chunk("XYZI", &words(&[i32::MAX]))];
    assert_refused(vox::read(&file(&boastful)), "a model is damaged");
}

#[test]
fn graphs_that_are_too_deep_or_blow_up_are_refused() {
    let tower = |levels, width, model| {
        let groups = (0..levels).map(|level| group(level, &vec![level + 1; width]));
        file(&groups.chain([shape(levels, 0), model]).collect::<Vec<_>>())
    };
    assert!(vox::read(&tower(255, 1, dot(1))).is_ok());
    assert_refused(vox::read(&tower(256, 1, dot(1))), "levels in the scene graph");
    assert_refused(vox::read(&tower(8, 100, dot(1))), "nodes in the unfolded scene graph");
    assert_refused(vox::read(&tower(2, 300, model([1, 1, 1], &[[0, 0, 0, 1]; 3000]))), "too many voxels");
}

#[test]
fn cut_or_damaged_files_never_panic() {
    assert_every_truncation_fails(&nested_scene(), vox::read);
    assert_survives_damage(&nested_scene(), vox::read);
}

#[test]
fn over_255_colours_become_near_ones() {
    let mut model = Model::new();
    let color = |x: i32| [x % 10 * 25, x / 10 % 10 * 25, x / 100 * 25].map(|channel| channel as u8);
    for x in 0..1000 {
        let block = model.register(Block::colored(color(x))).unwrap();
        model.set(ivec3(x, 0, 0), block).unwrap();
    }
    let read = cells(&vox::read(&written(&model)).unwrap());
    assert_eq!(read.len(), 1000);
    for ([x, ..], name) in read {
        let [_, got @ ..] = u32::from_str_radix(&name[1..], 16).unwrap().to_be_bytes();
        assert!(got.iter().zip(color(x)).all(|(got, wanted)| got.abs_diff(wanted) <= 25), "{name} at {x}");
    }
}

#[test]
fn a_world_costs_its_content_and_is_cut_at_the_box() {
    let mut world = World::new(Terrain::flat(0));
    world.set(ivec3(-900_000_000, 0, 5), blocks::BRICK).unwrap();
    world.set(ivec3(900_000_000, 8000, -900_000_000), blocks::BRICK).unwrap();
    let count = |cells| {
        let mut file = Vec::new();
        vox::write(Voxels::in_box(&world, cells), &mut file).map(|_| vox::read(&file).unwrap().cell_count())
    };
    assert_eq!(count(CellBox::new(CellBox::WORLD.min().with_y(0), IVec3::MAX)).unwrap(), 2);
    assert_eq!(count(CellBox::new(ivec3(-3, -2, -3), ivec3(3, 50, 3))).unwrap(), 7 * 2 * 7);
    assert_refused(count(CellBox::WORLD), "too many chunks of ground");
    assert_refused(count(CellBox::new(IVec3::ZERO, IVec3::ONE)), "nothing but air");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn scattered_cells_come_back(dots in prop::collection::vec(([-300..300, -300..300, -300..300], any::<[u8; 3]>()), 1..24)) {
        let mut model = Model::new();
        for (cell, color) in dots {
            let block = model.register(Block::colored(color)).unwrap();
            model.set(cell.into(), block).unwrap();
        }
        let file = written(&model);
        prop_assert_eq!(&file, &written(&model));
        prop_assert_eq!(cells(&vox::read(&file).unwrap()), cells(&model));
    }
}

#[test]
fn emissive_materials_glow_and_are_written_again() {
    let material = |id, entries: &[(&str, &str)]| chunk("MATL", &[words(&[id]), dict(entries)].concat());
    let read = vox::read(&file(&[
        model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 3]]),
        palette(),
        material(1, &[("_type", "_emit"), ("_emit", "1"), ("_flux", "4")]),
        material(2, &[("_type", "_diffuse"), ("_emit", "1")]),
        material(3, &[("_type", "_emit"), ("_weight", "0.3")]),
    ]))
    .unwrap();
    let expected =
        named([([0, 0, 0], "#010000[light=15]"), ([1, 0, 0], "#020000"), ([2, 0, 0], "#030000[light=6]")]);
    assert_eq!(cells(&read), expected);
    assert_eq!(read.registry().block(read.get(read.bounds().unwrap().min())).emission(), 15);
    assert_eq!(cells(&vox::read(&written(&read)).unwrap()), expected);
}

#[test]
fn voxels_of_glass_are_counted_in_a_warning() {
    let glass = chunk("MATL", &[words(&[2]), dict(&[("_type", "_glass")])].concat());
    let voxels = model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 2]]);
    let (_, warnings) = vox::read_with_warnings(&file(&[voxels, palette(), glass])).unwrap();
    assert_eq!(warnings, ["2 of the voxels are of glass, and are imported opaque"]);
}
