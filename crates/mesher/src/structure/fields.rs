//! The JSON form of a structure, which is also the form of a change to one.

use glam::DVec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, de};

use super::cable::Cable;
use super::color::Color;
use super::cylinder::Cylinder;
use super::duct::{ArrowDirection, Corner, Duct, DuctPath, RouteLeg};
use super::error::StructureError;
use super::fan::Fan;
use super::id::StructureId;
use super::kind::Kind;
use super::laneway::{Laneway, LanewayNode, Lining, Profile};
use super::shape::{Shape, Structure};
use super::wall::{Opening, Wall};

/// Declares the optional fields once, for the struct and for finding one that nothing used.
macro_rules! structure_fields {
    ($($(#[$attribute:meta])* $field:ident: $type:ty,)*) => {
        /// Some fields of a structure, as read from JSON: enough to make one, or a change to one.
        ///
        /// A missing field keeps its default or its present value; `null` clears an optional one.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields, default, expecting = "an object with the fields of a structure")]
        pub struct StructureFields {
            $($(#[$attribute])* $field: Option<$type>,)*
        }

        impl StructureFields {
            fn first_unused(&self) -> Option<&'static str> {
                $(if self.$field.is_some() {
                    return Some(stringify!($field));
                })*
                None
            }
        }
    };
}

structure_fields! {
    id: StructureId,
    kind: Kind,
    name: String,
    hidden: bool,
    highlight: bool,
    radius: f64,
    nodes: Vec<Node>,
    route: Vec<RouteLeg>,
    #[serde(deserialize_with = "nullable")] vertical_offset: Option<f64>,
    corner: Corner,
    #[serde(deserialize_with = "count")] sides: u32,
    #[serde(deserialize_with = "count")] bend_steps: u32,
    caps: bool,
    start_color: Color,
    end_color: Color,
    show_arrows: bool,
    arrow_speed: f64,
    arrow_direction: ArrowDirection,
    #[serde(deserialize_with = "nullable")] fan: Option<Fan>,
    #[serde(deserialize_with = "nullable")] friction: Option<f64>,
    leakage: f64,
    profile: Profile,
    lining: Lining,
    #[serde(deserialize_with = "nullable")] resistance: Option<f64>,
    #[serde(deserialize_with = "nullable")] portal: Option<[bool; 2]>,
    start: DVec3,
    end: DVec3,
    roll: f64,
    color: Color,
    length: f64,
    #[serde(deserialize_with = "count")] links: u32,
    origin: DVec3,
    yaw: f64,
    height: f64,
    thickness: f64,
    openings: Vec<Opening>,
    material: String,
    uv_scale: f64,
}

/// Moves the named fields that are present into the fields of the same name.
macro_rules! take {
    ($fields:ident => $target:ident: $($field:ident),*) => {{
        $(if let Some(value) = $fields.$field.take() {
            $target.$field = value;
        })*
    }};
}

impl StructureFields {
    /// The `id` field.
    pub fn id(&self) -> Option<&StructureId> {
        self.id.as_ref()
    }

    /// Makes a structure, calling `new_id` if the fields hold no id.
    ///
    /// # Errors
    /// [`StructureError::Malformed`] if a field without a default is missing, or one belongs to
    /// another kind.
    pub fn into_structure(
        mut self,
        new_id: impl FnOnce() -> StructureId,
    ) -> Result<Structure, StructureError> {
        let shape: Shape = match required("kind", self.kind)? {
            Kind::Duct => {
                let path = required("nodes` or `route", self.take_duct_path()?)?;
                Duct::along(path, required("radius", self.radius)?).into()
            }
            Kind::Laneway => Laneway::new(required("nodes", self.take_laneway_nodes()?)?).into(),
            Kind::Cylinder => {
                let (start, end) = (required("start", self.start)?, required("end", self.end)?);
                Cylinder::new(start, end, required("radius", self.radius)?).into()
            }
            Kind::Cable => {
                let (start, end) = (required("start", self.start)?, required("end", self.end)?);
                Cable::new(start, end, 1.05 * start.distance(end)).into()
            }
            Kind::Wall => Wall::new(required("origin", self.origin)?).into(),
        };
        let id = self.id.take().unwrap_or_else(new_id);
        self.apply_to(Structure::new(id, shape))
    }

    /// Gives `structure` with these fields changed. Its id stays.
    ///
    /// # Errors
    /// [`StructureError::Malformed`] if a field belongs to another kind.
    pub fn apply_to(mut self, mut structure: Structure) -> Result<Structure, StructureError> {
        let kind = structure.kind();
        self.id = None;
        if self.kind.take().is_some_and(|new| new != kind) {
            return Err(StructureError::malformed("kind", format!("is fixed, and this is a {kind}")));
        }
        take!(self => structure: name, hidden, highlight);
        match &mut structure.shape {
            Shape::Duct(duct) => {
                if let Some(path) = self.take_duct_path()? {
                    duct.path = path;
                }
                take!(self => duct: radius, vertical_offset, corner, sides, bend_steps, caps);
                take!(self => duct: start_color, end_color, show_arrows, arrow_speed, arrow_direction);
                take!(self => duct: fan, friction, leakage);
            }
            Shape::Laneway(laneway) => {
                if let Some(nodes) = self.take_laneway_nodes()? {
                    laneway.nodes = nodes;
                }
                take!(self => laneway: profile, lining, fan, friction, resistance, portal);
            }
            Shape::Cylinder(cylinder) => take!(self => cylinder: start, end, radius, sides, roll, color),
            Shape::Cable(cable) => take!(self => cable: start, end, length, radius, links, color),
            Shape::Wall(wall) => {
                take!(self => wall: origin, yaw, length, height, thickness, openings, material, uv_scale);
            }
        }
        match self.first_unused() {
            Some(field) => Err(StructureError::malformed(field, format!("is not a field of a {kind}"))),
            None => Ok(structure),
        }
    }

    fn take_duct_path(&mut self) -> Result<Option<DuctPath>, StructureError> {
        let point = |node| if let Node::Point(point) = node { Some(point) } else { None };
        match (self.take_nodes(point, "must be [x, y, z] in a duct")?, self.route.take()) {
            (Some(_), Some(_)) => {
                Err(StructureError::malformed("route", "cannot be given together with `nodes`"))
            }
            (nodes, route) => Ok(nodes.map(DuctPath::Nodes).or(route.map(DuctPath::Route))),
        }
    }

    fn take_laneway_nodes(&mut self) -> Result<Option<Vec<LanewayNode>>, StructureError> {
        let survey = |node| if let Node::Survey(node) = node { Some(node) } else { None };
        self.take_nodes(survey, "must be an object with `at`, `left`, `right` and `height` in a laneway")
    }

    fn take_nodes<T>(
        &mut self,
        pick: impl Fn(Node) -> Option<T>,
        complaint: &str,
    ) -> Result<Option<Vec<T>>, StructureError> {
        let check =
            |(i, node)| pick(node).ok_or_else(|| StructureError::malformed(format!("nodes[{i}]"), complaint));
        self.nodes.take().map(|nodes| nodes.into_iter().enumerate().map(check).collect()).transpose()
    }
}

impl<'de> Deserialize<'de> for Structure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = StructureFields::deserialize(deserializer)?;
        let id = fields.id.clone().ok_or_else(|| de::Error::missing_field("id"))?;
        fields.into_structure(|| id).map_err(de::Error::custom)
    }
}

fn required<T>(field: &str, value: Option<T>) -> Result<T, StructureError> {
    value.ok_or_else(|| StructureError::malformed(field, "is missing"))
}

fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Reads a whole number of any size, so that a huge one meets the stated limit and not the type's.
fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    match f64::deserialize(deserializer)? {
        number if number >= 0.0 && number.fract() == 0.0 => Ok(Some(number as u32)),
        number => Err(de::Error::invalid_value(de::Unexpected::Float(number), &"a whole number, 0 or more")),
    }
}

/// An entry of `nodes`. An update does not say its kind, so either form is read.
#[derive(Clone, Debug, PartialEq)]
enum Node {
    Point(DVec3),
    Survey(LanewayNode),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // An untagged enum would hide what is wrong inside the node.
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Node;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("[x, y, z] or a laneway node")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, seq: A) -> Result<Node, A::Error> {
                DVec3::deserialize(SeqAccessDeserializer::new(seq)).map(Node::Point)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Node, A::Error> {
                LanewayNode::deserialize(MapAccessDeserializer::new(map)).map(Node::Survey)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
