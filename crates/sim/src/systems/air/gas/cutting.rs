//! Dividing a solved network into a grid.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::STEP_SECONDS;
use super::grid::{Compartment, Dispersion, Grid, Link, NO_ROOM, OPEN_AIR, Tube};
use super::site::{Along, Site};
use super::stirring::{self, Jet};
use crate::systems::air::layout::{Floor, Layout, Path};
use crate::systems::air::network::{ATMOSPHERE, BARE_ROCK, Lane, Network, Part, duct_of};
use crate::systems::air::space::{Cavity, Space};
use crate::systems::air::{Airflow, losses};

/// The length of a compartment in a laneway, in metres.
const SPACING: f64 = 1.0;
/// A slice with less than this share open is full.
const LEAST_SHARE: f64 = 0.02;
/// A wall with more resistance than this has only leaks and closed doors, in N s²/m⁸.
const SHUT: f64 = 1.0;
/// Nobody goes into a sealed space of fewer m³ than this.
const CHINK: f64 = 8.0;

/// Taylor's `D = 10.1 a u*` over the speed, for the hydraulic radius `a` and Atkinson's friction factor.
fn dispersivity(radius: f64, friction: f64) -> f64 {
    10.1 * radius * (friction / Airflow::STANDARD_DENSITY).sqrt()
}

/// A grid that dug space can still be added to.
pub(super) struct Cutter<'a> {
    pub grid: Grid,
    network: &'a Network,
    flows: &'a [f64],
    /// The compartment of each junction.
    junctions: FxHashMap<usize, usize>,
    /// For each branch, whether it has compartments.
    is_cut: Vec<bool>,
    jets: Vec<Jet>,
}

/// One compartment of a part of a laneway or duct, before it is linked.
struct Piece {
    compartment: Compartment,
    span: [f64; 2],
    dispersivity: f64,
    /// At each of its ends.
    openings: [f64; 2],
}

impl Compartment {
    fn still(site: Site) -> Self {
        Self { site, axis: DVec3::ZERO, speed: 0.0, is_duct: false }
    }
}

impl<'a> Cutter<'a> {
    pub fn new(layout: &Arc<Layout>, space: &mut Space, network: &'a Network, flows: &'a [f64]) -> Self {
        let open_air = Compartment::still(Site { at: DVec3::ZERO, room: NO_ROOM, along: None });
        let mut cutter = Self {
            grid: Grid { compartments: vec![open_air], layout: layout.clone(), ..Grid::default() },
            network,
            flows,
            junctions: FxHashMap::from_iter([(ATMOSPHERE, OPEN_AIR)]),
            is_cut: vec![false; flows.len()],
            jets: Vec::new(),
        };
        cutter.add_passages(space);
        for floor in 0..layout.floors.all.len() {
            cutter.add_laneway(layout, floor, space);
        }
        for duct in 0..layout.ducts.len() {
            cutter.add_duct(layout, duct);
        }
        cutter.add_other_branches();
        cutter
    }

    /// Adds the cavities that have been explored since the network was derived. No air moves in them.
    pub fn add_still_cavities(&mut self, space: &Space) {
        for cavity in &space.cavities[self.grid.cavities.len()..] {
            let first = self.add_cavity(cavity, &FxHashMap::default());
            for (number, zone) in cavity.zones.iter().enumerate().filter(|(_, zone)| zone.sky != DVec3::ZERO)
            {
                self.link([first + number, OPEN_AIR], 0.0, zone.sky.length(), SPACING, None);
            }
        }
    }

    pub fn finish(self) -> Grid {
        let mut grid = self.grid;
        grid.links_of = vec![Vec::new(); grid.compartments.len()];
        for (number, link) in grid.links.iter().enumerate() {
            for end in link.ends {
                grid.links_of[end].push(number);
            }
        }
        stirring::stir(&mut grid, &self.jets);
        grid.accessible = accessible(&grid);
        grid
    }

    fn add(&mut self, compartment: Compartment) -> usize {
        self.grid.compartments.push(compartment);
        self.grid.compartments.len() - 1
    }

