//! Small pictures of what a file holds, from above with north at the top.

use adit_mesher::structure::Bounds;
use adit_world::Heightmap;
use egui::{
    Align, Align2, Color32, ColorImage, Layout, Painter, Pos2, ScrollArea, Sense, TextStyle, Ui, pos2, vec2,
};
use glam::{DVec2, DVec3, IVec3, Vec3Swizzles, dvec3};

use crate::exchange::Import;
use crate::ui::theme;

/// Of the square that a picture has, in points.
const SIDE: f32 = 150.0;

/// About the most points in a plan.
const MOST_POINTS: usize = 5_000;

/// Paints a picture into its square, and shows what there is to say of the file beside it.
pub(super) fn beside<T>(ui: &mut Ui, paint: impl FnOnce(&Painter), say: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal_top(|ui| {
        let (_, painter) = ui.allocate_painter(vec2(SIDE, SIDE), Sense::hover());
        painter.rect_filled(painter.clip_rect(), theme::CORNER, theme::WELL);
        paint(&painter);
        let said = ui.allocate_ui_with_layout(
            vec2(ui.available_width(), SIDE),
            Layout::top_down(Align::Min),
            |ui| {
                ScrollArea::vertical()
                    .id_salt("outcome")
                    .auto_shrink(false)
                    .max_height(SIDE)
                    .show(ui, say)
                    .inner
            },
        );
        said.inner
    });
    row.inner
}

/// The lines of structures, from blue at the lowest to amber at the highest.
pub(super) struct Plan {
    /// Within the unit square.
    lines: Vec<Vec<(Pos2, Color32)>>,
    size: DVec3,
}

impl Plan {
    pub(super) fn of(import: &Import) -> Self {
        let bounds = if import.structures().is_empty() {
            Bounds::around([DVec3::ZERO])
        } else {
            import.bounds(IVec3::ZERO)
        };
        let (centre, size) = (bounds.centre(), bounds.max() - bounds.min());
        let placed = |at: DVec3| {
            let place = (at - centre).xz() / size.xz().max_element().max(1.0) + 0.5;
            let height = (at.y - centre.y) / size.y.max(1.0) + 0.5;
            (
                pos2(place.x as f32, place.y as f32),
                Color32::from_rgb(90, 150, 255).lerp_to_gamma(theme::ACCENT, height as f32),
            )
        };
        let structures = import.structures().iter().step_by(import.structures().len() / MOST_POINTS + 1);
        let paths: Vec<Vec<DVec3>> = structures
            .map(|it| it.shape.clone().points_mut().into_iter().map(|point| *point).collect())
            .collect();
        let stride = paths.iter().map(Vec::len).sum::<usize>() / MOST_POINTS + 1;
        let thinned =
            |path: &Vec<DVec3>| path.iter().step_by(stride).chain(path.last()).copied().map(placed).collect();
        Self { lines: paths.iter().map(thinned).collect(), size }
    }

    /// How far it reaches along each axis.
    pub(super) fn extent(&self) -> String {
        let DVec3 { x, y, z } = self.size;
        format!("{x:.1} m east, {z:.1} m north, {y:.1} m up")
    }

    pub(super) fn paint(&self, painter: &Painter) {
        let frame = painter.clip_rect().shrink(12.0);
        for line in &self.lines {
            for &[(from, color), (to, _)] in line.array_windows() {
                painter.line_segment([from, to].map(|at| frame.lerp_inside(at.to_vec2())), (1.5_f32, color));
            }
            // Dots at the ends tell lines apart, and show a shaft.
            for &(at, color) in [line.first(), line.last()].into_iter().flatten() {
                painter.circle_filled(frame.lerp_inside(at.to_vec2()), 2.0, color);
            }
        }
        let font = TextStyle::Small.resolve(&painter.ctx().style());
        painter.text(painter.clip_rect().center_top(), Align2::CENTER_TOP, "N", font, theme::MUTED);
    }
}

/// The ground lit from the north-west, and its lowest and highest point in the picture.
pub(super) fn relief(map: &Heightmap) -> (ColorImage, [f64; 2]) {
    let extent = map.size().as_dvec2() * map.cell_size();
    let step = extent.max_element() / f64::from(SIDE);
    let [columns, rows] = (extent / step).round().max(DVec2::ONE).as_usizevec2().to_array();
    let inside = map.origin() + extent;
    let height = |at: DVec2| map.height_at(at.clamp(map.origin(), inside));
    let places =
        (0..rows * columns).map(|index| DVec2::new((index % columns) as f64, (index / columns) as f64));
    let places = places.map(|pixel| map.origin() + (pixel + 0.5) * step);
    let (low, high) =
        places.clone().map(height).fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let color = |at: DVec2| {
        let fall = |way: DVec2| height(at - way * step / 2.0) - height(at + way * step / 2.0);
        let normal = dvec3(fall(DVec2::X), step, fall(DVec2::Y)).normalize();
        let light = 0.25 + 0.85 * normal.dot(dvec3(-0.5, 0.7, -0.5)).max(0.0);
        let share = (height(at) - low) / (high - low).max(1.0);
        let [red, green, blue] =
            (dvec3(96.0, 150.0, 84.0).lerp(dvec3(232.0, 222.0, 204.0), share) * light).to_array();
        Color32::from_rgb(red as u8, green as u8, blue as u8)
    };
    (ColorImage { size: [columns, rows], pixels: places.map(color).collect() }, [low, high])
}
