//! The looks of Minecraft's blocks, Litematica's and MCEdit's files, and what an export tells Minecraft.

use adit_formats::schem;
use adit_world::{Model, Registry, Shape, materials};
use fastnbt::{ByteArray, LongArray, Value, nbt};
use glam::ivec3;

use crate::schem::{field, file, gzipped, unpacked, written};
use crate::{assert_refused, assert_survives_damage, cells, named};

#[test]
fn blocks_get_the_shape_material_and_light_of_their_family() {
    use Shape::*;
    for (name, shape, material, light) in [
        ("stone_brick_stairs[facing=east]", Stairs, "stone_brick", 0),
        ("dark_oak_slab[type=double]", Cube, "walnut_planks", 0),
        ("spruce_fence_gate", Gate, "pine_planks", 0),
        ("oak_wall_sign[facing=north]", Sign, "planks", 0),
        ("cobbled_deepslate_wall", Wall, "slate", 0),
        ("stripped_birch_wood", Cube, "birch_beam", 0),
        ("light_blue_stained_glass_pane", Pane, "light_blue_glass", 0),
        ("iron_bars", Pane, "iron_bars", 0),
        ("red_carpet", Carpet, "red_cloth", 0),
        ("lilac[half=upper]", Cross, "lilac", 0),
        ("grass", Cross, "tall_grass", 0),
        ("grass_block[snowy=false]", Cube, "grass", 0),
        ("water[level=3]", Liquid, "water", 0),
        ("lantern[hanging=true]", Lantern, "iron", 15),
        ("sea_lantern", Cube, "tube_lamp", 15),
        ("furnace[lit=false]", Cube, "carved_stone", 0),
        ("furnace[lit=true]", Cube, "carved_stone", 13),
        ("wool[color=silver]", Cube, "light_gray_cloth", 0),
        ("somemod:slab_marble_2", Slab, "marble", 0),
        ("somemod:shoji[facing=east,half=lower,hinge=left,open=true]", Door, "planks", 0),
    ] {
        let block = schem::block(name).unwrap();
        let worn = block.look().and_then(materials::get).unwrap().name();
        assert_eq!((block.shape(), worn, block.emission()), (shape, material, light), "{name}");
    }
    let light = schem::block("minecraft:light[level=9]").unwrap();
    assert_eq!(
        (light.is_solid(), light.emission(), schem::block("minecraft:structure_void")),
        (false, 9, None)
    );
    let color = |name| schem::block(name).unwrap().color();
    assert_eq!(color("somemod:widget[a=1]"), color("somemod:widget[a=2]"));
    assert_ne!(color("somemod:widget"), color("somemod:gadget"));
    assert_eq!(schem::block("stone").unwrap().name(), "minecraft:stone");
}

fn region([x, y, z]: [i32; 3], size: [i32; 3], palette: Value, words: Vec<i64>) -> Value {
    nbt!({
        "Position": {"x": x, "y": y, "z": z}, "Size": {"x": size[0], "y": size[1], "z": size[2]},
        "BlockStatePalette": palette, "BlockStates": LongArray::new(words),
    })
}

#[test]
fn litematica_regions_keep_their_places_and_indices_straddle_words() {
    let palette = nbt!([
        {"Name": "minecraft:air"}, {"Name": "a:one"}, {"Name": "a:two"}, {"Name": "a:three"},
        {"Name": "a:four", "Properties": {"half": "top", "axis": "x"}},
    ]);
    // With three bits a cell, cell 21 has one bit in the first word and two in the second.
    let long = region([-1, 0, 0], [-40, 1, 1], palette.clone(), vec![4 | i64::MIN, 1]);
    let upright = region([-39, 1, 0], [1, -2, -2], palette, vec![2 << 3 | 1 << 6]);
    let root = nbt!({"MinecraftDataVersion": 2584, "Regions": {"a": long, "b": upright}});
    let expected = [
        ([0, 0, 1], "a:four[axis=x,half=top]"),
        ([21, 0, 1], "a:three"),
        ([1, 0, 1], "a:two"),
        ([1, 1, 0], "a:one"),
    ];
    assert_eq!(cells(&schem::read(&file(&root)).unwrap()), named(expected));
    assert_survives_damage(&fastnbt::to_bytes(&root).unwrap(), |damaged| schem::read(&gzipped(damaged)));

    let read = |size| {
        let only = region([0; 3], size, nbt!([{"Name": "a:one"}]), vec![0]);
        schem::read(&file(&nbt!({"Regions": {"a": only}})))
    };
    assert_refused(read([33, 1, 1]), "fewer blocks than cells");
    assert_refused(read([i32::MIN; 3]), "too many cells");
}

/// A column of these numbers, each with its data, and more fields.
fn column(blocks: &[(u8, i8)], more: Value) -> Value {
    let Value::Compound(mut fields) = more else { panic!("not a compound") };
    let (ids, data) = blocks.iter().map(|&(id, data)| (id as i8, data)).unzip();
    for (name, value) in [
        ("Width", nbt!(1_i16)),
        ("Height", nbt!(blocks.len() as i16)),
        ("Length", nbt!(1_i16)),
        ("Blocks", Value::ByteArray(ByteArray::new(ids))),
        ("Data", Value::ByteArray(ByteArray::new(data))),
    ] {
        fields.insert(name.into(), value);
    }
    Value::Compound(fields)
}

