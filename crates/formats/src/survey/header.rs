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
    /// Serves as the name in a table that has none.
    Id,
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
            Self::Id => "id fid",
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
        matches!(self, Self::Line | Self::Name | Self::Id | Self::From | Self::To)
    }

    pub(super) fn is_angle(self) -> bool {
        matches!(self, Self::Azimuth | Self::Inclination)
    }

    fn called(name: &str) -> Option<Self> {
        use Column::*;
        let points = [East, North, Elevation, Line, Name, Id];
        let shots = [From, To, Distance, Azimuth, Inclination];
        let mut all = points.into_iter().chain(shots).chain([Left, Right, Width, Height, Up, Down]);
        all.find(|column| column.names().split(' ').any(|known| known == name))
    }
}

/// The unit that a header gives a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Length(Units),
    /// This many metres.
    Scaled(f64),
    /// This many degrees.
    Angle(f64),
    /// A gradient in place of an angle.
    Percent,
}

impl Unit {
    pub(super) const GON: Self = Self::Angle(0.9);

    /// Those that a remark in lower case names, as in `us survey feet` or `tape in cm, compass in gon`.
    pub(super) fn named_in(remark: &str) -> impl Iterator<Item = Self> {
        let whole: String = words(remark).collect();
        let is_us = ["usf", "ussurveyf"].iter().any(|start| whole.contains(start));
        let remark = if whole == "in" { "inch" } else { remark };
        words(remark).filter_map(Self::called).map(move |unit| match unit {
            Self::Length(Units::Feet) if is_us => Self::Length(Units::SurveyFeet),
            unit => unit,
        })
    }

    pub(super) fn is_length(self) -> bool {
        matches!(self, Self::Length(_) | Self::Scaled(_))
    }

    pub(super) fn fits(self, column: Column) -> bool {
        match self {
            Self::Percent => column == Column::Inclination,
            unit => unit.is_length() != column.is_angle(),
        }
    }

    fn called(word: &str) -> Option<Self> {
        Some(match word {
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Length(Units::Metres),
            "ft" | "foot" | "feet" => Self::Length(Units::Feet),
            "usft" | "ftus" => Self::Length(Units::SurveyFeet),
            "km" => Self::Scaled(1000.0),
            "cm" => Self::Scaled(0.01),
            "mm" => Self::Scaled(0.001),
            "inch" | "inches" => Self::Scaled(0.0254),
            "yd" | "yards" => Self::Scaled(0.9144),
            "deg" | "degree" | "degrees" => Self::Angle(1.0),
            "gon" | "gons" | "grad" | "grads" => Self::GON,
            "mil" | "mils" => Self::Angle(360.0 / 6400.0),
            "rad" | "radians" => Self::Angle(1_f64.to_degrees()),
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
            if header.columns.insert(column, Heading { index, unit }).is_some() && column != Column::Id {
                repeated.push(column);
            }
        }
        // Beside x and y with no z, "height" or "up" is the elevation.
        header.stand_in(Column::Height, Column::Elevation, Column::East);
        if !header.columns.contains_key(&Column::Down) {
            header.stand_in(Column::Up, Column::Elevation, Column::East);
        }
        header.stand_in(Column::Id, Column::Name, Column::East);
        // Beside "from" with no "to", "name" is the new station.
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
    let mut name: Vec<_> = words(name).filter(|word| !["utm", "floor"].contains(word)).collect();
    let mut unit = Unit::named_in(remark).next();
    if let [_, .., last] = name[..]
        && let Some(suffix) = Unit::called(last)
    {
        unit = Some(suffix);
        name.pop();
        name.pop_if(|word| *word == "in");
    }
    let says = |way: &str| words(remark).any(|word| word.strip_suffix("ing").unwrap_or(word) == way);
    Some(match Column::called(&name.concat())? {
        // In many national grids x is north, and a careful heading says so.
        Column::East if says("north") && !says("east") && name == ["x"] => (Column::North, unit),
        Column::North if says("east") && !says("north") && name == ["y"] => (Column::East, unit),
        // "(M)" after a bearing means magnetic.
        Column::Azimuth => (Column::Azimuth, unit.filter(|&unit| unit != Unit::Length(Units::Metres))),
        column => (column, unit),
    })
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '%').filter(|word| !word.is_empty())
}
