//! Carts, cages, pumps and seeps, as boxes.

use adit_mesher::structure::Track;
use adit_sim::{CartStatus, Cuboid, Drive, Paint, PumpStatus, SeepStatus, Sim, TICK_SECONDS, Transform};
use adit_world::blocks;
use glam::{DMat3, DQuat, DVec3, Quat, Vec3, vec3};

use super::cube::tumbled;
use super::view::View;

/// Beyond this many metres a machine is a few pixels.
const RANGE: f64 = 250.0;

const IRON: Paint = Paint::Color([52, 54, 58]);
const RUST: Paint = Paint::Color([158, 78, 42]);
const YELLOW: Paint = Paint::Color([226, 178, 44]);
const ORANGE: Paint = Paint::Color([222, 120, 30]);
const GREY: Paint = Paint::Color([110, 112, 116]);
const WATER: Paint = Paint::Color([120, 180, 235]);

const WHEEL_RADIUS: f32 = 0.2;

/// The boxes of the machines that are near.
pub(super) fn boxes(sim: &Sim, view: &View) -> Vec<(Transform, Cuboid)> {
    let is_near = |point: DVec3| point.distance(view.focus()) < RANGE;
    let mut model = Model { boxes: Vec::new(), origin: DVec3::ZERO, turn: Quat::IDENTITY };
    for cart in sim.carts().iter().filter(|cart| is_near(cart.position)) {
        let Some(track) = sim.structures().get(cart.rail.as_str()).and_then(|rail| rail.track()) else {
            continue;
        };
        let at = cart.at - cart.speed * TICK_SECONDS * (1.0 - view.scenery.tick_fraction);
        if cart.is_cage {
            model.cage(track, at);
            model.load(cart, vec3(1.4, 0.9, 1.4), 0.1, sim);
        } else {
            model.cart(cart.drive, track, at);
            model.load(cart, vec3(1.8, 0.8, 1.0), 0.56, sim);
        }
    }
    for pump in sim.pumps().iter().filter(|pump| is_near(pump.at)) {
        model.pump(pump, sim, view.scenery.seconds);
    }
    for seep in sim.seeps().iter().filter(|seep| is_near(seep.at.as_dvec3())) {
        model.seep(seep, view.scenery.seconds);
    }
    model.boxes
}

/// Collects boxes, each in the axes of its machine: x ahead, y up and z across.
struct Model {
    boxes: Vec<(Transform, Cuboid)>,
    origin: DVec3,
    turn: Quat,
}

impl Model {
    fn place(&mut self, origin: DVec3, ahead: DVec3, across: DVec3) {
        let up = across.cross(ahead).normalize_or(DVec3::Y);
        self.origin = origin;
        self.turn = DQuat::from_mat3(&DMat3::from_cols(ahead, up, ahead.cross(up))).as_quat();
    }

    fn add(&mut self, centre: Vec3, size: Vec3, paint: Paint) {
        self.add_turned(centre, size, Quat::IDENTITY, paint);
    }

    fn add_turned(&mut self, centre: Vec3, size: Vec3, turn: Quat, paint: Paint) {
        let mut transform = Transform::at(self.origin + (self.turn * centre).as_dvec3());
        transform.rotation = self.turn * turn;
        self.boxes.push((transform, Cuboid::new(size, paint)));
    }

    fn cart(&mut self, drive: Drive, track: Track, at: f64) {
        self.place(track.point(at), track.heading(at), track.across(at));
        self.add(vec3(0.0, 0.46, 0.0), vec3(2.2, 0.1, 0.5), IRON);
        self.add(vec3(0.0, 0.54, 0.0), vec3(1.8, 0.06, 1.0), RUST);
        let rim = if drive == Drive::Brake { IRON } else { YELLOW };
        let spin = -(at / f64::from(WHEEL_RADIUS) % std::f64::consts::TAU) as f32;
        for side in [-1.0, 1.0] {
            self.add(vec3(0.0, 0.86, side * 0.53), vec3(1.92, 0.7, 0.06), RUST);
            self.add(vec3(side * 0.93, 0.86, 0.0), vec3(0.06, 0.7, 1.0), RUST);
            self.add(vec3(0.0, 1.24, side * 0.54), vec3(2.0, 0.07, 0.11), rim);
            self.add(vec3(side * 0.95, 1.24, 0.0), vec3(0.1, 0.07, 0.97), rim);
            // Three bars make a wheel of twelve corners.
            for (axle, bar) in
                [-0.55, 0.55].into_iter().flat_map(|axle| [0.0, 1.0, 2.0].map(|bar| (axle, bar)))
            {
                let hub = vec3(axle, Track::HEIGHT as f32 + WHEEL_RADIUS, side * Track::HALF_GAUGE as f32);
                let size = vec3(2.0 * WHEEL_RADIUS, 1.15 * WHEEL_RADIUS, 0.08);
                self.add_turned(
                    hub,
                    size,
                    Quat::from_rotation_z(spin + bar * std::f32::consts::FRAC_PI_3),
                    IRON,
                );
            }
        }
    }

