//! The nine things at hand.

use adit_sim::command::Means;
use adit_sim::structure::Kind;
use adit_world::{Block, Shape, blocks};
use serde::{Deserialize, Serialize};

use crate::editor::DrawTool;
use crate::input::{Action, Input};

const SLOTS: usize = Action::SLOTS.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BrushShape {
    Sphere,
    Box,
    Cylinder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LandTool {
    Height,
    Smooth,
    Surface,
    Water,
    Trees,
}

impl LandTool {
    pub(super) const ALL: [Self; 5] = [Self::Height, Self::Smooth, Self::Surface, Self::Water, Self::Trees];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Height => "Raise and lower",
            Self::Smooth => "Smooth",
            Self::Surface => "Natural surface",
            Self::Water => "Pond",
            Self::Trees => "Trees",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Height => "Shape hills and valleys in the terrain. Buildings stay as they are.",
            Self::Smooth => "Even out bumps and steps in the terrain",
            Self::Surface => "Give the terrain turf and flowers, bare cliffs, and sandy shores",
            Self::Water => "Fill a hollow with water, up to a level",
            Self::Trees => "Plant a tree, a bush or a whole wood",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tool {
    Brush(BrushShape),
    Land(LandTool),
    Select,
    Blast,
    Smoke,
    Draw(DrawTool),
}

impl Tool {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let brushes = [BrushShape::Sphere, BrushShape::Box, BrushShape::Cylinder].map(Self::Brush);
        brushes
            .into_iter()
            .chain(LandTool::ALL.map(Self::Land))
            .chain([Self::Select, Self::Blast, Self::Smoke])
            .chain(DrawTool::ALL.iter().copied().map(Self::Draw))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Brush(BrushShape::Sphere) => "Sphere brush",
            Self::Brush(BrushShape::Box) => "Box brush",
            Self::Brush(BrushShape::Cylinder) => "Cylinder brush",
            Self::Land(tool) => tool.name(),
            Self::Select => "Selection",
            Self::Blast => "Blast",
            Self::Smoke => "Smoke tube",
            Self::Draw(tool) => tool.name(),
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Brush(_) => "Carve, add or paint many blocks at a stroke",
            Self::Land(tool) => tool.about(),
            Self::Select => {
                "Mark a box to fill, replace, flatten, wall, hollow, copy, move, stack, mirror, or save as a blueprint"
            }
            Self::Blast => "Blow rock into flying debris",
            Self::Smoke => "Let out smoke to see where the air goes, and read the gas meter",
            Self::Draw(tool) => tool.about(),
        }
    }

    pub(super) fn uses_material(self) -> bool {
        matches!(self, Self::Brush(_) | Self::Select)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    /// A block's name, which unlike an id needs no place in the world's registry yet.
    Block(String),
    Tool(Tool),
}

impl Item {
    /// The item for a block that the player may hold: not air, the endless sea, part of a cell of water or blasted ore.
    pub(super) fn of_block(block: &Block) -> Option<Self> {
        let is_full_water = block.name() == "water" && block.state() == blocks::WATER_LEVELS;
        (((block.is_solid() || block.shape() == Shape::Cross) && block.state() == 0) || is_full_water)
            .then(|| Self::Block(block.name().to_owned()))
    }

    pub(super) fn label(&self) -> String {
        match self {
            Self::Block(name) => block_label(name),
            Self::Tool(tool) => tool.name().to_owned(),
        }
    }
}

/// `pine_log` as `Pine log`, and `pine_log[axis=x]` as `Pine log (axis x)`. Imported names stay as they are, namespace and all.
pub(super) fn block_label(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(initial) if !name.contains(':') => {
            let words = letters.as_str().replace(['_', '='], " ").replace(',', ", ");
            format!("{}{}", initial.to_uppercase(), words.replace('[', " (").replace(']', ")"))
        }
        _ => name.to_owned(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hotbar {
    slots: [Item; SLOTS],
    selected: usize,
    /// The block held last, which is what tools build with.
    material: String,
}

impl Default for Hotbar {
    fn default() -> Self {
        let block = |name: &str| Item::Block(name.to_owned());
        let slots = [
            block("planks"),
            block("stone"),
            block("brick"),
            block("glass"),
            block("lamp"),
            Item::Tool(Tool::Brush(BrushShape::Sphere)),
            Item::Tool(Tool::Select),
            Item::Tool(Tool::Blast),
            Item::Tool(Tool::Draw(DrawTool::Laneway)),
        ];
        Self { slots, selected: 0, material: "planks".to_owned() }
    }
}

/// What the player holds to use something that a challenge allows.
fn items_for(means: Means) -> Vec<Item> {
    let draw = |tools: &[DrawTool]| tools.iter().map(|&tool| Item::Tool(Tool::Draw(tool))).collect();
    match means {
        Means::Blocks => vec![
            Item::Block("planks".to_owned()),
            Item::Tool(Tool::Brush(BrushShape::Sphere)),
            Item::Tool(Tool::Select),
        ],
        Means::Blast => vec![Item::Tool(Tool::Blast)],
        Means::Fan => draw(&[DrawTool::Fan]),
        Means::Structure(Kind::Laneway) => draw(&[DrawTool::Laneway]),
        Means::Structure(Kind::Duct) => draw(&[DrawTool::HungDuct, DrawTool::Duct]),
        Means::Structure(Kind::Wall) => draw(&[DrawTool::Wall, DrawTool::Door]),
        Means::Structure(Kind::Cylinder) => draw(&[DrawTool::Cylinder]),
        Means::Structure(Kind::Cable) => draw(&[DrawTool::Cable]),
        Means::Structure(Kind::Pipe) => draw(&[DrawTool::Pipe, DrawTool::Pump]),
        Means::Structure(Kind::Rail) => draw(&[DrawTool::Rail, DrawTool::Cart]),
        _ => Vec::new(),
    }
}

impl Hotbar {
    /// Starts with what a challenge allows, in its order. `None` allows everything, and gets a miner's tools.
    pub(super) fn for_challenge(allowed: Option<&[Means]>) -> Self {
        let mining = [
            Means::Structure(Kind::Laneway),
            Means::Structure(Kind::Duct),
            Means::Fan,
            Means::Blocks,
            Means::Blast,
        ];
        let tools = allowed.unwrap_or(&mining).iter().flat_map(|&means| items_for(means));
        // These change nothing, so every challenge allows them.
        let instruments = [Tool::Smoke, Tool::Draw(DrawTool::Tape)].map(Item::Tool);
        // No slot can be empty, and a block in hand works doors and machines.
        let spares = ["planks", "stone", "brick", "glass", "lamp", "dirt", "sand"];
        let spares = spares.map(|name| Item::Block(name.to_owned()));

        let mut hotbar = Self::default();
        let mut filled = 0;
        for item in tools.chain(instruments).chain(spares) {
            if filled < SLOTS && !hotbar.slots[..filled].contains(&item) {
                hotbar.slots[filled] = item;
                filled += 1;
            }
        }
        hotbar
    }

    pub(super) fn slots(&self) -> &[Item] {
        &self.slots
    }

    pub(super) fn selected(&self) -> usize {
        self.selected % SLOTS
    }

    pub(super) fn held(&self) -> &Item {
        &self.slots[self.selected()]
    }

    pub(super) fn material(&self) -> &str {
        &self.material
    }

    /// The number keys and the wheel. With Ctrl the wheel sizes the tool instead.
    pub(super) fn follow(&mut self, input: &Input) {
        if let Some(slot) = Action::SLOTS.iter().position(|&action| input.pressed(action)) {
            self.select(slot);
        } else if input.wheel_steps() != 0 && !input.modifiers().ctrl {
            self.select((self.selected() as i32 - input.wheel_steps()).rem_euclid(SLOTS as i32) as usize);
        }
    }

    pub(super) fn select(&mut self, slot: usize) {
        self.selected = slot;
        if let Item::Block(name) = self.held() {
            self.material = name.clone();
        }
    }

    /// Puts `item` in a slot and holds it. If it was in another slot, the two swap.
    pub(super) fn put(&mut self, slot: usize, item: Item) {
        match self.slot_of(&item) {
            Some(old) => self.slots.swap(old, slot),
            None => self.slots[slot] = item,
        }
        self.select(slot);
    }

    /// Holds `item`. If it has no slot yet, a block takes the place of a block and a tool that of a tool.
    pub(super) fn hold(&mut self, item: Item) {
        let is_block = |item: &Item| matches!(item, Item::Block(_));
        let alike = (0..SLOTS).filter(|&slot| is_block(&self.slots[slot]) == is_block(&item));
        let nearest_alike = alike.min_by_key(|slot| slot.abs_diff(self.selected()));
        let material = self.slot_of(&Item::Block(self.material.clone())).filter(|_| is_block(&item));
        self.put(self.slot_of(&item).or(material).or(nearest_alike).unwrap_or(self.selected()), item);
    }

    /// Holds a block from the world, or hands it to the held tool if that builds.
    pub(super) fn pick(&mut self, name: &str) {
        match self.held() {
            Item::Tool(tool) if tool.uses_material() => self.material = name.to_owned(),
            _ => self.hold(Item::Block(name.to_owned())),
        }
    }

    fn slot_of(&self, item: &Item) -> Option<usize> {
        self.slots.iter().position(|other| other == item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(name: &str) -> Item {
        Item::Block(name.to_owned())
    }

    #[test]
    fn a_challenge_starts_with_the_tool_that_its_brief_speaks_of() {
        let draw = |tool| Item::Tool(Tool::Draw(tool));
        for (name, first) in [
            ("fumes", draw(DrawTool::Fan)),
            ("short-circuit", block("planks")),
            ("flood", draw(DrawTool::Pipe)),
            ("haul", Item::Tool(Tool::Blast)),
            ("gold", draw(DrawTool::Laneway)),
        ] {
            let (_, challenge) = crate::challenges::BUILT_IN.iter().find(|(own, _)| *own == name).unwrap();
            assert_eq!(Hotbar::for_challenge(challenge.tools.as_deref()).held(), &first, "{name}");
        }
    }

    #[test]
    fn a_challenge_gets_no_tool_that_it_forbids_and_nothing_twice() {
        for allowed in [&[][..], &[Means::Fan, Means::Fan]] {
            let hotbar = Hotbar::for_challenge(Some(allowed));
            for (slot, item) in hotbar.slots().iter().enumerate() {
                assert_eq!(hotbar.slot_of(item), Some(slot));
                if let Item::Tool(tool) = item {
                    assert!(matches!(tool, Tool::Smoke | Tool::Draw(DrawTool::Tape | DrawTool::Fan)));
                }
            }
        }
    }

    #[test]
    fn an_item_in_the_hotbar_is_selected_and_not_doubled() {
        let mut hotbar = Hotbar::default();
        hotbar.hold(block("glass"));
        assert_eq!((hotbar.selected(), hotbar.material()), (3, "glass"));
        assert_eq!(hotbar.slots(), Hotbar::default().slots());
    }

    #[test]
    fn a_new_block_replaces_the_last_block_held_and_never_the_tool_in_hand() {
        let mut hotbar = Hotbar::default();
        hotbar.select(1);
        hotbar.hold(Item::Tool(Tool::Select));
        hotbar.hold(block("sand"));
        assert_eq!((hotbar.selected(), hotbar.held()), (1, &block("sand")));
        assert!(hotbar.slots().contains(&Item::Tool(Tool::Select)));
    }

    #[test]
    fn picking_with_a_brush_changes_only_what_it_builds_with() {
        let mut hotbar = Hotbar::default();
        let brush = Item::Tool(Tool::Brush(BrushShape::Box));
        hotbar.hold(brush.clone());
        hotbar.pick("slate");
        assert_eq!((hotbar.held(), hotbar.material()), (&brush, "slate"));
    }
}
