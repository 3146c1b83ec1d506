//! What lies under the cursor, as the user sees it: through x-ray, and below a cutaway.

use adit_mesher::structure::{Built, Convex, Kind, KindMask, RayHit, Scene, StructureId, Surface};
use adit_sim::Sim;
use adit_world::{Block, ChunkPos, World};
use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::render::Camera;

/// The ground can be pointed at within this many metres before and beyond the focus.
const GROUND_REACH: f64 = 300.0;
/// Metres of rock that a ray which starts inside it may cross. Chunks on its way have to be generated.
const ROCK_REACH: f64 = 128.0;
/// Pixels by which the cursor may miss a line.
const LINE_REACH: f64 = 5.0;
/// A lining on the very face of the rock is in front of it.
const SKIN: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub sim: &'a Sim,
    pub world: &'a World,
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    /// The point round which the world is drawn.
    pub focus: DVec3,
    pub x_ray: bool,
    /// Whether this is edit mode, where the outlines of stoppings are drawn through rock.
    pub is_editing: bool,
    pub cutaway: Option<i32>,
    /// What distances in pixels are multiplied by.
    pub zoom: f64,
}

/// A point on the ground or on a structure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub point: DVec3,
    pub normal: DVec3,
}

/// A point of a structure's path that shows near the cursor.
pub(super) struct PathPoint<'a> {
    pub built: &'a Built,
    pub point: DVec3,
    /// Pixels from the cursor.
    miss: f64,
}

/// Whether it is a wall that is fitted across a laneway.
pub(super) fn is_stopping(built: &Built) -> bool {
    built.structure().shape.as_wall().is_some_and(|wall| wall.across.is_some())
}

impl<'a> Sight<'a> {
    /// Where `point` shows, if that is on the screen.
    pub fn pixel_of(&self, point: DVec3) -> Option<DVec2> {
        let size = self.camera.viewport.as_dvec2();
        self.camera.project(point).filter(|pixel| pixel.cmpge(DVec2::ZERO).all() && pixel.cmple(size).all())
    }

    /// The surface that shows at `pixel`.
    pub fn surface(&self, pixel: DVec2) -> Option<Spot> {
        let ground = self.ground(pixel);
        let structure = self.front_face(pixel, KindMask::ALL, self.clear_distance(pixel, ground));
        let (origin, direction) = self.camera.ray(pixel);
        structure.map(|hit| Spot { point: origin + direction * hit.distance, normal: hit.normal }).or(ground)
    }

    /// The structure of these kinds that a click at `pixel` means. A laneway gives way to what is in it.
    pub fn structure(&self, pixel: DVec2, kinds: KindMask) -> Option<StructureId> {
        let ground = self.ground(pixel);
        let clear = self.clear_distance(pixel, ground);
        let (origin, direction) = self.camera.ray(pixel);
        let hit = |kinds| self.scene.raycast(origin, direction, clear, kinds).map(|hit| hit.id);
        let fittings = kinds.without(Kind::Laneway);
        let on_line = || self.path_near(pixel, LINE_REACH, fittings).map(|near| near.built.id().clone());
        let laneway = || {
            self.laneway_before(pixel, ground)
                .map(|(built, _)| built.id().clone())
                .or_else(|| hit(Kind::Laneway.into()))
        };
        let stopping = || {
            let (built, _) = kinds.contains(Kind::Wall).then(|| self.outlined_stopping(pixel))??;
            Some(built.id().clone())
        };
        hit(fittings)
            .or_else(on_line)
            .or_else(stopping)
            .or_else(|| kinds.contains(Kind::Laneway).then(laneway)?)
    }

    /// The laneway whose floor line, lining or bare rock shows at `pixel`, and the point there.
    pub fn laneway(&self, pixel: DVec2) -> Option<(&'a Built, DVec3)> {
        self.laneway_before(pixel, self.ground(pixel))
    }

    fn laneway_before(&self, pixel: DVec2, ground: Option<Spot>) -> Option<(&'a Built, DVec3)> {
        let kinds = Kind::Laneway.into();
        let on_line = || self.path_near(pixel, LINE_REACH, kinds).map(|near| (near.built, near.point));
        let bare = || Some((self.laneway_around(ground?)?, ground?.point));
        self.shown(pixel, kinds, ground).or_else(on_line).or_else(bare)
    }

