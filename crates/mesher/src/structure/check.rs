//! Checks of single fields, which name the field when they fail.

use std::fmt::Display;

use adit_world::CellBox;
use glam::DVec3;

use super::error::{Result, StructureError};
use super::limits::{MAX_DIVISIONS, MAX_LENGTH, MAX_SECTION, MIN_SIZE};

/// Consecutive nodes this close, in metres, are one node.
pub(super) const SAME_NODE: f64 = 1e-6;

pub(super) fn at_most(what: impl Display, found: usize, limit: usize) -> Result<()> {
    if found > limit {
        Err(StructureError::TooLarge { what: what.to_string(), size: found as u64, limit: limit as u64 })
    } else {
        Ok(())
    }
}

pub(super) fn finite(field: impl Display, value: f64) -> Result<()> {
    if value.is_finite() {
        return Ok(());
    }
    Err(StructureError::malformed(field, format!("must be a finite number, not {value}")))
}

/// A physical quantity that is no part of the geometry, such as a friction factor.
pub(super) fn quantity(field: &str, value: Option<f64>) -> Result<()> {
    match value {
        Some(value) if value < 0.0 => {
            Err(StructureError::malformed(field, format!("cannot be negative: {value}")))
        }
        Some(value) => finite(field, value),
        None => Ok(()),
    }
}

/// A radius, width, height or thickness of at least `least` metres.
pub(super) fn section(field: impl Display + Copy, value: f64, least: f64) -> Result<()> {
    at_least(field, value, least)?;
    at_most(format_args!("metres in `{field}`"), value.ceil() as usize, MAX_SECTION as usize)
}

pub(super) fn length(field: &str, value: f64) -> Result<()> {
    at_least(field, value, MIN_SIZE)?;
    at_most(format_args!("metres in `{field}`"), value.ceil() as usize, MAX_LENGTH as usize)
}

pub(super) fn not_too_long(metres: f64) -> Result<()> {
    at_most("metres along a structure", metres.ceil() as usize, MAX_LENGTH as usize)
}

pub(super) fn at_least(field: impl Display + Copy, value: f64, least: f64) -> Result<()> {
    finite(field, value)?;
    if value < least {
        Err(StructureError::invalid(field, format!("must be at least {least}, not {value}")))
    } else {
        Ok(())
    }
}

/// A number of sides, steps or links, named by its field.
pub(super) fn divisions(field: &'static str, count: u32, least: u32) -> Result<()> {
    at_least(field, count.into(), least.into())?;
    at_most(field, count as usize, MAX_DIVISIONS as usize)
}

pub(super) fn point(field: impl Display + Copy, point: DVec3) -> Result<()> {
    point.to_array().into_iter().try_for_each(|value| finite(field, value))?;
    if CellBox::WORLD.contains_point(point) {
        return Ok(());
    }
    Err(StructureError::OutOfRange { field: field.to_string(), point })
}

/// The indices of the nodes that are left when repeats are merged: at least two.
pub(super) fn distinct_nodes(points: impl IntoIterator<Item = DVec3>) -> Result<Vec<usize>> {
    let (mut kept, mut last) = (Vec::new(), DVec3::INFINITY);
    for (i, at) in points.into_iter().enumerate() {
        point(format_args!("nodes[{i}]"), at)?;
        if at.distance(last) > SAME_NODE {
            kept.push(i);
            last = at;
        }
    }
    if kept.len() < 2 {
        return Err(StructureError::invalid("nodes", "must hold at least two distinct points"));
    }
    Ok(kept)
}
