//! The renderer: brings its meshes up to date with a world, and draws them in order.

use std::path::Path;
use std::time::{Duration, Instant};

use adit_assets::Side;
use adit_sim::{Changes, Sim};
use adit_world::{BlockId, ChunkPos, World};
use anyhow::{Context, Result, bail};
use glam::{DVec3, IVec3, UVec2, Vec2};

use super::blasts::Blasts;
use super::burial::Burial;
use super::canvas::{Canvas, CanvasOptions};
use super::chips::Chips;
use super::cubes::Cubes;
use super::far::Far;
use super::figures::{Figures, Timings};
use super::frame::{Frame, Surroundings, WaterSide};
use super::gl::{Borrow, Driver, Indices, take_gl_error};
use super::layers::layers;
use super::light_atlas::LightAtlas;
use super::look::Look;
use super::looks::Looks;
use super::marks::Marks;
use super::overlay::Overlay;
use super::preview::Preview;
use super::programs::Programs;
use super::puffs::Puffs;
use super::quality::Quality;
use super::shadows::Shadows;
use super::snapshot::Snapshot;
use super::structures::{self, Structures};
use super::textures::Textures;
use super::view::View;
use super::voxels::{Detail, Passes, Placed, Update};
use super::{entities, held, lamps, smoke};

/// The time that an update may take before finished meshes wait for the next one.
const UPLOAD_BUDGET: Duration = Duration::from_millis(2);

/// Draws one world. It lives inside the window.
pub struct Renderer {
    driver: Driver,
    programs: Programs,
    /// The indices that all quads share.
    quads: Indices,
    textures: Textures,
    canvas: Option<Canvas>,
    shadows: Option<Shadows>,
    marks: Marks,
    cubes: Cubes,
    puffs: Puffs,
    preview: Option<Preview>,
    chips: Chips,
    blasts: Blasts,
    looks: Looks,
    detail: Detail,
    far: Far,
    structures: Structures,
    update_times: Timings,
    /// The quads and the draw calls of the last frame.
    drawn: (usize, usize),
    /// An error that OpenGL has reported since the last check.
    gl_error: Option<&'static str>,
}

impl Renderer {
    /// Fails if the driver's OpenGL is too old.
    pub fn new(world: &World) -> Result<Self> {
        let driver = Driver::current()?;
        // Earlier errors are not the renderer's.
        take_gl_error();
        let _gl = Borrow::new();
        let quads = Indices::new(&[]);
        layers().limit = driver.max_layers as usize;
        let looks = Looks::new(world.registry());
        Ok(Self {
            programs: Programs::new(driver.shader_header),
            textures: Textures::new(),
            canvas: None,
            shadows: None,
            marks: Marks::new(&quads),
            cubes: Cubes::new(&quads),
            puffs: Puffs::new(&quads),
            preview: None,
            chips: Chips::default(),
            blasts: Blasts::default(),
            detail: Detail::new(world, &looks, &quads, LightAtlas::new(driver.max_volume_size)),
            far: Far::new(&quads),
            structures: Structures::default(),
            update_times: Timings::default(),
            drawn: (0, 0),
            gl_error: take_gl_error(),
            looks,
            quads,
            driver,
        })
    }

    pub fn gl_name(&self) -> &str {
        &self.driver.name
    }

    /// The settings to start with on this driver.
    pub fn suggested_quality(&self) -> Quality {
        if self.driver.is_software() { Quality::LOW } else { Quality::HIGH }
    }

    /// Chooses the chunks that `sim` keeps loaded, and brings meshes and light up to date with `changes`,
    /// which must be all since the last call. A small change shows in the next [`Self::draw`].
    /// It never waits for a background job.
    pub fn update(&mut self, sim: &mut Sim, changes: &Changes, view: &View) {
        self.structures.build_linings(sim.structures(), view);
        let started = Instant::now();
        // The panels may have left one.
        take_gl_error();
        let _gl = Borrow::new();
        if sim.world().registry().is_redefined_since(self.looks.registry()) {
            self.far.restyle();
        }
        self.looks.follow(sim.world().registry());
        let world = sim.world().clone();
        let update = Update {
            world: &world,
            looks: &self.looks,
            view,
            changes: &changes.cells,
            columns: &self.far.detail_columns(view),
            loading: sim.is_loading(),
            deadline: started + UPLOAD_BUDGET,
        };
        if let Some(chunks) = self.detail.update(&update) {
            sim.keep_loaded(chunks.iter().copied());
        }
        self.far.update(&update, |column| self.detail.is_meshed(column));
        self.chips.advance(sim.world(), view.scenery.seconds);
        self.blasts.forget_before(view.scenery.seconds);
        self.gl_error = self.gl_error.or(take_gl_error());
        self.update_times.record(started.elapsed());
    }