    fn cage(&mut self, track: Track, at: f64) {
        let across = track.across(at);
        self.place(track.point(at), DVec3::Y.cross(across), across);
        self.add(vec3(0.0, 0.05, 0.0), vec3(1.6, 0.1, 1.6), Paint::Block(blocks::STEEL));
        self.add(vec3(0.0, 2.16, 0.0), vec3(1.6, 0.08, 1.6), YELLOW);
        for side in [-0.76, 0.76] {
            for x in [-0.76, 0.76] {
                self.add(vec3(x, 1.11, side), vec3(0.07, 2.02, 0.07), YELLOW);
            }
            for y in [0.55, 1.05] {
                self.add(vec3(0.0, y, side), vec3(1.45, 0.05, 0.04), YELLOW);
            }
        }
        // The rope runs up to the top of the guides, where those are plumb.
        let top = [0.0, track.length()].map(|end| track.point(end) - self.origin);
        let rope = top
            .into_iter()
            .filter(|top| top.with_y(0.0).length() < 0.5)
            .map(|top| top.y as f32)
            .fold(0.0, f32::max);
        if rope > 2.2 {
            self.add(vec3(0.0, 2.2_f32.midpoint(rope), 0.0), vec3(0.05, rope - 2.2, 0.05), IRON);
        }
    }

    /// Each kind of rock lies across the floor in its share of the length of `hold`.
    fn load(&mut self, cart: &CartStatus, hold: Vec3, floor: f32, sim: &Sim) {
        let total = cart.load.values().sum::<u64>() as f32;
        let height = hold.y * total / CartStatus::CAPACITY as f32;
        let mut from = -hold.x / 2.0;
        for (name, &count) in &cart.load {
            let paint = Paint::Block(sim.world().registry().find(name).unwrap_or(blocks::GRAVEL));
            let length = hold.x * count as f32 / total;
            let middle = from + length / 2.0;
            self.add(vec3(middle, floor + height / 2.0, 0.0), vec3(length, height, hold.z), paint);
            let lump = Vec3::splat(length.min(0.42));
            self.add_turned(vec3(middle, floor + height, 0.0), lump, tumbled(middle + 0.9), paint);
            from += length;
        }
    }

    fn pump(&mut self, pump: &PumpStatus, sim: &Sim, seconds: f64) {
        let Some(built) = sim.structures().get(pump.id.as_str()).filter(|pipe| !pipe.structure().hidden)
        else {
            return;
        };
        let Some(pipe) = built.structure().shape.as_pipe() else { return };
        let ahead = (built.path()[1] - built.path()[0]).with_y(0.0).normalize_or(DVec3::X);
        self.place(pump.at, ahead, ahead.cross(DVec3::Y));
        let paint = match pipe.pump.is_some_and(|pump| pump.is_on) {
            true if pump.flow > 0.0 => ORANGE,
            true => YELLOW,
            false => GREY,
        };
        let size = (2.0 * pipe.radius as f32 + 0.3).max(0.5);
        self.add(Vec3::ZERO, vec3(1.3, 1.0, 1.0) * size, paint);
        self.add(Vec3::Y * 0.75 * size, vec3(0.7, 0.5, 0.7) * size, IRON);
        let spin = if pump.flow > 0.0 { (seconds * 9.0 % std::f64::consts::TAU) as f32 } else { 0.0 };
        self.add_turned(
            Vec3::Y * 1.06 * size,
            vec3(0.9, 0.08, 0.16) * size,
            Quat::from_rotation_y(spin),
            paint,
        );
        if let Some(&[inner, end]) = built.path().last_chunk().filter(|_| pump.flow > 0.0) {
            self.jet(end, (end - inner).normalize().as_vec3(), pipe.radius as f32, seconds);
        }
    }

    /// Drops that leave the end of a pipe along the unit vector `way`, and fall.
    fn jet(&mut self, end: DVec3, way: Vec3, radius: f32, seconds: f64) {
        const DROPS: u8 = 14;
        self.place(end, DVec3::X, DVec3::Z);
        for drop in 0..DROPS {
            let age = 0.45 * (seconds * 2.2 + f64::from(drop) / f64::from(DROPS)).fract() as f32;
            let centre = way * 1.5 * age - Vec3::Y * 5.0 * age * age;
            self.add_turned(centre, Vec3::splat(radius * (1.1 - age)), tumbled(drop.into()), WATER);
        }
    }

    fn seep(&mut self, seep: &SeepStatus, seconds: f64) {
        self.place(seep.at.as_dvec3() + DVec3::new(0.5, 0.0, 0.5), DVec3::X, DVec3::Z);
        for turn in [0.3, 1.1] {
            let size = vec3(0.55, 0.1 + 0.1 * turn, 0.5);
            self.add_turned(Vec3::Y * 0.04, size, Quat::from_rotation_y(turn), Paint::Block(blocks::SLATE));
        }
        for drop in (0..6_u8).filter(|_| seep.is_running) {
            let age = (seconds * 1.3 + f64::from(drop) / 6.0).fract() as f32;
            let outward = Quat::from_rotation_y(f32::from(drop) * 2.4) * Vec3::X * 0.35 * age;
            self.add(outward + Vec3::Y * (0.15 + 2.4 * age * (1.0 - age)), Vec3::splat(0.07), WATER);
        }
    }
}
