//! Commands on the challenge that a [`Challenge`](super::Challenge) has started.

use serde::{Deserialize, Serialize};

/// Asks how the challenge stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetProgress {}

impl GetProgress {
    /// Of the one challenge.
    pub fn new() -> Self {
        Self {}
    }
}

/// Ends the challenge, if there is one, and leaves its world for free play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EndChallenge {}

impl EndChallenge {
    /// Won or not.
    pub fn new() -> Self {
        Self {}
    }
}
