//! Writes centrelines as a release 12 drawing, which every CAD and mine-planning program reads.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};

use adit_mesher::structure::{Bounds, Built};
use glam::DVec3;

use crate::Result;

/// The application under whose name a line's own name is attached to it.
pub(super) const APPLICATION: &str = "ADIT";
/// A comment, which a CAD program drops when it saves the drawing.
const SIGNATURE: &str = "999\r\nCentrelines from Adit\r\n";
const NAMES_LAYER: &str = "NAMES";
/// Metres.
const TEXT_HEIGHT: f64 = 1.5;
const MAX_TEXT_BYTES: usize = 255;

/// Writes each structure that is not hidden as a 3D polyline in metres, with y north and z up.
///
/// The layer is its kind: `LANEWAYS` has floor lines, `WALLS` has outlines, and `DUCTS` and the others
/// have axes. Its name, or else its id, is attached to the line as extended data, from which [`read`](super::read)
/// takes it again. Names are also text on the layer `NAMES`. The same structures give the same bytes.
///
/// # Errors
/// If `out` fails.
pub fn write<'a>(structures: impl IntoIterator<Item = &'a Built>, mut out: impl Write) -> Result<()> {
    let structures: Vec<_> = structures.into_iter().filter(|built| !built.structure().hidden).collect();
    out.write_all(SIGNATURE.as_bytes())?;
    let mut out = Groups(out);
    out.header(Bounds::around(structures.iter().flat_map(|built| built.path()).map(|&at| surveyed(at))))?;
    out.tables(&structures.iter().map(|built| layer(built)).chain([NAMES_LAYER.to_owned()]).collect())?;
    out.all([(0, "SECTION"), (2, "ENTITIES")])?;
    for built in structures {
        out.structure(built)?;
    }
    Ok(out.all([(0, "ENDSEC"), (0, "EOF")])?)
}

/// Whether a file that starts with these bytes is one that [`write()`] made, and that nothing has saved since.
pub fn is_own(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE.as_bytes())
}

struct Groups<W>(W);

impl<W: Write> Groups<W> {
    fn one(&mut self, code: u16, value: impl Display) -> io::Result<()> {
        write!(self.0, "{code:>3}\r\n{value}\r\n")
    }

    fn all<const N: usize>(&mut self, groups: [(u16, &str); N]) -> io::Result<()> {
        groups.into_iter().try_for_each(|(code, value)| self.one(code, value))
    }

    fn point(&mut self, point: DVec3) -> io::Result<()> {
        // Debug keeps every digit, and has an exponent where Display would write hundreds of zeros.
        (0..3).try_for_each(|axis| self.one(10 + 10 * axis, format_args!("{:?}", point[axis.into()] + 0.0)))
    }

    fn header(&mut self, extent: Bounds) -> io::Result<()> {
        const METRES: &str = "6";
        self.all([
            (0, "SECTION"),
            (2, "HEADER"),
            (9, "$ACADVER"),
            (1, "AC1009"),
            (9, "$INSUNITS"),
            (70, METRES),
        ])?;
        if !extent.is_empty() {
            for (variable, corner) in [("$EXTMIN", extent.min()), ("$EXTMAX", extent.max())] {
                self.one(9, variable)?;
                self.point(corner)?;
            }
        }
        self.one(0, "ENDSEC")
    }

    fn tables(&mut self, layers: &BTreeSet<String>) -> io::Result<()> {
        self.all([(0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LTYPE"), (70, "1")])?;
        self.all([
            (0, "LTYPE"),
            (2, "CONTINUOUS"),
            (70, "0"),
            (3, "Solid"),
            (72, "65"),
            (73, "0"),
            (40, "0.0"),
        ])?;
        self.all([(0, "ENDTAB"), (0, "TABLE"), (2, "LAYER"), (70, &layers.len().to_string())])?;
        for layer in layers {
            // In AutoCAD's colour index: cyan, orange, red, and the foreground.
            let colour = match &**layer {
                "LANEWAYS" => "4",
                "DUCTS" => "30",
                "WALLS" => "1",
                _ => "7",
            };
            self.all([(0, "LAYER"), (2, layer), (70, "0"), (62, colour), (6, "CONTINUOUS")])?;
        }
        self.all([(0, "ENDTAB"), (0, "TABLE"), (2, "APPID"), (70, "1")])?;
        self.all([(0, "APPID"), (2, APPLICATION), (70, "0"), (0, "ENDTAB"), (0, "ENDSEC")])
    }

    fn structure(&mut self, built: &Built) -> io::Result<()> {
        const POLYLINE_IN_3D: &str = "8";
        const VERTEX_IN_3D: &str = "32";
        let (structure, layer, path) = (built.structure(), layer(built), built.path());
        let name = structure.name.trim();
        self.all([(0, "POLYLINE"), (8, &layer), (66, "1")])?;
        self.point(DVec3::ZERO)?;
        let own_name = encoded(if name.is_empty() { structure.id.as_str() } else { name }, "%");
        self.all([(70, POLYLINE_IN_3D), (1001, APPLICATION), (1000, &own_name)])?;
        for &point in path {
            self.all([(0, "VERTEX"), (8, &layer)])?;
            self.point(surveyed(point))?;
            self.one(70, VERTEX_IN_3D)?;
        }
        self.all([(0, "SEQEND"), (8, &layer)])?;

        if !name.is_empty() {
            self.all([(0, "TEXT"), (8, NAMES_LAYER)])?;
            self.point(surveyed(path[(path.len() - 1) / 2].midpoint(path[(path.len() - 1) / 2 + 1])))?;
            self.one(40, TEXT_HEIGHT)?;
            // In text, two percent signs start a code such as underlining, and three are one sign.
            self.one(1, encoded(name, if name.contains("%%") { "%%%" } else { "%" }))?;
        }
        Ok(())
    }
}

fn surveyed(point: DVec3) -> DVec3 {
    DVec3::new(point.x, -point.z, point.y)
}

fn layer(built: &Built) -> String {
    built.structure().kind().name().to_uppercase() + "S"
}

/// As one line of ASCII that means only its letters, and no longer than a value may be.
fn encoded(text: &str, percent_sign: &str) -> String {
    let mut line = String::new();
    for letter in text.chars() {
        let code: String = match letter {
            '%' => percent_sign.into(),
            _ if letter.is_control() => " ".into(),
            // The caret and the backslash start escapes of their own.
            ' '..='~' if !matches!(letter, '^' | '\\') => letter.into(),
            _ => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\U+{unit:04X}")).collect(),
        };
        if line.len() + code.len() > MAX_TEXT_BYTES {
            break;
        }
        line += &code;
    }
    line
}
