//! The tools, driven by keys and buttons as in the game, with no window.

use adit_sim::Reply;
use adit_sim::command::{Add, Count, Fill, GetPlayer, Set, Teleport, Undo};
use adit_sim::structure::Wall;
use adit_world::{BlockId, Terrain, World, blocks};
use glam::{DVec3, IVec3, UVec2, Vec2, dvec3};

use super::*;
use crate::game::hotbar::{BrushShape, LandTool};
use crate::input::{Binding, Event, Input, Panels, Trigger};
use crate::render::{Camera, Overlay};
use crate::ui::Notices;

struct NoPanels;

impl Panels for NoPanels {
    fn is_typing(&self) -> bool {
        false
    }

    fn covers(&self, _: Vec2) -> bool {
        false
    }
}

/// A player on flat grass, whose top is at y = 0.
struct Rig {
    sim: Sim,
    input: Input,
    gui: egui::Context,
    tools: Tools,
    hotbar: Hotbar,
    target: DVec3,
}

impl Rig {
    fn holding(item: Item) -> Self {
        let mut sim = Sim::new(World::new(Terrain::flat(0)));
        sim.apply(Teleport::new(dvec3(0.5, 0.0, 0.5))).unwrap();
        let mut hotbar = Hotbar::default();
        hotbar.hold(item);
        Self {
            sim,
            input: Input::default(),
            gui: egui::Context::default(),
            tools: Tools::default(),
            hotbar,
            target: DVec3::NEG_Z,
        }
    }

    /// Aims at the top of the cell.
    fn aim(&mut self, x: i32, y: i32, z: i32) -> &mut Self {
        self.target = ivec3(x, y, z).as_dvec3() + dvec3(0.5, 1.0, 0.5);
        self
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        let Self { sim, input, gui, tools, hotbar, target } = self;
        input.advance(events, &NoPanels);
        let camera = &Camera::looking_at(sim.player().eye(1.0), *target, UVec2::new(640, 400));
        let _ = gui.run(egui::RawInput::default(), |gui| {
            let (notices, overlay) = (&mut Notices::default(), &mut Overlay::default());
            tools.update(&mut Scene { sim, input, gui, notices, camera, overlay, seconds: 0.1 }, hotbar);
        });
        // A large edit is waited for, as a command that is applied runs after it.
        sim.apply(GetPlayer::new()).unwrap();
        for event in sim.take_events() {
            if let adit_sim::Event::Finished(ticket, reply) = event {
                tools.report(ticket, &reply, sim, &mut Notices::default());
            }
        }
        self
    }

    fn press(&mut self, action: Action) -> &mut Self {
        let keys = self.keys(action);
        self.frame(keys.into_iter().map(Event::Down))
    }

    fn release(&mut self, action: Action) -> &mut Self {
        let keys = self.keys(action);
        self.frame(keys.into_iter().map(Event::Up))
    }

    fn tap(&mut self, action: Action) -> &mut Self {
        self.press(action).release(action)
    }

