//! Flat convex polygons, cut by planes.

use glam::{DVec2, DVec3};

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
        let [mut inside, mut outside] = [(); 2].map(|()| Vec::with_capacity(self.0.len() + 1));
        for (a, b) in self.0.iter().zip(self.0.iter().cycle().skip(1)) {
            let (height_a, height_b) = (plane.height(a.at), plane.height(b.at));
            inside.extend((height_a <= ON_PLANE).then_some(*a));
            outside.extend((height_a >= -ON_PLANE).then_some(*a));
            if height_a.min(height_b) < -ON_PLANE && height_a.max(height_b) > ON_PLANE {
                let t = height_a / (height_a - height_b);
                let cut = Vertex {
                    at: a.at.lerp(b.at, t),
                    normal: a.normal.lerp(b.normal, t),
                    uv: a.uv.lerp(b.uv, t),
                };
                inside.push(cut);
                outside.push(cut);
            }
        }
        (Some(Self(inside)), Some(Self(outside)))
    }

    /// Adds to `kept` what lies outside the convex solid that `planes` bound; whole if it can.
    pub fn subtract(self, planes: &[Plane], kept: &mut Vec<Self>) {
        let misses =
            |plane| matches!(self.heights(plane), (low, high) if low >= -ON_PLANE && high > ON_PLANE);
        if planes.iter().any(misses) {
            return kept.push(self);
        }
        // The planes that bound the hole are found first, so that no other cuts up what is kept.
        let Some(hole) = planes.iter().try_fold(self.clone(), |inside, plane| inside.split(plane).0) else {
            return kept.push(self);
        };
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

    /// The mean of its vertices.
    pub fn middle(&self) -> DVec3 {
        self.0.iter().map(|vertex| vertex.at).sum::<DVec3>() / self.0.len() as f64
    }
}
