//! How much can be seen through a block.

/// How much a block hides of what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Opacity {
    /// Hides every face that touches it, and stops light.
    Opaque,
    /// Blended with what is behind, like glass and water.
    SeeThrough,
    /// Has holes, like leaves.
    CutOut,
}
