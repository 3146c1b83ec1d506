//! The ratios as a bar chart.

use adit_mesher::Backend;

use crate::table::Summary;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 280.0;
const LONGEST_BAR: f64 = 400.0;
const BAR_PITCH: f64 = 14.0;
const TOP: f64 = 68.0;
const COLORS: [&str; 3] = ["#1f5fa8", "#e08a2e", "#7f8c99"];

/// A group of bars for each summary, with a bar for each back end.
pub fn svg(summaries: &[Summary]) -> String {
    let group_pitch = Backend::available().count() as f64 * BAR_PITCH + 8.0;
    let bottom = TOP + summaries.len() as f64 * group_pitch;
    let scale = LONGEST_BAR / summaries.iter().flat_map(|summary| &summary.warm).copied().fold(1.0, f64::max);

    let title = "Times as fast as the fastest other mesher";
    let mut parts = vec![text(16.0, 26.0, r#"font-size="16" font-weight="bold""#, title)];
    for (column, (backend, color)) in Backend::available().zip(COLORS).enumerate() {
        let x = 16.0 + 90.0 * column as f64;
        parts.extend([bar(x, 39.0, 12.0, color), text(x + 17.0, 49.0, "", backend.name())]);
    }
    for (group, summary) in summaries.iter().enumerate() {
        let top = TOP + group as f64 * group_pitch;
        let label = format!("{}: {}", summary.mode.title(), summary.voxels);
        parts.push(text(LEFT - 8.0, top + group_pitch / 2.0, r#"text-anchor="end""#, &label));
        for (line, (ratio, color)) in summary.warm.iter().zip(COLORS).enumerate() {
            let (y, length) = (top + line as f64 * BAR_PITCH, ratio * scale);
            parts.push(bar(LEFT, y, length, color));
            parts.push(text(LEFT + length.max(scale) + 4.0, y + 10.0, "", &format!("{ratio:.1}")));
        }
    }
    let (peer, above) = (LEFT + scale, TOP - 4.0);
    parts.push(format!(r##"<path d="M{peer:.1} {above}V{bottom}" stroke="#222" stroke-dasharray="3 2"/>"##));
    parts.push(text(peer, bottom + 14.0, r#"text-anchor="middle""#, "peer = 1"));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        bottom + 26.0,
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
