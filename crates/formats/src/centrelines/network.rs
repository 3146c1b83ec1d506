//! Lines as a graph, with points that lie close together made one.

use glam::{DVec3, I64Vec3, i64vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Line, Section};
use crate::Result;

/// Beyond this a coordinate fits no world, however the lines are moved.
const MAX_COORDINATE: f64 = 1e10;

pub(super) struct Network<'a> {
    pub(super) vertices: Vec<DVec3>,
    /// No two join the same vertices, and none joins a vertex to itself.
    pub(super) edges: Vec<Edge<'a>>,
}

pub(super) struct Edge<'a> {
    pub(super) name: &'a str,
    pub(super) ends: [usize; 2],
    /// At each end, looking from the first to the second.
    pub(super) sections: [Section; 2],
}

impl<'a> Network<'a> {
    pub(super) fn join(lines: &'a [Line], tolerance: f64) -> Result<Self> {
        let mut grid = Grid { tolerance, vertices: Vec::new(), cells: FxHashMap::default() };
        let (mut edges, mut seen) = (Vec::new(), FxHashSet::default());
        for line in lines {
            let mut previous = None;
            for point in &line.points {
                if !point.at.abs().cmplt(DVec3::splat(MAX_COORDINATE)).all() {
                    return Err(adit_world::Error::OutOfRange(point.at).into());
                }
                let vertex = grid.vertex(point.at);
                if let Some((from, section)) = previous.replace((vertex, point.section))
                    && from != vertex
                    && seen.insert((from.min(vertex), from.max(vertex)))
                {
                    edges.push(Edge {
                        name: &line.name,
                        ends: [from, vertex],
                        sections: [section, point.section],
                    });
                }
            }
        }
        Ok(Self { vertices: grid.vertices, edges })
    }
}

/// Vertices are at least the tolerance apart, so a cell holds only a few.
struct Grid {
    tolerance: f64,
    vertices: Vec<DVec3>,
    cells: FxHashMap<I64Vec3, Vec<usize>>,
}

impl Grid {
    /// The nearest vertex within the tolerance, or a new one.
    fn vertex(&mut self, at: DVec3) -> usize {
        let side = 2.0 * self.tolerance;
        let cell = |point: DVec3| (point / side).floor().as_i64vec3();
        let lowest = cell(at - self.tolerance);
        let near = (0..8).filter_map(|i| self.cells.get(&(lowest + i64vec3(i & 1, i >> 1 & 1, i >> 2))));
        let distances = near.flatten().map(|&vertex| (self.vertices[vertex].distance(at), vertex));
        match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, vertex)) if distance <= self.tolerance => vertex,
            _ => {
                self.cells.entry(cell(at)).or_default().push(self.vertices.len());
                self.vertices.push(at);
                self.vertices.len() - 1
            }
        }
    }
}

/// Disjoint sets of the numbers below some count. A set's root is its least member.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub(super) fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub(super) fn merge(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a.min(b)
    }
}
