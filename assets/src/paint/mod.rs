//! The painters: functions from a texel's place to its colour.

mod built;
mod color;
mod fittings;
mod ground;
mod growth;
mod spot;

pub(crate) use built::{brick, cobblestone, concrete, glass, lamp, planks, steel};
pub(crate) use color::Color;
pub(crate) use fittings::{arrow, door, fabric, formwork, pipe, roadway, sheath, shotcrete, swell};
pub(crate) use ground::{
    basalt, clay, dirt, granite, gravel, ice, layered, ore, sand, snow, stone, turf, turf_edge, water,
};
pub(crate) use growth::{bark, birch_bark, flower, leaves, needles, rings, tuft};
pub(crate) use spot::Spot;
