//! The names and states for the numbers that Minecraft gave its blocks up to 1.12.

use super::name;

/// Sixteen numbers to a row, with the names of Minecraft 1.16. A block's data chooses among those between slashes,
/// or gives the `DYE` or the `WOOD`.
const NAMES: [&str; 16] = [
    "air stone/granite/polished_granite/diorite/polished_diorite/andesite/polished_andesite grass_block \
     dirt/coarse_dirt/podzol cobblestone WOOD_planks WOOD_sapling bedrock water water lava lava sand/\
     red_sand gravel gold_ore iron_ore",
    "coal_ore oak_log/spruce_log/birch_log/jungle_log oak_leaves/spruce_leaves/birch_leaves/\
     jungle_leaves sponge/wet_sponge glass lapis_ore lapis_block dispenser sandstone/chiseled_sandstone/\
     cut_sandstone note_block red_bed powered_rail detector_rail sticky_piston cobweb dead_bush/grass/\
     fern",
    "dead_bush piston piston_head DYE_wool moving_piston dandelion poppy/blue_orchid/allium/azure_bluet/\
     red_tulip/orange_tulip/white_tulip/pink_tulip/oxeye_daisy brown_mushroom red_mushroom gold_block \
     iron_block smooth_stone_slab/sandstone_slab/petrified_oak_slab/cobblestone_slab/brick_slab/\
     stone_brick_slab/nether_brick_slab/quartz_slab smooth_stone_slab/sandstone_slab/petrified_oak_slab/\
     cobblestone_slab/brick_slab/stone_brick_slab/nether_brick_slab/quartz_slab bricks tnt bookshelf",
    "mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore \
     diamond_block crafting_table wheat farmland furnace furnace oak_sign",
    "oak_door ladder rail cobblestone_stairs oak_wall_sign lever stone_pressure_plate iron_door \
     oak_pressure_plate redstone_ore redstone_ore redstone_torch redstone_torch stone_button snow ice",
    "snow_block cactus clay sugar_cane jukebox oak_fence carved_pumpkin netherrack soul_sand glowstone \
     nether_portal jack_o_lantern cake repeater repeater DYE_stained_glass",
    "oak_trapdoor infested_stone/infested_cobblestone/infested_stone_bricks/infested_mossy_stone_bricks/\
     infested_cracked_stone_bricks/infested_chiseled_stone_bricks stone_bricks/mossy_stone_bricks/\
     cracked_stone_bricks/chiseled_stone_bricks brown_mushroom_block red_mushroom_block iron_bars \
     glass_pane melon pumpkin_stem melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs \
     mycelium lily_pad",
    "nether_bricks nether_brick_fence nether_brick_stairs nether_wart enchanting_table brewing_stand \
     cauldron end_portal end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp WOOD_slab \
     WOOD_slab cocoa",
    "sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs \
     birch_stairs jungle_stairs command_block beacon cobblestone_wall/mossy_cobblestone_wall flower_pot \
     carrots potatoes oak_button",
    "skeleton_skull anvil trapped_chest light_weighted_pressure_plate heavy_weighted_pressure_plate \
     comparator comparator daylight_detector redstone_block nether_quartz_ore hopper quartz_block/\
     chiseled_quartz_block/quartz_pillar/quartz_pillar/quartz_pillar quartz_stairs activator_rail \
     dropper DYE_terracotta",
    "DYE_stained_glass_pane acacia_leaves/dark_oak_leaves acacia_log/dark_oak_log acacia_stairs \
     dark_oak_stairs slime_block barrier iron_trapdoor prismarine/prismarine_bricks/dark_prismarine \
     sea_lantern hay_block DYE_carpet terracotta coal_block packed_ice sunflower/lilac/tall_grass/\
     large_fern/rose_bush/peony",
    "white_banner white_wall_banner daylight_detector red_sandstone/chiseled_red_sandstone/\
     cut_red_sandstone red_sandstone_stairs red_sandstone_slab red_sandstone_slab spruce_fence_gate \
     birch_fence_gate jungle_fence_gate dark_oak_fence_gate acacia_fence_gate spruce_fence birch_fence \
     jungle_fence dark_oak_fence",
    "acacia_fence spruce_door birch_door jungle_door acacia_door dark_oak_door end_rod chorus_plant \
     chorus_flower purpur_block purpur_pillar purpur_stairs purpur_slab purpur_slab end_stone_bricks \
     beetroots",
    "grass_path end_gateway repeating_command_block chain_command_block frosted_ice magma_block \
     nether_wart_block red_nether_bricks bone_block structure_void observer white_shulker_box \
     orange_shulker_box magenta_shulker_box light_blue_shulker_box yellow_shulker_box",
    "lime_shulker_box pink_shulker_box gray_shulker_box light_gray_shulker_box cyan_shulker_box \
     purple_shulker_box blue_shulker_box brown_shulker_box green_shulker_box red_shulker_box \
     black_shulker_box white_glazed_terracotta orange_glazed_terracotta magenta_glazed_terracotta \
     light_blue_glazed_terracotta yellow_glazed_terracotta",
    "lime_glazed_terracotta pink_glazed_terracotta gray_glazed_terracotta light_gray_glazed_terracotta \
     cyan_glazed_terracotta purple_glazed_terracotta blue_glazed_terracotta brown_glazed_terracotta \
     green_glazed_terracotta red_glazed_terracotta black_glazed_terracotta DYE_concrete \
     DYE_concrete_powder - - structure_block",
];

