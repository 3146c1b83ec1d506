//! The part of a scene that a plan shows, as straight legs and classified walls.

use adit_mesher::structure::{Bounds, Built, Door, FanState, KindMask, Laneway, Scene, Shape, Wall};
use glam::DVec3;

use super::Level;
use super::passage::{self, Passage};
use super::symbols::{Hue, Symbol};

/// Less than this many m³/s would be written as 0.00.
pub(super) const LEAST_FLOW: f64 = 0.005;

/// The sine of the slope from which a dug passage is a shaft: 85 degrees, as for a laneway.
const SHAFT_SINE: f64 = 0.996;

pub(super) struct Mine<'a> {
    pub ways: Vec<Way<'a>>,
    pub walls: Vec<ShownWall<'a>>,
    pub fans: Vec<ShownFan<'a>>,
    /// The legs of rails and pipes, each with its symbol. They have no part in the bounds.
    pub lines: Vec<(Symbol, Leg)>,
    pub levels: &'a [Level],
    pub bounds: Bounds,
}

/// What a way is.
#[derive(Clone, Copy)]
pub(super) enum Course<'a> {
    Built(&'a Built),
    /// Its flow is `None` if that is not to be written.
    Dug {
        flow: Option<f64>,
    },
}

/// A laneway, a duct or a dug passage, with at least one leg.
pub(super) struct Way<'a> {
    pub course: Course<'a>,
    pub is_duct: bool,
    /// Those that are shown, cut to size.
    pub legs: Vec<Leg>,
    pub whole: Vec<Leg>,
}

#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub ends: [DVec3; 2],
    /// At each end, the metres to the left and to the right.
    pub widths: [[f64; 2]; 2],
    /// At each end, the metres along the way.
    pub along: [f64; 2],
    pub is_shaft: bool,
    /// Which of the mine's levels it lies on.
    pub level: Option<usize>,
}

pub(super) struct ShownWall<'a> {
    pub built: &'a Built,
    pub foot: Leg,
    /// `None` if it does nothing to the air, as a building's.
    pub control: Option<Control>,
}

pub(super) struct ShownFan<'a> {
    /// The laneway, duct or wall that it is in.
    pub built: &'a Built,
    pub point: DVec3,
    pub level: Option<usize>,
    pub state: FanState,
}

/// What a wall does to the air.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Door(Door),
    Regulator,
    Stopping,
}

impl<'a> Mine<'a> {
    /// `shown` are the lowest and the highest corner of what to keep.
    pub fn new(scene: &'a Scene, passages: &[Passage], shown: [DVec3; 2], levels: &'a [Level]) -> Self {
        let mut mine = Self {
            ways: Vec::new(),
            walls: Vec::new(),
            fans: Vec::new(),
            lines: Vec::new(),
            levels,
            bounds: Bounds::EMPTY,
        };
        for built in scene.iter().filter(|built| !built.structure().hidden) {
            // A fan is the metres along its structure, and its switch.
            let (whole, fan) = match (&built.structure().shape, built.wall()) {
                (Shape::Laneway(it), _) => {
                    (laneway_legs(it), it.fan.as_ref().map(|_| (it.fan_at, it.fan_state)))
                }
                (Shape::Duct(it), _) => {
                    (path_legs(built, it.radius), it.fan.as_ref().map(|_| (it.fan_at, it.fan_state)))
                }
                (_, Some(it)) => {
                    (vec![wall_foot(it)], it.fan.as_ref().map(|_| (it.length / 2.0, it.fan_state)))
                }
                (shape, _) => {
                    let symbol = match shape {
                        Shape::Rail(_) => Symbol::Rail,
                        Shape::Pipe(_) => Symbol::Pipe,
                        _ => continue,
                    };
                    let legs = path_legs(built, 0.0);
                    mine.lines.extend(legs.iter().filter_map(|leg| Some((symbol, leg.clipped(shown)?))));
                    continue;
                }
            };
            let mut legs: Vec<_> = whole.iter().filter_map(|leg| leg.clipped(shown)).collect();
            for leg in &mut legs {
                let holds = |level: &Level| leg.ends.iter().all(|end| level.holds(end.y));
                leg.level = levels.iter().position(holds).filter(|_| !leg.is_shaft);
                mine.bounds = mine.bounds.union(Bounds::around(leg.ends).grown(leg.half_width()));
            }
            let (Some(&first), Some(last)) = (legs.first(), whole.last()) else { continue };
            if let Some((along, state)) = fan.map(|(along, state)| (along.min(last.along[1]), state))
                && let Some(leg) =
                    legs.iter().find(|leg| (leg.along[0]..=leg.along[1] + 1e-6).contains(&along))
            {
                let point = leg.ends[0].move_towards(leg.ends[1], along - leg.along[0]);
                mine.fans.push(ShownFan { built, point, level: leg.level, state });
            }
            if let Some(wall) = built.wall() {
                mine.walls.push(ShownWall { built, foot: first, control: control(wall, scene) });
            } else {
                mine.ways.push(Way {
                    course: Course::Built(built),
                    is_duct: built.structure().shape.as_duct().is_some(),
                    legs,
                    whole,
                });
            }
        }
        let mut chains = passage::chains(passages);
        chains.retain(|chain| chain[0].flow >= LEAST_FLOW);
        for (chain, has_figure) in chains.iter().zip(passage::with_figures(&chains)) {
            let whole = passage_legs(chain);
            let legs: Vec<_> = whole.iter().filter_map(|leg| leg.clipped(shown)).collect();
            for leg in &legs {
                mine.bounds = mine.bounds.union(Bounds::around(leg.ends).grown(leg.half_width()));
            }
            if !legs.is_empty() {
                mine.ways.push(Way {
                    course: Course::Dug { flow: has_figure.then_some(chain[0].flow) },
                    is_duct: false,
                    legs,
                    whole,
                });
            }
        }
        mine
    }
}

