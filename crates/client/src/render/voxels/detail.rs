//! The chunks that are drawn at full detail: their plan, and their meshes and light on the GPU.

use std::sync::Arc;
use std::time::Instant;

use adit_mesher::Face;
use adit_sim::Task;
use adit_world::{CHUNK_SIZE, CellBox, ChunkPos, World};
use glam::{DVec3, IVec2, IVec3, Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::buffer::ChunkBuffer;
use super::passes::Placed;
use super::plan::{Brief, Plan};
use super::schedule::{Renewal, Schedule};
use super::vertices::group;
use crate::render::figures::Timings;
use crate::render::gl::Indices;
use crate::render::light_atlas::LightAtlas;
use crate::render::looks::Looks;
use crate::render::view::View;

/// What one update works from.
pub(in crate::render) struct Update<'a> {
    pub world: &'a World,
    pub looks: &'a Looks,
    pub view: &'a View<'a>,
    /// Where cells have changed since the last update.
    pub changes: &'a [CellBox],
    /// The columns to draw.
    pub columns: &'a [IVec2],
    /// Whether chunks that were asked for are still being loaded.
    pub loading: bool,
    /// Meshes that are not uploaded by then wait for the next update.
    pub deadline: Instant,
}

pub(in crate::render) struct Detail {
    schedule: Schedule,
    plan: Arc<Plan>,
    /// What the latest plan is for, be it ready or not. `None` if that plan is out of date.
    brief: Option<Brief>,
    /// The plan that is being made, and the revision that it sees.
    planning: Task<(Plan, u64)>,
    buffers: FxHashMap<ChunkPos, ChunkBuffer>,
    quads: Indices,
    pub light: LightAtlas,
    pub remesh_times: Timings,
}

impl Detail {
    pub fn new(world: &World, looks: &Looks, quads: &Indices, light: LightAtlas) -> Self {
        Self {
            schedule: Schedule::new(world, looks),
            plan: Arc::default(),
            brief: None,
            planning: Task::default(),
            buffers: FxHashMap::default(),
            quads: quads.clone(),
            light,
            remesh_times: Timings::default(),
        }
    }

    /// Gives the chunks to keep loaded, most wanted first, whenever they change.
    pub fn update(&mut self, update: &Update) -> Option<&[ChunkPos]> {
        let replanned = self.take_plan();
        let (plan, cutaway) = (&self.plan, update.view.scenery.cutaway);
        let at_once = self
            .schedule
            .advance((update.world, update.looks), cutaway, update.changes, |pos| plan.covers(pos));
        self.show(at_once);
        self.make_plan(update);
        while let Some(renewals) = self.schedule.receive() {
            self.show(renewals);
            if Instant::now() > update.deadline {
                break;
            }
        }
        self.schedule.start_jobs(update.loading || replanned);
        replanned.then_some(&self.plan.loaded)
    }

    /// The chunks that wait for a mesh or for light.
    pub fn pending(&self) -> usize {
        self.schedule.pending()
    }

    pub fn is_complete(&self) -> bool {
        self.brief.is_some() && !self.planning.is_running() && self.pending() == 0
    }

    /// Whether all that shows of a column from outside has been meshed.
    pub fn is_meshed(&self, column: IVec2) -> bool {
        self.plan.surfaces.get(&column).is_some_and(|layers| {
            let mut chunks = layers.iter().map(|&y| ChunkPos::new(column.x, y, column.y));
            chunks.all(|pos| !pos.is_in_world() || self.schedule.is_meshed(pos))
        })
    }

    /// The number of chunks that have faces, and the bytes of all buffers.
    pub fn size(&self) -> (usize, usize) {
        let with_faces = self.buffers.values().filter(|buffer| buffer.has_faces());
        (with_faces.count(), self.buffers.values().map(ChunkBuffer::bytes).sum())
    }