const DYES: &str =
    "white/orange/magenta/light_blue/yellow/lime/pink/gray/light_gray/cyan/purple/blue/brown/green/red/black";
const WOODS: &str = "oak/spruce/birch/jungle/acacia/dark_oak";
const RAILS: &str = "north_south/east_west/ascending_east/ascending_west/ascending_north/ascending_south/\
                     south_east/south_west/north_west/north_east";

// The orders in which data counts directions.
const SIX_WAYS: &str = "down/up/north/south/west/east";
const FROM_SOUTH: &str = "south/west/north/east";
const FROM_EAST: &str = "east/west/south/north";

const DOORS: [u16; 7] = [64, 71, 193, 194, 195, 196, 197];
const TALL_PLANT: u16 = 175;
const DOUBLE_SLABS: [u16; 4] = [43, 125, 181, 204];
/// Furnaces, ores, torches and lamps had a second number for when they are lit.
const LIT: [u16; 4] = [62, 74, 76, 124];
const UNLIT: [u16; 4] = [61, 73, 75, 123];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Numbered {
    pub(super) id: u16,
    pub(super) data: u8,
    /// The data of the other cell of a door or a tall plant, since each holds only a part of the state.
    pub(super) other_half: u8,
}

impl Numbered {
    /// 1 if its other half is above it, and -1 if below.
    pub(super) fn step_to_other_half(self) -> Option<isize> {
        (self.id == TALL_PLANT || DOORS.contains(&self.id)).then_some(if self.data < 8 { 1 } else { -1 })
    }

    /// The whole name, with its state. `mod_name` is what the file calls the number, if it is of a mod.
    pub(super) fn name(self, mod_name: Option<&str>) -> String {
        let row = NAMES.get(usize::from(self.id / 16)).filter(|_| mod_name.is_none());
        let names =
            row.and_then(|row| row.split(' ').nth(usize::from(self.id % 16))).filter(|&names| names != "-");
        let Some(names) = names else {
            // Mods count the data of their stairs and slabs as Minecraft does.
            let base = mod_name.map_or(format!("unknown:block_{}", self.id), str::to_lowercase);
            let family = ["stairs", "slab"].into_iter().find(|family| base.contains(family));
            let mut state = family.map(|family| self.state(family)).unwrap_or_default();
            state.push(("data", self.data.to_string()));
            return name::joined(&base, state);
        };
        let variant = if self.id == TALL_PLANT { self.halves()[0] } else { self.data };
        let kind = chosen(names, variant)
            .replace("DYE", chosen(DYES, variant))
            .replace("WOOD", chosen(WOODS, variant));
        let kind = match (self.id, self.data) {
            (43, 8) => "smooth_stone".into(),
            (43, 9) => "smooth_sandstone".into(),
            (43, 15) => "smooth_quartz".into(),
            (181, 8) => "smooth_red_sandstone".into(),
            (17 | 162, 12..) => kind.replace("_log", "_wood"),
            (50 | 75 | 76, 1..=4) => kind.replace("torch", "wall_torch"),
            (99 | 100, 10 | 15) => "mushroom_stem".into(),
            (144, data) if data & 7 > 1 => "skeleton_wall_skull".into(),
            _ => kind,
        };
        name::joined(&format!("minecraft:{kind}"), self.state(&kind))
    }

