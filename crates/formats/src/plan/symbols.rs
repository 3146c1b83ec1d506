//! The colours and symbols of a plan, and the legend that collects those in use.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, dvec2};

use super::canvas::{Canvas, INK, NONE, Paint, Shapes, WHITE};
use super::sheet::Rect;

/// A pale fill, and an ink of the same hue for its arrows and labels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hue {
    pub fill: &'static str,
    pub ink: &'static str,
}

impl Hue {
    pub const DUCT: Self = Self { fill: "#f08a00", ink: "#b35400" };
    pub const DUG: Self = Self { fill: "#e3d3bd", ink: "#5e4426" };

    /// Of what lies on this one of the mine's levels, or between them.
    pub fn of_level(level: Option<usize>) -> Self {
        const LEVELS: [(&str, &str); 6] = [
            ("#bfdcf5", "#0b4f9e"),
            ("#c4e6bb", "#1d6b24"),
            ("#f6c5c5", "#b01b25"),
            ("#dccbf0", "#64309c"),
            ("#f3e79b", "#6f5f00"),
            ("#b5e8e4", "#00696b"),
        ];
        let (fill, ink) = level.map_or(("#e6e6e6", "#333333"), |level| LEVELS[level % LEVELS.len()]);
        Self { fill, ink }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Shaft,
    Duct,
    Rail,
    Pipe,
    Arrow,
    Fan,
    ClosedDoor,
    OpenDoor,
    Regulator,
    Stopping,
    Wall,
}

#[derive(Default)]
pub(super) struct Legend {
    /// The laneways' colours, in the order of their levels.
    pub fills: BTreeMap<usize, (Hue, String)>,
    pub symbols: BTreeSet<Symbol>,
}

impl Symbol {
    /// The radius of most, in millimetres.
    pub const RADIUS: f64 = 2.0;

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Shaft => "Shaft or raise",
            Self::Duct => "Duct",
            Self::Rail => "Rail",
            Self::Pipe => "Pipe",
            Self::Arrow => "Airflow, with its quantity",
            Self::Fan => "Fan, with its duty point",
            Self::ClosedDoor => "Door, closed",
            Self::OpenDoor => "Door, open",
            Self::Regulator => "Regulator",
            Self::Stopping => "Stopping",
            Self::Wall => "Wall",
        }
    }

    /// The thin line of a rail or a pipe.
    pub fn thin_line(self) -> Paint {
        Paint(NONE, if self == Self::Pipe { "#0090c8" } else { "#707070" }, 0.2)
    }

    /// `axis` is a unit vector: the way of the air, or along a wall.
    pub fn draw(self, canvas: &mut Canvas, centre: DVec2, axis: DVec2, radius: f64, ink: &'static str) {
        let at = |along: f64, across: f64| centre + axis.rotate(dvec2(along, across));
        let shapes = Shapes::default();
        match self {
            Self::Shaft => {
                canvas.circle(centre, radius, Paint(WHITE, ink, 0.35));
                canvas.path(shapes.half_disc(at(-radius, 0.0), at(radius, 0.0)), Paint(ink, NONE, 0.0));
            }
            Self::Duct => canvas.line(&[at(-radius, 0.0), at(radius, 0.0)], Hue::DUCT.fill, 0.7),
            Self::Rail | Self::Pipe => {
                canvas.path(shapes.line(&[at(-radius, 0.0), at(radius, 0.0)]), self.thin_line());
            }
            Self::Arrow => {
                let neck = radius - 2.1;
                let half = [(-radius, 0.2), (neck, 0.2), (neck - 0.2, 0.9)];
                let mut corners: Vec<_> = half.iter().map(|&(along, across)| at(along, across)).collect();
                corners.push(at(radius, 0.0));
                corners.extend(half.iter().rev().map(|&(along, across)| at(along, -across)));
                canvas.path(Shapes::default().polygon(&corners), Paint(WHITE, WHITE, 0.35));
                canvas.path(shapes.polygon(&corners), Paint(ink, NONE, 0.0));
            }
            Self::Fan => {
                canvas.circle(centre, radius, Paint(WHITE, ink, 0.35));
                for blade in [0.0, 120.0, 240.0_f64] {
                    let tip = centre + DVec2::from_angle(blade.to_radians()).rotate(axis) * radius * 0.9;
                    canvas.path(Shapes::default().half_disc(centre, tip), Paint(ink, ink, 0.1));
                }
            }
            Self::ClosedDoor | Self::OpenDoor => {
                let fill = if self == Self::ClosedDoor { ink } else { WHITE };
                canvas.path(shapes.half_disc(at(-1.4, 0.0), at(1.4, 0.0)), Paint(fill, ink, 0.3));
                canvas.line(&[at(-radius, 0.0), at(radius, 0.0)], ink, 0.5);
            }
            Self::Regulator => {
                canvas.line(&[at(-radius, 0.0), at(radius, 0.0)], ink, 0.5);
                let window = [at(-0.8, -0.8), at(0.8, -0.8), at(0.8, 0.8), at(-0.8, 0.8)];
                canvas.path(shapes.polygon(&window), Paint(WHITE, ink, 0.3));
            }
            Self::Stopping => {
                for side in [-0.45, 0.45] {
                    canvas.line(&[at(-radius, side), at(radius, side)], ink, 0.5);
                }
            }
            Self::Wall => canvas.line(&[at(-radius, 0.0), at(radius, 0.0)], INK, 0.4),
        }
    }

    /// The space that it takes.
    pub fn footprint(self, centre: DVec2, axis: DVec2, radius: f64) -> Rect {
        let half = match self {
            Self::Shaft | Self::Fan => DVec2::splat(radius),
            Self::Arrow => (axis.abs() * radius).max(DVec2::splat(0.9)),
            _ => (axis.abs() * radius).max(DVec2::splat(1.4)),
        };
        Rect::around(centre, half * 2.0)
    }
}