fn names(root: &Value) -> Vec<String> {
    cells(&schem::read(&file(root)).unwrap()).into_values().collect()
}

#[test]
fn mcedit_numbers_become_names_and_states() {
    let (blocks, expected): (Vec<_>, Vec<_>) = [
        ((35, 14), "red_wool"),
        ((17, 9), "spruce_log[axis=z]"),
        ((134, 5), "spruce_stairs[facing=west,half=top]"),
        ((44, 11), "cobblestone_slab[type=top]"),
        ((50, 3), "wall_torch[facing=south]"),
        ((64, 5), "oak_door[facing=south,half=lower,hinge=right,open=true]"),
        ((64, 9), "oak_door[facing=south,half=upper,hinge=right,open=true]"),
        ((175, 1), "lilac[half=lower]"),
        ((175, 10), "lilac[half=upper]"),
        ((251, 3), "light_blue_concrete"),
    ]
    .into_iter()
    .map(|(block, name)| (block, format!("minecraft:{name}")))
    .unzip();
    let root = column(&blocks, nbt!({"Materials": "Alpha"}));
    assert_eq!(names(&root), expected);
    assert_survives_damage(&fastnbt::to_bytes(&root).unwrap(), |damaged| schem::read(&gzipped(damaged)));
    assert_refused(schem::read(&file(&column(&blocks, nbt!({"Materials": "Pocket"})))), "Java edition");
}

#[test]
fn numbers_over_255_are_read_as_each_program_writes_them() {
    let blocks = [(1, 2), (1, 0)];
    let schematica = nbt!({"AddBlocks": [B; 0x20], "SchematicaMapping": {"Mod:StairsRuby": 513_i16}});
    assert_eq!(
        names(&column(&blocks, schematica)),
        ["mod:stairsruby[data=2,facing=south,half=bottom]", "minecraft:stone"]
    );
    let world_edit = nbt!({"AddBlocks": [B; 0x02], "WEOffsetX": 0});
    assert_eq!(names(&column(&blocks, world_edit)), ["unknown:block_513[data=2]", "minecraft:stone"]);
}

/// A row along x of Adit's own blocks, and of Minecraft's with their versions.
fn row(own: &[&str], imported: &[(&str, u32)]) -> Model {
    let own = own.iter().map(|name| Registry::new().describe(name).unwrap());
    let imported =
        imported.iter().map(|&(name, version)| schem::block(name).unwrap().with_source_version(version));
    let mut model = Model::new();
    for (x, block) in (0..).zip(own.chain(imported)) {
        let id = model.register(block).unwrap();
        model.set(ivec3(x, 0, 0), id).unwrap();
    }
    model
}

/// The version of its export, and the names as another program reads them.
fn exported(model: &Model) -> (i64, Vec<String>) {
    let mut root = unpacked(&written(model));
    *field(&mut root, "Metadata") = nbt!({});
    let names = names(&root).into_iter().map(|name| name.replace("minecraft:", "")).collect();
    (field(&mut root, "DataVersion").as_i64().unwrap(), names)
}

#[test]
fn an_export_keeps_the_version_of_its_source() {
    let path = ("grass_path", 2584);
    let again = schem::read(&written(&row(&["stone"], &[path]))).unwrap();
    assert_eq!(exported(&again), (2584, vec!["stone".into(), "grass_path".into()]));
    let mixed = row(&[], &[path, ("grass", 2584), ("tuff", 3700)]);
    assert_eq!(exported(&mixed), (3700, vec!["dirt_path".into(), "short_grass".into(), "tuff".into()]));
    assert_eq!(exported(&row(&["slate"], &[path])), (2724, vec!["deepslate".into(), "dirt_path".into()]));
}

#[test]
fn own_shapes_export_as_minecraft_shapes_and_come_back() {
    let (own, expected): (Vec<_>, Vec<_>) = [
        ("brick_stairs[facing=east,half=top]", "brick_stairs[facing=east,half=top,shape=straight]"),
        ("pine_planks_slab[half=top]", "spruce_slab[type=top]"),
        ("planks_fence", "oak_fence[east=true,north=false,south=false,west=false]"),
        ("log[axis=x]", "oak_log[axis=x]"),
        ("red_glass_pane", "red_stained_glass_pane[east=false,north=false,south=false,west=true]"),
        ("steel_door[facing=west,open=true]", "iron_door[facing=west,half=lower,hinge=left,open=true]"),
        ("torch[facing=west]", "wall_torch[facing=west]"),
        ("#402810_slab", "dark_oak_slab[type=bottom]"),
        ("blue_cloth_carpet", "blue_carpet"),
        ("white_plaster", "white_concrete"),
    ]
    .into_iter()
    .unzip();
    let model = row(&own, &[]);
    assert_eq!(exported(&model).1, expected);
    let read = schem::read(&written(&model)).unwrap();
    assert_eq!(cells(&read), cells(&model));
    assert_eq!(read.registry().block(read.get(ivec3(7, 0, 0))).shape(), Shape::Slab);
}
