//! Flat convex polygons, cut by planes.

use glam::{DVec2, DVec3};

use crate::structure::bounds::Bounds;

/// Points this close to a plane, in metres, lie on it.
pub(super) const ON_PLANE: f64 = 1e-5;

/// The points p with `normal . p = offset`. The normal points outside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub at: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
}

#[derive(Clone, Debug)]
pub(super) struct Polygon(pub Vec<Vertex>);

impl Polygon {
    /// The least and the greatest height of its vertices over the plane.
    pub fn heights(&self, plane: &Plane) -> (f64, f64) {
        let heights = self.0.iter().map(|vertex| plane.height(vertex.at));
        heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), height| {
            (low.min(height), high.max(height))
        })
    }

    /// The parts inside and outside the plane. A polygon that lies on it is inside.
    pub fn split(self, plane: &Plane) -> (Option<Self>, Option<Self>) {
        match self.heights(plane) {
            (_, ..=ON_PLANE) => return (Some(self), None),
            (low, _) if low >= -ON_PLANE => return (None, Some(self)),
            _ => {}
        }
        let mut parts = [(); 2].map(|()| Vec::with_capacity(self.0.len() + 1));
        self.cut(plane, 1.0, &mut parts[0]);
        self.cut(plane, -1.0, &mut parts[1]);
        parts.map(|vertices| Some(Self(vertices))).into()
    }

    /// Adds the vertices of its part inside (`side` is 1) or outside (-1) a plane that passes through it.
    fn cut(&self, plane: &Plane, side: f64, part: &mut Vec<Vertex>) {
        let mut height_a = plane.height(self.0[0].at);
        for (a, b) in self.0.iter().zip(self.0[1..].iter().chain(&self.0[..1])) {
            let height_b = plane.height(b.at);
            if height_a * side <= ON_PLANE {
                part.push(*a);
            }
            if height_a * height_b < 0.0 && height_a.abs() > ON_PLANE && height_b.abs() > ON_PLANE {
                let t = height_a / (height_a - height_b);
                part.push(Vertex {
                    at: a.at.lerp(b.at, t),
                    normal: a.normal.lerp(b.normal, t),
                    uv: a.uv.lerp(b.uv, t),
                });
            }
            height_a = height_b;
        }
    }

    /// Its part inside all the planes, if it has one.
    fn clipped(mut self, planes: &[Plane]) -> Option<Self> {
        let mut spare = Vec::new();
        for plane in planes {
            if self.is_outside(plane) {
                return None;
            }
            if self.0.iter().any(|vertex| plane.height(vertex.at) > ON_PLANE) {
                spare.clear();
                self.cut(plane, 1.0, &mut spare);
                std::mem::swap(&mut self.0, &mut spare);
            }
        }
        Some(self)
    }

    /// Whether it lies outside the plane, touching it at most.
    fn is_outside(&self, plane: &Plane) -> bool {
        let mut heights = self.0.iter().map(|vertex| plane.height(vertex.at));
        heights.clone().all(|height| height >= -ON_PLANE) && heights.any(|height| height > ON_PLANE)
    }

    /// Adds to `kept` what lies outside the convex solid that `planes` bound; whole if it can.
    pub fn subtract(self, planes: &[Plane], kept: &mut Vec<Self>) {
        if planes.iter().any(|plane| self.is_outside(plane)) {
            return kept.push(self);
        }
        // The planes that bound the hole are found first, so that no other cuts up what is kept.
        let Some(hole) = self.clone().clipped(planes) else { return kept.push(self) };
        let borders = |plane: &&Plane| hole.0.iter().any(|vertex| plane.height(vertex.at) >= -ON_PLANE);
        planes.iter().filter(borders).try_fold(self, |rest, plane| {
            let (inside, outside) = rest.split(plane);
            kept.extend(outside);
            inside
        });
    }

    /// Cuts it at every whole metre along `axis`.
    pub fn strips(self, axis: usize) -> impl Iterator<Item = Self> {
        let mut plane = Plane { normal: DVec3::AXES[axis], offset: 0.0 };
        plane.offset = self.heights(&plane).0.floor();
        let mut rest = Some(self);
        let next = move || {
            plane.offset += 1.0;
            let (strip, beyond) = rest.take()?.split(&plane);
            rest = beyond;
            Some(strip)
        };
        std::iter::from_fn(next).flatten()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().map(|vertex| vertex.at))
    }

    /// The mean of its vertices.
    pub fn middle(&self) -> DVec3 {
        self.0.iter().map(|vertex| vertex.at).sum::<DVec3>() / self.0.len() as f64
    }
}