    fn link(
        &mut self,
        ends: [usize; 2],
        flow: f64,
        opening: f64,
        length: f64,
        dispersion: Option<Dispersion>,
    ) {
        if ends[0] != ends[1] {
            let length = length.max(0.05);
            self.grid.links.push(Link { ends, flow, opening, length, dispersion, stirring: 0.0 });
        }
    }

    /// The compartment of a junction. If it has none yet, it gets one at the site of `beside`.
    fn junction(&mut self, junction: usize, beside: usize) -> usize {
        if let Some(&known) = self.junctions.get(&junction) {
            return known;
        }
        let site = Site { room: NO_ROOM, ..self.grid.compartments[beside].site.clone() };
        let compartment = self.add(Compartment::still(site));
        self.junctions.insert(junction, compartment);
        compartment
    }

    fn add_passages(&mut self, space: &Space) {
        let network = self.network;
        let mut flows = vec![FxHashMap::default(); space.cavities.len()];
        for course in &network.courses {
            self.is_cut[course.branch] = true;
            for &[from, to] in course.zones.array_windows() {
                flows[course.cavity].insert([from, to], self.flows[course.branch]);
                flows[course.cavity].insert([to, from], -self.flows[course.branch]);
            }
        }
        for (cavity, flows) in space.cavities.iter().zip(&flows) {
            self.add_cavity(cavity, flows);
        }
        for &((cavity, zone), junction) in &network.tapped_zones {
            self.junctions.insert(junction, self.grid.cavities[cavity].1 + zone);
        }
    }

    /// Gives the compartment of its first zone. `flows` are from one zone to another.
    fn add_cavity(&mut self, cavity: &Arc<Cavity>, flows: &FxHashMap<[usize; 2], f64>) -> usize {
        let first = self.grid.compartments.len();
        self.grid.cavities.push((cavity.clone(), first));
        for zone in &cavity.zones {
            let at = zone.samples[0].as_dvec3() + 0.5;
            self.add(Compartment::still(Site { at, room: zone.volume, along: None }));
        }
        for link in &cavity.links {
            let [a, b] = link.zones.map(|zone| &cavity.zones[zone]);
            let (flow, area) = (flows.get(&link.zones).copied().unwrap_or(0.0), link.faces.length());
            let walls = a.walls.element_sum() + b.walls.element_sum();
            let radius = (2.0 * (a.volume + b.volume) / walls).min(area.sqrt());
            let speed = flow / area;
            let dispersion = Dispersion {
                dispersivity: dispersivity(radius, BARE_ROCK),
                speed: speed.abs(),
                spacing: 1.0,
            };
            self.link(link.zones.map(|zone| first + zone), flow, area, 1.0, Some(dispersion));
            if flow != 0.0 {
                let compartment = &mut self.grid.compartments[first + link.zones[1]];
                compartment.axis = (b.centre - a.centre).normalize_or_zero();
                compartment.speed = speed;
            }
        }
        first
    }

    fn add_laneway(&mut self, layout: &Layout, number: usize, space: &mut Space) {
        let (floor, network) = (&layout.floors.all[number], self.network);
        let (lane, parts) = (&network.lanes[number], &network.routes[number].parts);
        let barriers = barriers(floor, lane);
        let mut tube = Tube { length: floor.length(), pieces: Vec::new() };
        for part in parts.iter().filter(|part| !part.branches.is_empty()) {
            let span = [part.from.max(lane.enclosed[0]), part.to.min(lane.enclosed[1])];
            let middle = floor.centre(span[0].midpoint(span[1])).floor().as_ivec3();
            if parts.len() > 1 && part.ends == [ATMOSPHERE; 2] && space.cells.is_open_air(middle) {
                tube.pieces.push(([part.from, part.to], OPEN_AIR));
                continue;
            }
            let flow = self.flow_of(part);
            let inner = barriers.iter().map(|barrier| barrier.0).filter(|&at| span[0] < at && at < span[1]);
            let cuts: Vec<_> = [span[0]].into_iter().chain(inner).chain([span[1]]).collect();
            let spans = cuts.array_windows().flat_map(|&between| divide(between, SPACING));
            let pieces = spans.map(|span| laneway_piece(floor, lane, &barriers, span, flow)).collect();
            let start = tube.pieces.len();
            self.add_part(part, pieces, &mut tube);
            // What stands out beyond its enclosed part is a part of what is there.
            let [before, after] = part.ends.map(|end| self.junctions[&end]);
            if part.from < span[0] {
                tube.pieces.insert(start, ([part.from, span[0]], self.roomy(before, tube.pieces[start].1)));
            }
            if span[1] < part.to {
                let last = tube.pieces[tube.pieces.len() - 1].1;
                tube.pieces.push(([span[1], part.to], self.roomy(after, last)));
            }
        }
        self.grid.tubes.insert(floor.id.clone(), tube);
    }

