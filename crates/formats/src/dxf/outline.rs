//! The geometry of lines, arcs and polylines.

use std::f64::consts::TAU;

use dxf::entities::{Arc, Entity, EntityType, Polyline};
use glam::{DMat3, DVec3, dvec3};

/// The widest angle that one straight step of an arc may span, in radians.
const ARC_STEP: f64 = TAU / 48.0;

/// The straight and curved spans of an entity, in its own plane.
pub(super) struct Outline {
    spans: Vec<Span>,
    to_drawing: DMat3,
}

enum Span {
    Straight(DVec3, DVec3),
    /// Turns `start` about `centre` by `angle` radians, anticlockwise.
    Curved {
        centre: DVec3,
        start: DVec3,
        angle: f64,
    },
}

impl Outline {
    /// `None` for any other kind of entity, and for a polyline that is a mesh or a single point.
    pub(super) fn of(entity: &Entity) -> Option<Self> {
        let elevation = entity.common.elevation;
        let outline = match &entity.specific {
            EntityType::Line(line) => {
                // Before release 11 a line's height was its elevation alone.
                let lift =
                    if line.p1.z == 0.0 && line.p2.z == 0.0 { elevation * DVec3::Z } else { DVec3::ZERO };
                let span = Span::Straight(point(&line.p1) + lift, point(&line.p2) + lift);
                Self { spans: vec![span], to_drawing: DMat3::IDENTITY }
            }
            EntityType::Arc(arc) => Self::arc(arc),
            EntityType::LwPolyline(line) => {
                let corners = line.vertices.iter().map(|v| (dvec3(v.x, v.y, elevation), v.bulge));
                Self::through(corners.collect(), line.is_closed(), plane(&line.extrusion_direction))
            }
            EntityType::Polyline(line) if !line.is_3d_polygon_mesh() && !line.is_polyface_mesh() => {
                Self::polyline(line, elevation)
            }
            _ => return None,
        };
        (!outline.spans.is_empty()).then_some(outline)
    }

    pub(super) fn segments(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn length(&self) -> f64 {
        let length = |span: &Span| match *span {
            Span::Straight(start, end) => start.distance(end),
            Span::Curved { centre, start, angle } => centre.distance(start) * angle.abs(),
        };
        self.spans.iter().map(length).sum()
    }

    /// Its path in the drawing's coordinates, with arcs in straight steps.
    pub(super) fn points(&self) -> Vec<DVec3> {
        let mut points = Vec::new();
        for span in &self.spans {
            // A span starts where the last one ended.
            points.pop();
            match *span {
                Span::Straight(start, end) => points.extend([start, end]),
                Span::Curved { centre, start, angle } => {
                    let steps = (angle.abs() / ARC_STEP).ceil().max(1.0);
                    let turned = |step: u32| (start - centre).rotate_z(angle * f64::from(step) / steps);
                    points.extend((0..=steps as u32).map(|step| centre + turned(step)));
                }
            }
        }
        points.into_iter().map(|point| self.to_drawing * point).collect()
    }

    fn arc(arc: &Arc) -> Self {
        let centre = point(&arc.center);
        let start = centre + (DVec3::X * arc.radius).rotate_z(arc.start_angle.to_radians());
        let degrees = 360.0 - (arc.start_angle - arc.end_angle).rem_euclid(360.0);
        let span = Span::Curved { centre, start, angle: degrees.to_radians() };
        Self { spans: vec![span], to_drawing: plane(&arc.normal) }
    }

    fn polyline(line: &Polyline, old_elevation: f64) -> Self {
        let vertices = || line.vertices().filter(|vertex| !vertex.is_spline_frame_control_point());
        if line.is_3d_polyline() {
            let corners = vertices().map(|vertex| (point(&vertex.location), 0.0));
            return Self::through(corners.collect(), line.is_closed(), DMat3::IDENTITY);
        }
        // Some programs write heights on the vertices and forget the 3D flag.
        let elevation = [line.location.z, old_elevation].into_iter().find(|&height| height != 0.0);
        let corners =
            vertices().map(|v| (point(&v.location).with_z(elevation.unwrap_or(v.location.z)), v.bulge));
        Self::through(corners.collect(), line.is_closed(), plane(&line.normal))
    }

    /// Each corner has the bulge of the span that leaves it: the tangent of a quarter of its angle.
    fn through(mut corners: Vec<(DVec3, f64)>, closed: bool, to_drawing: DMat3) -> Self {
        if closed && corners.len() > 1 {
            corners.push(corners[0]);
        }
        let span = |(start, bulge): (DVec3, f64), end: DVec3| {
            if bulge.abs() < 1e-6 || start.z != end.z {
                return Span::Straight(start, end);
            }
            let centre = start.midpoint(end) + DVec3::Z.cross(end - start) * (1.0 / bulge - bulge) / 4.0;
            Span::Curved { centre, start, angle: 4.0 * bulge.atan() }
        };
        Self { spans: corners.windows(2).map(|pair| span(pair[0], pair[1].0)).collect(), to_drawing }
    }
}

/// The axes of the plane with this normal, by DXF's arbitrary axis algorithm. Mirrored arcs have (0, 0, -1).
fn plane(normal: &dxf::Vector) -> DMat3 {
    let z = dvec3(normal.x, normal.y, normal.z).normalize_or(DVec3::Z);
    let is_level = z.x.abs() < 1.0 / 64.0 && z.y.abs() < 1.0 / 64.0;
    let x = if is_level { DVec3::Y } else { DVec3::Z }.cross(z).normalize();
    DMat3::from_cols(x, z.cross(x), z)
}

fn point(point: &dxf::Point) -> DVec3 {
    dvec3(point.x, point.y, point.z)
}