    /// Sky and lamp light from 0 to 1. Rock is dark, and unknown chunks are in daylight.
    pub fn light_at(&self, point: DVec3) -> Vec2 {
        let pos = ChunkPos::containing(point.floor().as_ivec3());
        self.schedule.lighting().get(pos).map_or(Vec2::X, |light| {
            light.sample((point - pos.origin().as_dvec3()).as_vec3()).unwrap_or_default() / 15.0
        })
    }

    /// The chunks to draw: those in the columns that `shows`, and not above a cutaway.
    pub fn placed(&self, view: &View, shows: impl Fn(IVec2) -> bool) -> impl Iterator<Item = Placed<'_>> {
        let ceiling = view.scenery.cutaway.unwrap_or(i32::MAX);
        let is_indoors = self.light_at(view.focus()).x < 0.9;
        self.buffers.iter().filter_map(move |(&pos, buffer)| {
            let is_shown = |pos: ChunkPos| pos.origin().y < ceiling && shows(IVec3::from(pos).xz());
            let is_capped = |face: Face| {
                let (run, next) = (group::CAPS + face as usize, pos.offset(face.normal()));
                let is_missing = || !self.schedule.is_meshed(next) || !is_shown(next);
                let may_be_dark = || {
                    let leads_sideways =
                        face.normal().y == 0 && (is_indoors || self.plan.touched.contains(&pos));
                    leads_sideways || self.plan.is_buried(next)
                };
                buffer.has(run..run + 1) && next.origin().y < ceiling && may_be_dark() && is_missing()
            };
            is_shown(pos).then(|| {
                let mut placed = Placed::new(view, buffer, pos.origin(), 1);
                placed.light = self.light.slot(pos);
                placed.caps = Face::ALL.map(is_capped);
                placed
            })
        })
    }

    /// Whether a new plan has arrived.
    fn take_plan(&mut self) -> bool {
        let Some((plan, revision)) = self.planning.poll() else { return false };
        for pos in self.schedule.keep(&plan.meshed, revision) {
            self.buffers.remove(&pos);
            self.light.remove(pos);
        }
        self.plan = Arc::new(plan);
        true
    }

    fn make_plan(&mut self, update: &Update) {
        let is_new = |pos: ChunkPos| {
            !self.plan.touched.contains(&pos) && (self.planning.is_running() || self.plan.covers(pos))
        };
        let brief = Brief {
            columns: update.columns.to_vec(),
            focus: ChunkPos::containing(update.view.focus().floor().as_ivec3()),
            vertical_reach: update.view.reach() as i32 * 2 / CHUNK_SIZE + 1,
            cutaway: update.view.scenery.cutaway,
        };
        if update.changes.iter().flat_map(|cells| cells.chunks()).any(is_new)
            || self.brief.as_ref() != Some(&brief)
        {
            self.brief = None;
        }
        if self.brief.is_none() && !self.planning.is_running() {
            let (world, last) = (update.world.clone(), Arc::clone(&self.plan));
            self.brief = Some(brief.clone());
            let revision = self.schedule.revision();
            self.planning = Task::queue(move || (Plan::new(&world, &brief, &last.heights), revision));
        }
    }

    /// An old mesh stays until this replaces it.
    fn show(&mut self, renewals: Vec<Renewal>) {
        for renewal in renewals {
            match renewal {
                Renewal::Vertices(pos, took) => {
                    let Some(vertices) = self.schedule.vertices(pos) else { continue };
                    if let Some(took) = took.filter(|_| vertices.quad_count() > 0) {
                        self.remesh_times.record(took);
                    }
                    match ChunkBuffer::upload(vertices, &self.quads) {
                        Some(buffer) => self.buffers.insert(pos, buffer),
                        None => self.buffers.remove(&pos),
                    };
                }
                Renewal::Light(pos, layers) => self.light.renew(self.schedule.lighting(), pos, layers),
            }
        }
    }
}
