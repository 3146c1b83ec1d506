//! SVG elements. It uses no style sheet and no references, which word processors often get wrong.

use glam::DVec2;

use super::sheet::Rect;

pub(super) const INK: &str = "#1a1a1a";
pub(super) const WHITE: &str = "#fff";
pub(super) const NONE: &str = "none";
/// Lines of text are this many times their size apart.
pub(super) const LEADING: f64 = 1.25;

pub(super) struct Canvas(String);

/// A fill, and the colour and width of a stroke.
#[derive(Clone, Copy)]
pub(super) struct Paint(pub &'static str, pub &'static str, pub f64);

#[derive(Clone)]
pub(super) struct Text {
    content: String,
    pub size: f64,
    colour: &'static str,
    is_bold: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// The data of a path.
#[derive(Default)]
pub(super) struct Shapes(String);

impl Shapes {
    pub fn line(mut self, points: &[DVec2]) -> Self {
        for (index, point) in points.iter().enumerate() {
            let command = if index == 0 { 'M' } else { 'L' };
            self.0 += &format!("{command}{} {}", number(point.x), number(point.y));
        }
        self
    }

    pub fn polygon(self, corners: &[DVec2]) -> Self {
        Self(self.line(corners).0 + "Z")
    }

    /// Half a disc on the left of the way from `start` to `end`.
    pub fn half_disc(self, start: DVec2, end: DVec2) -> Self {
        let [radius, x, y] = [start.distance(end) / 2.0, end.x, end.y].map(number);
        Self(self.line(&[start]).0 + &format!("A{radius} {radius} 0 0 1 {x} {y}Z"))
    }
}

impl Canvas {
    pub fn new(size: DVec2, title: &str) -> Self {
        let DVec2 { x, y } = size;
        let mut canvas = Self(format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}mm\" height=\"{y}mm\" viewBox=\"0 0 {x} {y}\" \
             font-family=\"Arial, Helvetica, 'Liberation Sans', sans-serif\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n",
            escaped(title)
        ));
        canvas.rect(Rect { min: DVec2::ZERO, max: size }, Paint(WHITE, NONE, 0.0));
        canvas
    }

    /// Starts a named group, which a drawing program shows as one object.
    pub fn begin(&mut self, id: &str) {
        self.0 += &format!("<g id=\"{id}\">\n");
    }

    pub fn end(&mut self) {
        self.0 += "</g>\n";
    }

    pub fn path(&mut self, shapes: Shapes, paint: Paint) {
        self.0 += &format!("<path d=\"{}\" {}/>\n", shapes.0, paint.attributes());
    }

    pub fn line(&mut self, points: &[DVec2], colour: &'static str, width: f64) {
        self.path(Shapes::default().line(points), Paint(NONE, colour, width));
    }

    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        self.path(Shapes::default().polygon(&rect.corners()), paint);
    }

    pub fn circle(&mut self, centre: DVec2, radius: f64, paint: Paint) {
        let [x, y, radius] = [centre.x, centre.y, radius].map(number);
        self.0 += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>\n", paint.attributes());
    }

    /// `at` is level with the middle of its line.
    pub fn text(&mut self, text: &Text, at: DVec2, align: Align) {
        let anchor = match align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        let weight = if text.is_bold { " font-weight=\"bold\"" } else { "" };
        let [x, y] = [at.x, at.y + text.size * 0.35].map(number);
        let Text { content, size, colour, .. } = text;
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{weight} text-anchor=\"{anchor}\" fill=\"{colour}\">{}</text>\n",
            escaped(content)
        );
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

impl Paint {
    fn attributes(self) -> String {
        let Self(fill, stroke, width) = self;
        format!("fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{}\"", number(width))
    }
}

impl Text {
    pub fn new(content: impl Into<String>, size: f64, colour: &'static str) -> Self {
        Self { content: content.into(), size, colour, is_bold: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// The reader's program chooses the font, so this allows for a wide one.
    pub fn width(&self) -> f64 {
        self.content.chars().map(|letter| self.advance(letter)).sum()
    }

    /// In lines no wider than `width`, broken at spaces where there are some. Past `most`, it ends in an ellipsis.
    pub fn wrapped(&self, width: f64, most: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut rest = self.content.trim();
        while !rest.is_empty() && lines.len() < most {
            let mut used = 0.0;
            let overflow = rest.char_indices().find(|&(_, letter)| {
                used += self.advance(letter);
                used > width
            });
            let end = overflow.map_or(rest.len(), |(end, _)| rest[..end].rfind(' ').unwrap_or(end));
            let ellipsis = if end < rest.len() && lines.len() + 1 == most { "…" } else { "" };
            lines.push(Self { content: format!("{}{ellipsis}", &rest[..end]), ..*self });
            rest = rest[end..].trim_start();
        }
        lines
    }

    fn advance(&self, letter: char) -> f64 {
        let ems = match letter {
            ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | ':' | '\'' | '/' | '-' | '('
            | ')' => 0.4,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
            'a'..='z' | '0'..='9' => 0.64,
            '\u{1100}'.. => 1.1,
            _ => 0.8,
        };
        ems * self.size * if self.is_bold { 1.12 } else { 1.0 }
    }
}

/// To a hundredth of a millimetre.
fn number(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

fn escaped(text: &str) -> String {
    // XML cannot hold most control characters, or the last two of the basic plane.
    let text =
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