    /// A junction if it is the open air or a zone, and otherwise the compartment `beside` it.
    fn roomy(&self, junction: usize, beside: usize) -> usize {
        if junction == OPEN_AIR || self.grid.room(junction) > NO_ROOM { junction } else { beside }
    }

    fn add_duct(&mut self, layout: &Layout, number: usize) {
        let (built, network) = (&layout.ducts[number], self.network);
        let (duct, path) = (duct_of(built), Path::new(built.path()));
        let parts = &network.routes[layout.floors.all.len() + number].parts;
        let length = parts[parts.len() - 1].to;
        let dispersivity = dispersivity(duct.radius, duct.friction_factor());
        let mut tube = Tube { length, pieces: Vec::new() };
        for part in parts {
            let flow = self.flow_of(part);
            let speed = flow / part.area;
            // Gas that moves by one compartment in a step is not smeared at all.
            let spacing = (speed.abs() * STEP_SECONDS).max((2.0 * dispersivity).clamp(0.25, SPACING));
            let piece = |span: [f64; 2]| {
                let along = Along { id: built.id().clone(), span, length };
                let distance = along.middle() * path.length() / length;
                let room = (part.area * (span[1] - span[0])).max(NO_ROOM);
                let site = Site { at: path.point(distance), room, along: Some(along) };
                let compartment = Compartment { site, axis: path.direction(distance), speed, is_duct: true };
                Piece { compartment, span, dispersivity, openings: [0.0; 2] }
            };
            self.add_part(part, divide([part.from, part.to], spacing).map(piece).collect(), &mut tube);
            let outlet = self.junctions[&part.ends[usize::from(flow > 0.0)]];
            self.jets.push(Jet { compartment: outlet, flow: flow.abs() });
        }
        self.grid.tubes.insert(built.id().clone(), tube);
    }

    fn flow_of(&self, part: &Part) -> f64 {
        part.branches.iter().map(|&branch| self.flows[branch]).sum()
    }

    /// Links one piece or more in a row between a part's two junctions.
    fn add_part(&mut self, part: &Part, pieces: Vec<Piece>, tube: &mut Tube) {
        let (flow, count) = (self.flow_of(part), pieces.len());
        for &branch in &part.branches {
            self.is_cut[branch] = true;
        }
        let mut before: Option<(usize, f64)> = None;
        for (index, Piece { compartment, span, dispersivity, openings }) in pieces.into_iter().enumerate() {
            let spacing = span[1] - span[0];
            let dispersion = Some(Dispersion { dispersivity, speed: compartment.speed.abs(), spacing });
            let own = self.add(compartment);
            tube.pieces.push((span, own));
            let (behind, its_spacing) = before.unwrap_or_else(|| (self.junction(part.ends[0], own), 0.0));
            self.link([behind, own], flow, openings[0], spacing.midpoint(its_spacing), dispersion);
            if index + 1 == count {
                let ahead = self.junction(part.ends[1], own);
                self.link([own, ahead], flow, openings[1], spacing / 2.0, dispersion);
            }
            before = Some((own, spacing));
        }
    }