    /// Whether all that the last update's view reaches is ready to draw.
    pub fn is_complete(&self) -> bool {
        self.detail.is_complete() && self.far.is_complete() && self.structures.is_complete()
    }

    /// Whether a frame would show any block.
    pub fn shows_blocks(&self, view: &View) -> bool {
        let lens = view.lens();
        placed(&self.detail, &self.far, view).any(|chunk| chunk.shows_faces(&lens))
    }

    /// Throws chips of a block that was at `cell`.
    pub fn break_block(&mut self, world: &World, cell: IVec3, block: BlockId) {
        self.chips.burst(cell, Look::of(world.registry().block(block)).paint(Side::Side));
    }

    /// Raises the dust of a blast at the scenery's time `seconds`.
    pub fn blast(&mut self, world: &World, centre: DVec3, radius: f64, seconds: f64, flashes: bool) {
        self.blasts.set_off(world, centre, radius, seconds, flashes);
    }

    /// Draws a frame to the window.
    pub fn draw(&mut self, sim: &Sim, view: &View, overlay: &Overlay) {
        let gl = Borrow::new();
        self.prepare(view, overlay);
        let Some(canvas) = &self.canvas else { return };
        let mut frame = Frame::new(*view, &self.programs, self.surroundings(sim.world(), view));
        frame.flash = self.blasts.flash(view.camera, view.scenery.seconds);
        let chunks = Passes::new(placed(&self.detail, &self.far, view));
        let in_reach = structures::in_reach(sim.structures(), view);
        self.structures.update(&in_reach);
        let parts = self.structures.parts(&in_reach, sim, &frame);
        self.textures.follow_layers(self.driver.max_layers);
        self.textures.bind(!in_reach.is_empty());
        self.detail.light.bind();
        if let Some(shadows) = &self.shadows {
            frame.shadows = shadows.draw(&frame, |lens| {
                chunks.cast(&frame, lens);
                parts.cast(&frame, lens);
            });
        }

        canvas.begin();
        let rock = frame.surroundings.burial.and_then(|burial| burial.sheet(view, &self.looks));
        self.cubes.draw(&frame, rock.as_slice());
        chunks.draw_opaque(&frame);
        canvas.draw_sky(&frame);
        chunks.draw_rim(&frame);
        parts.draw_opaque(&frame);
        let mut cubes = entities::cubes(sim, &self.looks, &frame);
        cubes.extend(lamps::cubes(sim.structures(), &self.looks, &frame));
        if view.quality.particles {
            cubes.extend(self.chips.cubes(&frame));
            cubes.extend(structures::dust(&in_reach, sim, view));
        }
        self.cubes.draw(&frame, &cubes);
        draw_see_through(&mut frame, canvas, &chunks, &parts);
        let smoke = smoke::puffs(sim.gas(), view).into_iter().chain(overlay.puffs.iter().copied());
        let dust = self.blasts.dust(view.scenery.seconds).filter(|_| view.quality.particles);
        self.puffs.draw(&frame, smoke.chain(dust));
        self.marks.draw(&frame, &structures::traces(&in_reach, sim, view));
        if let Some((preview, model)) = self.preview.as_mut().zip(overlay.model.as_ref()) {
            preview.draw(&frame, &self.quads, model);
        }
        self.marks.draw(&frame, overlay);
        if let Some(held) = &view.scenery.held {
            held::draw(held, &frame, &self.cubes);
        }
        canvas.finish(&frame);
        canvas.finished().show(&gl);
        self.drawn = (chunks.quads.get(), frame.draw_calls.get());
        self.gl_error = self.gl_error.or(take_gl_error());
    }

