//! Building a laneway.

use std::sync::Arc;

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::check;
use crate::structure::error::{Result, StructureError};
use crate::structure::fan::Fan;
use crate::structure::finish::Finish;
use crate::structure::geometry::{Form, Geometry};
use crate::structure::laneway::{CARVING_VERSION, Laneway, LanewayNode, Lining, Survey, Tunnel};
use crate::structure::limits::MIN_LAMP_SPACING;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Laneway {
    fn example() -> Self {
        Self::new([0.0, 10.0].map(|x| LanewayNode::new([x, -6.0, 0.0], 2.0, 2.0, 3.0)))
    }

    fn check_fields(&self) -> Result<()> {
        check::quantity("friction", self.friction)?;
        check::quantity("resistance", self.resistance)?;
        check::quantity("shock", self.shock)?;
        check::quantity("fan_at", Some(self.fan_at))?;
        if let Some(spacing) = self.lamps {
            check::at_least("lamps", spacing, MIN_LAMP_SPACING)?;
        }
        if !(1..=CARVING_VERSION).contains(&self.carving) {
            let reason = format!("must be from 1 to {CARVING_VERSION}, not {}", self.carving);
            return Err(StructureError::malformed("carving", reason));
        }
        self.fan.iter().try_for_each(Fan::check)
    }

    fn check_geometry(&self) -> Result<()> {
        Survey::new(self).map(drop)
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        self.has_tunnel_of(other) && is_lined(self) == is_lined(other)
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let survey = Survey::new(self)?;
        let section = |node| self.profile.section(node, DVec3::X);
        let strips = survey
            .nodes
            .array_windows()
            .map(|[a, b]| a.at.distance(b.at) * section(a).perimeter().midpoint(section(b).perimeter()));
        let measures = Measures {
            length: Some(self.length()),
            crown_height: Some(section(&survey.nodes[0]).height()),
            section_area: Some(section(&survey.nodes[0]).area()),
            surface_area: Some(strips.sum()),
            volume: self.volume(),
            ..Measures::default()
        };
        let path = survey.nodes.iter().map(|node| node.at).collect();
        let old = context.old.and_then(Geometry::tunnel).map(|old| &**old);
        let tunnel = Tunnel::new(context.id.clone(), survey, is_lined(self), old);
        Ok(Geometry::new(path, measures, Form::Tunnel(Arc::new(tunnel))))
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.nodes.iter_mut().map(|node| &mut node.at).collect()
    }

    fn finish(&self, surface: Surface) -> Finish<'_> {
        match (surface, self.lining) {
            (Surface::Floor, _) => Finish::Floor,
            (_, Lining::Concrete) => Finish::Concrete,
            (_, Lining::Shotcrete | Lining::None) => Finish::Shotcrete,
        }
    }
}

fn is_lined(laneway: &Laneway) -> bool {
    laneway.lining != Lining::None
}
