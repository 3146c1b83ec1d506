//! A polyline, measured along its length.

use glam::DVec3;

pub(in crate::systems::air) struct Path<'a> {
    pub points: &'a [DVec3],
    /// Metres to each point.
    pub distances: Vec<f64>,
}

impl<'a> Path<'a> {
    /// There must be two points or more.
    pub fn new(points: &'a [DVec3]) -> Self {
        let mut distances = vec![0.0];
        for [a, b] in points.array_windows() {
            distances.push(distances[distances.len() - 1] + a.distance(*b));
        }
        Self { points, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    pub fn point(&self, distance: f64) -> DVec3 {
        let segment = self.segment_at(distance);
        self.points[segment].move_towards(self.points[segment + 1], distance - self.distances[segment])
    }

    pub fn direction(&self, distance: f64) -> DVec3 {
        let segment = self.segment_at(distance);
        (self.points[segment + 1] - self.points[segment]).normalize_or_zero()
    }

    /// The middles of `count` equal pieces, each with its distance.
    pub fn middles(&self, count: usize) -> impl Iterator<Item = (f64, DVec3)> {
        (0..count).map(move |piece| {
            let distance = (piece as f64 + 0.5) / count as f64 * self.length();
            (distance, self.point(distance))
        })
    }

    fn segment_at(&self, distance: f64) -> usize {
        self.distances.partition_point(|&start| start <= distance).clamp(1, self.points.len() - 1) - 1
    }
}
