use std::fs;

use adit_formats::{Error, Image, Meshes, Skin, Voxels, gltf, obj};
use adit_mesher::structure::{Color, Duct, Opening, Scene, Structure, Wall};
use adit_world::{Block, CellBox, Model, Terrain, World, blocks};
use glam::{DVec3, IVec3, dvec3, ivec3};
use serde_json::{Value, json};

const FAR: IVec3 = ivec3(500_000, 1200, -7_000_000);

fn obj_text(meshes: &Meshes) -> String {
    let folder = tempfile::tempdir().unwrap();
    obj::save(meshes, DVec3::ZERO, folder.path().join("m.obj")).unwrap();
    fs::read_to_string(folder.path().join("m.obj")).unwrap()
}

fn obj_triangles(meshes: &Meshes) -> Vec<[DVec3; 3]> {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for line in obj_text(meshes).lines() {
        let numbers = || line.split(' ').skip(1).map(|word| word.split('/').next().unwrap().parse().unwrap());
        if line.starts_with("v ") {
            points.push(DVec3::from_slice(&numbers().collect::<Vec<f64>>()));
        } else if line.starts_with("f ") {
            let corners: Vec<_> = numbers().map(|number: f64| points[number as usize - 1]).collect();
            triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
        }
    }
    triangles
}

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn of(meshes: &Meshes) -> Self {
        let mut file = Vec::new();
        gltf::write(meshes, None, &mut file).unwrap();
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(word(8), file.len());
        let (json, rest) = file[20..].split_at(word(12));
        Self { json: serde_json::from_slice(json).unwrap(), binary: rest.get(8..).unwrap_or_default().into() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn words(&self, accessor: &Value) -> &[[u8; 4]] {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        self.binary[start..][..length].as_chunks().0
    }

    fn floats(&self, accessor: &Value) -> Vec<f64> {
        self.words(accessor).iter().map(|&word| f32::from_le_bytes(word).into()).collect()
    }

    /// In world coordinates.
    fn triangles(&self) -> Vec<[DVec3; 3]> {
        let vector = |value: &Value| DVec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap()));
        let mut triangles = Vec::new();
        for node in self.json["nodes"].as_array().unwrap() {
            let origin = vector(&self.json["asset"]["extras"]["origin"]) + vector(&node["translation"]);
            for primitive in self.item("meshes", &node["mesh"])["primitives"].as_array().unwrap() {
                let positions = self.floats(&primitive["attributes"]["POSITION"]);
                let corner =
                    |index| origin + DVec3::from_slice(&positions[3 * u32::from_le_bytes(index) as usize..]);
                triangles.extend(
                    self.words(&primitive["indices"]).as_chunks().0.iter().map(|indices| indices.map(corner)),
                );
            }
        }
        triangles
    }
}

/// Checks both formats, and gives the lowest corner.
#[track_caller]
fn assert_volume_and_area(meshes: &Meshes, volume: f64, area: f64) -> DVec3 {
    let lowest = [obj_triangles(meshes), Glb::of(meshes).triangles()].map(|triangles| {
        let doubled = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
        let got_volume: f64 =
            triangles.iter().map(|&it| (it[0] - triangles[0][0]).dot(doubled(it)) / 6.0).sum();
        let got_area: f64 = triangles.iter().map(|&it| doubled(it).length() / 2.0).sum();
        assert!(
            (got_volume - volume).abs() < 1e-4 && (got_area - area).abs() < 1e-4,
            "{got_volume} m³, {got_area} m²"
        );
        triangles.into_iter().flatten().reduce(DVec3::min).unwrap()
    });
    assert_eq!(lowest[0], lowest[1]);
    lowest[0]
}

fn model(cells: impl IntoIterator<Item = IVec3>, block: Block) -> Model {
    let mut model = Model::new();
    let id = model.register(block).unwrap();
    cells.into_iter().for_each(|cell| model.set(cell, id).unwrap());
    model
}

fn grey() -> Block {
    Block::colored([128; 3])
}

#[test]
fn faces_are_merged_and_culled_across_chunks_at_survey_coordinates() {
    let chunk = model(CellBox::new(IVec3::ZERO, IVec3::splat(31)).cells(), grey());
    assert_eq!(obj_triangles(&Meshes::new().with_voxels(&chunk)).len(), 12);

    let corner = FAR.with_y(1216);
    let hollow =
        model(CellBox::new(corner - 4, corner + 3).cells().filter(|&cell| cell != corner - 1), grey());
    assert_eq!(
        assert_volume_and_area(&Meshes::new().with_voxels(&hollow), 511.0, 390.0),
        (corner - 4).as_dvec3()
    );
}

#[test]
fn a_box_of_more_chunks_than_one_batch_is_closed_and_reports_its_progress() {
    let (world, reports) = (World::new(Terrain::flat(0)), std::sync::Mutex::new(Vec::new()));
    let progress = |part| reports.lock().unwrap().push(part);
    let voxels = Voxels::in_box(&world, CellBox::new(ivec3(-250, -40, -250), ivec3(249, 99, 249)));
    assert_volume_and_area(&Meshes::new().with_voxels(voxels.with_progress(&progress)), 1e7, 580_000.0);
    assert_eq!(reports.into_inner().unwrap(), [0.5, 1.0, 0.5, 1.0]);
}

