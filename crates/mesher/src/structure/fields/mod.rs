//! The JSON form of a structure, which is also the form of a change to one.

mod cable;
mod cylinder;
mod laneway;
mod node;
mod paths;
mod wall;

use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, de};

use self::node::Node;
use super::cable::Cable;
use super::color::Color;
use super::cylinder::Cylinder;
use super::duct::{ArrowDirection, Corner, Duct, Ends};
use super::error::StructureError;
use super::fan::{Fan, FanState};
use super::id::StructureId;
use super::identity::Structure;
use super::kind::{Kind, Shape};
use super::laneway::{Laneway, Lining, Profile};
use super::pipe::Pipe;
use super::pump::Pump;
use super::rail::Rail;
use super::route::RouteLeg;
use super::wall::{Across, Opening, Wall};

/// Declares the optional fields once, for the struct and for finding one that nothing used.
macro_rules! structure_fields {
    ($($(#[$attribute:meta])* $field:ident: $type:ty,)*) => {
        /// Some fields of a structure, as read from JSON: enough to make one, or a change to one.
        ///
        /// A missing field keeps its default or its present value; `null` clears an optional one.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, default, expecting = "an object with the fields of a structure")]
        pub struct StructureFields {
            $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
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
    side: f64,
    extend: [f64; 2],
    ends: Ends,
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
    fan_at: f64,
    fan_state: FanState,
    #[serde(deserialize_with = "nullable")] shock: Option<f64>,
    #[serde(deserialize_with = "nullable")] lamps: Option<f64>,
    #[serde(deserialize_with = "count")] carving: u32,
    leakage: f64,
    #[serde(deserialize_with = "nullable")] pump: Option<Pump>,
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
    #[serde(deserialize_with = "nullable")] across: Option<Across>,
    origin: DVec3,
    yaw: f64,
    height: f64,
    thickness: f64,
    openings: Vec<Opening>,
    material: String,
    uv_scale: f64,
}

/// How the component of one kind is read.
trait FromFields: Sized {
    /// Makes one from the fields that have no default.
    fn from_required(fields: &mut StructureFields) -> Result<Self, StructureError>;

    /// Takes all fields that are its own, and leaves the others.
    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<(), StructureError>;
}

/// Moves the named fields that are present into the fields of the same name.
macro_rules! take {
    ($fields:ident => $target:ident: $($field:ident),*) => {{
        $(if let Some(value) = $fields.$field.take() {
            $target.$field = value;
        })*
    }};
}
use take;

impl StructureFields {
    /// The `id` field.
    pub fn id(&self) -> Option<&StructureId> {
        self.id.as_ref()
    }

    /// The same fields, with this `id`.
    #[must_use]
    pub fn with_id(self, id: StructureId) -> Self {
        Self { id: Some(id), ..self }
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
        let shape = self.shape_from_required()?;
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
        self.move_into(&mut structure.shape)?;
        match self.first_unused() {
            Some(field) => Err(StructureError::malformed(field, format!("is not a field of a {kind}"))),
            None => Ok(structure),
        }
    }

    fn shape_from_required(&mut self) -> Result<Shape, StructureError> {
        match required("kind", self.kind)? {
            Kind::Duct => Duct::from_required(self).map(Shape::Duct),
            Kind::Laneway => Laneway::from_required(self).map(Shape::Laneway),
            Kind::Cylinder => Cylinder::from_required(self).map(Shape::Cylinder),
            Kind::Cable => Cable::from_required(self).map(Shape::Cable),
            Kind::Wall => Wall::from_required(self).map(Shape::Wall),
            Kind::Pipe => Pipe::from_required(self).map(Shape::Pipe),
            Kind::Rail => Rail::from_required(self).map(Shape::Rail),
        }
    }

    fn move_into(&mut self, shape: &mut Shape) -> Result<(), StructureError> {
        match shape {
            Shape::Duct(duct) => duct.take_fields(self),
            Shape::Laneway(laneway) => laneway.take_fields(self),
            Shape::Cylinder(cylinder) => cylinder.take_fields(self),
            Shape::Cable(cable) => cable.take_fields(self),
            Shape::Wall(wall) => wall.take_fields(self),
            Shape::Pipe(pipe) => pipe.take_fields(self),
            Shape::Rail(rail) => rail.take_fields(self),
        }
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
