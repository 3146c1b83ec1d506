//! What each command does.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::{Block, CellBox, Region, Shape, blocks};
use glam::DVec3;

use super::{Job, State};
use crate::command::{Batch, Command};
use crate::history::Direction;
use crate::player::unit;
use crate::{Airflow, Error, Hit, MAX_TICKS, Reply, Result, Steering};

/// A command, sorted by whether it could run on another thread.
pub(crate) enum Plan {
    Job(Job),
    Other(Command),
}

impl State {
    pub fn plan(&self, command: Command) -> Result<Plan> {
        let travel = |direction, command| self.travel_job(direction).map_or(Plan::Other(command), Plan::Job);
        Ok(Plan::Job(Job::Edit(match command {
            Command::Set(set) => set.edit(),
            Command::Fill(fill) => fill.edit(),
            Command::Sphere(sphere) => sphere.edit(),
            Command::Cylinder(cylinder) => cylinder.edit(),
            Command::Flatten(flatten) => flatten.edit(),
            Command::Paste(paste) => paste.edit(self.clipboard.as_ref()),
            Command::Place(place) => place.edit(),
            Command::Blast(blast) => return Ok(Plan::Job(Job::Blast(blast))),
            Command::Add(add) if self.is_live && add.is_large() => {
                return Ok(Plan::Job(Job::Add(Box::new(self.structures.fork()), add.structures)));
            }
            Command::Undo(_) => return Ok(travel(Direction::Undo, command)),
            Command::Redo(_) => return Ok(travel(Direction::Redo, command)),
            other => return Ok(Plan::Other(other)),
        }?)))
    }

    /// All or nothing.
    pub fn execute(&mut self, plan: Plan) -> Result<Reply> {
        let command = match plan {
            Plan::Job(job) => {
                self.load_revisited(&job);
                return job.run(self.draft()).map(|finished| self.finish(finished));
            }
            Plan::Other(command) => command,
        };
        match command {
            Command::Get(get) => {
                let id = self.world.get(get.at)?;
                Ok(Reply::Block { block: self.world.registry().block(id).name().to_owned() })
            }
            Command::Count(count) => self.count(CellBox::new(count.from, count.to)),
            Command::Raycast(ray) => {
                let stops = |block: &Block| block.shape() != Shape::Empty;
                Ok(Reply::Ray { hit: self.raycast(ray.origin, ray.direction, ray.max, stops)? })
            }
            Command::GetLight(light) => {
                let light = self.world.light(light.at)?;
                Ok(Reply::Light { sky: light.sky(), lamp: light.lamp() })
            }
            Command::SolveAirflow(air) => {
                Airflow::solve(self.structures.scene(), &self.world, air.density).map(Reply::Airflow)
            }
            Command::Hash(_) => Ok(Reply::Hash { hash: self.hash()? }),
            Command::CopyBox(copy) => {
                self.clipboard = Some(Arc::new(self.world.copy(CellBox::new(copy.from, copy.to))?));
                Ok(Reply::Done {})
            }
            Command::Undo(_) => self.travel(Direction::Undo),
            Command::Redo(_) => self.travel(Direction::Redo),
            Command::Batch(batch) => self.atomically(|state| state.batch(batch)),
            Command::Tick(tick) => self.pass_time(tick.count, None),
            Command::Walk(walk) => {
                let direction = unit(walk.direction.with_y(0.0), "the level part of direction")?;
                self.pass_time(walk.ticks, Some(Steering::towards(direction)))
            }
            Command::Teleport(to) => {
                self.with_player(|player, _| player.teleport(&to)).map(|()| Reply::Done {})
            }
            Command::GetPlayer(_) => {
                Ok(Reply::Player { at: self.player().position(), on_ground: self.is_player_supported() })
            }
            Command::Add(add) => self.add(add),
            Command::Update(update) => self.update(update),
            Command::Remove(remove) => self.remove(remove),
            Command::ToggleDoor(toggle) => self.toggle_door(toggle),
            Command::List(list) => Ok(self.list(list.kind)),
            Command::Describe(describe) => self.describe(&describe.id),
            Command::Project(project) => self.project(project),
            edit @ (Command::Set(_)
            | Command::Fill(_)
            | Command::Sphere(_)
            | Command::Cylinder(_)
            | Command::Flatten(_)
            | Command::Blast(_)
            | Command::Paste(_)
            | Command::Place(_)) => self.execute(self.plan(edit)?),
        }
    }

    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max: f64,
        stops: impl Fn(&Block) -> bool,
    ) -> Result<Option<Hit>> {
        let block = self.world.raycast(origin, direction, max, stops)?.map(|hit| Hit {
            distance: hit.distance,
            normal: hit.normal.map(|normal| normal.as_dvec3()),
            cell: Some(hit.cell),
            id: None,
            door: None,
        });
        Ok(self.with_structures(block, origin, unit(direction, "direction")?, max))
    }

    pub fn hash(&self) -> Result<u64> {
        Ok(self.world.content_hash()?.wrapping_add(self.structures.hash()))
    }

    fn count(&self, cells: CellBox) -> Result<Reply> {
        let (mut names, mut eighths) = (BTreeMap::new(), 0);
        for (id, cells) in self.world.count(&Region::cuboid(cells)?)? {
            let block = self.world.registry().block(id);
            if id != blocks::AIR {
                *names.entry(block.name().to_owned()).or_default() += cells;
            }
            if block.shape() == Shape::Liquid {
                eighths += cells * u64::from(block.state());
            }
        }
        let water = eighths as f64 / f64::from(blocks::WATER_LEVELS);
        Ok(Reply::Counted { filled: names.values().sum(), blocks: names, water })
    }

    fn batch(&mut self, batch: Batch) -> Result<Reply> {
        if batch.commands.iter().any(|command| matches!(command, Command::Undo(_) | Command::Redo(_))) {
            return Err(Error::BadCommand("a batch is one undo step, so it cannot hold undo or redo".into()));
        }
        let is_outermost = self.history.open();
        let replies = batch.commands.into_iter().enumerate().map(|(index, command)| {
            self.execute(Plan::Other(command)).map_err(|cause| Error::InBatch { index, cause: cause.into() })
        });
        let replies = replies.collect::<Result<_>>()?;
        if is_outermost {
            self.history.close();
        }
        Ok(Reply::Batch { replies })
    }

    fn pass_time(&mut self, ticks: u64, walk: Option<Steering>) -> Result<Reply> {
        adit_world::Error::check_limit("ticks", ticks, MAX_TICKS)?;
        let before = self.with_player(|_, steering| std::mem::replace(steering, walk.unwrap_or(*steering)));
        for _ in 0..ticks {
            self.tick();
            self.unload_surplus();
        }
        self.with_player(|player, steering| {
            *steering = before;
            if walk.is_some() {
                player.halt();
            }
        });
        Ok(Reply::Ticked { active: self.active() })
    }
}
