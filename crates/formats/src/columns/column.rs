//! What a column can be, and what each is called.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Column {
    Point(Axis),
    /// Of a branch.
    Start(Axis),
    End(Axis),
    /// Certainly the name of a line. Several such columns make one name.
    Line,
    /// The name of a line or of a point.
    Name,
    /// Serves as the name in a table of points that has none.
    Id,
    /// A point's place in the order of its line.
    Vertex,
    From,
    To,
    Distance,
    Azimuth,
    Inclination,
    /// Metres up, in place of an inclination.
    Rise,
    Declination,
    InstrumentHeight,
    TargetHeight,
    Left,
    Right,
    Width,
    /// From the floor to the crown.
    Height,
    WallHeight,
    Up,
    Down,
    Diameter,
    Friction,
    Resistance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Axis {
    East,
    North,
    Up,
}

impl Axis {
    pub(crate) const ALL: [Self; 3] = [Self::East, Self::North, Self::Up];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    Text,
    Length,
    Angle,
    /// A number whose unit is fixed.
    Other,
}

/// The names of each, in lower case and without spaces. Messages use the first; a hyphen in it is only for them.
pub(crate) const NAMES: [(Column, &str); 32] = [
    (
        Column::Point(Axis::East),
        "x east easting eastings e xcoord xcoordinate coordx pointx posx positionx rechtswert ost",
    ),
    (
        Column::Point(Axis::North),
        "y north northing northings n ycoord ycoordinate coordy pointy posy positiony hochwert nord",
    ),
    (
        Column::Point(Axis::Up),
        "z elevation elev elv altitude alt rl reducedlevel zcoord zcoordinate coordz pointz posz positionz",
    ),
    (Column::Line, "line laneway tunnel drive drift string polyline passage route branch airway"),
    (Column::Name, "name"),
    (Column::Id, "id fid"),
    (Column::Vertex, "vertex vertexindex seq sequence"),
    (Column::From, "from fromstation stationfrom fromstn frompoint"),
    (Column::To, "to tostation stationto tostn topoint"),
    (Column::Distance, "distance dist length len tape slopedistance"),
    (Column::Azimuth, "azimuth azi azm az compass bearing heading"),
    (Column::Inclination, "inclination incl inc clino dip slopeangle"),
    (Column::Rise, "rise dz heightdifference verticaldistance"),
    (Column::Declination, "declination decl"),
    (Column::InstrumentHeight, "instrument-height heightofinstrument hi ih"),
    (Column::TargetHeight, "target-height heightoftarget prismheight"),
    (Column::Start(Axis::East), "x1"),
    (Column::Start(Axis::North), "y1"),
    (Column::Start(Axis::Up), "z1"),
    (Column::End(Axis::East), "x2"),
    (Column::End(Axis::North), "y2"),
    (Column::End(Axis::Up), "z2"),
    (Column::Left, "left l leftwidth widthleft"),
    (Column::Right, "right r rightwidth widthright"),
    (Column::Width, "width w"),
    (Column::Height, "height h höhe hoehe"),
    (Column::WallHeight, "wall-height heightwall"),
    (Column::Up, "up u"),
    (Column::Down, "down d"),
    (Column::Diameter, "diameter dia diam"),
    (Column::Friction, "k friction frictionfactor kfactor atkinsonk"),
    (Column::Resistance, "resistance"),
];

/// What marks a coordinate as a branch's start or end, before or after its name.
const STARTS: [&str; 5] = ["1", "from", "start", "begin", "entry"];
const ENDS: [&str; 5] = ["2", "to", "end", "finish", "exit"];

static BY_NAME: LazyLock<FxHashMap<String, Column>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::default();
    for (column, names) in NAMES {
        for name in names.split(' ') {
            by_name.insert(name.replace('-', ""), column);
            let Column::Point(axis) = column else { continue };
            for (marks, end) in [(STARTS, Column::Start(axis)), (ENDS, Column::End(axis))] {
                let marked = marks.into_iter().flat_map(|mark| [[mark, name], [name, mark]]);
                by_name.extend(marked.map(|parts| (parts.concat(), end)));
            }
        }
    }
    by_name
});

impl Column {
    pub(crate) fn called(name: &str) -> Option<Self> {
        BY_NAME.get(name).copied()
    }

    pub(crate) fn name(self) -> &'static str {
        let names = NAMES.iter().find(|(column, _)| *column == self).map_or("", |(_, names)| names);
        names.split(' ').next().unwrap_or_default()
    }

    pub(crate) fn axis(self) -> Option<Axis> {
        match self {
            Self::Point(axis) | Self::Start(axis) | Self::End(axis) => Some(axis),
            _ => None,
        }
    }

    pub(crate) fn quantity(self) -> Quantity {
        match self {
            Self::Line | Self::Name | Self::Id | Self::From | Self::To => Quantity::Text,
            Self::Azimuth | Self::Inclination | Self::Declination => Quantity::Angle,
            Self::Vertex | Self::Friction | Self::Resistance => Quantity::Other,
            _ => Quantity::Length,
        }
    }

    /// Whether it describes the airway, in a table of any layout.
    pub(crate) fn describes_airway(self) -> bool {
        use Column::*;
        matches!(self, Line | Left | Right | Width | Height | WallHeight | Up | Down | Diameter)
            || matches!(self, Friction | Resistance)
    }
}
