//! The geometry of lines, arcs, ellipses, polylines and splines.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DVec3};

use super::records::Record;
use super::spline::Spline;
use crate::Result;

/// The widest angle that one straight step of an arc may span, in radians.
const ARC_STEP: f64 = TAU / 48.0;

/// The spans of an entity, each starting where the last ended. There is at least one.
pub(super) struct Outline {
    spans: Vec<Span>,
}

enum Span {
    Straight(DVec3, DVec3),
    Arc(Box<Arc>),
    Spline(Box<Spline>),
}

/// The points `centre + u cos t + v sin t` for t from 0 to `angle`. Unlike a circle, it stays one when stretched.
#[derive(Clone, Copy)]
struct Arc {
    centre: DVec3,
    u: DVec3,
    v: DVec3,
    angle: f64,
}

impl Outline {
    /// `None` for any other kind of entity, and for a single point.
    pub(super) fn of(record: &Record) -> Result<Option<Self>> {
        // Before release 11 an entity's height was its elevation alone.
        let lift = |points: &[DVec3]| -> Result<DVec3> {
            Ok(DVec3::Z * if points.iter().all(|point| point.z == 0.0) { record.number(38)? } else { 0.0 })
        };
        let span = match record.kind {
            b"LINE" | b"3DLINE" => {
                let (start, end) = (record.point(10)?, record.point(11)?);
                let lift = lift(&[start, end])?;
                Span::Straight(start + lift, end + lift)
            }
            b"ARC" | b"CIRCLE" => {
                let (plane, centre, radius) = (plane(record)?, record.point(10)?, record.number(40)?);
                let [start, end] = [record.number(50)?, record.number(51)?].map(f64::to_radians);
                let centre = plane * (centre + lift(&[centre])?);
                Arc::between(centre, plane.x_axis * radius, plane.y_axis * radius, start, end)
            }
            b"ELLIPSE" => {
                let major = record.point(11)?;
                let minor = plane(record)?.z_axis.cross(major) * record.number_or(40, 1.0)?;
                Arc::between(record.point(10)?, major, minor, record.number(41)?, record.number(42)?)
            }
            b"LWPOLYLINE" => {
                let elevation = record.number(38)?;
                let corners = record.points(10, Some(42))?;
                let corners = corners.into_iter().map(|(at, bulge)| (at.with_z(elevation), bulge));
                return Ok(Self::through(corners.collect(), record.has_flag(1)?, plane(record)?));
            }
            // A helix carries the spline that draws it.
            b"SPLINE" | b"HELIX" => match Spline::of(record)? {
                Some(spline) => Span::Spline(Box::new(spline)),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(Self { spans: vec![span] }))
    }

    /// Each corner has the bulge of the span that leaves it: the tangent of a quarter of its angle.
    pub(super) fn through(mut corners: Vec<(DVec3, f64)>, is_closed: bool, plane: DMat3) -> Option<Self> {
        if is_closed && corners.len() > 1 {
            corners.push(corners[0]);
        }
        let span = |&[(start, bulge), (end, _)]: &[(DVec3, f64); 2]| {
            if bulge.abs() < 1e-6 || start.z != end.z {
                return Span::Straight(plane * start, plane * end);
            }
            let centre = start.midpoint(end) + DVec3::Z.cross(end - start) * (1.0 / bulge - bulge) / 4.0;
            let [centre, u, v] =
                [centre, start - centre, DVec3::Z.cross(start - centre)].map(|it| plane * it);
            Span::Arc(Box::new(Arc { centre, u, v, angle: 4.0 * bulge.atan() }))
        };
        let spans: Vec<_> = corners.array_windows().map(span).collect();
        (!spans.is_empty()).then_some(Self { spans })
    }

    pub(super) fn segments(&self) -> usize {
        self.spans.len()
    }

    /// The fewest straight steps that its path can have.
    pub(super) fn least_steps(&self) -> usize {
        let steps = |span: &Span| match span {
            Span::Straight(..) => 1,
            Span::Arc(arc) => arc.steps() as usize,
            Span::Spline(spline) => spline.pieces(),
        };
        self.spans.iter().map(steps).sum()
    }

    /// Its path once placed, with curves in straight steps, and its true length.
    pub(super) fn path(&self, placement: &DAffine3) -> (Vec<DVec3>, f64) {
        let (mut points, mut length) = (Vec::new(), 0.0);
        for span in &self.spans {
            // A span starts where the last one ended.
            points.pop();
            length += match span {
                Span::Straight(start, end) => {
                    let ends = [start, end].map(|&end| placement.transform_point3(end));
                    points.extend(ends);
                    ends[0].distance(ends[1])
                }
                Span::Arc(arc) => arc.placed(placement).trace(&mut points),
                Span::Spline(spline) => spline.trace(placement, &mut points),
            };
        }
        (points, length)
    }
}

impl Arc {
    /// Anticlockwise from one angle to the other. Equal angles are a full turn.
    fn between(centre: DVec3, x: DVec3, y: DVec3, start: f64, end: f64) -> Span {
        let (sin, cos) = start.sin_cos();
        let angle = (end - start).rem_euclid(TAU);
        // Files round 2 pi either way.
        let angle = if angle < 1e-5 && (end == start || (end - start).abs() > 1.0) { TAU } else { angle };
        Span::Arc(Box::new(Self { centre, u: x * cos + y * sin, v: y * cos - x * sin, angle }))
    }

    fn placed(self, placement: &DAffine3) -> Self {
        let [u, v] = [self.u, self.v].map(|axis| placement.transform_vector3(axis));
        Self { centre: placement.transform_point3(self.centre), u, v, ..self }
    }

    fn steps(&self) -> u32 {
        (self.angle.abs() / ARC_STEP - 1e-9).ceil().max(1.0) as u32
    }

    /// Adds its points, and returns its length.
    fn trace(&self, points: &mut Vec<DVec3>) -> f64 {
        let step = self.angle / f64::from(self.steps());
        let angles = (0..=self.steps()).map(|index| step * f64::from(index));
        points.extend(angles.clone().map(|t| self.centre + self.u * t.cos() + self.v * t.sin()));
        // Simpson's rule, which is exact for a circle.
        let speed = |t: f64| (self.v * t.cos() - self.u * t.sin()).length();
        let piece = |t: f64| (speed(t - step) + 4.0 * speed(t - step / 2.0) + speed(t)) * step.abs() / 6.0;
        angles.skip(1).map(piece).sum()
    }
}

/// The axes of an entity's plane, by DXF's arbitrary axis algorithm. Mirrored arcs have the normal (0, 0, -1).
pub(super) fn plane(record: &Record) -> Result<DMat3> {
    let z = record.point(210)?.normalize_or(DVec3::Z);
    let is_level = z.x.abs() < 1.0 / 64.0 && z.y.abs() < 1.0 / 64.0;
    let x = if is_level { DVec3::Y } else { DVec3::Z }.cross(z).normalize();
    Ok(DMat3::from_cols(x, z.cross(x), z))
}