#[test]
fn cells_far_apart_keep_their_precision() {
    let pair = model([ivec3(-900_000_001, 0, 7), ivec3(900_000_001, 0, 7)], grey());
    assert_eq!(
        assert_volume_and_area(&Meshes::new().with_voxels(&pair), 2.0, 12.0),
        dvec3(-900_000_001.0, 0.0, 7.0)
    );
}

#[test]
fn a_structure_is_one_named_object_around_a_stated_origin() {
    let mut wall = Wall::new(FAR.as_dvec3() + 0.25);
    wall.openings = vec![Opening::new(5.0, 8.0, 1.0, 3.0), Opening::new(1.0, 2.0, 0.0, 2.0)];
    let mut hidden = Structure::new("h", wall.clone());
    hidden.hidden = true;
    let name = "风 door\nv 1 2 3 # \\";
    let scene = Scene::from_structures([Structure::new("w", wall).named(name), hidden]).unwrap();
    let meshes = Meshes::new().with_structures(scene.iter());

    assert!(
        assert_volume_and_area(&meshes, 6.4, 72.4)
            .abs_diff_eq(FAR.as_dvec3() + dvec3(0.25, 0.25, 0.15), 1e-6)
    );
    assert_eq!(
        obj_text(&meshes).lines().filter(|line| line.starts_with("o ")).collect::<Vec<_>>(),
        ["o 风_door_v_1_2_3____"]
    );
    let json = Glb::of(&meshes).json;
    assert_eq!((&json["nodes"][0]["name"], &json["nodes"][0]["extras"]["id"]), (&json!(name), &json!("w")));
    assert_eq!(
        json["scenes"][0],
        json!({"nodes": [0], "extras": {"origin": [500_000.0, 0.0, -7_000_000.0]}})
    );
}

#[test]
fn colours_are_linear_in_gltf_and_a_gradient_is_in_the_vertices() {
    let mut duct = Duct::new([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]], 0.5);
    (duct.start_color, duct.end_color) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 255));
    let (scene, cell) =
        (Scene::from_structures([Structure::new("d", duct)]).unwrap(), model([IVec3::ZERO], grey()));
    let glb = Glb::of(&Meshes::new().with_voxels(&cell).with_structures(scene.iter()));

    let factor =
        |material: usize| &glb.json["materials"][material]["pbrMetallicRoughness"]["baseColorFactor"];
    assert!((factor(0)[0].as_f64().unwrap() - 0.21586).abs() < 1e-5);
    assert_eq!(factor(1), &json!([1.0, 1.0, 1.0, 1.0]));
    let colors = glb.floats(&glb.json["meshes"][1]["primitives"][0]["attributes"]["COLOR_0"]);
    assert_eq!(
        (&colors[..4], &colors[colors.len() - 4..]),
        (&[1.0, 0.0, 0.0, 1.0][..], &[0.0, 0.0, 1.0, 1.0][..])
    );
}

#[test]
fn sides_that_look_alike_share_a_texture_and_obj_finds_its_files() {
    let turf = model([IVec3::ZERO], Block::named("some:turf", [0; 3]).with_look(blocks::GRASS));
    let textures = |skin| Image::new(1, [u8::from(skin == Skin::BlockTop(blocks::GRASS)); 4]);
    let meshes = Meshes::new().with_voxels(&turf).with_textures(&textures);
    let json = Glb::of(&meshes).json;
    assert_eq!(json["images"].as_array().unwrap().len(), 2);
    assert_eq!(json["materials"].as_array().unwrap().len(), 2);

    let folder = tempfile::tempdir().unwrap();
    obj::save(&meshes, DVec3::ZERO, folder.path().join("my hill.obj")).unwrap();
    let named_files = |file: &str, keyword| -> Vec<String> {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        text.lines().filter_map(|line| Some(line.strip_prefix(keyword)?.to_owned())).collect()
    };
    let pictures = named_files(&named_files("my hill.obj", "mtllib ")[0], "map_Kd ");
    assert_eq!(pictures, ["my_hill_textures/grass.png", "my_hill_textures/grass_top.png"]);
    assert!(pictures.iter().all(|picture| folder.path().join(picture).is_file()));
}

#[test]
fn a_shape_is_its_boxes_and_only_the_flame_of_a_torch_glows() {
    let named = |name| model([IVec3::ZERO], adit_world::Registry::new().describe(name).unwrap());
    let stairs = named("brick_stairs[facing=east]");
    let triangles = obj_triangles(&Meshes::new().with_voxels(&stairs));
    let volume: f64 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert!((volume - 0.75).abs() < 1e-9, "{volume}");
    assert!(triangles.iter().flatten().all(|corner| corner.y <= 0.5 || corner.x >= 0.5));

    let json = Glb::of(&Meshes::new().with_voxels(&named("torch"))).json;
    let materials = json["materials"].as_array().unwrap();
    let dull: Vec<_> = materials
        .iter()
        .filter(|it| it["emissiveFactor"] == json!([0.0, 0.0, 0.0]))
        .map(|it| &it["name"])
        .collect();
    assert_eq!((materials.len(), dull), (2, vec![&json!("planks")]));
}

#[test]
fn nothing_at_all_is_a_valid_file() {
    assert!(obj_triangles(&Meshes::new()).is_empty());
    assert_eq!(Glb::of(&Meshes::new()).json.as_object().unwrap().len(), 3);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.glb");
    fs::write(&path, "old").unwrap();
    let failed = adit_formats::save(&path, |out| {
        gltf::write(&Meshes::new(), None, out)?;
        Err::<(), _>(Error::Io(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(failed.is_err());
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
        ("old".into(), 1)
    );
}
