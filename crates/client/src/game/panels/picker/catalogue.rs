//! What the picker offers: one entry for each material, on shelves, or what a search finds.

use adit_world::{Block, Group, Registry, Shape, materials};
use rustc_hash::FxHashSet;

use crate::game::hotbar::{Item, Tool, block_label};

/// Shapes that are mostly wanted in one material, and so are entries too.
const FITTINGS: [&str; 8] = ["door", "trapdoor", "ladder", "fence", "gate", "pane", "torch", "lantern"];

pub(super) struct Shelf {
    pub title: &'static str,
    pub items: Vec<Item>,
}

/// Every tool and material. Those that can be are in `shape`.
pub(super) fn shelves(registry: &Registry, shape: Shape) -> Vec<Shelf> {
    let in_shape = |block: &Block| shaped(block, shape);
    let (own, imported) = added(registry);
    let mut shelves = vec![
        Shelf { title: "Tools", items: Tool::all().map(Item::Tool).collect() },
        Shelf { title: "Packs", items: own.into_iter().filter_map(in_shape).collect() },
        Shelf { title: "Fittings", items: fittings(registry).collect() },
    ];
    for group in materials::ALL.chunk_by(|a, b| a.group() == b.group()) {
        let items = group.iter().filter_map(|material| in_shape(&material.block())).collect();
        shelves.push(Shelf { title: title(group[0].group()), items });
    }
    shelves.push(Shelf { title: "Imported", items: imported.into_iter().filter_map(in_shape).collect() });
    shelves.retain(|shelf| !shelf.items.is_empty());
    shelves
}

fn title(group: Group) -> &'static str {
    match group {
        Group::Wood => "Wood",
        Group::Masonry => "Masonry",
        Group::Roofs => "Roofs",
        Group::Plaster => "Plaster",
        Group::Glass => "Glass",
        Group::Cloth => "Cloth",
        Group::Metal => "Metal",
        Group::Mine => "Mine",
        Group::Lights => "Lights",
        Group::Ground => "Ground",
        Group::Rock => "Rock",
        Group::Plants => "Plants",
        Group::Caves => "Caves",
        _ => "Other",
    }
}

fn fittings(registry: &Registry) -> impl Iterator<Item = Item> {
    FITTINGS.iter().filter_map(|name| Some(Item::Block(registry.describe(name).ok()?.base_name().to_owned())))
}

/// The blocks that packs and scripts have defined, and all others that are not built in. The states of a name
/// are one entry.
fn added(registry: &Registry) -> (Vec<&Block>, Vec<&Block>) {
    let mut seen = FxHashSet::default();
    let blocks = registry.iter().map(|(_, block)| block);
    let blocks = blocks.filter(|block| block.built_in().is_none() && registry.material_of(block).is_none());
    blocks.filter(|block| seen.insert(block.base_name())).partition(|block| block.is_defined())
}

/// The item for `block`, in `shape` if it is a plain cube.
pub(super) fn shaped(block: &Block, shape: Shape) -> Option<Item> {
    Item::of_block(block)?;
    if shape == Shape::Cube || !takes_shapes(block) {
        return Some(Item::Block(block.base_name().to_owned()));
    }
    Some(Item::Block(format!("{}_{}", block.name(), shape.name())))
}

pub(super) fn takes_shapes(block: &Block) -> bool {
    block.is_cube() && block.name() == block.base_name()
}

/// The items whose names hold every word of `search`: whole names first, then beginnings, then the rest, with
/// Adit's own before the imported. A last word that begins a shape's name asks for that shape.
pub(super) fn find(search: &str, registry: &Registry, shape: Shape) -> Vec<Item> {
    let wanted = plain(search);
    let (own, imported) = added(registry);
    let typed_color = registry.describe(wanted.split(' ').next().unwrap_or_default()).ok();
    let mut blocks: Vec<_> = materials::ALL.iter().map(|it| (it.block(), title(it.group()), false)).collect();
    blocks.extend(own.into_iter().map(|block| (block.clone(), "Packs", false)));
    blocks.extend(typed_color.filter(|block| block.name().starts_with('#')).map(|block| (block, "", false)));
    blocks.extend(imported.into_iter().map(|block| (block.clone(), "Imported", true)));

    let (material, last_word) = wanted.rsplit_once(' ').unwrap_or(("", &wanted));
    let is_typed = |name: &str| name == last_word || (!material.is_empty() && name.starts_with(last_word));
    let typed_shapes: Vec<_> = Shape::FORMED.iter().filter(|shape| is_typed(shape.name())).collect();

    let mut found = Vec::new();
    for tool in Tool::all() {
        found.push((false, rank(&wanted, tool.name(), tool.about()), Some(Item::Tool(tool))));
    }
    for (word, item) in FITTINGS.iter().zip(fittings(registry)) {
        // "door" is the block, before the tool of that name.
        let place = if *word == wanted { 0 } else { found.len() };
        found.insert(place, (false, rank(&wanted, word, ""), Some(item)));
    }
    for (block, shelf, is_imported) in &blocks {
        let label = block_label(block.base_name());
        // Oak is the wood whose name goes without saying.
        let topic = if matches!(block.name(), "planks" | "beam" | "log" | "leaves") {
            &format!("{shelf} oak")
        } else {
            *shelf
        };
        found.push((*is_imported, rank(&wanted, &label, topic), shaped(block, shape)));
        // "pine l" is a pine log, and not a ladder made of one.
        let asks_for_shape = takes_shapes(block) && rank(&wanted, &label, "").is_none();
        for &&typed in typed_shapes.iter().filter(|_| asks_for_shape) {
            let label = format!("{label} {}", typed.name());
            found.push((*is_imported, rank(&wanted, &label, topic), shaped(block, typed)));
        }
    }
    found.retain(|(_, rank, _)| rank.is_some());
    found.sort_by_key(|(is_imported, rank, _)| (*is_imported, *rank));
    let mut seen = FxHashSet::default();
    found.into_iter().filter_map(|(.., item)| item).filter(|item| seen.insert(item.label())).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Whole,
    Beginning,
    Words,
    Topic,
}

