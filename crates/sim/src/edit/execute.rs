//! Carrying out a plan on the caller's thread.

use glam::DVec3;

use super::job::Job;
use super::plan::Plan;
use super::sandbox::Sandbox;
use crate::command::{Batch, Command};
use crate::systems::Access;
use crate::systems::player::{self, unit};
use crate::{Error, MAX_TICKS, Reply, Result, Steering};

impl Sandbox {
    /// All or nothing.
    pub fn execute(&mut self, plan: Plan) -> Result<Reply> {
        match plan {
            Plan::Job(job) => {
                self.load_revisited(&job);
                let finished = job.run(self.draft())?;
                Ok(self.finish(finished))
            }
            Plan::Direct(run) => run(self),
        }
    }

    /// A script that comes back to a chunk with a small edit is likely to again. Loaded, the chunk is
    /// not read from the file each time. A game's chunks are left to streaming.
    fn load_revisited(&mut self, job: &Job) {
        if let (Job::Blocks(edit), false) = (job, self.state.is_live())
            && let Some(reach) = edit.reach().filter(|reach| reach.chunk_count() <= 8)
        {
            for pos in reach.chunks() {
                if self.state.world.is_touched(pos) {
                    // The edit itself reports a damaged chunk.
                    let _ = self.state.world.load(pos);
                }
            }
        }
    }

    pub(super) fn batch(&mut self, batch: Batch) -> Result<Reply> {
        if batch.commands.iter().any(|command| matches!(command, Command::Undo(_) | Command::Redo(_))) {
            return Err(Error::BadCommand("a batch is one undo step, so it cannot hold undo or redo".into()));
        }
        let is_outermost = self.history.open();
        let mut replies = Vec::new();
        for (index, command) in batch.commands.into_iter().enumerate() {
            let reply = self.plan(command).and_then(|plan| self.execute(plan));
            replies.push(reply.map_err(|cause| Error::InBatch { index, cause: cause.into() })?);
        }
        if is_outermost {
            self.history.close();
        }
        Ok(Reply::Batch { replies })
    }

    pub(super) fn pass_time(&mut self, ticks: u64) -> Result<Reply> {
        adit_world::Error::check_limit("ticks", ticks, MAX_TICKS)?;
        for _ in 0..ticks {
            self.tick(Access::Everything);
            self.state.unload_surplus();
        }
        Ok(Reply::Ticked { active: self.state.active() })
    }

    pub(super) fn walk(&mut self, direction: DVec3, ticks: u64) -> Result<Reply> {
        let direction = unit(direction.with_y(0.0), "the level part of direction")?;
        let before =
            std::mem::replace(player::get_mut(&mut self.state.ledger).1, Steering::towards(direction));
        let reply = self.pass_time(ticks);
        let (player, steering) = player::get_mut(&mut self.state.ledger);
        *steering = before;
        if reply.is_ok() {
            player.halt();
        }
        reply
    }
}
