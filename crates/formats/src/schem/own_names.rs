//! The names under which a schematic's metadata holds Adit's own blocks: `adit:RRGGBB/STATE/NAME`.
//!
//! For a block that its name does not describe, such as a pack's, STATE goes on with its shape, its light and
//! whether it is clear.

use std::sync::LazyLock;

use adit_world::{Block, Opacity, Registry, Shape};

use super::looks::rgb;

const PREFIX: &str = "adit:";

static BUILT_IN: LazyLock<Registry> = LazyLock::new(Registry::new);

pub(super) fn name(block: &Block) -> String {
    let [r, g, b] = block.color();
    let mut state = block.state().to_string();
    if block.is_defined() || BUILT_IN.describe(block.name()).is_err() {
        state += &format!(",{},{}", block.shape().name(), block.emission());
        if block.opacity() == Opacity::SeeThrough {
            state += ",clear";
        }
    }
    format!("{PREFIX}{r:02x}{g:02x}{b:02x}/{state}/{}", block.name())
}

pub(super) fn block(name: &str) -> Option<Block> {
    let mut parts = name.strip_prefix(PREFIX)?.splitn(3, '/');
    let color = rgb(u32::from_str_radix(parts.next()?, 16).ok()?);
    let (mut fields, name) = (parts.next()?.split(','), parts.next()?);
    let state = fields.next()?.parse::<u8>().ok()?;
    if let Some((shape, light)) = fields.next().zip(fields.next()) {
        let block =
            Block::named(name, color).with_shape(Shape::from_name(shape)?).glowing(light.parse().ok()?);
        return Some(if fields.next() == Some("clear") {
            block.with_opacity(Opacity::SeeThrough)
        } else {
            block
        });
    }
    // The levels of water share one name.
    let level = BUILT_IN.iter().map(|(_, block)| block).find(|it| it.name() == name && it.state() == state);
    level.cloned().or(BUILT_IN.describe(name).ok()).or_else(|| Some(Block::named(name, color)))
}

/// `block` as it will be read back. Stand-ins are chosen for that, so that a reader finds the same ones.
pub(super) fn as_read(own: &Block) -> Block {
    block(&name(own)).unwrap_or_else(|| own.clone())
}
