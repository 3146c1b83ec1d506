//! How a block stands when it is placed by hand.

use adit_world::{Block, Facing, Shape, World};
use glam::{DVec3, IVec3};

use super::aim::main_axis;

/// Where a click lands.
#[derive(Clone, Copy)]
pub(super) struct Click {
    /// The cell in front of the face that was clicked.
    pub cell: IVec3,
    /// That face's.
    pub normal: IVec3,
    pub point: DVec3,
    /// The direction of the view.
    pub forward: DVec3,
}

/// The blocks that a click with `name` in hand puts down, each with its cell. None if there is no room.
pub(super) fn placed(world: &World, name: &str, click: Click) -> Vec<(IVec3, Block)> {
    let registry = world.registry();
    let Ok(held) = registry.describe(name) else { return Vec::new() };
    let material = registry.material_of(&held);
    // A block that was picked up is placed afresh. An imported one keeps the rest of its state.
    let kept = held.properties().filter(|(key, _)| material.is_none() && !["shape", "open"].contains(key));
    let kept: Vec<_> = kept.map(|(key, value)| format!("{key}={value}")).collect();
    let afresh = registry.describe(&format!("{}[{}]", held.base_name(), kept.join(",")));
    let held = afresh.ok().filter(|_| material.is_some() || held.is_shaped()).unwrap_or(held);
    let at = |cell: IVec3| world.get(cell).ok().map(|id| registry.block(id));
    let Click { mut cell, normal, point, forward } = click;
    let clicked = at(cell - normal);

    let ahead = Facing::from_step(main_axis(forward.with_y(0.0))).unwrap_or(Facing::North);
    let off_wall = Facing::from_step(normal);
    let towards_player = off_wall.unwrap_or(ahead.opposite());
    let is_high = if normal.y == 0 { point.y - f64::from(cell.y) > 0.5 } else { normal.y < 0 };
    let facing = |facing: Facing| held.with_property("facing", facing.name());
    let half = if is_high { "top" } else { "bottom" };

    let block = match held.shape() {
        Shape::Slab => {
            let is_other_half = |block: Option<&Block>, is_top: bool| {
                block.is_some_and(|it| {
                    it.is_shaped() && it.base_name() == held.base_name() && it.pose().is_top != is_top
                })
            };
            let whole = material.unwrap_or_else(|| held.with_property("type", "double"));
            if normal.y != 0 && is_other_half(clicked, !is_high) {
                return vec![(cell - normal, whole)];
            } else if is_other_half(at(cell), is_high) {
                return vec![(cell, whole)];
            }
            held.with_property(if held.property("type").is_some() { "type" } else { "half" }, half)
        }
        Shape::Stairs => facing(ahead).with_property("half", half),
        Shape::Trapdoor => facing(towards_player).with_property("half", half),
        Shape::Gate => facing(ahead),
        Shape::Door => {
            // Beside another, it makes a double door.
            let is_second = at(cell + ahead.left().step())
                .is_some_and(|it| it.shape() == Shape::Door && !it.pose().is_right_hinged);
            facing(ahead).with_property("hinge", if is_second { "right" } else { "left" })
        }
        Shape::Ladder => match clicked.filter(|it| it.shape() == Shape::Ladder) {
            // A click on a ladder makes it longer.
            Some(ladder) => {
                cell -= normal;
                while at(cell).is_some_and(|it| it.shape() == Shape::Ladder) {
                    cell.y += 1;
                }
                facing(ladder.pose().facing.unwrap_or(towards_player))
            }
            None => facing(towards_player),
        },
        Shape::Torch => off_wall.map_or(held.clone(), facing),
        Shape::Lantern => {
            let hangs = lantern_hangs(world, click) == Some(true);
            held.with_property("hanging", if hangs { "true" } else { "false" })
        }
        Shape::Sign => {
            off_wall.map_or_else(|| held.with_property("rotation", &(ahead as u8 * 4).to_string()), facing)
        }
        Shape::Button => facing(towards_player)
            .with_property("face", ["ceiling", "wall", "floor"][(normal.y + 1) as usize]),
        _ if lies_along_an_axis(&held) => {
            held.with_property("axis", ["x", "y", "z"][normal.abs().max_position()])
        }
        _ => held.clone(),
    };
    let blocks = match block.shape() {
        Shape::Door => vec![
            (cell, block.with_property("half", "lower")),
            (cell + IVec3::Y, block.with_property("half", "upper")),
        ],
        _ => vec![(cell, block)],
    };
    let has_room = blocks.iter().all(|&(cell, _)| at(cell).is_some_and(|there| !there.is_solid()));
    if has_room { blocks } else { Vec::new() }
}

/// Whether `name` is a lantern that would be left in mid-air.
pub(super) fn would_float(world: &World, name: &str, click: Click) -> bool {
    let is_lantern = world.registry().describe(name).is_ok_and(|block| block.shape() == Shape::Lantern);
    is_lantern && lantern_hangs(world, click).is_none()
}

