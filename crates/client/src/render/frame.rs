//! What all the passes of one frame share.

use std::cell::Cell;
use std::ops::Range;

use adit_world::ChunkPos;
use glam::{DVec3, IVec3, Mat4, Vec2, Vec3, Vec4, vec3};

use super::burial::Burial;
use super::daylight::Daylight;
use super::gl::{Geometry, Program, State};
use super::programs::{Paint, Programs};
use super::view::{Lens, View};

/// Patterns on the ground repeat after this many metres, so that f32 can place them anywhere.
const PATTERN_PERIOD: f64 = 10_000.0;
/// Animations start again after this many seconds, so that f32 can time them.
const ANIMATION_PERIOD: f64 = 10_000.0;

/// What is round the eye.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Sky and lamp light, from 0 to 1.
    pub light: Vec2,
    pub submerged: bool,
    pub burial: Option<Burial>,
}

/// Where the shadow maps lie.
#[derive(Clone, Copy, Default)]
pub(super) struct ShadowPlaces {
    /// From a position to its place in each map.
    pub matrices: [Mat4; 2],
    /// The metres that a texel spans in each.
    pub texels: Vec2,
}

/// Which pixels of glass and water are drawn, by where they lie from the nearest water.
#[derive(Clone, Copy)]
pub(super) enum WaterSide {
    Before = -1,
    Both = 0,
    Behind = 1,
}

pub(super) struct Frame<'a> {
    pub view: View<'a>,
    pub lens: Lens,
    /// From clip space back to positions.
    pub unproject: Mat4,
    pub daylight: Daylight,
    pub shadows: ShadowPlaces,
    /// The place of a blast's flash, and its strength.
    pub flash: Vec4,
    pub surroundings: Surroundings,
    pub water_side: WaterSide,
    programs: &'a Programs,
    pub draw_calls: Cell<usize>,
}

impl<'a> Frame<'a> {
    pub fn new(view: View<'a>, programs: &'a Programs, surroundings: Surroundings) -> Self {
        let lens = view.lens();
        let mut daylight = Daylight::at(view.scenery.hour);
        if surroundings.burial.is_some() {
            Burial::darken(&mut daylight.hues);
        }
        Self {
            view,
            unproject: lens.matrix.inverse(),
            lens,
            daylight,
            shadows: ShadowPlaces::default(),
            flash: Vec4::ZERO,
            surroundings,
            water_side: WaterSide::Both,
            programs,
            draw_calls: Cell::new(0),
        }
    }

    /// `point` as shaders get it.
    pub fn relative(&self, point: DVec3) -> Vec3 {
        self.view.camera.relative(point)
    }

    /// Gets ready to draw for the camera. `None` if the driver refuses the program.
    pub fn begin(&self, paint: Paint, state: State) -> Option<&'a Program> {
        self.begin_through(&self.lens, paint, state)
    }

    pub fn begin_through(&self, lens: &Lens, paint: Paint, state: State) -> Option<&'a Program> {
        let program = self.programs.get(paint)?;
        program.bind();
        state.apply();
        program.set(c"u_view_projection", lens.matrix);
        self.tell_view(program);
        self.tell_light(program);
        Some(program)
    }

    pub fn draw(&self, geometry: &Geometry, indices: Range<u32>) {
        self.draw_instances(geometry, indices, 1);
    }

    pub fn draw_instances(&self, geometry: &Geometry, indices: Range<u32>, instances: usize) {
        geometry.draw_instances(indices, instances);
        self.draw_calls.set(self.draw_calls.get() + 1);
    }

    fn tell_view(&self, program: &Program) {
        let View { camera, scenery, .. } = self.view;
        let eye_chunk = ChunkPos::containing(camera.eye.floor().as_ivec3());
        program.set(c"u_forward", camera.forward().as_vec3());
        program.set(c"u_orthographic", f32::from(self.lens.parallel.is_some()));
        program.set(c"u_viewport", camera.viewport.as_vec2());
        let [at_eye, ahead] = [0.0, 1.0].map(|depth| camera.pixel_size(depth) as f32);
        program.set(c"u_pixel", Vec2::new(at_eye, ahead - at_eye));
        program.set(c"u_seconds", scenery.seconds.rem_euclid(ANIMATION_PERIOD) as f32);
        program.set(c"u_reach", self.relative(self.view.focus()).extend(self.view.reach() as f32));
        program.set(c"u_detail_reach", self.view.detail_reach() as f32);
        program.set(c"u_pattern_origin", camera.eye.rem_euclid(DVec3::splat(PATTERN_PERIOD)).as_vec3());
        program.set(
            c"u_cut",
            scenery.cutaway.map_or(f32::MAX, |height| (f64::from(height) - camera.eye.y) as f32),
        );
        program.set(c"u_water_side", f32::from(self.water_side as i8));
        program.set(c"u_eye_chunk", IVec3::from(eye_chunk));
        program.set(c"u_eye_offset", -self.relative(eye_chunk.origin().as_dvec3()));
    }

    fn tell_light(&self, program: &Program) {
        let (scenery, hues) = (self.view.scenery, self.daylight.hues);
        let Surroundings { light, submerged, .. } = self.surroundings;
        let least_light = match (scenery.cutaway, scenery.focus) {
            (Some(_), _) => 0.5,
            (None, Some(_)) => 0.12,
            (None, None) => 0.006,
        };
        let in_water = (hues.ambient + hues.key * 0.5) * light.x.powi(2) + light.y.powi(2) * 0.4 + 0.02;
        let water = (vec3(0.018, 0.15, 0.25) * in_water).extend(1.0);
        program.set(c"u_sun", self.daylight.sun);
        program.set(c"u_zenith", hues.zenith);
        program.set(c"u_horizon", hues.horizon);
        program.set(c"u_afterglow", hues.afterglow);
        program.set(c"u_key", self.daylight.key);
        program.set(c"u_key_color", hues.key);
        program.set(c"u_ambient", hues.ambient);
        program.set(c"u_outdoors", light.x.powi(2));
        program.set(c"u_submerged", if submerged { water } else { Vec4::ZERO });
        program.set(c"u_headlamp", f32::from(scenery.headlamp));
        program.set(c"u_flash", self.flash);
        program.set(c"u_least_light", least_light);
        program.set(c"u_shadow_near", self.shadows.matrices[0]);
        program.set(c"u_shadow_far", self.shadows.matrices[1]);
        program.set(c"u_shadow_texel", self.shadows.texels);
    }
}
