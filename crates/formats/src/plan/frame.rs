//! What surrounds the mine: the survey grid, and the panel with the title, the legend, north and the scale.

use glam::{DVec2, DVec3, dvec2};

use super::canvas::{Align, Canvas, INK, LEADING, NONE, Paint, Shapes, Text, WHITE};
use super::room::Room;
use super::sheet::{Rect, Sheet};
use super::symbols::{Legend, Symbol};

const GREY: &str = "#666666";
const PADDING: f64 = 4.0;
/// The height of the box with north and the scale.
const FOOT: f64 = 42.0;

/// Lines of equal easting and northing. Northing is -z.
pub(super) fn grid(sheet: &Sheet, canvas: &mut Canvas, room: &mut Room) {
    canvas.begin("grid");
    let step = sheet.round_distance(80.0);
    let inner = sheet.map.grown(-8.0);
    let [first, last] = [inner.min, inner.max].map(|corner| sheet.ground(corner) / step);
    let mut labels = Vec::new();
    for (axis, letter, sign) in [(0, 'E', 1.0), (1, 'N', -1.0)] {
        for line in first[axis].ceil() as i64..=last[axis].floor() as i64 {
            let metres = line as f64 * step;
            let mut ends = [sheet.map.min, sheet.map.max];
            for end in &mut ends {
                end[axis] = sheet.place(DVec3::splat(metres))[axis];
            }
            canvas.line(&ends, "#d9d9d9", 0.15);
            labels.push((Text::new(format!("{} {letter}", short(metres * sign)), 2.2, GREY), ends[0]));
        }
    }
    for (text, start) in labels {
        let size = dvec2(text.width(), text.size * LEADING);
        let rect = Rect { min: start + 0.8, max: start + 0.8 + size };
        if room.is_free(rect) {
            room.take(rect);
            canvas.text(&text, rect.centre().with_x(rect.min.x), Align::Left);
        }
    }
    canvas.end();
}

pub(super) fn panel(
    sheet: &Sheet,
    title: &str,
    subject: &str,
    legend: &Legend,
    notes: &[String],
    canvas: &mut Canvas,
) {
    canvas.rect(sheet.map, Paint(NONE, INK, 0.5));
    canvas.rect(sheet.panel, Paint(WHITE, INK, 0.5));
    let foot = sheet.panel.max.y - FOOT;
    let mut column = Column { panel: sheet.panel, y: sheet.panel.min.y + PADDING, bottom: foot, canvas };

    column.canvas.begin("title");
    column.write(&Text::new(title, 5.0, INK).bold(), 3);
    column.y += 1.0;
    column.write(&Text::new("Ventilation plan", 3.5, INK), 1);
    column.write(&Text::new(subject, 3.5, INK), 1);
    column.canvas.end();

    column.canvas.begin("legend");
    column.heading("Legend");
    let rows = legend.fills.len() + legend.symbols.len();
    let pitch = ((foot - column.y - 30.0) / rows as f64).clamp(3.4, 6.0);
    // A deep mine's levels give way to the symbols.
    let most_fills = (((foot - column.y) / pitch) as usize).saturating_sub(legend.symbols.len());
    for (hue, meaning) in legend.fills.values().take(most_fills) {
        let swatch = column.row(&Text::new(meaning, 2.8, hue.ink), pitch);
        column.canvas.rect(Rect::around(swatch, dvec2(9.0, 2.6)), Paint(hue.fill, INK, 0.25));
    }
    for &symbol in &legend.symbols {
        let centre = column.row(&Text::new(symbol.meaning(), 2.8, INK), pitch);
        let is_line =
            matches!(symbol, Symbol::Duct | Symbol::Rail | Symbol::Pipe | Symbol::Wall | Symbol::Arrow);
        symbol.draw(column.canvas, centre, DVec2::X, if is_line { 4.5 } else { Symbol::RADIUS }, INK);
    }
    column.canvas.end();

    column.canvas.begin("notes");
    column.heading("Notes");
    let general = "Grid and heights are in metres. Each label has the colour of its level.";
    for note in notes.iter().map(String::as_str).chain([general]) {
        column.write(&Text::new(note, 2.4, INK), 5);
        column.y += 1.2;
    }
    column.canvas.end();

    column.y = foot;
    column.rule();
    north(dvec2(sheet.panel.centre().x, foot + 13.0), canvas);
    scale_bar(sheet, foot + 27.0, canvas);
}

