//! Structures through their public API.

mod attached;
mod barriers;
mod cables;
mod carving;
mod cylinders;
mod ducts;
mod json;
mod linings;
mod queries;
mod routes;
mod stoppings;
mod support;
mod walls;
