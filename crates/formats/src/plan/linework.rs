//! Draws laneways, dug passages, ducts and walls to scale, the higher over the lower, and then rails and pipes.
//!
//! Everything goes into thin layers by height. A laneway's outline is drawn [`HEADROOM`] before its fill, so
//! laneways that meet open into each other, and one that passes over another keeps its walls.

use std::collections::BTreeMap;

use glam::{DVec2, dvec3};

use super::canvas::{Canvas, INK, NONE, Paint, Shapes};
use super::mine::{Leg, Mine, Way};
use super::room::{HEADROOM, Room};
use super::sheet::Sheet;
use super::symbols::{Hue, Legend, Symbol};

/// Metres.
const LAYER: f64 = HEADROOM / 2.0;
/// On each side of a line, in millimetres, so that a laneway's colour shows at any scale.
const LEAST_LANEWAY: f64 = 0.45;
const LEAST_DUCT: f64 = 0.25;
const LEAST_WALL: f64 = 0.15;
/// In the legend these follow the levels.
const RAMP_ROW: usize = usize::MAX - 1;
const DUG_ROW: usize = usize::MAX;

/// In the order of drawing within a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coat {
    Outline,
    Laneway(Hue),
    Duct,
    Wall,
}

#[derive(Default)]
struct Layers(BTreeMap<(i32, Coat), Shapes>);

/// The left and the right side of a leg on the paper, each from its start to its end.
type Sides = [[DVec2; 2]; 2];

pub(super) fn draw(mine: &Mine, sheet: &Sheet, canvas: &mut Canvas, room: &mut Room) -> Legend {
    let mut legend = Legend::default();
    let mut layers = Layers::default();
    for way in &mine.ways {
        add_way(way, sheet, &mut layers, room);
        if way.is_duct {
            legend.symbols.insert(Symbol::Duct);
            continue;
        }
        if way.built().is_none() {
            legend.fills.insert(DUG_ROW, (Hue::DUG, "Dug passage that carries air".to_owned()));
            continue;
        }
        for leg in way.legs.iter().filter(|leg| !leg.is_shaft) {
            legend.fills.entry(leg.level.unwrap_or(RAMP_ROW)).or_insert_with(|| {
                let between = if mine.levels.is_empty() { "Laneway" } else { "Ramp, or between levels" };
                let meaning = leg.level.map_or(between.to_owned(), |level| mine.levels[level].to_string());
                (Hue::of_level(leg.level), meaning)
            });
        }
    }
    for wall in &mine.walls {
        let Some(sides) = sides(&wall.foot, sheet, LEAST_WALL) else { continue };
        // Just above the floor, so as not to be lost under the laneway in which it stands.
        layers.add(wall.foot.middle().y + LAYER, Coat::Wall, quad(sides));
        room.draw(sides, wall.foot.middle().y);
        legend.symbols.extend(wall.control.is_none().then_some(Symbol::Wall));
    }

    canvas.begin("workings");
    for ((_, coat), shapes) in layers.0 {
        // A fill's own thin stroke closes the seams between its pieces.
        let paint = match coat {
            Coat::Outline => Paint(NONE, INK, 0.75),
            Coat::Laneway(hue) => Paint(hue.fill, hue.fill, 0.25),
            Coat::Duct => Paint(Hue::DUCT.fill, Hue::DUCT.fill, 0.1),
            Coat::Wall => Paint(INK, INK, 0.1),
        };
        canvas.path(shapes, paint);
    }
    canvas.end();
    draw_lines(mine, sheet, canvas, &mut legend);
    legend
}

/// Rails and pipes, as far as the map reaches.
fn draw_lines(mine: &Mine, sheet: &Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let [min, max] = [sheet.map.min, sheet.map.max].map(|corner| sheet.ground(corner));
    let map = [dvec3(min.x, f64::MIN, min.y), dvec3(max.x, f64::MAX, max.y)];
    let mut lines = BTreeMap::<Symbol, Shapes>::new();
    for (symbol, leg) in &mine.lines {
        let Some(leg) = leg.clipped(map) else { continue };
        let shapes = lines.entry(*symbol).or_default();
        *shapes = std::mem::take(shapes).line(&leg.ends.map(|end| sheet.place(end)));
    }
    if lines.is_empty() {
        return;
    }
    canvas.begin("rails-and-pipes");
    for (symbol, shapes) in lines {
        canvas.path(shapes, symbol.thin_line());
        legend.symbols.insert(symbol);
    }
    canvas.end();
}

fn add_way(way: &Way, sheet: &Sheet, layers: &mut Layers, room: &mut Room) {
    let least = if way.is_duct { LEAST_DUCT } else { LEAST_LANEWAY };
    let mut last: Option<(f64, Sides)> = None;
    for leg in way.legs.iter().filter(|leg| !leg.is_shaft) {
        let coat = if way.is_duct { Coat::Duct } else { Coat::Laneway(way.hue(leg)) };
        let pieces = ((leg.ends[1].y - leg.ends[0].y).abs() / LAYER).ceil().clamp(1.0, 256.0) as u32;
        for piece in 0..pieces {
            let part = leg.part([piece, piece + 1].map(|end| f64::from(end) / f64::from(pieces)));
            let Some(sides) = sides(&part, sheet, least) else { continue };
            let height = part.middle().y;
            layers.add(height, coat, quad(sides));
            if let Some((end, before)) = last
                && piece == 0
                && (end - part.along[0]).abs() < 1e-6
            {
                for side in [0, 1] {
                    layers.add(height, coat, corner(sheet.place(part.ends[0]), before[side], sides[side]));
                }
            }
            last = Some((part.along[1], sides));
            // A duct hangs above the floor of its laneway, but does not cover it.
            room.draw(sides, if way.is_duct { f64::from(f32::MIN) } else { height });
        }
    }
}

impl Layers {
    fn add(&mut self, height: f64, coat: Coat, mut corners: [DVec2; 4]) {
        // Polygons that wind opposite ways would cut holes in each other.
        if (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]) < 0.0 {
            corners.reverse();
        }
        let mut add = |height: f64, coat| {
            let shapes = self.0.entry(((height / LAYER).floor() as i32, coat)).or_default();
            *shapes = std::mem::take(shapes).polygon(&corners);
        };
        if matches!(coat, Coat::Laneway(_)) {
            add(height, Coat::Outline);
        }
        add(height + HEADROOM, coat);
    }
}

/// `None` if it is upright.
fn sides(leg: &Leg, sheet: &Sheet, least: f64) -> Option<Sides> {
    let ends = leg.ends.map(|end| sheet.place(end));
    let right = (ends[1] - ends[0]).try_normalize()?.perp();
    let side = |side: usize, outwards: DVec2| {
        [0, 1].map(|end| ends[end] + outwards * sheet.millimetres(leg.widths[end][side]).max(least))
    };
    Some([side(0, -right), side(1, right)])
}

fn quad([left, right]: Sides) -> [DVec2; 4] {
    [left[0], left[1], right[1], right[0]]
}

/// Fills one side of the bend at `node`: mitred, unless it is sharp.
fn corner(node: DVec2, before: [DVec2; 2], after: [DVec2; 2]) -> [DVec2; 4] {
    let (a, b) = (before[1] - node, after[0] - node);
    let cosine = a.normalize().dot(b.normalize());
    let tip = if cosine > -0.2 { (a + b) / (1.0 + cosine) } else { a.midpoint(b) };
    [node, before[1], node + tip, after[0]]
}