/// A line under the map, where there is room however long the legend is.
pub(super) fn footnote(sheet: &Sheet, note: &str, canvas: &mut Canvas) {
    let start = dvec2(sheet.map.min.x, sheet.map.max.y + 2.8);
    canvas.text(&Text::new(note, 2.8, INK).bold(), start, Align::Left);
}

/// The panel, filled from the top down.
struct Column<'a> {
    panel: Rect,
    y: f64,
    bottom: f64,
    canvas: &'a mut Canvas,
}

impl Column<'_> {
    fn write(&mut self, text: &Text, most_lines: usize) {
        let line_height = text.size * LEADING;
        let most_lines = most_lines.min(((self.bottom - self.y) / line_height) as usize);
        for line in text.wrapped(self.panel.size().x - 2.0 * PADDING, most_lines) {
            self.canvas.text(
                &line,
                dvec2(self.panel.min.x + PADDING, self.y + line_height / 2.0),
                Align::Left,
            );
            self.y += line_height;
        }
    }

    fn heading(&mut self, heading: &str) {
        self.y += 3.0;
        if self.y < self.bottom {
            self.rule();
            self.y += 3.0;
            self.write(&Text::new(heading, 3.0, INK).bold(), 1);
            self.y += 1.0;
        }
    }

    fn rule(&mut self) {
        self.canvas.line(&[self.panel.min.with_y(self.y), self.panel.max.with_y(self.y)], INK, 0.25);
    }

    /// Gives the place for the row's symbol.
    fn row(&mut self, meaning: &Text, pitch: f64) -> DVec2 {
        let left = dvec2(self.panel.min.x + PADDING, self.y + pitch / 2.0);
        self.canvas.text(meaning, left + DVec2::X * 12.0, Align::Left);
        self.y += pitch;
        left + DVec2::X * 4.5
    }
}

fn north(centre: DVec2, canvas: &mut Canvas) {
    canvas.begin("north");
    for (side, fill) in [(-2.6, INK), (2.6, WHITE)] {
        let half = [dvec2(0.0, -5.0), dvec2(side, 7.0), dvec2(0.0, 4.5)].map(|corner| centre + corner);
        canvas.path(Shapes::default().polygon(&half), Paint(fill, INK, 0.25));
    }
    canvas.text(&Text::new("N", 4.0, INK).bold(), centre - DVec2::Y * 8.0, Align::Centre);
    canvas.end();
}

fn scale_bar(sheet: &Sheet, top: f64, canvas: &mut Canvas) {
    const PARTS: u8 = 10;
    canvas.begin("scale");
    let metres = sheet.round_distance(50.0);
    let (length, middle) = (sheet.millimetres(metres), sheet.panel.centre().x);
    let at = |part: u8| dvec2(middle + length * (f64::from(part) / f64::from(PARTS) - 0.5), top + 2.2);
    for part in 0..PARTS {
        let rect = Rect { min: at(part), max: at(part + 1) + DVec2::Y * 1.6 };
        canvas.rect(rect, Paint(if part % 2 == 0 { INK } else { WHITE }, INK, 0.2));
    }
    let whole =
        if metres < 1000.0 { format!("{} m", short(metres)) } else { format!("{} km", metres / 1000.0) };
    for (part, label) in [(0, "0".to_owned()), (PARTS, whole)] {
        canvas.text(&Text::new(label, 2.5, INK), at(part).with_y(top), Align::Centre);
    }
    let ratio = Text::new(format!("Scale 1:{} on {}", sheet.scale, sheet.paper), 3.0, INK);
    canvas.text(&ratio, dvec2(middle, top + 9.0), Align::Centre);
    canvas.end();
}

/// Without the noise of binary fractions.
fn short(metres: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (metres * 100.0).round() / 100.0 + 0.0
}