impl<'a> Way<'a> {
    /// `None` for a dug passage.
    pub fn built(&self) -> Option<&'a Built> {
        match self.course {
            Course::Built(built) => Some(built),
            Course::Dug { .. } => None,
        }
    }

    /// The colours of one of its legs.
    pub fn hue(&self, leg: &Leg) -> Hue {
        match self.course {
            Course::Dug { .. } => Hue::DUG,
            Course::Built(_) if self.is_duct => Hue::DUCT,
            Course::Built(_) => Hue::of_level(leg.level),
        }
    }
}

fn passage_legs(chain: &[Passage]) -> Vec<Leg> {
    let length = passage::length(chain);
    let mut legs = Vec::new();
    let mut passed = 0.0;
    for &Passage { ends, width, .. } in chain {
        let (start, step) = (passed, ends[1] - ends[0]);
        passed += step.length();
        let is_shaft = step.y.abs() > SHAFT_SINE * step.length() && length >= width;
        // Heights on the plan are those of floors.
        let drop = if is_shaft { 0.0 } else { width / 2.0 };
        let ends = ends.map(|end| end - DVec3::Y * drop);
        legs.push(Leg { ends, widths: [[width / 2.0; 2]; 2], along: [start, passed], is_shaft, level: None });
    }
    legs
}

fn laneway_legs(laneway: &Laneway) -> Vec<Leg> {
    let legs = laneway.segments().map(|segment| Leg {
        ends: segment.ends,
        widths: segment.sections.map(|section| section.widths()),
        along: [segment.start, segment.start + segment.length],
        is_shaft: segment.axes().is_none(),
        level: None,
    });
    legs.collect()
}

fn path_legs(built: &Built, radius: f64) -> Vec<Leg> {
    let mut passed = 0.0;
    let legs = built.path().array_windows().map(|&ends: &[DVec3; 2]| {
        let start = passed;
        passed += ends[0].distance(ends[1]);
        Leg { ends, widths: [[radius; 2]; 2], along: [start, passed], is_shaft: false, level: None }
    });
    legs.collect()
}

fn wall_foot(wall: &Wall) -> Leg {
    Leg {
        ends: [wall.origin, wall.to_world(DVec3::X * wall.length)],
        widths: [[wall.thickness / 2.0; 2]; 2],
        along: [0.0, wall.length],
        is_shaft: false,
        level: None,
    }
}

fn control(wall: &Wall, scene: &Scene) -> Option<Control> {
    let doors = || wall.openings.iter().filter_map(|opening| opening.door);
    if let Some(door) = doors().find(|&door| door == Door::Open).or(doors().next()) {
        return Some(Control::Door(door));
    }
    let middle = wall.to_world(DVec3::X * wall.length / 2.0);
    let is_across = |built: &&Built| {
        let floor = wall.to_local(built.nearest(middle).point);
        built.structure().shape.as_laneway().is_some()
            && (0.0..=wall.length).contains(&floor.x)
            && (-2.0..wall.height).contains(&floor.y)
            && floor.z.abs() < 1.0
    };
    let is_in_laneway =
        || scene.in_box(Bounds::around([middle]).grown(2.0), KindMask::ALL).iter().any(is_across);
    // A wall with a fan has that for its symbol.
    if wall.fan.is_some() || !(wall.across.is_some() || is_in_laneway()) {
        return None;
    }
    Some(if wall.openings.is_empty() { Control::Stopping } else { Control::Regulator })
}

impl Leg {
    /// The part between two shares of its length.
    pub fn part(&self, shares: [f64; 2]) -> Self {
        let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
        let [first, last] = self.widths;
        Self {
            ends: shares.map(|share| self.ends[0].lerp(self.ends[1], share)),
            widths: shares.map(|share| [0, 1].map(|side| mix(first[side], last[side], share))),
            along: shares.map(|share| mix(self.along[0], self.along[1], share)),
            ..*self
        }
    }

    /// The part between two distances along the way, if that has any length.
    pub fn between(&self, along: [f64; 2]) -> Option<Self> {
        let shares = along.map(|along| ((along - self.along[0]) / self.length()).clamp(0.0, 1.0));
        ((shares[1] - shares[0]) * self.length() > 1e-6).then(|| self.part(shares))
    }

    pub fn length(&self) -> f64 {
        self.along[1] - self.along[0]
    }

    pub fn middle(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// The furthest that a side is from its line.
    pub fn half_width(&self) -> f64 {
        self.widths.as_flattened().iter().copied().fold(0.0, f64::max)
    }

    /// The part within the box between two corners.
    pub fn clipped(&self, [min, max]: [DVec3; 2]) -> Option<Self> {
        let (start, step) = (self.ends[0], self.ends[1] - self.ends[0]);
        let mut shares = [0.0_f64, 1.0];
        for axis in 0..3 {
            if step[axis] == 0.0 {
                if !(min[axis]..=max[axis]).contains(&start[axis]) {
                    return None;
                }
                continue;
            }
            let [low, high] = [min, max].map(|face| (face[axis] - start[axis]) / step[axis]);
            let [enters, leaves] = if step[axis] > 0.0 { [low, high] } else { [high, low] };
            shares = [shares[0].max(enters), shares[1].min(leaves)];
        }
        (shares[0] < shares[1]).then(|| self.part(shares))
    }
}
