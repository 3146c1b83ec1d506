//! Between MagicaVoxel's emissive materials and levels of light.

use adit_world::Block;
use dot_vox::DotVoxData;

/// The level of the faintest glow. Each step of its power (`_flux`, 0 to 4) adds one, and its strength up to seven.
const FAINTEST: f32 = 4.0;
const FULL_STRENGTH: f32 = 7.0;

pub(super) fn block(color: [u8; 3], level: u8) -> Block {
    let plain = Block::colored(color);
    if level == 0 {
        plain
    } else {
        Block::named(format!("{}[light={level}]", plain.name()), color).glowing(level)
    }
}

/// That of the colour with this index, counted from 0.
pub(super) fn level(data: &DotVoxData, index: u8) -> u8 {
    let material = data.materials.iter().find(|material| material.id == u32::from(index) + 1);
    // A material keeps the values of the types that it no longer has.
    let Some(material) = material.filter(|it| matches!(it.material_type(), Some("_emit" | "_blend"))) else {
        return 0;
    };
    // Older versions call the strength of any type its weight.
    let weight = material.weight().filter(|_| material.material_type() == Some("_emit"));
    let Some(strength) = material.emission().or(weight).filter(|&strength| strength > 0.0) else { return 0 };
    let power = material.radiant_flux().unwrap_or(0.0).clamp(0.0, 4.0);
    (FAINTEST + FULL_STRENGTH * strength.min(1.0) + power).round() as u8
}

/// The properties of a material that gives this level, or the faintest if it is less.
pub(super) fn properties(level: u8) -> [(&'static str, String); 3] {
    let above = f32::from(level) - FAINTEST;
    let strength = (above / FULL_STRENGTH).clamp(0.05, 1.0);
    let power = (above - FULL_STRENGTH).max(0.0);
    [("_type", "_emit".into()), ("_emit", format!("{strength:.2}")), ("_flux", power.to_string())]
}
