//! One tick of walking, climbing, swimming or flying.

use adit_world::{Block, Shape, ShapeBox, blocks};
use glam::{DVec3, dvec3};

use super::collision::{Obstacles, cells_inside};
use super::{Player, Steering};
use crate::TICK_SECONDS;

// Speeds are in m/s, as [usual, sprinting].
const WALK_SPEED: [f64; 2] = [4.5, 7.5];
const SWIM_SPEED: [f64; 2] = [2.6, 4.0];
const FLY_SPEED: [f64; 2] = [12.0, 50.0];
const SNEAK_SPEED: f64 = 1.5;
const CLIMB_SPEED: f64 = 3.0;
const SINK_SPEED: f64 = 0.7;
/// Stronger than Earth's, or jumps feel floaty.
const GRAVITY: f64 = 26.0;
/// Clears 1.25 m.
const JUMP_SPEED: f64 = 8.3;
const TERMINAL_SPEED: f64 = 55.0;

/// One block, and the hair by which a floor may lie off the grid.
const STEP_HEIGHT: f64 = 1.02;
/// Feet follow ground that falls away by less than this in a tick, as on a ramp.
const GROUND_SNAP: f64 = 0.3;
/// The deepest drop that a sneaking player steps down.
const SNEAK_DROP: f64 = 0.55;
/// The least y of a normal that can be stood on: about 53 degrees.
const WALKABLE: f64 = 0.6;
/// How far up a buried player is moved in search of room.
const RESCUE_HEIGHT: i32 = 6;

/// Moves each player by one tick. With `rescue`, one who is inside blocks is lifted out.
pub(crate) fn move_players(entities: &mut hecs::World, obstacles: Obstacles, rescue: bool) {
    for (player, steering) in entities.query_mut::<(&mut Player, &Steering)>() {
        player.previous_position = player.position;
        player.step_lag = [(player.step_lag[0] * 0.8 - 0.004).max(0.0), player.step_lag[0]];
        let body = Body { obstacles, is_flying: player.is_flying };
        // Ground that has not loaded is waited for. Flight goes on, as there is nowhere to fall.
        if !player.is_flying
            && cells_inside(player.position).cells().any(|cell| obstacles.block(cell).is_none())
        {
            continue;
        }
        if rescue && !player.is_flying {
            player.position = body.nearest_room_above(player.position);
        }
        let push = obstacles.push_out_of_structures(player.position);
        player.position = body.travel(player.position, push).0;
        player.is_swimming = !player.is_flying && body.is_under_water(player.position + DVec3::Y * 0.6);
        accelerate(player, steering, obstacles.ladder(player.position));
        body.advance(player, sneaks(player, steering));
    }
}

impl Player {
    /// Whether the feet rest on something, also before the first tick in a new place.
    pub(crate) fn is_supported(&self, obstacles: Obstacles) -> bool {
        let body = Body { obstacles, is_flying: self.is_flying };
        self.is_on_ground || (self.velocity.y == 0.0 && body.ground_below(self.position, 1e-3).is_some())
    }
}

fn sneaks(player: &Player, steering: &Steering) -> bool {
    steering.sneak && player.is_on_ground && !player.is_flying && !player.is_swimming
}