    /// Fails if the driver could not draw all of the last frame.
    pub fn check(&mut self) -> Result<()> {
        let Driver { name, version, max_picture_size, .. } = &self.driver;
        let gl_error = self.gl_error.take();
        let unusable = self.canvas.as_ref().filter(|canvas| !canvas.is_usable);
        let fault = if let Some(UVec2 { x, y }) = unusable.map(|canvas| canvas.options.size) {
            format!("cannot draw {x}x{y} pixels; its limit is {max_picture_size} a side")
        } else if let Some(failure) = self.programs.failure() {
            failure.to_owned()
        } else if let Some(error) = gl_error {
            format!("reported {error}")
        } else {
            return Ok(());
        };
        bail!("the graphics driver ({name}, OpenGL {version}) {fault}")
    }

    /// Copies the last frame from the GPU.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let _gl = Borrow::new();
        Ok(self.canvas.as_ref().context("nothing has been drawn yet")?.snapshot())
    }

    /// Saves the last frame as a PNG file.
    pub fn screenshot(&self, path: &Path) -> Result<()> {
        self.snapshot()?.save(path)
    }

    pub fn figures(&self) -> Figures {
        let (detail, far) = (self.detail.size(), self.far.size());
        Figures {
            quads: self.drawn.0,
            draw_calls: self.drawn.1,
            chunks: detail.0 + far.0,
            pending_chunks: self.detail.pending() + self.far.pending(),
            mesh_bytes: detail.1 + far.1,
            remesh_p50_us: self.detail.remesh_times.percentile(50) * 1e6,
            remesh_p99_us: self.detail.remesh_times.percentile(99) * 1e6,
            update_p99_ms: self.update_times.percentile(99) * 1e3,
        }
    }

    /// Makes what the view's size and effects need, and frees what they do not.
    fn prepare(&mut self, view: &View, overlay: &Overlay) {
        let quality = view.quality;
        self.programs.suit(quality);
        let options = CanvasOptions {
            size: view.camera.viewport.max(UVec2::ONE),
            samples: if quality.anti_aliasing { self.driver.max_samples.min(4) } else { 0 },
            bloom: quality.bloom,
        };
        if self.canvas.as_ref().is_none_or(|canvas| canvas.options != options) {
            self.canvas = None;
            self.canvas = Some(Canvas::new(options));
            self.textures.filter(quality.anti_aliasing, self.driver.is_software());
        }
        self.shadows = quality.shadows.then(|| self.shadows.take().unwrap_or_else(Shadows::new));
        self.preview = overlay.model.as_ref().map(|placed| {
            let kept = self.preview.take().filter(|preview| preview.shows(&placed.model));
            kept.unwrap_or_else(|| Preview::new(&placed.model))
        });
    }

    fn surroundings(&self, world: &World, view: &View) -> Surroundings {
        let burial = Burial::of(world, view);
        if view.scenery.focus.is_some() {
            return Surroundings { light: Vec2::X, submerged: false, burial };
        }
        let eye = view.camera.eye;
        let cell = eye.floor().as_ivec3();
        let liquid = |cell| {
            world
                .loaded(ChunkPos::containing(cell))
                .map_or(0, |chunk| self.looks.get(chunk.get(cell)).liquid_height)
        };
        let (height, above) = (liquid(cell), liquid(cell.saturating_add(IVec3::Y)));
        let submerged = height > 0 && (above > 0 || (eye.y - eye.y.floor()) * 16.0 < f64::from(height));
        Surroundings { light: self.detail.light_at(eye), submerged, burial }
    }
}

/// Blends water and glass over the picture: first what lies behind the nearest water, and then the rest.
fn draw_see_through(frame: &mut Frame, canvas: &Canvas, chunks: &Passes, parts: &structures::Parts) {
    let mut sides = &[WaterSide::Both][..];
    if chunks.shows_water(&frame.lens) {
        if frame.view.quality.rippling_water {
            canvas.share();
        }
        if chunks.shows_glass(&frame.lens) || parts.shows_see_through(&frame.lens) {
            canvas.find_water(|| chunks.cast_water(frame));
            sides = &[WaterSide::Behind, WaterSide::Before];
        }
    }
    for &side in sides {
        frame.water_side = side;
        chunks.draw_water(frame);
        chunks.draw_glass(frame);
        parts.draw_see_through(frame);
    }
}

/// The chunks to draw, near and far.
fn placed<'a>(detail: &'a Detail, far: &'a Far, view: &View) -> impl Iterator<Item = Placed<'a>> {
    detail.placed(view, |column| !far.covers(column)).chain(far.placed(view))
}