/// Whether a lantern hangs or stands. `None` if it is beside a wall, with nothing under or over it.
fn lantern_hangs(world: &World, click: Click) -> Option<bool> {
    let is_solid = |cell| world.get(cell).is_ok_and(|id| world.registry().block(id).is_solid());
    if click.normal.y != 0 {
        Some(click.normal.y < 0)
    } else if is_solid(click.cell - IVec3::Y) {
        Some(false)
    } else {
        is_solid(click.cell + IVec3::Y).then_some(true)
    }
}

fn lies_along_an_axis(block: &Block) -> bool {
    let has_grain = block.look().and_then(adit_world::materials::get).is_some_and(|it| it.has_grain());
    matches!(block.shape(), Shape::Post | Shape::Rod)
        || block.property("axis").is_some()
        || (block.is_cube() && has_grain)
}

#[cfg(test)]
mod tests {
    use adit_world::Terrain;
    use glam::{dvec3, ivec3};

    use super::*;

    /// Clicks with `name`, looking east, at a `height` on the face before the origin. Gives what is then placed.
    fn click(world: &mut World, name: &str, normal: IVec3, height: f64) -> Vec<([i32; 3], String)> {
        let click = Click {
            cell: IVec3::ZERO,
            normal,
            point: dvec3(0.5, height, 0.5),
            forward: dvec3(1.0, -0.5, 0.2),
        };
        let blocks = placed(world, name, click).into_iter();
        let canonical = |block: Block| world.registry().describe(block.name()).unwrap().name().to_owned();
        blocks.map(|(cell, block)| (cell.to_array(), canonical(block))).collect()
    }

    #[test]
    fn shapes_stand_as_the_view_and_the_clicked_face_say() {
        let mut world = World::new(Terrain::empty());
        let (floor, wall, ceiling) = (IVec3::Y, IVec3::NEG_X, IVec3::NEG_Y);
        for (name, normal, height, expected) in [
            ("brick_stairs", floor, 0.0, "brick_stairs[facing=east]"),
            ("brick_stairs[facing=south]", wall, 0.8, "brick_stairs[facing=east,half=top]"),
            ("stone_slab[half=top]", wall, 0.3, "stone_slab"),
            ("stone_slab", ceiling, 1.0, "stone_slab[half=top]"),
            ("torch[facing=north]", floor, 0.0, "torch"),
            ("torch", wall, 0.5, "torch[facing=west]"),
            ("lantern", ceiling, 1.0, "lantern[hanging=true]"),
            ("ladder", wall, 0.5, "ladder[facing=west]"),
            ("planks_sign", floor, 0.0, "planks_sign[rotation=4]"),
            ("log", wall, 0.5, "log[axis=x]"),
            ("log[axis=z]", floor, 0.0, "log"),
            ("stone", wall, 0.5, "stone"),
        ] {
            assert_eq!(click(&mut world, name, normal, height), [([0; 3], expected.to_owned())]);
        }
    }

    #[test]
    fn a_lantern_beside_a_wall_needs_a_block_under_or_over_it() {
        let mut world = World::new(Terrain::empty());
        let wall = IVec3::NEG_X;
        let on_wall = Click { cell: IVec3::ZERO, normal: wall, point: DVec3::ZERO, forward: DVec3::X };
        assert!(would_float(&world, "lantern", on_wall));
        assert!(!would_float(&world, "torch", on_wall));
        let stone = world.resolve("stone").unwrap();
        for (cell, expected) in [(IVec3::Y, "lantern[hanging=true]"), (IVec3::NEG_Y, "lantern")] {
            world.set(cell, stone).unwrap();
            assert!(!would_float(&world, "lantern", on_wall));
            assert_eq!(click(&mut world, "lantern", wall, 0.5), [([0; 3], expected.to_owned())]);
        }
    }

    #[test]
    fn imported_stairs_are_placed_without_the_corner_that_they_had() {
        let mut world = World::new(Terrain::empty());
        let name = "m:stairs[facing=south,half=top,shape=outer_left,wet=true]";
        world.register(Block::named(name, [9; 3]).with_shape(Shape::Stairs)).unwrap();
        assert_eq!(click(&mut world, name, IVec3::Y, 0.0)[0].1, "m:stairs[facing=east,half=bottom,wet=true]");
    }

    #[test]
    fn two_slabs_make_a_cube_and_a_door_needs_two_cells() {
        let mut world = World::new(Terrain::empty());
        let set = |world: &mut World, cell, name| {
            let id = world.resolve(name).unwrap();
            world.set(cell, id).unwrap();
        };
        set(&mut world, IVec3::NEG_Y, "stone_slab");
        assert_eq!(click(&mut world, "stone_slab", IVec3::Y, -0.5), [([0, -1, 0], "stone".to_owned())]);
        set(&mut world, ivec3(0, 0, -1), "door[facing=east]");
        let door = click(&mut world, "door", IVec3::Y, 0.0);
        assert_eq!(door[1], ([0, 1, 0], "planks_door[facing=east,half=upper,hinge=right]".to_owned()));
        set(&mut world, IVec3::Y, "stone");
        assert_eq!(click(&mut world, "door", IVec3::Y, 0.0), []);
    }
}
