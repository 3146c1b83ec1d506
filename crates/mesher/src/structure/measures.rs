use serde::{Deserialize, Serialize};

/// What can be measured of a built structure, in metres. A measure that its kind lacks is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// Along a laneway's floor line, a cylinder's axis, or a duct's nodes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// A duct's length from node to node, risers included and rounding ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polyline_length: Option<f64>,
    /// A duct's length round its bends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centreline_length: Option<f64>,
    /// The nodes of a duct's path whose bends were widened to keep the inner wall from folding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub widened_nodes: Option<Vec<usize>>,
    /// A laneway's height at its first node: to the top of its arch, or its diameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crown_height: Option<f64>,
    /// The smooth cross-section in m², at a laneway's first node. Walls have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section_area: Option<f64>,
    /// The smooth surface along the structure in m², without its ends. Walls have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface_area: Option<f64>,
    /// One face of a wall, less its openings, in m².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_area: Option<f64>,
    /// What the smooth shape encloses, or a laneway excavates, in m³.
    pub volume: f64,
    /// A cable's greatest drop below the line between its ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sag: Option<f64>,
    /// The height of the lowest point of a cable's centreline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lowest_y: Option<f64>,
}

impl Measures {
    /// The areas and volume of something round.
    pub(super) fn round(radius: f64, length: f64) -> Self {
        let section = std::f64::consts::PI * radius * radius;
        let surface_area = Some(std::f64::consts::TAU * radius * length);
        Self { section_area: Some(section), surface_area, volume: section * length, ..Self::default() }
    }
}
