//! A structure as its record holds it. Saved worlds hold these for ever, so nothing here may change.
//! What is added must have a default, and must raise the [`Structure::version`] of records that use it.

use serde::{Deserialize, Serialize};

pub type Point = [f64; 3];
pub type Rgba = [u8; 4];

#[derive(Serialize, Deserialize)]
pub struct Structure {
    pub name: String,
    pub hidden: bool,
    pub highlight: bool,
    pub shape: Shape,
}

impl Structure {
    pub const LATEST_VERSION: u32 = 2;

    /// The oldest version that holds it. A release reads it whole or, if it lacks that version, not at all.
    pub fn version(&self) -> u32 {
        match &self.shape {
            Shape::Duct(Duct {
                hanging: None,
                straight_ends: false,
                fan_at: None,
                fan_state: None,
                shock: None,
                ..
            })
            | Shape::Laneway(Laneway {
                profile: None,
                fan_at: None,
                fan_state: None,
                shock: None,
                lamps: None,
                rises: None,
                ..
            })
            | Shape::Wall(Wall { across: None, fan: None, fan_state: None, .. })
            | Shape::Cylinder { .. }
            | Shape::Cable { .. } => 1,
            _ => 2,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Duct(Duct),
    Laneway(Laneway),
    Cylinder {
        start: Point,
        end: Point,
        radius: f64,
        sides: u32,
        roll: f64,
        color: Rgba,
    },
    Cable {
        start: Point,
        end: Point,
        length: f64,
        radius: f64,
        links: u32,
        color: Rgba,
    },
    Wall(Wall),
    /// Since version 2, as are those below. One of `nodes` and the route's legs is empty.
    Pipe {
        radius: f64,
        nodes: Vec<Point>,
        route: Route,
        sides: u32,
        color: Rgba,
        /// Its flow, and whether it is on.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pump: Option<(f64, bool)>,
    },
    RoutedCable {
        route: Route,
        radius: f64,
        links: u32,
        color: Rgba,
    },
    /// One of `nodes` and the route's legs is empty.
    Rail {
        nodes: Vec<Point>,
        route: Route,
    },
}

/// A laneway's id, and whether it is walked in reverse.
pub type Leg = (String, bool);
/// The side, and the metres beyond the start and the end.
pub type Hanging = (f64, [f64; 2]);

#[derive(Serialize, Deserialize)]
pub struct Route {
    pub legs: Vec<Leg>,
    pub vertical_offset: Option<f64>,
    pub hanging: Hanging,
}

#[derive(Serialize, Deserialize)]
pub struct Duct {
    pub radius: f64,
    /// Empty for a routed duct.
    pub nodes: Vec<Point>,
    pub route: Vec<Leg>,
    pub vertical_offset: Option<f64>,
    pub bezier: bool,
    pub sides: u32,
    pub bend_steps: u32,
    pub caps: bool,
    pub colors: [Rgba; 2],
    pub show_arrows: bool,
    pub arrow_speed: f64,
    pub arrows_reversed: bool,
    pub fan: Option<Fan>,
    pub friction: Option<f64>,
    pub leakage: f64,
    /// Since version 2, as are those below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan_at: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan_state: Option<FanState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shock: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hanging: Option<Hanging>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub straight_ends: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Laneway {
    /// The version of the carving rule that it was dug with.
    pub carving: u32,
    pub nodes: Vec<Node>,
    /// Since version 2. Absent for an arch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    pub lining: Lining,
    pub fan: Option<Fan>,
    pub friction: Option<f64>,
    pub resistance: Option<f64>,
    pub portal: Option<[bool; 2]>,
    /// Since version 2, as are those below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan_at: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan_state: Option<FanState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shock: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lamps: Option<f64>,
    /// One for each node.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rises: Option<Vec<Option<f64>>>,
}

/// The point; the left width, right width and height; the second widths; and whether they are in force.
pub type Node = (Point, [f64; 3], [Option<f64>; 2], bool);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    Round,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lining {
    Shotcrete,
    Concrete,
    None,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fan {
    Pressure(f64),
    Flow(f64),
    Curve(Vec<[f64; 2]>),
}

/// Absent for a fan that is on.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FanState {
    Off,
    Reversed,
}

#[derive(Serialize, Deserialize)]
pub struct Wall {
    pub origin: Point,
    pub yaw: f64,
    /// Length, height and thickness.
    pub size: [f64; 3],
    /// Left, right, bottom and top; and if there is a door leaf, whether it is open.
    pub openings: Vec<([f64; 4], Option<bool>)>,
    pub material: String,
    pub uv_scale: f64,
    /// Since version 2, as are those below. The laneway, and the metres along it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub across: Option<(String, f64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan: Option<Fan>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fan_state: Option<FanState>,
}
