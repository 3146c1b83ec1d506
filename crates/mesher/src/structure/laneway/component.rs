use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::node::LanewayNode;
use super::profile::Profile;
use crate::structure::fan::{Fan, FanState};

/// The version of the rule that turns a laneway into cleared cells. Version 2 also clears the joint where
/// its end meets that of another laneway.
///
/// Carving is done again whenever a world opens, so its result is part of the world format. It uses
/// only exact IEEE operations and `libm`, and is the same on every platform.
pub const CARVING_VERSION: u32 = 2;

/// A mine tunnel, arched or round, along survey nodes on its floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Laneway {
    /// The survey nodes, in order. The size changes linearly from one to the next.
    pub nodes: Vec<LanewayNode>,
    /// The shape of its cross-section.
    pub profile: Profile,
    /// What covers the rock.
    pub lining: Lining,
    /// Metres between the lamps under its crown; `None` for no lamps.
    pub lamps: Option<f64>,
    /// The version of the rule that turns it into cleared cells: [`CARVING_VERSION`] when it was made.
    pub carving: u32,
    /// Its fan.
    pub fan: Option<Fan>,
    /// Metres from the first node to the fan; 0 by default. Past the last node, the fan is at that.
    pub fan_at: f64,
    /// How the fan is switched.
    pub fan_state: FanState,
    /// The sum of its loss factors, in place of the automatic ones; 0 is friction alone.
    pub shock: Option<f64>,
    /// Atkinson's friction factor in kg/m³. `None` means the usual one for the lining.
    pub friction: Option<f64>,
    /// The whole resistance in N s²/m⁸, in place of the one from friction.
    pub resistance: Option<f64>,
    /// Whether the first and the last end open to the atmosphere. `None` goes by the rock there.
    pub portal: Option<[bool; 2]>,
}

impl Laneway {
    /// An arched laneway lined with shotcrete.
    pub fn new(nodes: impl IntoIterator<Item = LanewayNode>) -> Self {
        Self {
            nodes: nodes.into_iter().collect(),
            profile: Profile::default(),
            lining: Lining::default(),
            lamps: None,
            carving: CARVING_VERSION,
            fan: None,
            fan_at: 0.0,
            fan_state: FanState::On,
            shock: None,
            friction: None,
            resistance: None,
            portal: None,
        }
    }

    /// The sum of the distances from node to node, in metres.
    pub fn length(&self) -> f64 {
        self.nodes.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum()
    }

    /// The excavated volume in m³: the section integrated along the floor line.
    pub fn volume(&self) -> f64 {
        // The section is quadratic along a segment, so Simpson's rule is exact.
        let segment = |a: &LanewayNode, b: &LanewayNode| {
            let [from, to] = [a, b].map(|node| self.profile.section(node, DVec3::X));
            a.at.distance(b.at) * (from.area() + 4.0 * from.towards(to, 0.5).area() + to.area()) / 6.0
        };
        self.nodes.windows(2).map(|pair| segment(&pair[0], &pair[1])).sum()
    }

    /// Whether the two excavate the same space.
    pub(in crate::structure) fn has_tunnel_of(&self, other: &Self) -> bool {
        self.profile == other.profile && self.carving == other.carving && self.nodes == other.nodes
    }

    /// The friction factor in force, in kg/m³.
    pub fn friction_factor(&self) -> f64 {
        self.friction.unwrap_or(match self.lining {
            Lining::Shotcrete => 0.0055,
            Lining::Concrete => 0.004,
            Lining::None => 0.012,
        })
    }
}

/// What covers the rock of a laneway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lining {
    /// Sprayed concrete.
    #[default]
    Shotcrete,
    /// Cast concrete.
    Concrete,
    /// Bare voxels.
    None,
}