fn rank(wanted: &str, name: &str, topic: &str) -> Option<Rank> {
    let (name, topic) = (plain(name), plain(topic));
    let words = || wanted.split(' ');
    match () {
        _ if name == wanted => Some(Rank::Whole),
        _ if name.starts_with(wanted) => Some(Rank::Beginning),
        _ if words().all(|word| name.contains(word)) => Some(Rank::Words),
        _ if words().all(|word| name.contains(word) || topic.contains(word)) => Some(Rank::Topic),
        _ => None,
    }
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use adit_world::Definition;

    use super::*;

    fn labels(search: &str) -> Vec<String> {
        find(search, &Registry::new(), Shape::Cube).iter().map(Item::label).collect()
    }

    fn shelf(registry: &Registry, shape: Shape, title: &str) -> Vec<String> {
        let shelves = shelves(registry, shape).into_iter().filter(|shelf| shelf.title == title);
        shelves.flat_map(|shelf| shelf.items).map(|item| item.label()).collect()
    }

    #[test]
    fn the_closest_name_comes_first() {
        assert_eq!(labels(" STONE")[..3], ["Stone", "Stone brick", "Cobblestone"]);
        assert_eq!(labels("log pine"), ["Pine log"]);
        assert_eq!(labels("pine_l")[..2], ["Pine log", "Pine leaves"]);
    }

    #[test]
    fn the_door_of_blocks_comes_before_the_tool() {
        assert_eq!(labels("door")[..2], ["Planks door", "Door"]);
    }

    #[test]
    fn a_shape_is_asked_for_by_its_word() {
        assert_eq!(labels("brick stairs")[..2], ["Brick stairs", "Yellow brick stairs"]);
        assert_eq!(labels("stone_slab")[0], "Stone slab");
        assert_eq!(labels("oak stairs")[0], "Planks stairs");
        assert_eq!(labels("torch")[0], "Torch");
        assert_eq!(labels("#ff8000 slab"), ["#ff8000 slab"]);
    }

    #[test]
    fn tools_are_found_by_what_they_do_and_colours_by_their_code() {
        assert!(labels("flatten").contains(&"Selection".to_owned()));
        assert_eq!(labels("#FF8000"), ["#ff8000"]);
    }

    #[test]
    fn water_is_offered_once_and_air_and_sea_not_at_all() {
        let ground = shelf(&Registry::new(), Shape::Slab, "Ground");
        assert_eq!(ground[ground.len() - 2..], ["Ice slab", "Water"]);
    }

    #[test]
    fn imports_keep_to_their_shelf_with_one_entry_for_all_states_and_used_shapes_add_none() {
        let mut registry = Registry::new();
        for facing in ["north", "east", "south"] {
            let name = format!("minecraft:oak_stairs[facing={facing}]");
            registry.register(Block::named(name, [9; 3]).with_shape(Shape::Stairs)).unwrap();
            registry.resolve(&format!("thatch_stairs[facing={facing}]")).unwrap();
        }
        registry.resolve("thatch").unwrap();
        registry.define(&[Definition::new("ruby")]).unwrap();
        assert_eq!(shelf(&registry, Shape::Slab, "Imported"), ["minecraft:oak_stairs"]);
        assert_eq!(shelf(&registry, Shape::Slab, "Packs"), ["Ruby slab"]);
        for item in shelves(&registry, Shape::Wall).iter().flat_map(|shelf| &shelf.items) {
            assert!(!matches!(item, Item::Block(name) if registry.describe(name).is_err()), "{item:?}");
        }
    }
}
