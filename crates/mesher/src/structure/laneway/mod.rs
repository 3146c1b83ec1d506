//! The laneway: an arched mine tunnel along survey nodes.

mod component;

pub use component::{Laneway, LanewayNode, Lining};
