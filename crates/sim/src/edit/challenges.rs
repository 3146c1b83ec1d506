//! Starting a challenge, and holding edits to its rules.

use super::history::History;
use super::job::Job;
use super::plan::Plan;
use super::sandbox::Sandbox;
use crate::command::{Challenge, Means};
use crate::systems::referee;
use crate::{Reply, Result};

impl Sandbox {
    pub(super) fn start_challenge(&mut self, challenge: Challenge) -> Result<Reply> {
        referee::start(&mut self.state, challenge)?;
        // Otherwise undo would take back the flood or the blast that it is about.
        self.history = History::default();
        Ok(Reply::Done {})
    }

    /// Fails if a running challenge does not allow it.
    pub(super) fn permitted(&self, plan: Plan) -> Result<Plan> {
        match &plan {
            Plan::Job(Job::Blocks(_) | Job::Define(_)) => referee::check_means(&self.state, Means::Blocks)?,
            Plan::Job(Job::Blast(_)) => referee::check_means(&self.state, Means::Blast)?,
            Plan::Job(Job::Carry(carry)) if referee::running(&self.state).is_some() => {
                referee::check_means(&self.state, Means::Blocks)?;
                referee::check_rows(&self.state, &carry.rows(&self.state.scene, self.state.ledger.rows())?)?;
            }
            Plan::Job(Job::Rows(rows, _)) => referee::check_rows(&self.state, rows)?,
            Plan::Job(Job::Release(_) | Job::Copy(_) | Job::Carry(_) | Job::Revert(..) | Job::Cancel(_))
            | Plan::Direct(_) => {}
        }
        Ok(plan)
    }
}
