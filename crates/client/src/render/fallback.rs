//! Going down to the low settings when the driver fails at the chosen ones.

use anyhow::{Error, Result};

use super::quality::Quality;

/// What the player must be told.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// The low settings helped.
    Lowered(String),
    /// They did not.
    Failed(String),
}

/// The low settings hold until the player chooses others. The choice itself is left as it is.
#[derive(Default)]
pub struct Fallback {
    chosen: Quality,
    is_lowered: bool,
    /// What to say once a frame has been drawn at the low settings.
    report: Option<String>,
    has_failed: bool,
}

impl Fallback {
    /// The quality of the next frame.
    pub fn choose(&mut self, chosen: Quality) -> Quality {
        if chosen != self.chosen {
            *self = Self { chosen, has_failed: self.has_failed, ..Self::default() };
        }
        if self.is_lowered { chosen.lowered() } else { chosen }
    }

    /// Takes the outcome of that frame. Each verdict is given once.
    pub fn judge(&mut self, outcome: Result<()>) -> Option<Verdict> {
        match outcome {
            Ok(()) => self.report.take().map(Verdict::Lowered),
            Err(fault) if !self.is_lowered && self.chosen != self.chosen.lowered() => {
                self.is_lowered = true;
                self.report = Some(report(&fault));
                None
            }
            Err(_) if self.has_failed => None,
            Err(fault) => {
                self.has_failed = true;
                self.report = None;
                Some(Verdict::Failed(format!("{fault:#}")))
            }
        }
    }
}

pub(super) fn report(fault: &Error) -> String {
    format!("drawing at the low settings, because {fault:#}")
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn it_lowers_once_says_each_thing_once_and_tries_a_new_choice() {
        let mut fallback = Fallback::default();
        let mut frame = |chosen: Quality, fails: bool| {
            let shadows = fallback.choose(chosen).shadows;
            (shadows, fallback.judge(if fails { Err(anyhow!("no")) } else { Ok(()) }))
        };
        assert_eq!(frame(Quality::HIGH, true), (true, None));
        assert_eq!(frame(Quality::HIGH, false), (false, Some(Verdict::Lowered(report(&anyhow!("no"))))));
        assert_eq!(frame(Quality::HIGH, false), (false, None));
        assert_eq!(frame(Quality { bloom: false, ..Quality::HIGH }, false), (true, None));
        assert_eq!(frame(Quality::LOW, true), (false, Some(Verdict::Failed("no".into()))));
        assert_eq!(frame(Quality::LOW, true), (false, None));
    }
}
