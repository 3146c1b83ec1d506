//! Brushes that carve, add or paint a shape, and the blast, which is aimed like one.

use std::f64::consts::{PI, TAU};

use adit_sim::command::{Blast, Cylinder, Fill, Mode, Sphere};
use adit_sim::{Command, Player};
use adit_world::{CellBox, Region, World};
use glam::{DVec3, IVec3, dvec3};

use super::scene::Scene;
use super::stroke::Beat;
use super::{Deed, aim};
use crate::game::hotbar::BrushShape;
use crate::input::Action;
use crate::render::{Depth, Overlay, Pen};

/// The widths of a brush, in blocks. The largest still shows in the frame in which it is used.
pub(super) const BRUSH_SIZES: &[u8] = &[1, 3, 5, 7, 9, 13, 17, 25, 33, 47, 63];
pub(super) const BLAST_SIZES: &[u8] = &[3, 5, 7, 9, 13, 17, 25];
/// The most dabs that join two frames of a stroke. Across a wider gap the brush has left the surface.
const MOST_DABS: u32 = 12;

const CALM: [u8; 3] = [255, 255, 255];
const HOT: [u8; 3] = [255, 96, 64];

/// A shape round the centre of a cell, as high as it is wide.
#[derive(Clone, Copy)]
struct Dab {
    shape: BrushShape,
    cell: IVec3,
    width: u8,
}

impl Dab {
    fn centre(self) -> DVec3 {
        self.cell.as_dvec3() + 0.5
    }

    /// A little under half the width, which makes small spheres rounder.
    fn radius(self) -> f64 {
        f64::from(self.width) / 2.0 - 0.1
    }

    fn cells(self) -> CellBox {
        CellBox::from(self.cell).grown(u16::from(self.width / 2))
    }

    fn command(self, block: &str, mode: Mode) -> Command {
        match self.shape {
            BrushShape::Sphere => Sphere::new(self.centre(), self.radius(), block).mode(mode).into(),
            BrushShape::Box => Fill::new(self.cells().min(), self.cells().max(), block).mode(mode).into(),
            BrushShape::Cylinder => {
                Cylinder::new(self.centre(), self.radius(), self.width.into(), block).mode(mode).into()
            }
        }
    }

    fn buries(self, player: &Player) -> bool {
        let region = match self.shape {
            BrushShape::Sphere => Region::sphere(self.centre(), self.radius()),
            BrushShape::Box => Region::cuboid(self.cells()),
            BrushShape::Cylinder => Region::cylinder(self.centre(), self.radius(), self.width.into()),
        };
        let around = CellBox::from(player.position().floor().as_ivec3()).grown(2);
        region.is_ok_and(|region| around.cells().any(|cell| player.overlaps(cell) && region.contains(cell)))
    }

    fn preview(self, overlay: &mut Overlay, [r, g, b]: [u8; 3]) {
        const SIDES: usize = 32;
        let (line, skin) = (Pen::new([r, g, b, 230]).depth(Depth::Faded), Pen::new([r, g, b, 30]));
        let (min, max) = aim::corners(self.cells());
        // Rings as radius and height, in half widths, from the bottom up.
        let (profile, lined): (Vec<_>, &[usize]) = match self.shape {
            BrushShape::Box => {
                overlay.solid_box(min, max, skin);
                return overlay.wire_box(min, max, line);
            }
            BrushShape::Sphere => (
                (0..=16)
                    .map(|ring| (PI * f64::from(ring) / 16.0).sin_cos())
                    .map(|(sin, cos)| (sin, -cos))
                    .collect(),
                &[8],
            ),
            BrushShape::Cylinder => (vec![(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)], &[1, 2]),
        };
        let point = |ring: usize, side: usize| {
            let ((radius, height), angle) = (profile[ring], TAU * side as f64 / SIDES as f64);
            self.centre() + dvec3(radius * angle.sin(), height, radius * angle.cos()) * (max.y - min.y) / 2.0
        };
        for (ring, side) in (1..profile.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
            let [a, b, c, d] = [(ring - 1, side), (ring - 1, side + 1), (ring, side + 1), (ring, side)]
                .map(|(ring, side)| point(ring, side));
            overlay.triangle([a, b, c], skin);
            overlay.triangle([a, c, d], skin);
            if side % (SIDES / 4) == 0 {
                overlay.line(a, d, line);
            }
            if lined.contains(&ring) {
                overlay.line(d, c, line);
            }
        }
    }
}

