//! The ways to read a heightmap that leaves doubt.

use crate::Units;

/// The unit of a grid's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridUnits {
    /// Distances on the ground.
    Length(Units),
    /// Longitude and latitude.
    Degrees,
}

/// How the colours of a picture code its heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeightColors {
    /// Mapbox's Terrain-RGB: the 24 bits count tenths of a metre from -10,000 m.
    TerrainRgb,
    /// Mapzen's Terrarium: the 24 bits count 1/256 m from -32,768 m.
    Terrarium,
    /// The mean of red, green and blue, as in a grey picture.
    Brightness,
}

/// What to do with heights beyond the world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outliers {
    /// They are real, and are cut off flat.
    Cut,
    /// They are errors, and are filled in as voids are.
    Void,
}
