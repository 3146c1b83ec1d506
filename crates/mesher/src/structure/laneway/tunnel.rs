//! The space that one laneway excavates. All but its rough extent is worked out when first asked for.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::backfill::FILL_REACH;
use super::pieces::Pieces;
use super::survey::{JUNCTION_GAP, Survey};
use super::sweep::MITRE_STRETCH;
use crate::structure::bounds::Bounds;
use crate::structure::id::StructureId;

/// No section of an ordinary tunnel is wider and higher, added up, than this many metres.
const ORDINARY_EXTENT: f64 = 32.0;

#[derive(Debug)]
pub(in crate::structure) struct Tunnel {
    pub id: StructureId,
    pub is_lined: bool,
    /// Around the linings of all its pieces.
    pub reach: Bounds,
    /// Whether its section is so small that the limits on nodes and length bound the cost of carving it.
    pub is_ordinary: bool,
    survey: Survey,
    carved: OnceLock<Arc<Pieces>>,
    lined: OnceLock<Arc<Pieces>>,
}

impl Tunnel {
    /// Pieces that are the same in `old` are shared with it, with all that has been worked out for them.
    pub fn new(id: StructureId, survey: Survey, is_lined: bool, old: Option<&Self>) -> Self {
        let extents = survey.nodes.iter().map(|node| survey.profile.section(node, DVec3::X).extent());
        let extent = extents.fold(0.0, f64::max);
        let line = Bounds::around(survey.nodes.iter().map(|node| node.at));
        let tunnel = Self {
            id,
            is_lined,
            reach: line.grown(MITRE_STRETCH * extent + JUNCTION_GAP + FILL_REACH),
            is_ordinary: extent <= ORDINARY_EXTENT,
            survey,
            carved: OnceLock::new(),
            lined: OnceLock::new(),
        };
        if let Some(old) = old {
            tunnel.carved.get_or_init(|| Arc::new(Pieces::new(&tunnel.survey, Some(old.carved()))));
        }
        tunnel
    }

    /// The version of the rule by which it is carved.
    pub fn carving(&self) -> u32 {
        self.survey.carving
    }

    /// The solids that clear cells.
    pub fn carved(&self) -> &Arc<Pieces> {
        self.carved.get_or_init(|| Arc::new(Pieces::new(&self.survey, None)))
    }

    /// The solids whose boundary is lined: those that are carved, unless nodes crowd each other.
    pub fn lined(&self) -> &Arc<Pieces> {
        self.lined.get_or_init(|| match self.survey.thinned() {
            Some(thinned) => Arc::new(Pieces::new(&thinned, None)),
            None => self.carved().clone(),
        })
    }
}
