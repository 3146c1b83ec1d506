//! The parts of a drawing that bear on its lines: its unit, layers, blocks and entities.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::entity::{Entity, Insert, Polyline, Shape};
use super::outline::Outline;
use super::records::{Record, Records};
use super::write::APPLICATION;
use crate::centrelines::MAX_POINTS;
use crate::{Answer, Error, Result, TextEncoding};

const MAX_LAYERS: u64 = 1 << 16;

pub(super) struct Drawing<'a> {
    /// The code in `$INSUNITS`; 0 is none.
    pub(super) unit_code: i32,
    pub(super) layers: Named<Layer>,
    pub(super) blocks: Named<Block<'a>>,
    /// Those of the section ENTITIES.
    pub(super) entities: Vec<Entity<'a>>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) is_off: bool,
    /// Unlike a layer that is off, it hides all of a block that is inserted on it.
    pub(super) is_frozen: bool,
}

#[derive(Default)]
pub(super) struct Block<'a> {
    /// False if it is missing, or is in another file.
    pub(super) is_defined: bool,
    pub(super) base: DVec3,
    pub(super) entities: Vec<Entity<'a>>,
}

/// Things by number, and by a name whose letter case does not count.
#[derive(Default)]
pub(super) struct Named<T> {
    pub(super) all: Vec<(String, T)>,
    by_name: FxHashMap<String, usize>,
}

impl<T: Default> Named<T> {
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name.trim().to_lowercase()).copied()
    }

    fn find_or_add(&mut self, name: String) -> usize {
        *self.by_name.entry(name.to_lowercase()).or_insert_with(|| {
            self.all.push((name, T::default()));
            self.all.len() - 1
        })
    }
}

struct Loader<'a> {
    drawing: Drawing<'a>,
    given_encoding: Option<TextEncoding>,
    /// From AutoCAD 2007 on, text is UTF-8 whatever the code page.
    is_unicode: bool,
    code_page: &'static Encoding,
    section: &'a [u8],
    block: Option<usize>,
    /// A POLYLINE whose vertices are still coming.
    polyline: Option<(Entity<'a>, Polyline)>,
    spans: usize,
}

impl<'a> Drawing<'a> {
    pub(super) fn load(file: &'a [u8], given_encoding: Option<TextEncoding>) -> Result<Self> {
        let mut loader = Loader {
            drawing: Self {
                unit_code: 0,
                layers: Named::default(),
                blocks: Named::default(),
                entities: Vec::new(),
            },
            given_encoding,
            is_unicode: false,
            code_page: WINDOWS_1252,
            section: b"",
            block: None,
            polyline: None,
            spans: 0,
        };
        let (mut records, mut record) = (Records::new(file)?, Record::default());
        while records.next(&mut record)? {
            loader.take(&record)?;
        }
        loader.end_polyline()?;
        Ok(loader.drawing)
    }
}

impl<'a> Loader<'a> {
    fn take(&mut self, record: &Record<'a>) -> Result<()> {
        if let (b"VERTEX", Some((_, polyline))) = (record.kind, &mut self.polyline) {
            return polyline.add_vertex(record);
        }
        self.end_polyline()?;
        match (self.section, record.kind) {
            (_, b"SECTION") => self.section = record.text(2).unwrap_or_default(),
            (_, b"ENDSEC") => self.section = b"",
            (b"HEADER", b"$INSUNITS") => self.drawing.unit_code = record.number(70)? as i32,
            (b"HEADER", b"$ACADVER") => self.is_unicode = record.text(1) >= Some(b"AC1021"),
            (b"HEADER", b"$DWGCODEPAGE") => self.code_page = code_page(record.text(3).unwrap_or_default()),
            (b"TABLES", b"LAYER") => {
                let layer = self.layer(record.text(2))?;
                self.drawing.layers.all[layer].1 =
                    Layer { is_off: record.number(62)? < 0.0, is_frozen: record.has_flag(1)? };
            }
            (b"BLOCKS", b"BLOCK") => {
                const EXTERNAL: i32 = 4;
                let block = self.block(record);
                let (is_defined, base) = (!record.has_flag(EXTERNAL)?, record.point(10)?);
                self.drawing.blocks.all[block].1 = Block { is_defined, base, entities: Vec::new() };
                self.block = Some(block);
            }
            (_, b"ENDBLK") => self.block = None,
            // These belong to the entity before them.
            (_, b"SEQEND" | b"ATTRIB" | b"VERTEX") => {}
            (b"BLOCKS" | b"ENTITIES", _) => self.entity(record)?,
            _ => {}
        }
        Ok(())
    }

