use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::structure::color::Color;
use crate::structure::fan::{Fan, FanState};
use crate::structure::route::{DuctPath, Hanging, RouteLeg};

/// A ventilation duct: a round tube through nodes, or under the crown of laneways.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duct {
    /// Radius in metres.
    pub radius: f64,
    /// Where the duct runs; `nodes` or `route` in JSON.
    #[serde(flatten)]
    pub path: DuctPath,
    /// Metres from the roof up to a routed duct's centreline. `None` means -1.5 radii.
    pub vertical_offset: Option<f64>,
    /// Where along and across its laneways a routed duct hangs.
    #[serde(flatten)]
    pub hanging: Hanging,
    /// How a routed duct ends.
    pub ends: Ends,
    /// How corners are rounded.
    pub corner: Corner,
    /// Vertices in a ring, 3 to 1,024; 10 by default.
    pub sides: u32,
    /// Steps in a bend, 1 to 1,024; 10 by default.
    pub bend_steps: u32,
    /// Whether the ends are closed; open by default.
    pub caps: bool,
    /// The colour at the start.
    pub start_color: Color,
    /// The colour at the end.
    pub end_color: Color,
    /// Whether flow arrows are drawn; they are by default.
    pub show_arrows: bool,
    /// How fast the arrows scroll, in texture repeats a second; 1 by default.
    pub arrow_speed: f64,
    /// Which way the arrows scroll.
    pub arrow_direction: ArrowDirection,
    /// Its fan.
    pub fan: Option<Fan>,
    /// Metres from the first node to the fan; 0 by default. Past the last node, the fan is at that.
    pub fan_at: f64,
    /// How the fan is switched.
    pub fan_state: FanState,
    /// The sum of its loss factors, in place of the automatic ones; 0 is friction alone.
    pub shock: Option<f64>,
    /// Atkinson's friction factor in kg/m³. `None` means fabric, 0.0037.
    pub friction: Option<f64>,
    /// Holes in the wall, in mm² for each m²; 0 by default.
    pub leakage: f64,
}

impl Duct {
    /// A free-standing duct through `nodes`, with `radius` in metres.
    pub fn new(nodes: impl IntoIterator<Item = impl Into<DVec3>>, radius: f64) -> Self {
        Self::along(DuctPath::Nodes(nodes.into_iter().map(Into::into).collect()), radius)
    }

    /// A duct that hangs under the crown of laneways, with `radius` in metres.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>, radius: f64) -> Self {
        Self::along(DuctPath::Route(route.into_iter().collect()), radius)
    }

    pub(in crate::structure) fn along(path: DuctPath, radius: f64) -> Self {
        const LIME: Color = Color::rgb(191, 255, 0);
        Self {
            radius,
            path,
            vertical_offset: None,
            hanging: Hanging::default(),
            ends: Ends::default(),
            corner: Corner::default(),
            sides: 10,
            bend_steps: 10,
            caps: false,
            start_color: LIME,
            end_color: LIME,
            show_arrows: true,
            arrow_speed: 1.0,
            arrow_direction: ArrowDirection::Forward,
            fan: None,
            fan_at: 0.0,
            fan_state: FanState::On,
            shock: None,
            friction: None,
            leakage: 0.0,
        }
    }

    /// The laneways that the duct runs through; none if it stands free.
    pub fn route(&self) -> &[RouteLeg] {
        self.path.route()
    }

    /// The vertical offset in force, in metres.
    pub fn offset(&self) -> f64 {
        self.vertical_offset.unwrap_or(-1.5 * self.radius)
    }

    /// The friction factor in force, in kg/m³.
    pub fn friction_factor(&self) -> f64 {
        self.friction.unwrap_or(0.0037)
    }
}

/// How a routed duct ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ends {
    /// Each end turns to the roof.
    #[default]
    Anchored,
    /// In line with the duct, so that it blows at a face or draws from outside a portal.
    Straight,
}

/// How a duct's corners are rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Corner {
    /// A circular arc that starts two radii before the node.
    #[default]
    Arc,
    /// A quadratic Bézier curve that starts a quarter of the shorter segment before the node.
    Bezier,
}

impl Corner {
    /// Metres of duct in one repeat of the texture.
    pub fn texture_repeat(self) -> f64 {
        match self {
            Corner::Arc => 5.12,
            Corner::Bezier => 10.24,
        }
    }
}

/// Which way a duct's arrows scroll; 1 or -1 in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a line has two directions")]
pub enum ArrowDirection {
    /// From the start to the end.
    Forward,
    /// From the end to the start.
    Reverse,
}

impl ArrowDirection {
    /// 1 forward, -1 in reverse.
    pub fn sign(self) -> i8 {
        match self {
            Self::Forward => 1,
            Self::Reverse => -1,
        }
    }

    /// The other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Reverse,
            Self::Reverse => Self::Forward,
        }
    }
}

impl Serialize for ArrowDirection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i8(self.sign())
    }
}

impl<'de> Deserialize<'de> for ArrowDirection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            1.0 => Ok(Self::Forward),
            -1.0 => Ok(Self::Reverse),
            other => Err(de::Error::custom(format!("`arrow_direction` must be 1 or -1, not {other}"))),
        }
    }
}
