//! Flattens a scene graph into placed models.

use dot_vox::{Dict, DotVoxData, Frame, SceneNode};
use glam::I64Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::malformed;
use super::outline::Outline;
use crate::{Error, Result};

const MAX_DEPTH: u64 = 256;

/// Nodes may be shared, so a small graph can unfold into a huge tree.
const MAX_VISITS: u64 = 1 << 22;

/// A model, and where the graph puts its centre.
pub(super) struct Instance<'a> {
    pub(super) model: &'a dot_vox::Model,
    pub(super) transform: Transform,
}

/// Swaps and mirrors axes, then moves.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    rows: [I64Vec3; 3],
    pub(super) translation: I64Vec3,
}

impl Transform {
    const IDENTITY: Self = Self { rows: I64Vec3::AXES, translation: I64Vec3::ZERO };

    pub(super) fn turn(&self, vector: I64Vec3) -> I64Vec3 {
        self.rows.map(|row| row.dot(vector)).into()
    }

    /// The transform that applies `inner` first.
    fn after(&self, inner: &Self) -> Self {
        let [x, y, z] = inner.rows;
        Self {
            rows: self.rows.map(|row| row.x * x + row.y * y + row.z * z),
            translation: self.turn(inner.translation) + self.translation,
        }
    }

    fn of(frame: &Frame) -> Result<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(text) = frame.attributes.get("_r") {
            let rows = text.trim().parse().ok().and_then(rotation_rows);
            transform.rows = rows.ok_or_else(|| malformed(format!("{text:?} is not a rotation")))?;
        }
        if let Some(text) = frame.attributes.get("_t") {
            let to = frame.position().ok_or_else(|| malformed(format!("{text:?} is not a translation")))?;
            transform.translation = I64Vec3::new(to.x.into(), to.y.into(), to.z.into());
        }
        Ok(transform)
    }
}

/// Two bits give the column of the first row's entry, two the second's, and three the rows' signs.
fn rotation_rows(byte: u8) -> Option<[I64Vec3; 3]> {
    let (first, second) = (usize::from(byte & 3), usize::from(byte >> 2 & 3));
    if first == second || first == 3 || second == 3 {
        return None;
    }
    let columns = [first, second, 3 - first - second];
    Some(std::array::from_fn(|row| {
        I64Vec3::AXES[columns[row]] * if byte >> (4 + row) & 1 == 0 { 1 } else { -1 }
    }))
}

/// The visible models of the first frame, in the order in which they are drawn.
pub(super) fn instances<'a>(data: &'a DotVoxData, outline: &Outline) -> Result<Vec<Instance<'a>>> {
    if data.scenes.is_empty() {
        // Without a graph, several models are the frames of an animation.
        let first = data.models.first().map(|model| Instance { model, transform: Transform::IDENTITY });
        return Ok(first.into_iter().collect());
    }
    let nodes = outline.node_ids.iter().zip(&data.scenes).map(|(&id, node)| Ok((id, Node::of(node)?)));
    let layers = outline.layer_ids.iter().zip(&data.layers);
    let graph = Graph {
        nodes: nodes.collect::<Result<_>>()?,
        hidden_layers: layers.filter(|(_, layer)| layer.hidden()).map(|(&id, _)| id).collect(),
        models: &data.models,
    };
    let mut walk = Walk::default();
    graph.visit(0, &Transform::IDENTITY, &mut walk)?;
    Ok(walk.instances)
}

/// Any kind of node at its first frame.
struct Node<'a> {
    hidden: bool,
    layer: Option<u32>,
    transform: Transform,
    children: &'a [u32],
    model: Option<u32>,
}

impl<'a> Node<'a> {
    fn of(node: &'a SceneNode) -> Result<Self> {
        let bare = |attributes: &Dict| Self {
            hidden: attributes.get("_hidden").is_some_and(|value| value == "1"),
            layer: None,
            transform: Transform::IDENTITY,
            children: &[],
            model: None,
        };
        Ok(match node {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let first = frames.iter().min_by_key(|frame| frame.frame_index().unwrap_or(0));
                let transform = first.map_or(Ok(Transform::IDENTITY), Transform::of)?;
                let children = std::slice::from_ref(child);
                Self { layer: Some(*layer_id), transform, children, ..bare(attributes) }
            }
            SceneNode::Group { attributes, children } => Self { children, ..bare(attributes) },
            SceneNode::Shape { attributes, models } => {
                let first = models.iter().min_by_key(|model| model.frame_index().unwrap_or(0));
                Self { model: first.map(|model| model.model_id), ..bare(attributes) }
            }
        })
    }
}

struct Graph<'a> {
    nodes: FxHashMap<u32, Node<'a>>,
    hidden_layers: FxHashSet<u32>,
    models: &'a [dot_vox::Model],
}

#[derive(Default)]
struct Walk<'a> {
    ancestors: Vec<u32>,
    visits: u64,
    instances: Vec<Instance<'a>>,
}

impl<'a> Graph<'a> {
    fn visit(&self, id: u32, parent: &Transform, walk: &mut Walk<'a>) -> Result<()> {
        if walk.ancestors.contains(&id) {
            return Err(malformed(format!("its scene graph has a cycle through node {id}")));
        }
        walk.visits += 1;
        Error::check_limit("nodes in the unfolded scene graph", walk.visits, MAX_VISITS)?;
        Error::check_limit("levels in the scene graph", walk.ancestors.len() + 1, MAX_DEPTH)?;
        let node = self.nodes.get(&id).ok_or_else(|| malformed(format!("scene node {id} is missing")))?;
        if node.hidden || node.layer.is_some_and(|layer| self.hidden_layers.contains(&layer)) {
            return Ok(());
        }
        let transform = parent.after(&node.transform);
        if let Some(index) = node.model {
            let model = self
                .models
                .get(index as usize)
                .ok_or_else(|| malformed(format!("model {index} is missing")))?;
            walk.instances.push(Instance { model, transform });
        }
        walk.ancestors.push(id);
        for &child in node.children {
            self.visit(child, &transform, walk)?;
        }
        walk.ancestors.pop();
        Ok(())
    }
}
