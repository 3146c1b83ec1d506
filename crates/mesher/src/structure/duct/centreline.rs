//! A duct's checked path with its corners rounded, and the tube around it.

use glam::DVec3;

use super::bend::Bend;
use super::component::Duct;
use crate::structure::check::{self, SAME_NODE};
use crate::structure::error::{Result, StructureError};
use crate::structure::limits::{MAX_NODES, MAX_VERTICES};
use crate::structure::mesh::{StructureMesh, Surface};
use crate::structure::tube::{Ring, Tube};

const SHARPEST_TURN_DEGREES: f64 = 179.0;

pub(in crate::structure) struct Centreline {
    /// The nodes, with repeats merged.
    pub path: Vec<DVec3>,
    /// The bends at all nodes but the two ends; and last, in a loop, the one where those meet.
    bends: Vec<Bend>,
}

/// Whether the path ends where it starts.
pub(in crate::structure) fn is_loop(path: &[DVec3]) -> bool {
    path.len() > 3 && path[0].distance(path[path.len() - 1]) <= SAME_NODE
}

impl Centreline {
    /// Rounds the corners of `nodes`, or says which one has no room.
    pub fn new(duct: &Duct, nodes: &[DVec3]) -> Result<Self> {
        check::at_most("nodes", nodes.len(), MAX_NODES)?;
        let kept = check::distinct_nodes(nodes.iter().copied())?;
        let path: Vec<_> = kept.iter().map(|&i| nodes[i]).collect();
        let segments: Vec<_> =
            path.windows(2).map(|pair| (pair[1] - pair[0]).normalize_and_length()).collect();
        let bend = |&[(incoming, before), (outgoing, after)]: &[(DVec3, f64); 2]| {
            Bend::new(duct.corner, duct.radius, incoming, outgoing, before.min(after))
        };
        let mut line = Self { path, bends: segments.array_windows().map(bend).collect() };
        check::not_too_long(line.polyline_length())?;

        // Segments are named as in the list that was given, repeats and all.
        let given = |segment: usize| kept[segment + 1] - 1;
        let refuse = |bend: usize, reason| {
            Err(StructureError::TightBend { segments: [bend, bend + 1].map(given), reason })
        };
        for (i, bend) in line.bends.iter().enumerate() {
            if bend.turn.to_degrees() >= SHARPEST_TURN_DEGREES - 1e-9 {
                return refuse(i, format!("it turns by {:.1} degrees", bend.turn.to_degrees()));
            }
        }
        for (i, &(_, length)) in segments.iter().enumerate() {
            let (before, after) = (line.set_back(i), line.set_back(i + 1));
            if before + after > length + SAME_NODE {
                let (segment, radius, needed) = (given(i), duct.radius, before + after);
                let reason = format!(
                    "segment {segment} is {length:.3} m long, and a radius of {radius} m needs {needed:.3} m of it"
                );
                return refuse(if before >= after { i - 1 } else { i }, reason);
            }
        }
        if is_loop(&line.path) {
            let (first, last) = (segments[0], segments[segments.len() - 1]);
            let seam = bend(&[last, first]);
            let fits =
                |(_, length): (DVec3, f64), node| seam.set_back + line.set_back(node) <= length + SAME_NODE;
            // Where there is no room for a bend, the two ends only touch.
            if seam.turn.to_degrees() < SHARPEST_TURN_DEGREES
                && fits(first, 1)
                && fits(last, segments.len() - 1)
            {
                line.bends.push(seam);
            }
        }
        let rounded = line.bends.iter().filter(|bend| bend.is_rounded()).count();
        let rings = line.path.len() + rounded * duct.bend_steps as usize;
        check::at_most("vertices", rings.saturating_mul(duct.sides as usize), MAX_VERTICES)?;
        Ok(line)
    }

    fn set_back(&self, node: usize) -> f64 {
        let bend = if node == 0 { self.seam() } else { self.bends.get(node - 1) };
        bend.map_or(0.0, |bend| bend.set_back)
    }

    /// The bend that closes a loop.
    fn seam(&self) -> Option<&Bend> {
        self.bends.get(self.path.len() - 2)
    }

    pub fn polyline_length(&self) -> f64 {
        self.path.array_windows().map(|[a, b]| a.distance(*b)).sum()
    }

    pub fn length(&self) -> f64 {
        self.polyline_length()
            + self.bends.iter().map(|bend| bend.length() - 2.0 * bend.set_back).sum::<f64>()
    }

    /// The nodes of the path whose bends were widened.
    pub fn widened_nodes(&self) -> Vec<usize> {
        (1..).zip(&self.bends).filter(|(_, bend)| bend.widened).map(|(node, _)| node).collect()
    }

    pub fn mesh(&self, duct: &Duct, [surface, cap]: [Surface; 2]) -> StructureMesh {
        let first = self.path[0];
        let origin =
            first + self.path.iter().map(|&node| node - first).sum::<DVec3>() / self.path.len() as f64;
        let tube = Tube {
            radius: duct.radius,
            sides: duct.sides,
            repeat: duct.corner.texture_repeat(),
            surface,
            caps: (duct.caps && self.seam().is_none()).then_some(cap),
            is_loop: self.seam().is_some(),
        };
        StructureMesh::new(origin, tube.skin(&self.rings(duct, origin)))
    }

    fn rings(&self, duct: &Duct, origin: DVec3) -> Vec<Ring> {
        let end_ring = |node: usize, segment: usize, distance| {
            let tangent = (self.path[segment + 1] - self.path[segment]).normalize();
            Ring { centre: self.path[node] - origin, tangent, distance }
        };
        // Rings that meet are one ring, or the triangles between them would have no area.
        let meet = |a: &Ring, b: &Ring| b.distance - a.distance < 1e-3 * duct.radius;

        let mut rings = vec![end_ring(0, 0, 0.0)];
        if let Some(seam) = self.seam() {
            let ring = seam.ring(1.0);
            rings[0] = Ring { centre: rings[0].centre + ring.centre, distance: 0.0, ..ring };
        }
        let mut distance = 0.0;
        for (node, bend) in (1..).zip(&self.bends) {
            distance +=
                self.path[node].distance(self.path[node - 1]) - self.set_back(node - 1) - bend.set_back;
            let steps = if bend.is_rounded() { duct.bend_steps } else { 0 };
            for step in 0..=steps {
                let mut ring = bend.ring(f64::from(step) / f64::from(duct.bend_steps));
                ring.centre += self.path[node] - origin;
                ring.distance += distance;
                if step > 0 || !meet(&rings[rings.len() - 1], &ring) {
                    rings.push(ring);
                }
            }
            distance += bend.length();
        }
        let last = match self.seam() {
            Some(_) => Ring { distance: self.length(), ..rings[0] },
            None => end_ring(self.path.len() - 1, self.path.len() - 2, self.length()),
        };
        if rings.len() > 1 && meet(&rings[rings.len() - 1], &last) {
            rings.pop();
        }
        rings.push(last);
        rings
    }
}
