//! What the columns of a table are called.

use std::collections::BTreeMap;

use crate::Units;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    East,
    North,
    Elevation,
    /// Certainly the name of a line.
    Line,
    /// The name of a line or of a point.
    Name,
    From,
    To,
    Distance,
    Azimuth,
    Inclination,
    Left,
    Right,
    Width,
    Height,
    Up,
    Down,
}

impl Column {
    /// Its names in lower case, without spaces or punctuation. Messages use the first.
    fn names(self) -> &'static str {
        match self {
            Self::East => {
                "x east easting eastings e xcoord xcoordinate coordx pointx posx positionx rechtswert ost"
            }
            Self::North => {
                "y north northing northings n ycoord ycoordinate coordy pointy posy positiony hochwert nord"
            }
            Self::Elevation => {
                "z elevation elev elv altitude alt rl reducedlevel zcoord zcoordinate coordz pointz posz positionz"
            }
            Self::Line => {
                "line linename lineid laneway tunnel drive drift string stringid polyline passage route"
            }
            Self::Name => "name",
            Self::From => "from fromstation stationfrom fromstn fromname frompoint",
            Self::To => "to tostation stationto tostn toname topoint",
            Self::Distance => "distance dist length len tape slopedistance",
            Self::Azimuth => "azimuth azi azm az compass bearing heading",
            Self::Inclination => "inclination incl inc clino dip slope gradient verticalangle",
            Self::Left => "left l leftwidth widthleft",
            Self::Right => "right r rightwidth widthright",
            Self::Width => "width w",
            Self::Height => "height h wallheight höhe hoehe",
            Self::Up => "up u",
            Self::Down => "down d",
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.names().split(' ').next().unwrap_or_default()
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Line | Self::Name | Self::From | Self::To)
    }

    pub(super) fn is_angle(self) -> bool {
        matches!(self, Self::Azimuth | Self::Inclination)
    }

    fn called(name: &str) -> Option<Self> {
        use Column::*;
        let points = [East, North, Elevation, Line, Name];
        let shots = [From, To, Distance, Azimuth, Inclination];
        let mut all = points.into_iter().chain(shots).chain([Left, Right, Width, Height, Up, Down]);
        all.find(|column| column.names().split(' ').any(|known| known == name))
    }
}

/// The unit that a header gives a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Length(Units),
    /// This many metres, or degrees.
    Scaled(f64),
    /// A gradient in place of an angle.
    Percent,
}

impl Unit {
    pub(super) fn called(word: &str) -> Option<Self> {
        Some(match word {
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Length(Units::Metres),
            "ft" | "foot" | "feet" => Self::Length(Units::Feet),
            "usft" | "ftus" => Self::Length(Units::SurveyFeet),
            "km" => Self::Scaled(1000.0),
            "cm" => Self::Scaled(0.01),
            "mm" => Self::Scaled(0.001),
            "inch" | "inches" => Self::Scaled(0.0254),
            "yd" | "yards" => Self::Scaled(0.9144),
            "deg" | "degree" | "degrees" => Self::Scaled(1.0),
            "gon" | "gons" | "grad" | "grads" => Self::Scaled(0.9),
            "rad" | "radians" => Self::Scaled(1_f64.to_degrees()),
            "%" | "percent" => Self::Percent,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Points,
    Shots,
}

impl Layout {
    pub(super) fn required(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::Points => &[East, North, Elevation],
            Self::Shots => &[From, To, Distance, Azimuth, Inclination],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Heading {
    pub(super) index: usize,
    pub(super) unit: Option<Unit>,
}

/// The columns that one row names, if it is taken as the header.
pub(super) struct Header {
    pub(super) columns: BTreeMap<Column, Heading>,
    /// A column that is named twice.
    pub(super) repeated: Option<Column>,
    /// The number of cells up to the last that is not blank.
    pub(super) width: usize,
}

impl Header {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut header = Self { columns: BTreeMap::new(), repeated: None, width: 0 };
        let (mut repeated, mut d_is_down) = (Vec::new(), false);
        for (index, cell) in cells.enumerate().filter(|(_, cell)| !cell.is_empty()) {
            header.width = index + 1;
            let Some((column, unit)) = meaning(cell) else { continue };
            // In a surveyor's P, N, E, Z, D the last is a description.
            d_is_down |= column == Column::Up;
            if cell.eq_ignore_ascii_case("d") && !d_is_down {
                continue;
            }
            if header.columns.insert(column, Heading { index, unit }).is_some() {
                repeated.push(column);
            }
        }
        // Beside x and y with no z, "height" is the elevation. Beside "from" with no "to", "name" is the new station.
        header.stand_in(Column::Height, Column::Elevation, Column::East);
        header.stand_in(Column::Name, Column::To, Column::From);
        let unused = match header.layout().0 {
            Layout::Points => Layout::Shots.required(),
            Layout::Shots => Layout::Points.required(),
        };
        header.columns.retain(|column, _| !unused.contains(column));
        header.repeated = repeated.into_iter().find(|column| !unused.contains(column));
        header
    }

    /// The kind of table that it is, or else comes closest to being, and the columns that it lacks for that.
    pub(super) fn layout(&self) -> (Layout, Vec<Column>) {
        let lacking = |layout: Layout| -> Vec<_> {
            layout.required().iter().copied().filter(|column| !self.columns.contains_key(column)).collect()
        };
        let (points, shots) = (lacking(Layout::Points), lacking(Layout::Shots));
        if shots.len() <= points.len() { (Layout::Shots, shots) } else { (Layout::Points, points) }
    }

    /// Takes units from the row below the header, if its cells for numbers hold units and nothing else.
    pub(super) fn take_units<'a>(&mut self, cell: impl Fn(usize) -> &'a str) -> bool {
        let numeric = self.columns.iter_mut().filter(|(column, _)| !column.is_text());
        let found = numeric.map(|(_, heading)| (cell(heading.index).to_lowercase(), heading));
        let found = found.filter(|(text, _)| words(text).next().is_some());
        let found =
            found.map(|(text, heading)| Some((Unit::called(&words(&text).collect::<String>())?, heading)));
        let found: Vec<_> = found.collect::<Option<_>>().unwrap_or_default();
        let is_units = !found.is_empty();
        found.into_iter().for_each(|(unit, heading)| heading.unit = Some(unit));
        is_units
    }

    fn stand_in(&mut self, spare: Column, missing: Column, beside: Column) {
        if self.columns.contains_key(&beside)
            && !self.columns.contains_key(&missing)
            && let Some(heading) = self.columns.remove(&spare)
        {
            self.columns.insert(missing, heading);
        }
    }
}

/// Reads cells such as `X`, `from_station`, `Easting (m)` and `Elevation in feet`.
fn meaning(cell: &str) -> Option<(Column, Option<Unit>)> {
    let cell = cell.to_lowercase();
    let (name, remark) = cell.split_once(['(', '[']).unwrap_or((&cell, ""));
    let mut name: Vec<_> = words(name).collect();
    let mut unit = words(remark).find_map(Unit::called);
    if let [_, .., last] = name[..]
        && let Some(suffix) = Unit::called(last)
    {
        unit = Some(suffix);
        name.pop();
        name.pop_if(|word| *word == "in");
    }
    Some((Column::called(&name.concat())?, unit))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '%').filter(|word| !word.is_empty())
}