pub(super) struct Brush {
    pub(super) width: u8,
    /// What the place button does: [`Mode::Add`] or [`Mode::Paint`].
    pub(super) mode: Mode,
    /// The world as it was when the stroke began, and the last cell dabbed. Aiming at that world
    /// keeps a stroke on the surface; aiming at its own work would grow it towards the eye.
    trail: Option<(World, IVec3)>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { width: 5, mode: Mode::Add, trail: None }
    }
}

impl Brush {
    pub(super) fn update(
        &mut self,
        scene: &mut Scene<'_>,
        shape: BrushShape,
        block: &str,
        beat: Option<Beat>,
    ) {
        self.width = resized(self.width, BRUSH_SIZES, scene.size_steps());
        if scene.input.pressed(Action::Turn) {
            self.mode = if self.mode == Mode::Add { Mode::Paint } else { Mode::Add };
        }
        let trail = self.trail.take().filter(|_| beat.is_some_and(|beat| !beat.is_first));
        let world = trail.as_ref().map_or(scene.sim.world(), |(world, _)| world).clone();
        let cell = aim::ground_or_air(&world, scene.camera, 6.0 + 1.5 * f64::from(self.width));
        let dab = Dab { shape, cell, width: self.width };
        let player = scene.sim.player();
        let may_bury = self.mode == Mode::Add && scene.is_solid(block);
        match beat {
            Some(Beat { button: Action::Break, is_due: true, .. }) => {
                scene.sim.submit(dab.command("air", Mode::All));
            }
            Some(Beat { button: Action::Place, is_first, .. }) => {
                for cell in path(trail.map(|(_, last)| last), cell, self.width) {
                    let dab = Dab { cell, ..dab };
                    if !(may_bury && dab.buries(&player)) {
                        scene.sim.submit(dab.command(block, self.mode));
                    } else if is_first {
                        scene.notices.info("That would bury you: step back, or make the brush smaller");
                    }
                }
                self.trail = Some((world, cell));
            }
            _ => {}
        }
        dab.preview(scene.overlay, if may_bury && dab.buries(&player) { HOT } else { CALM });
    }
}

/// The cells to dab on the way from `last` to `cell`, near enough together to leave no gaps.
fn path(last: Option<IVec3>, cell: IVec3, width: u8) -> Vec<IVec3> {
    let Some(last) = last else { return vec![cell] };
    let (from, to) = (last.as_dvec3(), cell.as_dvec3());
    let dabs = ((to - from).abs().max_element() / (f64::from(width) / 3.0).max(1.0)).ceil() as u32;
    if dabs > MOST_DABS {
        return vec![cell];
    }
    (1..=dabs).map(|dab| from.lerp(to, f64::from(dab) / f64::from(dabs)).round().as_ivec3()).collect()
}

pub(super) fn use_blast(scene: &mut Scene<'_>, width: &mut u8) -> Option<Deed> {
    *width = resized(*width, BLAST_SIZES, scene.size_steps());
    let cell = aim::ground_or_structure(scene.sim, scene.camera)?;
    let dab = Dab { shape: BrushShape::Sphere, cell, width: *width };
    dab.preview(scene.overlay, HOT);
    scene.is_clicked().then(|| {
        scene.sim.submit(Blast::new(dab.centre(), dab.radius()));
        Deed::Blasted { centre: dab.centre(), radius: dab.radius() }
    })
}

pub(super) fn resized(width: u8, sizes: &[u8], steps: i32) -> u8 {
    let index = sizes.partition_point(|&size| size < width).saturating_add_signed(steps as isize);
    sizes[index.min(sizes.len() - 1)]
}
