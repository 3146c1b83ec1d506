//! Lines as a graph, with points that lie close together made one.

use glam::{DVec3, I64Vec3, i64vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Airway, Line, MAX_COORDINATE, Section};
use crate::Result;

pub(super) struct Network<'a> {
    pub(super) vertices: Vec<DVec3>,
    /// How far the floor lies below each vertex. Laneways that meet share one floor there.
    pub(super) drops: Vec<f64>,
    /// None joins a vertex to itself. Two join the same vertices only if the second has its own resistance.
    pub(super) edges: Vec<Edge<'a>>,
    /// The number of lines that gave no edge.
    pub(super) left_out: usize,
}

pub(super) struct Edge<'a> {
    pub(super) airway: &'a Airway,
    /// The same number for edges that may be chained.
    pub(super) kind: usize,
    pub(super) ends: [usize; 2],
    /// At each end, looking from the first to the second.
    pub(super) sections: [Section; 2],
}

impl<'a> Network<'a> {
    pub(super) fn join(lines: &'a [Line], tolerance: f64) -> Result<Self> {
        let mut grid = Grid { tolerance, vertices: Vec::new(), cells: FxHashMap::default() };
        let (mut edges, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut drops, mut kinds) = (Vec::new(), FxHashMap::default());
        let mut left_out = 0;
        for (index, line) in lines.iter().enumerate() {
            // A line with a resistance of its own stays by itself, so that it keeps that figure.
            let key = (line.airway.key(), line.airway.resistance.map(|_| index));
            let next_kind = kinds.len();
            let kind = *kinds.entry(key).or_insert(next_kind);
            let edges_before = edges.len();
            let mut previous = None;
            for point in &line.points {
                if !point.at.abs().cmplt(DVec3::splat(MAX_COORDINATE)).all() {
                    return Err(adit_world::Error::OutOfRange(point.at).into());
                }
                let vertex = grid.vertex(point.at);
                drops.resize(grid.vertices.len(), 0.0);
                drops[vertex] = point.section.drop.max(drops[vertex]);
                if let Some((from, section)) = previous.replace((vertex, point.section))
                    && from != vertex
                    && (seen.insert((from.min(vertex), from.max(vertex))) || line.airway.resistance.is_some())
                {
                    edges.push(Edge {
                        airway: &line.airway,
                        kind,
                        ends: [from, vertex],
                        sections: [section, point.section],
                    });
                }
            }
            left_out += usize::from(edges.len() == edges_before);
        }
        Ok(Self { vertices: grid.vertices, drops, edges, left_out })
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