    /// The data of the lower cell and of the upper one.
    fn halves(self) -> [u8; 2] {
        if self.data < 8 { [self.data, self.other_half] } else { [self.other_half, self.data] }
    }

    /// What shows of the state. What only drives redstone is left at its default.
    fn state(self, kind: &str) -> Vec<(&'static str, String)> {
        let Self { id, data, .. } = self;
        let one_of = |key, values, index| (key, chosen(values, index).to_owned());
        let upright = |index| one_of("facing", "north/north/north/south/west/east", index);
        let half = || one_of("half", "lower/upper", data >> 3);
        let open = |data: u8| one_of("open", "false/true", data >> 2);
        let mut state = match kind.rsplit('_').next().unwrap_or(kind) {
            "stairs" => vec![one_of("facing", FROM_EAST, data), one_of("half", "bottom/top", data >> 2)],
            "slab" if DOUBLE_SLABS.contains(&id) => vec![("type", "double".into())],
            "slab" => vec![one_of("type", "bottom/top", data >> 3)],
            "door" => {
                let [lower, upper] = self.halves();
                let facing = one_of("facing", "east/south/west/north", lower);
                vec![facing, half(), one_of("hinge", "left/right", upper), open(lower)]
            }
            "trapdoor" => {
                let facing = one_of("facing", "north/south/west/east", data);
                vec![facing, one_of("half", "bottom/top", data >> 3), open(data)]
            }
            "gate" => vec![one_of("facing", FROM_SOUTH, data), open(data)],
            "bed" => vec![one_of("facing", FROM_SOUTH, data), one_of("part", "foot/head", data >> 3)],
            "torch" if kind.contains("wall") => vec![one_of("facing", FROM_EAST, data - 1)],
            "button" | "lever" => match data & 7 {
                side @ 1..=4 => vec![("face", "wall".into()), one_of("facing", FROM_EAST, side - 1)],
                5 | 6 => vec![("face", "floor".into())],
                _ => vec![("face", "ceiling".into())],
            },
            "sign" | "banner" | "skull" if kind.contains("wall") => vec![upright(data)],
            "sign" | "banner" => vec![("rotation", data.to_string())],
            "ladder" | "chest" | "furnace" => vec![upright(data)],
            "log" => vec![one_of("axis", "y/x/z", data >> 2)],
            "leaves" => vec![("persistent", "true".into())],
            "rail" => vec![one_of("shape", RAILS, if kind == "rail" { data } else { data & 7 })],
            "snow" => vec![("layers", (data % 8 + 1).to_string())],
            "water" | "lava" => vec![("level", data.to_string())],
            "wheat" | "carrots" | "potatoes" => vec![("age", (data % 8).to_string())],
            "vine" => (0..)
                .zip(FROM_SOUTH.split('/'))
                .map(|(bit, side)| one_of(side, "false/true", data >> bit))
                .collect(),
            _ => match id {
                TALL_PLANT => vec![half()],
                155 if kind == "quartz_pillar" => vec![one_of("axis", "y/y/y/x/z", data)],
                170 | 202 | 216 => vec![one_of("axis", "y/x/z", data >> 2)],
                23 | 29 | 33 | 34 | 154 | 158 | 198 | 218 => vec![one_of("facing", SIX_WAYS, data)],
                86 | 91 | 93 | 94 | 127 | 131 | 145 | 149 | 150 | 235..=250 => {
                    vec![one_of("facing", FROM_SOUTH, data)]
                }
                _ => Vec::new(),
            },
        };
        if LIT.contains(&id) || UNLIT.contains(&id) {
            state.push(("lit", LIT.contains(&id).to_string()));
        }
        state
    }
}

/// One of the words between slashes, by as many of the low bits as can count them. Past the last, it is the first.
fn chosen(words: &str, bits: u8) -> &str {
    let words: Vec<_> = words.split('/').collect();
    words.get(usize::from(bits) % words.len().next_power_of_two()).unwrap_or(&words[0])
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_row_has_sixteen_numbers() {
        assert_eq!(super::NAMES.map(|row| row.split(' ').count()), [16; 16]);
    }
}
