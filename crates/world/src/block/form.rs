//! The form that a block's neighbours give it: the corners of stairs, and what fences and walls join.

use glam::IVec3;

use super::Block;
use crate::{Corner, Facing, Form, Pose, Shape};

impl Block {
    /// Its form, where `neighbour` gives the block one step away along an axis.
    #[inline]
    pub fn form<'a>(&self, mut neighbour: impl FnMut(IVec3) -> &'a Block) -> Form {
        let Self { shape, pose, .. } = *self;
        let variant = match shape {
            Shape::Stairs => pose.corner.unwrap_or_else(|| corner(pose, neighbour)) as u8,
            Shape::Door => u8::from(pose.is_top || neighbour(IVec3::NEG_Y).is_lower_door()),
            Shape::Fence | Shape::Wall | Shape::Pane => {
                let mut variant = 0;
                for side in Facing::ALL {
                    variant |= u8::from(joins(shape, side, neighbour(side.step()))) << side as u8;
                }
                if shape == Shape::Wall {
                    variant |= match neighbour(IVec3::Y).shape {
                        Shape::Cube | Shape::Wall | Shape::Pane | Shape::Slab | Shape::Stairs => Form::TALL,
                        above if above.is_formed() => Form::CROWNED,
                        _ => 0,
                    };
                }
                variant
            }
            _ => 0,
        };
        Form::new(shape, pose, variant)
    }

    /// Its form with no block next to it.
    #[inline]
    pub fn lone_form(&self) -> Form {
        let variant = match self.shape {
            Shape::Stairs => self.pose.corner.map_or(0, |corner| corner as u8),
            Shape::Door => self.pose.is_top.into(),
            _ => 0,
        };
        Form::new(self.shape, self.pose, variant)
    }

    fn is_lower_door(&self) -> bool {
        self.shape == Shape::Door && !self.pose.is_top
    }
}

/// Stairs turn towards others that cross their line, unless that would break a straight flight.
#[inline]
fn corner<'a>(pose: Pose, mut neighbour: impl FnMut(IVec3) -> &'a Block) -> Corner {
    let own = pose.front();
    let mut stairs = |side: Facing| {
        let block = neighbour(side.step());
        (block.shape == Shape::Stairs && block.pose.is_top == pose.is_top).then(|| block.pose.front())
    };
    if let Some(ahead) = stairs(own).filter(|ahead| ahead.is_across(own))
        && stairs(ahead.opposite()) != Some(own)
    {
        return if ahead == own.left() { Corner::OuterLeft } else { Corner::OuterRight };
    }
    if let Some(behind) = stairs(own.opposite()).filter(|behind| behind.is_across(own))
        && stairs(behind) != Some(own)
    {
        return if behind == own.left() { Corner::InnerLeft } else { Corner::InnerRight };
    }
    Corner::Straight
}

/// Whether a fence, a wall or a pane reaches out to the block at its `side`.
#[inline]
fn joins(shape: Shape, side: Facing, other: &Block) -> bool {
    match other.shape {
        Shape::Cube | Shape::Wall => true,
        Shape::Fence => shape != Shape::Pane,
        Shape::Pane => shape != Shape::Fence,
        Shape::Gate => shape != Shape::Pane && other.pose.front().is_across(side),
        Shape::Stairs => other.pose.front() == side.opposite(),
        _ => false,
    }
}
