//! Ducts, laneways, walls, pipes, cylinders, cables and their fans.

mod air;
mod buffer;
mod fan;
mod linings;
mod material;
mod passes;
mod speed_scale;

use std::sync::Arc;

use adit_assets::Surface as Picture;
use adit_mesher::structure::{Bounds, Built, FanState, KindMask, Scene, Shape, StructureMesh};
use adit_sim::{Airway, Sim};
use glam::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4, vec3};
use rustc_hash::FxHashMap;

pub(super) use self::air::dust;
use self::air::{airway, trace_air};
use self::buffer::MeshBuffer;
use self::fan::{FanMesh, HALF_LENGTH};
use self::linings::LiningJobs;
use self::material::Material;
use self::passes::Part;
pub(super) use self::passes::Parts;
pub use self::speed_scale::SpeedScale;
use super::frame::Frame;
use super::overlay::{Overlay, Pen};
use super::view::{Extent, View};

const HIGHLIGHT: Vec3 = vec3(1.0, 0.8, 0.25);
const SELECTED: Vec4 = Vec4::new(1.0, 0.42, 0.05, 0.22);
const HOVERED: Vec4 = Vec4::new(0.5, 0.75, 1.0, 0.12);
/// Turns of a fan in a second: few enough for the eye to follow.
const FAN_SPEED: f64 = 1.3;

/// The GPU's copies of the meshes of the structures in reach.
#[derive(Default)]
pub(super) struct Structures {
    /// Made when the first structure comes into reach.
    fan: Option<FanMesh>,
    /// By the mesh's address, which holding the mesh keeps from being used again.
    buffers: FxHashMap<*const StructureMesh, (Arc<StructureMesh>, MeshBuffer)>,
    linings: LiningJobs,
}

/// The structures that a view reaches and may be large enough to see.
pub(super) fn in_reach<'a>(scene: &'a Scene, view: &View) -> Vec<&'a Built> {
    let mut found = scene.in_box(reach_of(view), KindMask::ALL);
    found.retain(|built| {
        let (min, max) = (built.bounds().min(), built.bounds().max());
        min.distance(max) > view.camera.pixel_size(view.camera.eye.clamp(min, max).distance(view.camera.eye))
    });
    found
}

fn reach_of(view: &View) -> Bounds {
    let reach = DVec3::new(1.0, 2.0, 1.0) * view.reach();
    Bounds::new(view.focus() - reach, view.focus() + reach)
}

/// The meshes that can be drawn without waiting for a lining to be built.
fn ready_meshes(built: &Built) -> impl Iterator<Item = &Arc<StructureMesh>> {
    let whole = if built.lining().is_empty() { built.meshes() } else { &[] };
    whole.iter().chain(built.lining().iter().filter_map(|piece| piece.latest_mesh()))
}

/// The lines that the view asks for: the edges of cylinders in black, and the air in laneways and dug space.
pub(super) fn traces(structures: &[&Built], sim: &Sim, view: &View) -> Overlay {
    let mut overlay = Overlay::default();
    if view.scenery.wireframe {
        let cylinders = structures.iter().filter_map(|built| built.structure().shape.as_cylinder());
        for [from, to] in cylinders.flat_map(|cylinder| cylinder.wireframe()) {
            overlay.line(from, to, Pen::new([0, 0, 0, u8::MAX]).width(1.2));
        }
    }
    if view.scenery.air_speeds {
        trace_air(structures, sim, view, &mut overlay);
    }
    overlay
}

impl Structures {
    /// Builds the linings that the view needs: near ones at once, and the rest in the background.
    pub fn build_linings(&mut self, scene: &Scene, view: &View) {
        let reach = reach_of(view);
        let pieces = in_reach(scene, view).into_iter().flat_map(Built::lining);
        self.linings.update(pieces.filter(|piece| piece.reach().overlaps(reach)), view.focus());
    }

    /// Whether no lining in reach is still to be built.
    pub fn is_complete(&self) -> bool {
        self.linings.is_idle()
    }

    /// Uploads the meshes that are new, and frees those that `structures` no longer have.
    pub fn update(&mut self, structures: &[&Built]) {
        if !structures.is_empty() {
            self.fan.get_or_insert_with(FanMesh::new);
        }
        let mut before = std::mem::take(&mut self.buffers);
        for mesh in
            structures.iter().flat_map(|built| ready_meshes(built)).filter(|mesh| !mesh.parts.is_empty())
        {
            let kept = before.remove(&Arc::as_ptr(mesh));
            self.buffers
                .insert(Arc::as_ptr(mesh), kept.unwrap_or_else(|| (Arc::clone(mesh), MeshBuffer::new(mesh))));
        }
    }