    fn keys(&self, action: Action) -> Vec<Trigger> {
        let Binding { trigger, ctrl, shift } = self.input.bindings().of(action)[0];
        [ctrl.then_some(Trigger::CTRL), shift.then_some(Trigger::SHIFT), Some(trigger)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn block(&self, x: i32, y: i32, z: i32) -> BlockId {
        self.sim.world().get(ivec3(x, y, z)).unwrap()
    }

    fn count(&mut self, name: &str) -> u64 {
        let Ok(Reply::Counted { blocks, .. }) =
            self.sim.apply(Count::new(IVec3::splat(-30), IVec3::splat(30)))
        else {
            panic!("counting failed")
        };
        blocks.get(name).copied().unwrap_or(0)
    }
}

fn block(name: &str) -> Item {
    Item::Block(name.to_owned())
}

#[test]
fn a_solid_block_is_never_placed_inside_the_player() {
    let mut rig = Rig::holding(block("brick"));
    assert_eq!(rig.aim(0, -1, 0).tap(Action::Place).count("brick"), 0);
    assert_eq!(rig.aim(1, -1, 0).tap(Action::Place).block(1, 0, 0), blocks::BRICK);
    rig.hotbar.hold(block("water"));
    assert_eq!(rig.aim(0, -1, 0).tap(Action::Place).block(0, 0, 0), blocks::WATER);
}

#[test]
fn a_blast_goes_off_at_the_wall_that_is_aimed_at_and_not_behind_it() {
    let mut rig = Rig::holding(Item::Tool(Tool::Blast));
    rig.sim.apply(Add::new(Wall::new([-1.0, 0.0, -10.0]))).unwrap();
    rig.aim(0, -1, -25).tap(Action::Break);
    assert_eq!([rig.block(0, -1, -10), rig.block(0, -1, -25)], [blocks::AIR, blocks::GRASS]);
}

#[test]
fn a_plant_gives_way_to_a_block_and_goes_with_its_soil() {
    let mut rig = Rig::holding(block("brick"));
    rig.sim.apply(Set::new(ivec3(2, 0, 0), "red_flower")).unwrap();
    assert_eq!(rig.aim(2, -1, 0).tap(Action::Place).block(2, 0, 0), blocks::BRICK);
    rig.sim.apply(Set::new(ivec3(0, 1, -3), "red_flower")).unwrap();
    rig.sim.apply(Set::new(ivec3(0, 0, -3), "dirt")).unwrap();
    rig.aim(0, -1, -3).tap(Action::Break);
    assert_eq!([rig.block(0, 0, -3), rig.block(0, 1, -3)], [blocks::AIR; 2]);
}

#[test]
fn a_held_button_keeps_digging_and_is_one_undo_step() {
    let mut rig = Rig::holding(block("brick"));
    let before = rig.sim.hash().unwrap();
    rig.aim(0, -1, 0).press(Action::Break);
    (0..9).for_each(|_| _ = rig.frame([]));
    assert_eq!(rig.release(Action::Break).block(0, -3, 0), blocks::AIR);
    rig.sim.apply(Undo::new()).unwrap();
    assert_eq!(rig.sim.hash().unwrap(), before);
    assert!(!rig.sim.can_undo());
}

#[test]
fn a_brush_stroke_leaves_no_gaps_and_does_not_grow_towards_the_eye() {
    let mut rig = Rig::holding(Item::Tool(Tool::Brush(BrushShape::Box)));
    rig.tap(Action::Shrink).aim(-4, -1, -8).press(Action::Place).aim(4, -1, -8);
    (0..20).for_each(|_| _ = rig.frame([]));
    assert_eq!(rig.release(Action::Place).count("planks"), 11 * 3);
    rig.sim.apply(Undo::new()).unwrap();
    assert_eq!(rig.count("planks"), 0);
}

#[test]
fn each_brush_paints_only_what_is_solid_and_carves_its_own_shape() {
    // Five wide, and from the aimed layer down.
    for (shape, cells) in
        [(BrushShape::Sphere, 21 + 13 + 5), (BrushShape::Box, 75), (BrushShape::Cylinder, 63)]
    {
        let mut rig = Rig::holding(Item::Tool(Tool::Brush(shape)));
        assert_eq!(
            rig.tap(Action::Turn).aim(0, -1, -8).tap(Action::Place).count("planks"),
            cells,
            "{shape:?}"
        );
        assert_eq!(rig.tap(Action::Break).count("planks"), 0);
    }
}

#[test]
fn a_brush_does_not_bury_the_player() {
    let mut rig = Rig::holding(Item::Tool(Tool::Brush(BrushShape::Sphere)));
    assert_eq!(rig.aim(1, -1, 0).tap(Action::Place).count("planks"), 0);
}

#[test]
fn a_selection_is_raised_filled_replaced_flattened_and_cleared() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.aim(2, -1, -2).tap(Action::Break).aim(4, -1, -5).tap(Action::Break);
    rig.aim(0, 30, 0).tap(Action::Grow).tap(Action::Grow);
    assert_eq!(rig.tools.selected_cells(), Some(CellBox::new(ivec3(2, -1, -5), ivec3(4, 1, -2))));
    assert_eq!(rig.tap(Action::Place).count("planks"), 36);

    rig.sim.apply(Set::new(ivec3(3, 0, -3), "lamp")).unwrap();
    rig.hotbar.pick("brick");
    rig.tap(Action::Turn).aim(2, 0, -2).tap(Action::Place);
    assert_eq!([rig.count("brick"), rig.count("lamp")], [35, 1]);

    rig.tap(Action::Turn).aim(2, -1, -2).tap(Action::Place);
    assert_eq!([rig.block(3, 0, -3), rig.block(3, 1, -3)], [blocks::GRASS, blocks::AIR]);
    assert_eq!(rig.tap(Action::Remove).block(3, -1, -3), blocks::AIR);
}

#[test]
fn a_paste_is_turned_and_reaches_away_from_the_player() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.sim.apply(Fill::new(ivec3(2, -1, 0), ivec3(4, -1, 0), "brick")).unwrap();
    rig.sim.apply(Set::new(ivec3(4, -1, 0), "lamp")).unwrap();
    rig.aim(2, -1, 0).tap(Action::Break).aim(4, -1, 0).tap(Action::Break).tap(Action::Copy);
    rig.tap(Action::Paste).tap(Action::Turn).tap(Action::Grow).aim(0, -1, -3).tap(Action::Break);
    assert_eq!([-3, -4, -5].map(|z| rig.block(0, 1, z)), [blocks::BRICK, blocks::BRICK, blocks::LAMP]);
    assert!(!rig.tools.cancel(), "it is put down once");
}

