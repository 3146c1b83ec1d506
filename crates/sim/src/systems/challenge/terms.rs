//! What a challenge asks and allows. `docs/challenges.md` says how to write one.

use adit_mesher::structure::Kind;
use adit_world::CellBox;
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::{EntityId, Error, Gas, Result, json};

const MAX_GOALS: u64 = 16;

const MAX_TEXT_BYTES: u64 = 2000;

/// The water of a larger box could not be counted within a frame.
const MAX_CHUNKS: u64 = 64;

/// Starts a challenge in the world as it is, in place of any other. What was done before can no longer be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Challenge {
    /// Its name.
    pub title: String,
    /// What the player is told.
    #[serde(default)]
    pub brief: String,
    /// It is won when all of them are met at once.
    pub goals: Vec<Goal>,
    /// The seconds for which they must stay met.
    #[serde(default)]
    pub hold: f64,
    /// What a winner is judged by.
    #[serde(default)]
    pub score: Score,
    /// It is lost after this many seconds.
    pub time_limit: Option<f64>,
    /// It is lost when fans, pumps and carts have used this many kWh.
    pub energy_limit: Option<f64>,
    /// What the player may use. `None` is everything.
    pub tools: Option<Vec<Means>>,
    /// The structures and entities that must stay as they are, but for their doors.
    #[serde(default)]
    pub locked: Vec<EntityId>,
}

impl Challenge {
    /// With no limits, and scored by time.
    pub fn new(title: impl Into<String>, goals: impl IntoIterator<Item = Goal>) -> Self {
        Self {
            title: title.into(),
            brief: String::new(),
            goals: goals.into_iter().collect(),
            hold: 0.0,
            score: Score::Time,
            time_limit: None,
            energy_limit: None,
            tools: None,
            locked: Vec::new(),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.title.trim().is_empty() || self.goals.is_empty() {
            return Err(Error::BadCommand("a challenge needs a `title`, and one of `goals` or more".into()));
        }
        let text = (self.title.len() + self.brief.len()) as u64;
        adit_world::Error::check_limit("bytes in a challenge's title and brief", text, MAX_TEXT_BYTES)?;
        adit_world::Error::check_limit("goals", self.goals.len() as u64, MAX_GOALS)?;
        let hold = Some(self.hold).filter(|&hold| hold != 0.0);
        for (name, value) in
            [("hold", hold), ("time_limit", self.time_limit), ("energy_limit", self.energy_limit)]
        {
            value.map_or(Ok(()), |value| check_positive(name, value))?;
        }
        self.goals.iter().try_for_each(check_goal)
    }
}

/// Something that must be so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "goal", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Goal {
    /// The gas has cleared everywhere.
    Clear {
        /// In ppm.
        #[serde(default = "gas_limit")]
        below: f64,
    },
    /// Air that comes from outside passes near a point.
    Air {
        /// The point.
        #[serde(deserialize_with = "json::point")]
        at: DVec3,
        /// In metres.
        #[serde(default = "near")]
        within: f64,
        /// The least m³/s.
        flow: f64,
    },
    /// The player is near a point.
    Reach {
        /// The point.
        #[serde(deserialize_with = "json::point")]
        at: DVec3,
        /// In metres.
        #[serde(default = "near")]
        within: f64,
    },
    /// Little water is left in a box.
    Drain {
        /// One corner.
        #[serde(deserialize_with = "json::cell")]
        from: IVec3,
        /// The opposite one.
        #[serde(deserialize_with = "json::cell")]
        to: IVec3,
        /// In m³.
        below: f64,
    },
    /// Carts have tipped enough rock in a box.
    Haul {
        /// One corner.
        #[serde(deserialize_with = "json::cell")]
        from: IVec3,
        /// The opposite one.
        #[serde(deserialize_with = "json::cell")]
        to: IVec3,
        /// The least m³.
        volume: f64,
        /// The name of the only block that counts.
        block: Option<String>,
    },
}

fn gas_limit() -> f64 {
    Gas::LIMIT
}

fn near() -> f64 {
    3.0
}

/// What a winner is judged by. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Score {
    /// Seconds.
    #[default]
    Time,
    /// The kWh that fans, pumps and carts have used.
    Energy,
}

/// One way to change the world that a challenge may allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
#[non_exhaustive]
pub enum Means {
    /// Digging and building, by hand or with any tool but the blast.
    Blocks,
    /// Blasting.
    Blast,
    /// Adding a fan, or changing one.
    Fan,
    /// Adding, changing and removing structures of one kind.
    Structure(Kind),
}

impl Means {
    /// Its name in a script.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Blast => "blast",
            Self::Fan => "fan",
            Self::Structure(kind) => kind.name(),
        }
    }
}

impl From<Means> for &str {
    fn from(means: Means) -> Self {
        means.name()
    }
}

impl TryFrom<String> for Means {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let all = || {
            [Self::Blocks, Self::Blast, Self::Fan]
                .into_iter()
                .chain(Kind::ALL.iter().copied().map(Self::Structure))
        };
        all().find(|means| means.name() == name).ok_or_else(|| {
            let names: Vec<_> = all().map(Self::name).collect();
            format!("there is no tool {name:?}; the tools are: {}", names.join(", "))
        })
    }
}

fn check_goal(goal: &Goal) -> Result<()> {
    let check_place = |at: DVec3, within| match CellBox::WORLD.contains_point(at) {
        true => check_positive("within", within),
        false => Err(adit_world::Error::OutOfRange(at).into()),
    };
    match *goal {
        Goal::Clear { below } => check_positive("below", below),
        Goal::Air { at, within, flow } => check_place(at, within).and(check_positive("flow", flow)),
        Goal::Reach { at, within } => check_place(at, within),
        Goal::Drain { from, to, below } => {
            let cells = CellBox::new(from, to);
            cells.check_editable()?;
            adit_world::Error::check_limit("chunks in a goal's box", cells.chunk_count(), MAX_CHUNKS)?;
            check_positive("below", below)
        }
        Goal::Haul { volume, .. } => check_positive("volume", volume),
    }
}

fn check_positive(name: &str, value: f64) -> Result<()> {
    match value > 0.0 && value.is_finite() {
        true => Ok(()),
        false => Err(Error::BadCommand(format!("`{name}` must be over 0, not {value}"))),
    }
}