    /// The structure whose fan shows at `pixel`.
    pub fn fan(&self, pixel: DVec2) -> Option<&'a Built> {
        let (origin, direction) = self.camera.ray(pixel);
        let clear = self.clear_distance(pixel, self.ground(pixel));
        let reach = self.front_face(pixel, Kind::Wall.into(), clear).map_or(clear, |hit| hit.distance);
        let furthest = origin.distance(self.focus) + GROUND_REACH;
        self.scene.fan_along(origin, direction, reach.min(furthest)).map(|(built, _)| built)
    }

    /// The point of `built` that shows at `pixel`, or else the nearest one of its path.
    pub fn point_on(&self, built: &Built, pixel: DVec2) -> Option<DVec3> {
        let kind = built.structure().kind();
        let shown = match kind {
            Kind::Laneway => self.laneway(pixel),
            Kind::Wall => self.wall(pixel),
            _ => self.shown(pixel, kind.into(), self.ground(pixel)),
        };
        let on_line = || self.path_near(pixel, LINE_REACH, kind.into()).map(|near| (near.built, near.point));
        shown.or_else(on_line).filter(|(found, _)| found.id() == built.id()).map(|(_, point)| point)
    }

    /// The wall that shows at `pixel`, and the point on it; or else a buried stopping.
    pub fn wall(&self, pixel: DVec2) -> Option<(&'a Built, DVec3)> {
        self.shown(pixel, Kind::Wall.into(), self.ground(pixel)).or_else(|| self.buried_stopping(pixel))
    }

    /// An outline gives little to aim at, and from the top no height. So the point is at eye level, and in
    /// the middle until the stopping has an opening.
    fn buried_stopping(&self, pixel: DVec2) -> Option<(&'a Built, DVec3)> {
        const EYE_LEVEL: f64 = 1.5;
        let (built, point) = self.outlined_stopping(pixel)?;
        let wall = built.wall()?;
        let along = if wall.openings.is_empty() { wall.length / 2.0 } else { wall.to_local(point).x };
        Some((built, wall.to_world(dvec3(along, EYE_LEVEL.min(wall.height / 2.0), 0.0))))
    }

    /// The stopping whose outline is drawn round `pixel` or passes near it, and the point there.
    fn outlined_stopping(&self, pixel: DVec2) -> Option<(&'a Built, DVec3)> {
        if !self.is_editing {
            return None;
        }
        let walls = KindMask::from(Kind::Wall);
        let (origin, direction) = self.camera.ray(pixel);
        let on_face = self
            .scene
            .raycast(origin, direction, f64::MAX, walls)
            .and_then(|hit| Some((self.scene.get(&hit.id)?, origin + direction * hit.distance)));
        let on_rim = self.all_near(pixel, LINE_REACH, walls, |built| self.path_points(built, pixel));
        let on_rim = on_rim.into_iter().map(|near| (near.built, near.point));
        on_face.into_iter().chain(on_rim).find(|(built, _)| is_stopping(built))
    }

    fn shown(&self, pixel: DVec2, kinds: KindMask, ground: Option<Spot>) -> Option<(&'a Built, DVec3)> {
        let hit = self.front_face(pixel, kinds, self.clear_distance(pixel, ground))?;
        let (origin, direction) = self.camera.ray(pixel);
        Some((self.scene.get(&hit.id)?, origin + direction * hit.distance))
    }

    /// The laneway that cleared the cell in front of `spot`.
    fn laneway_around(&self, spot: Spot) -> Option<&'a Built> {
        const WIDEST: f64 = 32.0;
        let cell = (spot.point + spot.normal * 0.1).floor().as_ivec3();
        self.world.carved_cells(ChunkPos::containing(cell)).filter(|cells| cells.contains(cell))?;
        self.scene.nearest(spot.point, WIDEST, Kind::Laneway).map(|(built, _)| built)
    }

    /// The point of a path that shows nearest to `pixel`, within `reach` pixels.
    pub fn path_near(&self, pixel: DVec2, reach: f64, kinds: KindMask) -> Option<PathPoint<'a>> {
        self.nearest(pixel, reach, kinds, |built| self.path_points(built, pixel))
    }

    /// For each segment of a path, its point nearest to the ray through `pixel`.
    fn path_points(&self, built: &Built, pixel: DVec2) -> Vec<DVec3> {
        let (origin, direction) = self.camera.ray(pixel);
        let nearest_to_ray = |&[a, b]: &[DVec3; 2]| {
            let (start, run) =
                ((a - origin).reject_from_normalized(direction), (b - a).reject_from_normalized(direction));
            a.lerp(b, (-start.dot(run) / run.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
        };
        built.path().array_windows().map(nearest_to_ray).collect()
    }

    /// Of the `points` on the paths of structures, the visible one nearest to `pixel`, within `reach` pixels.
    pub fn nearest(
        &self,
        pixel: DVec2,
        reach: f64,
        kinds: KindMask,
        points: impl Fn(&Built) -> Vec<DVec3>,
    ) -> Option<PathPoint<'a>> {
        let near = self.all_near(pixel, reach, kinds, points);
        // The floor lines of laneways are drawn through the rock.
        near.into_iter().find(|near| near.built.structure().kind() == Kind::Laneway || self.sees(near.point))
    }

    /// All those `points` within `reach` pixels, behind rock or not, nearest first.
    fn all_near(
        &self,
        pixel: DVec2,
        reach: f64,
        kinds: KindMask,
        points: impl Fn(&Built) -> Vec<DVec3>,
    ) -> Vec<PathPoint<'a>> {
        let reach = reach * self.zoom;
        let mut near = Vec::new();
        for built in self.within(pixel - reach, pixel + reach, kinds) {
            let seen =
                |point| Some(PathPoint { built, point, miss: self.camera.project(point)?.distance(pixel) });
            near.extend(points(built).into_iter().filter_map(seen).filter(|near| near.miss <= reach));
        }
        near.sort_by(|a, b| a.miss.total_cmp(&b.miss));
        near
    }

    /// The structures with a node or a segment in the rectangle between two pixels, behind rock or not.
    pub fn within(&self, a: DVec2, b: DVec2, kinds: KindMask) -> Vec<&'a Built> {
        let (min, max) = (a.min(b) - 0.5, a.max(b) + 0.5);
        let rays =
            [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y), min].map(|pixel| self.camera.ray(pixel));
        let plane = |normal: DVec3, point: DVec3| normal.extend(-normal.dot(point));
        let eye = self.camera.eye;
        let sides = rays.array_windows().map(|&[(origin, direction), (next_origin, next_direction)]| {
            let edge = (next_origin - origin) + (next_direction - direction);
            plane(direction.cross(edge).normalize(), origin)
        });
        let near = plane(self.camera.forward(), eye + self.camera.forward() * Camera::NEAR);
        self.scene.in_convex_by_path(&Convex::new(sides.chain([near])), kinds)
    }

    /// The top of the ground within `depth` metres below `point`.
    pub fn ground_below(&self, point: DVec3, depth: f64) -> Option<f64> {
        let hit = self.world.raycast(point, DVec3::NEG_Y, depth, Block::is_solid).ok()??;
        hit.normal.map(|_| f64::from(hit.cell.y) + 1.0)
    }

    /// Whether no solid block lies between two points.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        !matches!(self.world.raycast(from, to - from, from.distance(to), Block::is_solid), Ok(Some(_)))
    }

    /// Whether the ground leaves `point` in view.
    pub fn sees(&self, point: DVec3) -> bool {
        const BURIED: f64 = 1.0;
        self.camera.project(point).is_some_and(|pixel| {
            point.distance(self.camera.ray(pixel).0)
                <= self.clear_distance(pixel, self.ground(pixel)) + BURIED
        })
    }

    /// How far along the ray through `pixel` structures show.
    fn clear_distance(&self, pixel: DVec2, ground: Option<Spot>) -> f64 {
        let hiding = ground.filter(|_| !self.x_ray);
        hiding.map_or(f64::MAX, |ground| ground.point.distance(self.camera.ray(pixel).0) + SKIN)
    }

    /// The first structure along the ray. Linings are not drawn from outside, so the ray passes those.
    fn front_face(&self, pixel: DVec2, kinds: KindMask, max: f64) -> Option<RayHit> {
        const MOST_LAYERS: usize = 8;
        let (origin, direction) = self.camera.ray(pixel);
        let mut passed = 0.0;
        for _ in 0..MOST_LAYERS {
            let mut hit = self.scene.raycast(origin + direction * passed, direction, max - passed, kinds)?;
            hit.distance += passed;
            let point = origin + direction * hit.distance;
            let is_lining = matches!(hit.surface, Surface::Floor | Surface::Lining);
            let inside = self.scene.get(&hit.id)?.nearest(point).point + DVec3::Y;
            if !is_lining || (inside - point).dot(hit.normal) > 0.0 {
                return Some(hit);
            }
            passed = hit.distance + SKIN;
        }
        None
    }

    /// The first face of a block that shows at `pixel`. From inside the rock, that is beyond the first gap.
    fn ground(&self, pixel: DVec2) -> Option<Spot> {
        let (mut origin, direction) = self.camera.ray(pixel);
        let to_focus = (self.focus - origin).dot(direction).max(0.0);
        origin += direction * (to_focus - GROUND_REACH).max(0.0);
        let reach = to_focus.min(GROUND_REACH) + GROUND_REACH;
        let cast = |origin, max, stops: fn(&Block) -> bool| {
            self.world.raycast(origin, direction, max, stops).ok()?
        };
        let ceiling = self.cutaway.map_or(f64::INFINITY, f64::from);
        if origin.y >= ceiling {
            let to_cut = Some((ceiling - origin.y) / direction.y).filter(|_| direction.y < -1e-6)?;
            let on_cut = (origin + direction * to_cut).with_y(ceiling);
            origin = on_cut - DVec3::Y * 1e-6;
            if cast(origin, 0.0, Block::is_solid).is_some() {
                return Some(Spot { point: on_cut, normal: DVec3::Y });
            }
        }
        origin += direction * (cast(origin, ROCK_REACH, |block| !block.is_solid())?.distance + 1e-6);
        let hit = cast(origin, reach, Block::is_solid)?;
        let normal = hit.normal?.as_dvec3();
        let point = origin + direction * hit.distance;
        let point = DVec3::select(normal.cmpne(DVec3::ZERO), point.round(), point);
        (point.y <= ceiling).then_some(Spot { point, normal })
    }
}
