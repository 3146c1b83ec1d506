//! What the editor knows about each kind of structure, one file for each, and the lists of them.

mod cable;
mod cart;
mod course;
mod course_fields;
mod cylinder;
mod doorway;
mod duct;
mod editable;
mod fan;
mod fields;
mod laneway;
mod opening_tool;
mod pipe;
mod rail;
mod seep;
mod tape;
mod tool;
mod wall;
mod wall_tool;

use adit_mesher::structure::{Kind, Shape};
use serde::{Deserialize, Serialize};

pub(super) use self::course::{DETOUR, Hung};
pub(super) use self::editable::{Editable, KindEntry, length_of, metres_along};
pub(super) use self::fields::Fields;
pub(super) use self::tool::{Aim, Clicks, Footing, Next, Size, Tool};
pub(super) use self::wall_tool::section_at;

const ALL_LISTED: &str = "every kind is listed here, as a test checks";

pub(super) fn entry(kind: Kind) -> KindEntry {
    match kind {
        Kind::Duct => duct::ENTRY,
        Kind::Laneway => laneway::ENTRY,
        Kind::Cylinder => cylinder::ENTRY,
        Kind::Cable => cable::ENTRY,
        Kind::Wall => wall::ENTRY,
        Kind::Pipe => pipe::ENTRY,
        Kind::Rail => rail::ENTRY,
        _ => unreachable!("{ALL_LISTED}"),
    }
}

/// The component of a shape, borrowed as the shape is.
macro_rules! component {
    ($shape:ident) => {
        match $shape {
            Shape::Duct(duct) => duct,
            Shape::Laneway(laneway) => laneway,
            Shape::Cylinder(cylinder) => cylinder,
            Shape::Cable(cable) => cable,
            Shape::Wall(wall) => wall,
            Shape::Pipe(pipe) => pipe,
            Shape::Rail(rail) => rail,
            _ => unreachable!("{ALL_LISTED}"),
        }
    };
}

pub(super) fn editable(shape: &Shape) -> &dyn Editable {
    component!(shape)
}

pub(super) fn editable_mut(shape: &mut Shape) -> &mut dyn Editable {
    component!(shape)
}

/// The sizes and habits of each kind's tools.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    duct: duct::Settings,
    laneway: laneway::Settings,
    cylinder: cylinder::Settings,
    cable: cable::Settings,
    wall: wall_tool::Settings,
    opening: opening_tool::Settings,
    pipe: pipe::Settings,
    fan: fan::Settings,
    seep: seep::Settings,
}

/// A tool that makes a structure, adds to one, or measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DrawTool {
    Laneway,
    HungDuct,
    Duct,
    Wall,
    Door,
    Window,
    Cylinder,
    Cable,
    Tape,
    Pipe,
    Fan,
    Pump,
    Seep,
    Rail,
    Cart,
}

impl DrawTool {
    pub(crate) const ALL: &[Self] = {
        use DrawTool::*;
        &[
            Laneway, HungDuct, Duct, Wall, Door, Window, Cylinder, Cable, Tape, Pipe, Fan, Pump, Seep, Rail,
            Cart,
        ]
    };

    pub(super) fn behaviour(self) -> &'static dyn Tool {
        match self {
            Self::Laneway => &laneway::LanewayTool,
            Self::HungDuct => &duct::HungDuctTool,
            Self::Duct => &duct::DuctTool,
            Self::Wall => &wall_tool::WallTool,
            Self::Door => &opening_tool::OpeningTool::Door,
            Self::Window => &opening_tool::OpeningTool::Window,
            Self::Cylinder => &cylinder::CylinderTool,
            Self::Cable => &cable::CableTool,
            Self::Tape => &tape::Tape,
            Self::Pipe => &pipe::PipeTool::Plain,
            Self::Fan => &fan::FanTool,
            Self::Pump => &pipe::PipeTool::WithPump,
            Self::Seep => &seep::SeepTool,
            Self::Rail => &rail::RailTool,
            Self::Cart => &cart::CartTool,
        }
    }
}