    /// Those that hold no air: openings, leaks, and ways through walls.
    fn add_other_branches(&mut self) {
        let network = self.network;
        let openings: FxHashMap<_, _> = network.openings.iter().copied().collect();
        for (number, branch) in network.branches.iter().enumerate() {
            if self.is_cut[number] {
                continue;
            }
            let junctions = [branch.from, branch.to];
            let known = junctions.iter().filter_map(|junction| self.junctions.get(junction)).max();
            let beside = known.copied().unwrap_or(OPEN_AIR);
            let ends = junctions.map(|junction| self.junction(junction, beside));
            let flow = self.flows[number];
            self.link(ends, flow, openings.get(&number).copied().unwrap_or(0.0), SPACING, None);
            let outlet = ends[usize::from(flow > 0.0)];
            if self.grid.room(outlet) > NO_ROOM {
                self.jets.push(Jet { compartment: outlet, flow: flow.abs() });
            }
        }
    }
}

/// All the air but that in sealed chinks, such as those in a heap of rock.
fn accessible(grid: &Grid) -> Vec<usize> {
    let is_way = |link: &Link| link.opening > 0.0 || link.is_active();
    let regions = grid.regions(is_way);
    let mut rooms = vec![0.0; regions.len()];
    for (own, &region) in regions.iter().enumerate() {
        rooms[region] += grid.room(own);
    }
    for outlet in grid.links_at(OPEN_AIR).filter(|link| is_way(link)) {
        rooms[regions[outlet.other_end(OPEN_AIR)]] = f64::INFINITY;
    }
    (0..regions.len()).filter(|&own| grid.room(own) > NO_ROOM && rooms[regions[own]] >= CHINK).collect()
}

/// Equal pieces of about `spacing` metres. There is at least one.
fn divide([from, to]: [f64; 2], spacing: f64) -> impl Iterator<Item = [f64; 2]> {
    let count = (((to - from) / spacing).round() as usize).max(1);
    let cut = move |index: usize| {
        if index == count { to } else { from + (to - from) * index as f64 / count as f64 }
    };
    (0..count).map(move |index| [cut(index), cut(index + 1)])
}

/// The walls and plugs across a laneway, in order: the distance of each, and the m² that it leaves open.
fn barriers(floor: &Floor, lane: &Lane) -> Vec<(f64, f64)> {
    let mut barriers: Vec<_> = lane.plugs.iter().map(|&plug| (plug, 0.0)).collect();
    let density = Airflow::STANDARD_DENSITY;
    for wall in &floor.stoppings {
        let resistance = wall.resistance(density);
        let hole = (losses::pinhole(1.0, density) / resistance).sqrt();
        barriers.push((wall.distance, if resistance > SHUT { 0.0 } else { hole }));
    }
    barriers.sort_by(|a, b| a.0.total_cmp(&b.0));
    barriers
}

fn laneway_piece(floor: &Floor, lane: &Lane, barriers: &[(f64, f64)], span: [f64; 2], flow: f64) -> Piece {
    let along = Along { id: floor.id.clone(), span, length: floor.length() };
    let middle = along.middle();
    let (section, area) = (floor.section(middle), lane.open_area(floor, middle));
    let is_full = area < LEAST_SHARE * section.area();
    let room = if is_full { NO_ROOM } else { (area * (span[1] - span[0])).max(NO_ROOM) };
    let opening = |distance: f64| {
        let here = barriers[barriers.partition_point(|barrier| barrier.0 < distance)..].iter();
        here.take_while(|barrier| barrier.0 == distance).fold(area, |open, barrier| open.min(barrier.1))
    };
    let site = Site { at: floor.centre(middle), room, along: Some(along) };
    Piece {
        compartment: Compartment { site, axis: floor.direction(middle), speed: flow / area, is_duct: false },
        span,
        dispersivity: dispersivity(2.0 * area / section.perimeter(), floor.laneway.friction_factor()),
        openings: span.map(opening),
    }
}