#[test]
fn the_click_that_puts_a_paste_down_is_not_for_the_drawing_tool_in_hand() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.aim(2, -1, 0).tap(Action::Break).aim(4, -1, 0).tap(Action::Break).tap(Action::Copy);
    rig.hotbar.hold(Item::Tool(Tool::Draw(DrawTool::Pipe)));
    rig.tap(Action::Paste).aim(0, -1, -3).press(Action::Break);
    assert!(rig.tools.placing.is_none() && rig.tools.draw_tool(&rig.hotbar).is_none());
    rig.release(Action::Break);
    assert!(rig.tools.draw_tool(&rig.hotbar).is_some());
}

#[test]
fn the_flatten_click_levels_ten_blocks_each_way_at_the_aimed_height() {
    let mut rig = Rig::holding(block("brick"));
    rig.sim.apply(Fill::new(ivec3(-20, 0, -4), ivec3(20, 6, -20), "brick")).unwrap();
    let before = rig.count("brick");
    rig.aim(0, -1, -2).tap(Action::Flatten);
    assert_eq!(before - rig.count("brick"), 10 * 5 * 4);
    assert_eq!(rig.hotbar.material(), "brick");
    assert_eq!(rig.tap(Action::Pick).hotbar.material(), "grass");
}

#[test]
fn a_selection_is_walled_hollowed_and_stacked_onward() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.aim(2, -1, -2).tap(Action::Break).aim(4, -1, -4).tap(Action::Break);
    rig.aim(0, 30, 0).tap(Action::Grow).tap(Action::Grow);
    assert_eq!(
        rig.tap(Action::Turn).tap(Action::Turn).tap(Action::Turn).tap(Action::Place).count("planks"),
        24
    );
    rig.sim.apply(Fill::new(ivec3(3, -1, -3), ivec3(3, 1, -3), "planks")).unwrap();
    assert_eq!(rig.tap(Action::Turn).tap(Action::Place).count("planks"), 26);
    assert_eq!(rig.tap(Action::Turn).tap(Action::Place).tap(Action::Place).count("planks"), 3 * 26);
    assert_eq!(rig.tools.selected_cells(), Some(CellBox::new(ivec3(2, 5, -4), ivec3(4, 7, -2))));
}

