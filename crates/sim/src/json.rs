//! Reading commands from JSON, with messages that name the field at fault.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, IVec3};
use serde::de::{self, DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::{Error, Result};

pub(crate) type Fields = Map<String, Value>;

/// The name of an `op`, and what reads its other fields.
pub(crate) type Op<T> = (&'static str, fn(Fields) -> Result<T, String>);

pub(crate) fn parse<T>(line: &str, ops: &[Op<T>]) -> Result<T> {
    let fields = serde_json::from_str(line).and_then(|UniqueKeys| serde_json::from_str(line));
    let fields = fields.map_err(|error| {
        // The caller knows the line; serde_json would always say line 1.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        format!("a command is one JSON object on one line, but at column {}: {cause}", error.column())
    });
    fields.and_then(|fields| dispatch(fields, ops)).map_err(Error::BadCommand)
}

pub(crate) fn one<'de, D: Deserializer<'de>, T>(deserializer: D, ops: &[Op<T>]) -> Result<T, D::Error> {
    dispatch(Fields::deserialize(deserializer)?, ops).map_err(D::Error::custom)
}

/// The form of a command for several things, `{"KEY": [...]}`, or else its form for one.
pub(crate) enum OneOrAll<One, Item> {
    One(One),
    All(Vec<Item>),
}

pub(crate) fn one_or_all<'de, D: Deserializer<'de>, One: DeserializeOwned, Item: DeserializeOwned>(
    deserializer: D,
    key: &str,
) -> Result<OneOrAll<One, Item>, D::Error> {
    let fields = Fields::deserialize(deserializer)?;
    let form = match fields.keys().find(|other| *other != key) {
        _ if !fields.contains_key(key) => read(fields).map(OneOrAll::One),
        Some(other) => Err(format!("`{other}` cannot be given together with `{key}`")),
        None => read::<BTreeMap<String, Vec<Item>>>(fields)
            .map(|all| OneOrAll::All(all.into_values().flatten().collect())),
    };
    form.map_err(D::Error::custom)
}

pub(crate) fn list<'de, D: Deserializer<'de>, T>(deserializer: D, ops: &[Op<T>]) -> Result<Vec<T>, D::Error> {
    let read =
        |(i, fields)| dispatch(fields, ops).map_err(|cause| D::Error::custom(format!("item {i}: {cause}")));
    Vec::<Fields>::deserialize(deserializer)?.into_iter().enumerate().map(read).collect()
}

// An internally tagged enum would lose the path to the field at fault.
fn dispatch<T>(mut fields: Fields, ops: &[Op<T>]) -> Result<T, String> {
    let known = || ops.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let Some(Value::String(op)) = fields.remove("op") else {
        return Err(format!("a command needs an `op`, one of: {}", known()));
    };
    let (_, read) = ops
        .iter()
        .find(|(name, _)| *name == op)
        .ok_or_else(|| format!("there is no op {op:?}; the ops are: {}", known()))?;
    read(fields).map_err(|cause| format!("{op}: {cause}"))
}

pub(crate) fn read<T: DeserializeOwned>(fields: Fields) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| error.to_string())
}

/// `[x, y, z]` in metres.
pub(crate) fn point<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
    let numbers = Vec::<f64>::deserialize(deserializer)?;
    let wrong = |numbers: Vec<f64>| D::Error::invalid_length(numbers.len(), &"three numbers, [x, y, z]");
    numbers.try_into().map(DVec3::from_array).map_err(wrong)
}

/// `[x, y, z]` in cells. Huge numbers saturate, so that they meet the world's limits and not the type's.
pub(crate) fn cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<IVec3, D::Error> {
    let point = point(deserializer)?;
    point.to_array().into_iter().try_for_each(|axis| whole::<D::Error>(axis).map(drop))?;
    Ok(point.as_ivec3())
}

/// Any whole number of quarter turns, as 0 to 3.
pub(crate) fn turns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    Ok(whole::<D::Error>(f64::deserialize(deserializer)?)?.rem_euclid(4.0) as i32)
}

/// A count of any size, saturating likewise.
pub(crate) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match whole::<D::Error>(f64::deserialize(deserializer)?)? {
        number if number < 0.0 => Err(D::Error::custom(format!("must be 0 or more, not {number}"))),
        number => Ok(number as u64),
    }
}

/// Takes 3.0 for 3, as programs often write it.
fn whole<E: de::Error>(number: f64) -> Result<f64, E> {
    if number.fract() == 0.0 { Ok(number) } else { Err(E::custom(format!("{number} is not a whole number"))) }
}

/// Any JSON in which no object has a key twice. A [`Value`] would keep the last and say nothing.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> de::Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = fields.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(A::Error::custom(format!("`{key}` is given twice")));
            }
            fields.next_value::<Self>()?;
        }
        Ok(self)
    }
}
