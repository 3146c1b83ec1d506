//! The painters: functions from a texel's place to its colour.

pub(crate) mod caves;
mod color;
mod courses;
pub(crate) mod finishes;
pub(crate) mod fittings;
pub(crate) mod ground;
pub(crate) mod growth;
pub(crate) mod lights;
pub(crate) mod masonry;
pub(crate) mod metal;
pub(crate) mod plants;
pub(crate) mod roofs;
pub(crate) mod signs;
mod spot;
pub(crate) mod wood;

pub(crate) use color::Color;
pub(crate) use spot::Spot;
