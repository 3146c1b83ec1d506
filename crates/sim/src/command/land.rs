//! Commands that shape the land.

use adit_world::{CellBox, Species};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use super::voxel_edit::VoxelEdit;
use crate::tools::{Disc, FLOOD_REACH, Sculpting};
use crate::{Error, Result, json};

/// The most metres by which one command raises or lowers the ground.
const MAX_HEIGHT: u64 = 128;

/// Declares a command that works on the ground within a circle.
macro_rules! land_brush {
    ($(#[$doc:meta])* $name:ident { $($(#[$read:meta])* $field:ident: $type:ty),* }) => {
        $(#[$doc])*
        ///
        /// It works on the ground within `radius` metres, at most 128, of the point `centre`, and leaves
        /// alone what is built and the ground under that.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "json::point")]
            centre: DVec3,
            radius: f64,
            $($(#[$read])* $field: $type,)*
        }
    };
}

land_brush! {
    /// Raises a mound, with its turf, plants and trees. A laneway stays open through it.
    Raise { #[serde(deserialize_with = "json::count")] height: u64 }
}

land_brush! {
    /// Sinks a bowl, with its turf, plants and trees.
    Lower { #[serde(deserialize_with = "json::count")] depth: u64 }
}

land_brush! {
    /// Evens out bumps and steps.
    Smooth {}
}

land_brush! {
    /// Gives ground a natural surface: turf and flowers on soil, bare rock where it is steep, sand by water.
    Naturalize {}
}

land_brush! {
    /// Plants trees about 7 m apart, on soil and where there is room. Under a radius of 4 m it is one tree.
    Plant { species: Option<Species> }
}

impl Raise {
    /// `height` metres at the centre, at most 128, and less towards the rim.
    pub fn new(centre: DVec3, radius: f64, height: u32) -> Self {
        Self { centre, radius, height: height.into() }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        lift(self.centre, self.radius, self.height, 1)
    }
}

impl Lower {
    /// `depth` metres at the centre, at most 128, and less towards the rim.
    pub fn new(centre: DVec3, radius: f64, depth: u32) -> Self {
        Self { centre, radius, depth: depth.into() }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        lift(self.centre, self.radius, self.depth, -1)
    }
}

fn lift(centre: DVec3, radius: f64, metres: u64, sign: i32) -> Result<VoxelEdit> {
    adit_world::Error::check_limit("metres up or down", metres, MAX_HEIGHT)?;
    let disc = Disc::new(centre, radius)?.deepened(metres as i32);
    Ok(VoxelEdit::Sculpt { disc, sculpting: Sculpting::Lift(sign * metres as i32) })
}

impl Smooth {
    /// Once over; do it again for more.
    pub fn new(centre: DVec3, radius: f64) -> Self {
        Self { centre, radius }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        Ok(VoxelEdit::Sculpt { disc: Disc::new(self.centre, self.radius)?, sculpting: Sculpting::Smooth })
    }
}

impl Naturalize {
    /// The ground keeps its shape.
    pub fn new(centre: DVec3, radius: f64) -> Self {
        Self { centre, radius }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        Ok(VoxelEdit::Sculpt { disc: Disc::new(self.centre, self.radius)?, sculpting: Sculpting::Surface })
    }
}

impl Plant {
    /// A mixed wood.
    pub fn new(centre: DVec3, radius: f64) -> Self {
        Self { centre, radius, species: None }
    }

    /// Only this species, or with `None` a mix.
    #[must_use]
    pub fn species(self, species: Option<Species>) -> Self {
        Self { species, ..self }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        Ok(VoxelEdit::Plant { disc: Disc::new(self.centre, self.radius)?, species: self.species })
    }
}

/// Fills a hollow with water to a level. Walls and closed doors hold it.
///
/// It is refused if the water would reach the sea, run over 256 m from `at`, or fill over 2^22 cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flood {
    #[serde(deserialize_with = "json::cell")]
    at: IVec3,
    level: Option<f64>,
}

impl Flood {
    /// Fills the open cell `at`, and all that it leads to at its height or below.
    pub fn new(at: IVec3) -> Self {
        Self { at, level: None }
    }

    /// Fills up to and including the layer of cells at this y instead.
    #[must_use]
    pub fn level(self, y: i32) -> Self {
        Self { level: Some(y.into()), ..self }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        CellBox::from(self.at).check_editable()?;
        let lowest = f64::from(self.at.y);
        let level = self.level.unwrap_or(lowest);
        if level.fract() != 0.0 || level < lowest {
            let cause = format!("`level` must be a whole number no lower than `at`, not {level}");
            return Err(Error::BadCommand(cause));
        }
        adit_world::Error::check_limit("metres up to `level`", (level - lowest) as u64, FLOOD_REACH.into())?;
        Ok(VoxelEdit::Flood { from: self.at, level: level as i32 })
    }
}