    /// What there is to draw of the `structures` of the last update.
    pub fn parts(&self, structures: &[&Built], sim: &Sim, frame: &Frame) -> Parts<'_> {
        let mut parts = Vec::new();
        for built in structures {
            self.add_parts(built, sim, frame, &mut parts);
        }
        parts.sort_by_cached_key(|part| part.extent.distance(Vec3::ZERO).to_bits());
        Parts(parts)
    }

    fn add_parts<'a>(&'a self, built: &Built, sim: &Sim, frame: &Frame, parts: &mut Vec<Part<'a>>) {
        let view = &frame.view;
        let (structure, camera, scenery) = (built.structure(), view.camera, view.scenery);
        let picked = match scenery.selected.contains(built.id()) {
            true => Some(SELECTED),
            false => (scenery.hovered.as_ref() == Some(built.id())).then_some(HOVERED),
        };
        let highlight = picked.unwrap_or(HIGHLIGHT.extend(if structure.highlight { 0.25 } else { 0.0 }));
        let is_lining = matches!(structure.shape, Shape::Laneway(_));
        let airway = airway(sim, built);
        let colored_air = airway.filter(|_| is_lining && scenery.air_speeds);
        // Underground, far tunnels would paint over the walls at hand. Their lines still show.
        let is_outdoors = frame.surroundings.light.x > 0.9;
        let has_ghost = scenery.x_ray || picked.is_some() || (colored_air.is_some() && is_outdoors);
        let mount = built.fan();
        // A ball is cut from the duct or the wall, to show the fan in it.
        let gap = mount.filter(|mount| mount.is_inset).map_or(Vec4::ZERO, |mount| {
            camera.relative(mount.centre).extend((mount.radius * 0.93).hypot(mount.half_length * 0.8) as f32)
        });

        for (mesh, buffer) in ready_meshes(built).filter_map(|mesh| self.buffers.get(&Arc::as_ptr(mesh))) {
            for (surface, indices) in &buffer.parts {
                let material = Material::of(&structure.shape, *surface, sim.world().registry());
                let part = Part {
                    geometry: &buffer.geometry,
                    indices: indices.clone(),
                    model: Mat4::from_translation(camera.relative(mesh.origin)),
                    extent: Extent {
                        min: camera.relative(mesh.bounds.min()),
                        max: camera.relative(mesh.bounds.max()),
                    },
                    material: airway.map_or(material, |airway| material.carrying(&structure.shape, airway)),
                    span: Part::WHOLE,
                    is_lining,
                    highlight,
                    gap,
                    has_ghost,
                };
                match colored_air {
                    Some(airway) => {
                        parts.extend(by_air_speed(part, buffer.span, airway, SpeedScale::of(sim)))
                    }
                    None => parts.push(part),
                }
            }
        }

        let Some((mount, fan)) = mount.zip(self.fan.as_ref()) else { return };
        let (centre, radius) = (camera.relative(mount.centre), mount.radius as f32);
        let angle =
            ((scenery.seconds * FAN_SPEED * mount.state.sign()).fract() * std::f64::consts::TAU) as f32;
        let scale = vec3(radius, radius, mount.half_length as f32 / HALF_LENGTH);
        let paint = match mount.state {
            FanState::On => [222, 120, 30, 255],
            FanState::Off => [110, 112, 116, 255],
            FanState::Reversed => [60, 130, 222, 255],
        };
        let pieces = [(&fan.cage, 0.0, paint), (&fan.rotor, angle, [196, 204, 212, 255])];
        parts.extend(pieces.map(|(indices, angle, color)| {
            let turn = Quat::from_rotation_arc(Vec3::Z, mount.axis.as_vec3()) * Quat::from_rotation_z(angle);
            Part {
                geometry: &fan.geometry,
                indices: indices.clone(),
                model: Mat4::from_scale_rotation_translation(scale, turn, centre),
                extent: Extent { min: centre - scale.length(), max: centre + scale.length() },
                material: Material::glossy(Picture::Steel, color).seen_from_both_sides(),
                span: Part::WHOLE,
                is_lining: false,
                highlight,
                gap: Vec4::ZERO,
                has_ghost,
            }
        }));
    }
}

/// A part of a lining that lies in `span`, once for each stretch of air in it and in that one's colour.
fn by_air_speed<'a>(
    part: Part<'a>,
    span: Vec2,
    airway: &Airway,
    scale: SpeedScale,
) -> impl Iterator<Item = Part<'a>> {
    let last = airway.stretches.len().saturating_sub(1);
    airway.stretches.iter().enumerate().filter_map(move |(number, stretch)| {
        let from = if number == 0 { Part::WHOLE.x } else { stretch.from as f32 };
        let to = if number == last { Part::WHOLE.y } else { stretch.to as f32 };
        let color =
            Vec3::from(scale.color(stretch.speed).map(|channel| (f32::from(channel) / 255.0).powi(2)));
        (from <= span.y && to >= span.x).then(|| Part {
            span: Vec2::new(from, to),
            highlight: color.extend(0.4),
            ..part.clone()
        })
    })
}