/// `ladder` is the direction towards one that is within reach.
fn accelerate(player: &mut Player, steering: &Steering, ladder: Option<DVec3>) {
    let direction = Some(steering.direction.with_y(0.0)).filter(|d| d.is_finite()).unwrap_or_default();
    let direction = direction.clamp_length_max(1.0);
    let climb = f64::from(i8::from(steering.rise) - i8::from(steering.sink));
    let pace = usize::from(steering.sprint);
    // Each tick closes `grip` of the gap to the wanted velocity.
    let (wanted, grip) = if player.is_flying {
        (direction.with_y(climb) * FLY_SPEED[pace], 0.18)
    } else if player.is_swimming {
        let vertical = if climb == 0.0 { -SINK_SPEED } else { climb * SWIM_SPEED[1] };
        ((direction * SWIM_SPEED[pace]).with_y(vertical), 0.12)
    } else if let Some(climb) = ladder.and_then(|towards| climbing(player, steering, direction.dot(towards)))
    {
        player.velocity.y = climb * CLIMB_SPEED;
        ((direction * SNEAK_SPEED).with_y(player.velocity.y), 0.45)
    } else {
        let jumps = steering.rise && player.is_on_ground;
        let falling = (player.velocity.y - GRAVITY * TICK_SECONDS).max(-TERMINAL_SPEED);
        player.velocity.y = if jumps { JUMP_SPEED } else { falling };
        let speed = if sneaks(player, steering) { SNEAK_SPEED } else { WALK_SPEED[pace] };
        ((direction * speed).with_y(player.velocity.y), if player.is_on_ground { 0.45 } else { 0.12 })
    };
    let eased = player.velocity.lerp(wanted, grip);
    player.velocity = if eased.distance_squared(wanted) < 1e-4 { wanted } else { eased };
}

/// 1 to go up a ladder, 0 to hold on and -1 to slide down. `None` for one who only walks by.
fn climbing(player: &Player, steering: &Steering, push: f64) -> Option<f64> {
    if steering.rise || push > 0.4 {
        Some(1.0)
    } else if player.is_on_ground {
        None
    } else {
        Some(if steering.sneak { 0.0 } else { -1.0 })
    }
}

struct Body<'a> {
    obstacles: Obstacles<'a>,
    is_flying: bool,
}