#[test]
fn a_typed_step_is_kept_until_the_box_is_resized_or_marked_anew() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    let typed = ivec3(0, 1, -1);
    rig.aim(2, -1, -2).tap(Action::Break).aim(4, -1, -2).tap(Action::Break);
    rig.tools.selection.type_step(typed);
    assert_eq!(rig.aim(0, 30, 0).frame([]).tools.selection.step, typed);
    assert_eq!(rig.tap(Action::Grow).tools.selection.step, ivec3(0, 2, 0));

    rig.aim(2, -1, -2).tap(Action::Break).tap(Action::Break);
    rig.tools.selection.type_step(typed);
    rig.aim(4, -1, -2).tap(Action::Break).tap(Action::Break);
    assert_eq!(rig.tools.selection.step, IVec3::X);
}

#[test]
fn a_move_takes_its_wall_along_and_is_mirrored_as_the_player_sees_it() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.sim.apply(Fill::new(ivec3(2, -1, 0), ivec3(4, -1, 0), "brick")).unwrap();
    rig.sim.apply(Set::new(ivec3(4, -1, 0), "lamp")).unwrap();
    let mut wall = Wall::new([2.0, -1.0, 0.5]);
    (wall.length, wall.height) = (1.0, 1.0);
    rig.sim.apply(Add::new(wall)).unwrap();
    rig.aim(2, -1, 0).tap(Action::Break).aim(4, -1, 0).tap(Action::Break).tap(Action::Move);
    // Turned twice and mirrored once, it has its lamp on the right again.
    rig.aim(0, -1, -3).tap(Action::Turn).tap(Action::Turn).tap(Action::Mirror).tap(Action::Break);
    assert_eq!([rig.block(-1, 0, -3), rig.block(1, 0, -3)], [blocks::BRICK, blocks::LAMP]);
    assert_eq!([rig.count("brick"), rig.count("lamp")], [2, 1]);
    let walls: Vec<_> = rig.sim.structures().iter().map(|built| built.bounds().centre()).collect();
    assert!(matches!(walls[..], [only] if only.distance(dvec3(-0.5, 0.5, -2.5)) < 1e-6), "{walls:?}");
    assert_eq!(rig.tools.selected_cells(), Some(CellBox::new(ivec3(-1, 0, -3), ivec3(1, 0, -3))));
}

#[test]
fn a_held_button_raises_a_hill_where_it_began_in_one_step() {
    let mut rig = Rig::holding(Item::Tool(Tool::Land(LandTool::Height)));
    let before = rig.sim.hash().unwrap();
    rig.aim(0, -1, -12).press(Action::Place);
    for _ in 0..6 {
        rig.frame([]);
    }
    assert_eq!(rig.release(Action::Place).block(0, 5, -12), blocks::GRASS);
    rig.sim.apply(Undo::new()).unwrap();
    assert_eq!(rig.sim.hash().unwrap(), before);
}

#[test]
fn a_pond_fills_to_the_bank_that_is_aimed_at() {
    let mut rig = Rig::holding(Item::Tool(Tool::Land(LandTool::Water)));
    rig.sim.apply(Fill::new(ivec3(-1, -3, -1), ivec3(1, -1, -4), "air")).unwrap();
    rig.target = dvec3(0.5, -1.5, -4.0);
    assert_eq!(rig.tap(Action::Break).count("water"), 3 * 4 * 2);
    assert_eq!(rig.tap(Action::Grow).tap(Action::Break).count("water"), 3 * 4 * 3);
}

#[test]
fn a_selection_is_filled_with_stairs_that_rise_away_from_the_player() {
    let mut rig = Rig::holding(Item::Tool(Tool::Select));
    rig.hotbar.pick("brick_stairs");
    rig.aim(4, -1, -1).tap(Action::Break).aim(4, -1, 1).tap(Action::Break).tap(Action::Place);
    assert_eq!(rig.count("brick_stairs[facing=east]"), 3);
}
