//! One try at a challenge: its clock, its energy and its outcome.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::terms::{Challenge, Score};
use crate::TICK_SECONDS;

/// Goals are looked at once in this many ticks.
const CHECK_TICKS: u64 = 30;
const JOULES_A_KWH: f64 = 3.6e6;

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
    /// `goals` and `works_joules` are how the world stands at its start.
    pub(crate) fn new(challenge: Challenge, goals: Vec<GoalProgress>, works_joules: f64) -> Self {
        Self {
            challenge: Arc::new(challenge),
            goals,
            outcome: Outcome::Running,
            ticks: 0,
            met_since: None,
            joules: 0.0,
            works_joules,
            is_unsaved: true,
        }
    }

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

    /// Counts a tick in which fans give `air_watts`, and by which pumps and carts have used `works_joules` in all.
    pub(crate) fn tick(&mut self, air_watts: f64, works_joules: f64) {
        self.ticks += 1;
        self.joules += air_watts * TICK_SECONDS + (works_joules - self.works_joules);
        self.works_joules = works_joules;
        self.is_unsaved = true;
    }

    /// Whether its goals are to be measured in this tick.
    pub(crate) fn is_check_due(&self) -> bool {
        self.ticks.is_multiple_of(CHECK_TICKS)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.outcome == Outcome::Running
    }

    fn seconds(&self) -> f64 {
        self.ticks as f64 / TICK_SECONDS.recip().round()
    }

    fn held(&self) -> f64 {
        self.met_since
            .map_or(0.0, |since| self.ticks.saturating_sub(since) as f64 / TICK_SECONDS.recip().round())
    }

    /// Takes new readings of its goals, and ends it if they or its limits say so.
    pub(crate) fn decide(&mut self, goals: Vec<GoalProgress>) {
        self.goals = goals;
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
