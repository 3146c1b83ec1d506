use std::io::{Read, Write};

use adit_formats::schem;
use adit_world::{Block, Model, blocks};
use fastnbt::{ByteArray, Value, nbt};
use flate2::Compression;
use glam::{IVec3, ivec3};

use crate::{assert_every_truncation_fails, assert_refused, assert_survives_damage, cells, named};

pub(crate) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn file(root: &Value) -> Vec<u8> {
    gzipped(&fastnbt::to_bytes(root).unwrap())
}

fn palette() -> Value {
    nbt!({
        "minecraft:stone": 0, "minecraft:cave_air": 1, "minecraft:air": 2, "minecraft:void_air": 3,
        "minecraft:oak_stairs[facing=east]": 200, "somemod:widget": 5,
    })
}

/// Two wide, two high and three long. Index 200 takes two bytes.
fn data() -> ByteArray {
    ByteArray::new(vec![0, 1, 2, 3, 2, -56, 1, 2, 2, 5, 2, 2, 2])
}

fn version_2([width, height, length]: [i16; 3], data: ByteArray) -> Value {
    nbt!({
        "Version": 2, "Width": width, "Height": height, "Length": length, "Palette": palette(), "BlockData": data,
        "BlockEntities": [{"Id": "minecraft:chest", "Items": [{"Count": 1_i8}]}],
    })
}

pub(crate) fn written(model: &Model) -> Vec<u8> {
    let mut file = Vec::new();
    schem::write(model, &mut file).unwrap();
    file
}

pub(crate) fn unpacked(file: &[u8]) -> Value {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    fastnbt::from_bytes(&bytes).unwrap()
}

pub(crate) fn field<'a>(compound: &'a mut Value, name: &str) -> &'a mut Value {
    let Value::Compound(fields) = compound else { panic!("not a compound") };
    fields.get_mut(name).unwrap()
}

#[test]
fn versions_2_and_3_give_the_same_cells() {
    let expected = [
        ([0, 0, 0], "minecraft:stone"),
        ([1, 0, 2], "minecraft:oak_stairs[facing=east]"),
        ([0, 1, 1], "somemod:widget"),
    ];
    let bare = nbt!({
        "Version": 3, "Width": 2_i16, "Height": 2_i16, "Length": 3_i16, "Blocks": {"Palette": palette(), "Data": data()},
    });
    for root in [version_2([2, 2, 3], data()), nbt!({"Schematic": bare.clone()}), bare] {
        assert_eq!(cells(&schem::read(&file(&root)).unwrap()), named(expected));
    }
}

#[test]
fn own_blocks_get_stand_ins_and_come_back_exactly() {
    let mut model = Model::new();
    for x in 0..300 {
        let block = model.register(Block::colored([0x33, 0x33, x as u8])).unwrap();
        model.set(ivec3(x - 40, x % 70, -x % 3), block).unwrap();
    }
    for (x, (id, _)) in (0..).zip(adit_world::Registry::new().iter().skip(1)) {
        model.set(ivec3(x, -1, 0), id).unwrap();
    }
    let file = written(&model);
    assert_eq!(file, written(&model));
    let read = schem::read(&file).unwrap();
    assert_eq!(cells(&read), cells(&model));
    assert_eq!(read.get(ivec3(40 + i32::from(blocks::water(3)) - 1, 0, 2)), blocks::water(3));
    let Value::Compound(palette) = field(&mut unpacked(&file), "Palette").clone() else { panic!() };
    assert!(palette.keys().all(|name| name.starts_with("minecraft:")), "{palette:?}");
}

#[test]
fn blocks_that_another_program_changed_beat_the_metadata() {
    let mut model = Model::new();
    model.set(IVec3::ZERO, blocks::GRASS).unwrap();
    let mut root = unpacked(&written(&model));
    *field(&mut root, "Palette") = nbt!({"minecraft:air": 0, "minecraft:tnt": 1});
    assert_eq!(cells(&schem::read(&file(&root)).unwrap()), named([([0, 0, 0], "minecraft:tnt")]));
}

#[test]
fn a_side_over_32767_is_unsigned_and_one_over_65535_is_refused() {
    let mut model = Model::new();
    model.set(IVec3::ZERO, blocks::STONE).unwrap();
    model.set(ivec3(40_000, 0, 0), blocks::STONE).unwrap();
    assert_eq!(cells(&schem::read(&written(&model)).unwrap()), cells(&model));
    model.set(ivec3(65_535, 0, 0), blocks::STONE).unwrap();
    assert_refused(schem::write(&model, Vec::new()), "along one side");
}

#[test]
fn faults_are_named() {
    let read = |size, data| schem::read(&file(&version_2(size, ByteArray::new(data))));
    assert_refused(read([2, 1, 1], vec![0]), "fewer blocks than cells");
    assert_refused(read([1, 1, 1], vec![4]), "not in its palette");
    assert_refused(read([1, 1, 1], vec![-1; 9]), "not in its palette");
    assert_refused(read([1, 1, 1], vec![2]), "only air");
    assert_refused(read([30_000; 3], vec![0]), "too many cells");
    assert_refused(schem::read(&file(&nbt!({"Version": 4}))), "version 4");
}

#[test]
fn nesting_and_unpacked_size_are_limited() {
    assert_refused(schem::read(&gzipped(&[10, 0, 0].repeat(100_000))), "levels of nesting");
    assert_refused(schem::read(&gzipped(&[10, 0, 0, 9, 0, 0, 0, 0, 0, 0, 9, 0])), "end tags");
    assert_refused(schem::read(&gzipped(&[10, 0, 0, 7, 0, 0, 127, 255, 255, 255])), "cut short");

    // A flushed run of zeros can be repeated, which spares the test from compressing a gigabyte.
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::best());
    let mut flushed_size = || {
        encoder.write_all(&vec![0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        encoder.get_ref().len()
    };
    let (start, end) = (flushed_size(), flushed_size());
    let bomb = [encoder.get_ref().clone(), encoder.get_ref()[start..end].repeat(1100)].concat();
    assert_refused(schem::read(&bomb), "bytes after unpacking");
}

#[test]
fn cut_or_damaged_files_never_panic() {
    let nbt = fastnbt::to_bytes(&version_2([2, 2, 3], data())).unwrap();
    assert_every_truncation_fails(&gzipped(&nbt), schem::read);
    assert_every_truncation_fails(&nbt, |part| schem::read(&gzipped(part)));
    assert_survives_damage(&nbt, |damaged| schem::read(&gzipped(damaged)));
}
