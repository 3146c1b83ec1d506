//! The two forms of a node in JSON.

use glam::DVec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::structure::laneway::LanewayNode;

/// An entry of `nodes`. An update does not say its kind, so either form is read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Node {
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
