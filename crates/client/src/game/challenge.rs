//! Playing challenges: their card, the best scores, and the way from one to the next.

use adit_sim::Outcome;
use adit_sim::command::EndChallenge;

use super::panels::challenge;
use super::request::Request;
use super::session::{Frame, Session};
use crate::challenges::{BUILT_IN, number_of};
use crate::input::Action;

/// Shows the world's challenge, if it has one, and acts on its keys.
pub(super) fn update(frame: &mut Frame<'_>, session: &mut Session) -> Option<Request> {
    let attempt = session.sim.attempt()?;
    let (progress, number) = (attempt.progress(), number_of(attempt.challenge()));
    let scores = &mut frame.profile.progress.best_scores;
    let name = number.map(|number| BUILT_IN[number].0);
    if let (Some(name), Some(score)) = (name, progress.score) {
        let best = scores.entry(name.to_owned()).or_insert(score);
        *best = best.min(score);
    }
    let next = match progress.outcome {
        Outcome::Running => None,
        Outcome::Won => number.map(|own| (own + 1, "next one")).filter(|(next, _)| *next < BUILT_IN.len()),
        _ => number.map(|own| (own, "try again")),
    };
    let best = name.and_then(|name| scores.get(name).copied());
    challenge::card(frame.gui, attempt, best, next.map(|(_, label)| label), frame.input.bindings());
    if progress.outcome == Outcome::Running {
        challenge::marks(frame.gui, attempt, &session.camera, session.sim.player().eye(1.0));
    } else if frame.input.pressed(Action::SkipHint) {
        session.sim.submit(EndChallenge::new());
    }
    let (next, _) = next.filter(|_| frame.input.pressed(Action::Challenge))?;
    Request::challenge(next, frame.profile, frame.notices)
}
