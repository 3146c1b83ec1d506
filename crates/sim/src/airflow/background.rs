//! Keeping the game's airflow up to date on rayon.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use adit_mesher::structure::Scene;
use adit_world::World;

use super::Airflow;
use crate::Result;

/// One job at a time: edits made meanwhile share the next.
pub(crate) struct BackgroundAirflow {
    latest: Result<Arc<Airflow>>,
    job: Option<Receiver<Result<Airflow>>>,
    is_stale: bool,
}

impl BackgroundAirflow {
    pub fn new() -> Self {
        Self { latest: Ok(Arc::default()), job: None, is_stale: true }
    }

    pub fn latest(&self) -> &Result<Arc<Airflow>> {
        &self.latest
    }

    pub fn is_pending(&self) -> bool {
        self.is_stale || self.job.is_some()
    }

    /// Any edit may matter: digging opens a portal.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub fn poll(&mut self, scene: &Scene, world: &World) {
        match self.job.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(solved)) if solved.as_ref() != self.latest.as_deref() => {
                self.latest = solved.map(Arc::new)
            }
            _ => {}
        }
        self.job = std::mem::take(&mut self.is_stale).then(|| {
            let (scene, world, (report, job)) = (scene.clone(), world.clone(), mpsc::channel());
            rayon::spawn(move || {
                drop(report.send(Airflow::solve(&scene, &world, Airflow::STANDARD_DENSITY)))
            });
            job
        });
    }
}
