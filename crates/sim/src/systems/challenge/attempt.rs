//! One try at a challenge: its clock, its energy and its outcome.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{goals, record};
use crate::command::{Challenge, Goal, Score};
use crate::systems::air::gas;
use crate::systems::{State, works};
use crate::{Error, Result, TICK_SECONDS};

/// Goals are looked at once in this many ticks.
const CHECK_TICKS: u64 = 30;
const JOULES_A_KWH: f64 = 3.6e6;
const MAX_GOALS: u64 = 16;
const MAX_TEXT_BYTES: u64 = 2000;

/// A challenge that has been started, and how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub(super) challenge: Arc<Challenge>,
    /// For each goal.
    pub(super) goals: Vec<GoalProgress>,
    outcome: Outcome,
    ticks: u64,
    /// The tick since which all goals have been met.
    met_since: Option<u64>,
    joules: f64,
    /// What pumps and carts had used in this world by the last tick.
    works_joules: f64,
    #[serde(skip)]
    pub(super) is_unsaved: bool,
}

/// How a challenge has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It has not.
    Running,
    /// Its goals were met.
    Won,
    /// Its time ran out.
    OutOfTime,
    /// Its energy ran out.
    OutOfEnergy,
}

/// How one goal stood when it was last looked at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GoalProgress {
    /// In the goal's own unit: ppm, m³/s, metres or m³.
    pub reading: f64,
    /// Whether that is enough.
    pub met: bool,
}

/// How a challenge stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The challenge's.
    pub title: String,
    /// Whether it has ended, and how.
    pub outcome: Outcome,
    /// For each of its goals.
    pub goals: Vec<GoalProgress>,
    /// From its start, to its end if it has ended.
    pub seconds: f64,
    /// The seconds for which all goals have been met.
    pub held: f64,
    /// What fans, pumps and carts have used.
    pub kwh: f64,
    /// `seconds` or `kwh`, once it is won.
    pub score: Option<f64>,
}

impl Attempt {
    /// Its goals and rules.
    pub fn challenge(&self) -> &Challenge {
        &self.challenge
    }

    /// How it stands.
    pub fn progress(&self) -> Progress {
        let (seconds, kwh) = (self.seconds(), self.joules / JOULES_A_KWH);
        let score = match self.challenge.score {
            Score::Time => seconds,
            Score::Energy => kwh,
        };
        Progress {
            title: self.challenge.title.clone(),
            outcome: self.outcome,
            goals: self.goals.clone(),
            seconds,
            held: self.held(),
            kwh,
            score: (self.outcome == Outcome::Won).then_some(score),
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.outcome == Outcome::Running
    }

    fn seconds(&self) -> f64 {
        self.ticks as f64 / TICK_SECONDS.recip().round()
    }

    fn held(&self) -> f64 {
        self.met_since
            .map_or(0.0, |since| self.ticks.saturating_sub(since) as f64 / TICK_SECONDS.recip().round())
    }

    fn decide(&mut self) {
        let are_met = self.goals.iter().all(|goal| goal.met);
        self.met_since = self.met_since.or(Some(self.ticks)).filter(|_| are_met);
        let Challenge { hold, time_limit, energy_limit, .. } = *self.challenge;
        if energy_limit.is_some_and(|kwh| self.joules > kwh * JOULES_A_KWH) {
            self.outcome = Outcome::OutOfEnergy;
        } else if are_met && self.held() >= hold {
            self.outcome = Outcome::Won;
        } else if time_limit.is_some_and(|limit| self.seconds() >= limit) {
            self.outcome = Outcome::OutOfTime;
        }
    }
}

pub(super) fn check(challenge: &Challenge) -> Result<()> {
    if challenge.title.trim().is_empty() || challenge.goals.is_empty() {
        return Err(Error::BadCommand("a challenge needs a `title`, and one of `goals` or more".into()));
    }
    let text = (challenge.title.len() + challenge.brief.len()) as u64;
    adit_world::Error::check_limit("bytes in a challenge's title and brief", text, MAX_TEXT_BYTES)?;
    adit_world::Error::check_limit("goals", challenge.goals.len() as u64, MAX_GOALS)?;
    let hold = Some(challenge.hold).filter(|&hold| hold != 0.0);
    for (name, value) in
        [("hold", hold), ("time_limit", challenge.time_limit), ("energy_limit", challenge.energy_limit)]
    {
        value.map_or(Ok(()), |value| goals::check_positive(name, value))?;
    }
    challenge.goals.iter().try_for_each(goals::check)
}

pub(crate) fn start(state: &mut State, challenge: Challenge) -> Result<()> {
    check(&challenge)?;
    if let Some(id) = challenge.locked.iter().find(|id| state.ledger.mirror.find(id.as_str()).is_none()) {
        return Err(Error::UnknownEntity(id.clone()));
    }
    for goal in &challenge.goals {
        if let Goal::Haul { block: Some(name), .. } = goal {
            state.world.registry().describe(name)?;
        }
    }
    let before = state.gas.clone();
    state.gas.watch(true);
    if !state.is_live()
        && let Err(error) = gas::settled(state)
    {
        state.gas = before;
        return Err(error);
    }
    state.attempt = Some(Attempt {
        goals: challenge.goals.iter().map(|goal| goals::measure(goal, state)).collect(),
        challenge: Arc::new(challenge),
        outcome: Outcome::Running,
        ticks: 0,
        met_since: None,
        joules: 0.0,
        works_joules: works::energy(state),
        is_unsaved: true,
    });
    record::touch(state);
    Ok(())
}

pub(crate) fn end(state: &mut State) {
    state.gas.watch(false);
    state.attempt = None;
    record::touch(state);
}

/// The system. With no challenge running it does nothing.
pub(crate) fn judge(state: &mut State) {
    let Some(mut attempt) = state.attempt.take_if(|attempt| attempt.is_running()) else { return };
    attempt.ticks += 1;
    let works_joules = works::energy(state);
    attempt.joules += state.gas.air_power() * TICK_SECONDS + (works_joules - attempt.works_joules);
    attempt.works_joules = works_joules;
    attempt.is_unsaved = true;
    // Until a game's air has followed an edit, the readings are those of another world.
    if attempt.ticks % CHECK_TICKS == 0 && !state.gas.is_behind() {
        attempt.goals = attempt.challenge.goals.iter().map(|goal| goals::measure(goal, state)).collect();
        attempt.decide();
    }
    let has_ended = !attempt.is_running();
    state.attempt = Some(attempt);
    if has_ended {
        state.gas.watch(false);
        record::touch(state);
    }
}