    fn entity(&mut self, record: &Record<'a>) -> Result<()> {
        let mut entity = Entity {
            kind: record.kind,
            layer: self.layer(record.text(8))?,
            name: own_name(record).map(|name| self.decoded(name)),
            is_invisible: record.number(60)? != 0.0,
            is_in_paper_space: record.number(67)? != 0.0,
            shape: Shape::Other,
        };
        entity.shape = match record.kind {
            b"POLYLINE" => {
                self.polyline = Some((entity, Polyline::of(record)?));
                return Ok(());
            }
            b"INSERT" => Shape::Insert(Box::new(Insert::of(record, self.block(record))?)),
            _ => Outline::of(record)?.map_or(Shape::Other, Shape::Curve),
        };
        self.add(entity)
    }

    fn end_polyline(&mut self) -> Result<()> {
        let Some((mut entity, polyline)) = self.polyline.take() else { return Ok(()) };
        entity.shape = polyline.outline().map_or(Shape::Other, Shape::Curve);
        self.add(entity)
    }

    fn add(&mut self, entity: Entity<'a>) -> Result<()> {
        if let Shape::Curve(outline) = &entity.shape {
            self.spans += outline.segments();
            Error::check_limit("segments", self.spans, 4 * MAX_POINTS)?;
        }
        match self.block {
            Some(block) if self.section == b"BLOCKS" => {
                self.drawing.blocks.all[block].1.entities.push(entity)
            }
            _ if self.section == b"ENTITIES" => self.drawing.entities.push(entity),
            _ => {}
        }
        Ok(())
    }

    fn layer(&mut self, name: Option<&[u8]>) -> Result<usize> {
        let name = self.decoded(name.unwrap_or(b"0"));
        // Letters that were lost could make two layers one.
        if name.contains(char::REPLACEMENT_CHARACTER) && self.given_encoding.is_none() {
            let cause = format!("the layer {name:?} is not in the encoding that the drawing names");
            return Err(Error::ambiguous(cause, [Answer::Encoding]));
        }
        let layer = self.drawing.layers.find_or_add(name);
        Error::check_limit("layers", self.drawing.layers.all.len(), MAX_LAYERS)?;
        Ok(layer)
    }

    fn block(&mut self, record: &Record) -> usize {
        // Byte for byte, since the name is only compared.
        let name = record.text(2).unwrap_or_default().escape_ascii().to_string();
        self.drawing.blocks.find_or_add(name)
    }

    fn decoded(&self, name: &[u8]) -> String {
        let own = if self.is_unicode { UTF_8 } else { self.code_page };
        let (text, _) = self.given_encoding.map_or(own, |given| given.0).decode_without_bom_handling(name);
        // A letter that is not in the code page is written as \U+5DF7, or as a surrogate pair of those.
        let mut parts = text.trim().split("\\U+");
        let mut name: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
        for part in parts {
            match part.get(..4).and_then(|hex| u16::from_str_radix(hex, 16).ok()) {
                Some(unit) => name.extend([unit].into_iter().chain(part[4..].encode_utf16())),
                None => name.extend("\\U+".encode_utf16().chain(part.encode_utf16())),
            }
        }
        String::from_utf16_lossy(&name)
    }
}

/// The first string of Adit's extended data.
fn own_name<'a>(record: &Record<'a>) -> Option<&'a [u8]> {
    let mut pairs = record.groups.array_windows();
    let [_, name] = pairs.find(|[owner, _]| owner.code == 1001 && owner.text() == APPLICATION.as_bytes())?;
    Some(name.text())
}

fn code_page(name: &[u8]) -> &'static Encoding {
    let page = String::from_utf8_lossy(name).to_lowercase().replace("ansi_", "windows-");
    let label = match &*page {
        "windows-932" => "shift_jis",
        "windows-936" => "gbk",
        "windows-950" => "big5",
        label => label,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).unwrap_or(WINDOWS_1252)
}
