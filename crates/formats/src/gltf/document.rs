//! The part of glTF's JSON that Adit writes. The format forbids empty lists, so those are left out.

use glam::DVec3;
use serde::Serialize;

pub(super) const ARRAY_BUFFER: u32 = 34962;
pub(super) const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document {
    asset: Asset,
    scene: usize,
    scenes: [Scene; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) nodes: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) meshes: Vec<Mesh>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) materials: Vec<Material>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) textures: Vec<Texture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) samplers: Vec<Sampler>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) images: Vec<Image>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) accessors: Vec<Accessor>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) buffer_views: Vec<BufferView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) buffers: Vec<Buffer>,
}

impl Document {
    /// Puts the nodes, which are at their world positions so far, into a scene around `origin`.
    pub(super) fn finish(&mut self, origin: DVec3) {
        for node in &mut self.nodes {
            node.translation = (DVec3::from(node.translation) - origin).into();
        }
        let extras = Origin { origin: origin.into() };
        self.asset = Asset { version: "2.0", generator: "Adit", extras };
        self.scenes = [Scene { nodes: (0..self.nodes.len()).collect(), extras }];
    }
}

#[derive(Default, Serialize)]
struct Asset {
    version: &'static str,
    generator: &'static str,
    extras: Origin,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Origin {
    origin: [f64; 3],
}

#[derive(Default, Serialize)]
struct Scene {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<usize>,
    extras: Origin,
}

#[derive(Serialize)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) translation: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) extras: Option<StructureExtras>,
}

#[derive(Serialize)]
pub(super) struct StructureExtras {
    pub(super) id: String,
    pub(super) kind: &'static str,
}

#[derive(Serialize)]
pub(super) struct Mesh {
    pub(super) name: String,
    pub(super) primitives: Vec<Primitive>,
}

#[derive(Serialize)]
pub(super) struct Primitive {
    pub(super) attributes: Attributes,
    pub(super) indices: usize,
    pub(super) material: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Attributes {
    pub(super) position: usize,
    pub(super) normal: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) texcoord_0: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) color_0: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Material {
    pub(super) name: String,
    pub(super) pbr_metallic_roughness: Surface,
    pub(super) emissive_factor: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) emissive_texture: Option<TextureRef>,
    pub(super) alpha_mode: &'static str,
    pub(super) double_sided: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Surface {
    pub(super) base_color_factor: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) base_color_texture: Option<TextureRef>,
    pub(super) metallic_factor: f32,
    pub(super) roughness_factor: f32,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct TextureRef {
    pub(super) index: usize,
}

#[derive(Serialize)]
pub(super) struct Texture {
    pub(super) sampler: usize,
    pub(super) source: usize,
}

/// Repeats in both directions, which is the default.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sampler {
    pub(super) mag_filter: u32,
    pub(super) min_filter: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Image {
    pub(super) name: String,
    pub(super) mime_type: &'static str,
    pub(super) buffer_view: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    buffer_view: usize,
    component_type: u32,
    count: usize,
    r#type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max: Option<[f32; 3]>,
}

impl Accessor {
    pub(super) fn indices(buffer_view: usize, count: usize) -> Self {
        Self {
            buffer_view,
            component_type: UNSIGNED_INT,
            count,
            r#type: "SCALAR".into(),
            min: None,
            max: None,
        }
    }

    pub(super) fn floats(buffer_view: usize, count: usize, components: usize) -> Self {
        Self {
            component_type: FLOAT,
            r#type: format!("VEC{components}"),
            ..Self::indices(buffer_view, count)
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub(super) buffer: usize,
    pub(super) byte_offset: u64,
    pub(super) byte_length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) target: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub(super) byte_length: u64,
}
