//! The edit that a movement is put down to. The `journal` says how it is passed on.

/// Numbers edits as they are made. The default is older than all, and cannot be undone. The number
/// of an edit that was undone counts as part of the edit before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cause(u64);

impl Cause {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The default has none before it, and gives itself.
    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}