impl Body<'_> {
    fn advance(&self, player: &mut Player, sneaks: bool) {
        if sneaks && player.velocity.y <= 0.0 {
            player.velocity = self.short_of_edge(player.position, player.velocity);
        }
        let motion = player.velocity * TICK_SECONDS;
        let (start, level) = (player.position, motion.with_y(0.0));
        let had_footing = player.is_on_ground && motion.y <= 0.0;

        player.position = self.slide(start, level);
        let progress = |to: DVec3| (to - start).dot(level);
        if (player.is_on_ground || player.is_swimming)
            && progress(player.position) < 0.99 * level.length_squared()
            && let Some(stepped) = self.step_up(start, level)
            && progress(stepped) > progress(player.position) + 0.01 * level.length_squared()
        {
            player.step_lag[0] = (player.step_lag[0] + stepped.y - player.position.y).clamp(0.0, STEP_HEIGHT);
            player.position = stepped;
        }

        let (mut end, mut stop) = self.travel(player.position, DVec3::Y * motion.y);
        match stop {
            // Too steep to stand on: the rest of the fall runs down it.
            Some(normal) if motion.y < 0.0 && normal.y < WALKABLE => {
                let rest = DVec3::Y * (player.position.y + motion.y - end.y);
                (end, stop) = self.travel(end, rest.reject_from_normalized(normal));
                // Wedged between two such slopes, one may still jump out.
                stop = stop.map(|_| DVec3::Y);
            }
            None if had_footing && !self.is_flying && !player.is_swimming => {
                // In the air a sneaking player could not stop at the next edge.
                let depth = if sneaks { SNEAK_DROP } else { GROUND_SNAP };
                if let Some(ground) = self.ground_below(end, depth) {
                    (end, stop) = (ground, Some(DVec3::Y));
                }
            }
            _ => {}
        }
        // Without this, feet on a block could be a rounding error inside it.
        let grid = f64::from(ShapeBox::GRID);
        let on_grid = (end.y * grid).round() / grid + 0.0;
        player.position = if (end.y - on_grid).abs() < 1e-9 { end.with_y(on_grid) } else { end };
        player.is_on_ground = motion.y < 0.0 && stop.is_some();
        if stop.is_some() {
            player.velocity.y = 0.0;
        }
    }

    /// `velocity` without the part that would take the feet over an edge in this tick.
    fn short_of_edge(&self, position: DVec3, velocity: DVec3) -> DVec3 {
        let keeps_footing = |velocity: &DVec3| {
            let end = self.slide(position, velocity.with_y(0.0) * TICK_SECONDS);
            self.ground_below(end, SNEAK_DROP).is_some()
        };
        // Going along the edge comes before stopping.
        let mut tries = [velocity, velocity.with_z(0.0), velocity.with_x(0.0)];
        if velocity.z.abs() > velocity.x.abs() {
            tries.swap(1, 2);
        }
        tries.into_iter().find(keeps_footing).unwrap_or(velocity * DVec3::Y)
    }

    /// Goes straight until something is met, and gives its normal.
    fn travel(&self, from: DVec3, motion: DVec3) -> (DVec3, Option<DVec3>) {
        let contact = (motion != DVec3::ZERO).then(|| self.obstacles.sweep(from, motion, !self.is_flying));
        match contact.flatten() {
            Some(contact) => (from + motion * contact.fraction, Some(contact.normal)),
            None => (from + motion, None),
        }
    }

    /// Makes a level move, along walls and up gentle slopes.
    fn slide(&self, mut position: DVec3, level: DVec3) -> DVec3 {
        let mut motion = level;
        for _ in 0..4 {
            let (end, stop) = self.travel(position, motion);
            let rest = (motion - (end - position)).with_y(0.0);
            position = end;
            let Some(normal) = stop else { break };
            motion = if normal.y >= WALKABLE {
                rest.with_y(-rest.dot(normal) / normal.y)
            } else {
                normal
                    .with_y(0.0)
                    .try_normalize()
                    .map_or(DVec3::ZERO, |wall| rest.reject_from_normalized(wall))
            };
            if motion.dot(level) <= 0.0 {
                break;
            }
        }
        position
    }

    /// Where the same move ends if it is made a step higher.
    fn step_up(&self, from: DVec3, level: DVec3) -> Option<DVec3> {
        // The lower try fits under a lintel, where the threshold is only a little raised.
        let tries = [STEP_HEIGHT, 0.2].into_iter().filter_map(|height| {
            let raised = self.travel(from, DVec3::Y * height).0;
            self.ground_below(self.slide(raised, level), raised.y - from.y + 1e-3)
        });
        tries.max_by(|a, b| (*a - from).dot(level).total_cmp(&(*b - from).dot(level)))
    }

    fn ground_below(&self, from: DVec3, depth: f64) -> Option<DVec3> {
        let (end, stop) = self.travel(from, DVec3::NEG_Y * depth);
        stop.is_some_and(|normal| normal.y >= WALKABLE).then_some(end)
    }

    fn is_under_water(&self, point: DVec3) -> bool {
        let depth = |block: &Block| f64::from(block.state()) / f64::from(blocks::WATER_LEVELS);
        let block = self.obstacles.block(point.floor().as_ivec3());
        block.is_some_and(|block| block.shape() == Shape::Liquid && point.y - point.y.floor() < depth(block))
    }

    fn nearest_room_above(&self, position: DVec3) -> DVec3 {
        let Some(top) = self.obstacles.top_of_overlap(position) else { return position };
        let is_free = |position: &DVec3| self.obstacles.top_of_overlap(*position).is_none();
        let is_cube = |cell| self.obstacles.block(cell).is_none_or(Block::is_cube);
        if !cells_inside(position).cells().any(is_cube) {
            // One steps on to a slab that is laid underfoot, but walks out of a door that has closed.
            let stepped = Some(position.with_y(top)).filter(|_| top - position.y <= STEP_HEIGHT);
            return stepped.filter(is_free).unwrap_or(position);
        }
        let mut above =
            (1..=RESCUE_HEIGHT).map(|up| dvec3(position.x, position.y.floor() + f64::from(up), position.z));
        above.find(is_free).unwrap_or(position)
    }
}
