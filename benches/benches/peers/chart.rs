//! The ratios as a bar chart.

use adit_mesher::Backend;

use crate::comparison::Row;
use crate::contenders::Mode;

const PANEL_WIDTH: f64 = 420.0;
const LABEL_WIDTH: f64 = 84.0;
const LONGEST_BAR: f64 = 280.0;
const BAR_PITCH: f64 = 14.0;
const TOP: f64 = 92.0;
const COLORS: [&str; 3] = ["#1f5fa8", "#e08a2e", "#7f8c99"];

/// A panel for each mode, with a group of bars for each scene and a bar for each back end.
pub fn svg(rows: &[Row]) -> String {
    let backends = Backend::available().count();
    let group_pitch = (backends + 1) as f64 * BAR_PITCH;
    let bottom = TOP + (rows.len() / Mode::ALL.len() / backends) as f64 * group_pitch;
    let scale = LONGEST_BAR / rows.iter().map(|row| row.ratio).fold(1.0, f64::max);

    let mut parts = vec![text(
        16.0,
        26.0,
        r#"font-size="16" font-weight="bold""#,
        "Times faster than the fastest other mesher",
    )];
    for (column, (backend, color)) in Backend::available().zip(COLORS).enumerate() {
        let x = 16.0 + 90.0 * column as f64;
        parts.extend([bar(x, 39.0, 12.0, color), text(x + 17.0, 49.0, "", backend.name())]);
    }
    for (panel, mode) in Mode::ALL.into_iter().enumerate() {
        let left = panel as f64 * PANEL_WIDTH + LABEL_WIDTH;
        let title = match mode {
            Mode::Plain => "plain: from an array",
            Mode::Game => "game: stored chunks, ambient occlusion",
        };
        parts.push(text(left, TOP - 12.0, r#"font-weight="bold""#, title));
        let rows: Vec<_> = rows.iter().filter(|row| row.mode == mode).collect();
        for (group, scene) in rows.chunks(backends).enumerate() {
            let top = TOP + group as f64 * group_pitch;
            parts.push(text(
                left - 8.0,
                top + group_pitch / 2.0 - 4.0,
                r#"text-anchor="end""#,
                &scene[0].scene,
            ));
            for (line, (row, color)) in scene.iter().zip(COLORS).enumerate() {
                let (y, length) = (top + line as f64 * BAR_PITCH, row.ratio * scale);
                parts.extend([
                    bar(left, y, length, color),
                    text(left + length.max(scale) + 4.0, y + 10.0, "", &format!("{:.1}", row.ratio)),
                ]);
            }
        }
        let peer = left + scale;
        parts.push(format!(
            r##"<path d="M{peer:.1} {}V{}" stroke="#222" stroke-dasharray="3 2"/>"##,
            TOP - 4.0,
            bottom - 8.0
        ));
        parts.push(text(peer, bottom + 6.0, r#"text-anchor="middle""#, "peer = 1"));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        2.0 * PANEL_WIDTH,
        bottom + 20.0,
        parts.join("\n"),
    )
}

fn bar(x: f64, y: f64, length: f64, color: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{length:.1}" height="12" fill="{color}"/>"#)
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{words}</text>"#)
}
