//! A font whose codes have several bytes, which its CMap turns into the numbers of glyphs (CIDs).

use std::sync::OnceLock;

use foldhash::HashMap;
use hayro_cmap::{BfString, CMap, CMapName, CidFamily, WritingMode};

use super::unicode_map::code_value;
use super::{UNITS_PER_EM, program};
use crate::input::pdf::budget::Budget;
use crate::input::pdf::file::Node;
use crate::support::error::Result;

/// The memory that a CMap takes for each byte of its source.
const BYTES_PER_CMAP_BYTE: usize = 16;
const MOST_CODE_RANGES: usize = 32;
const USUAL_CODE_BYTES: usize = 2;

/// The first and the last CID of a range, and the advance of each.
type Advances = (u32, u32, f32);

pub(super) struct Composite<'a> {
    pub is_vertical: bool,
    /// The font that has the glyphs.
    descendant: Node<'a>,
    /// None if each code is its CID.
    cmap: Option<CMap>,
    advances: Vec<Advances>,
    usual_advance: f32,
    /// Read only if a code is not in the font's `ToUnicode` map.
    meanings: OnceLock<Meanings>,
}

enum Meanings {
    /// By CID, in one of Adobe's collections for Chinese, Japanese and Korean.
    Collection(Box<CMap>),
    /// By glyph, with the table that gives each CID's glyph unless they are the same.
    Program(HashMap<u32, char>, Vec<u8>),
}

impl<'a> Composite<'a> {
    pub fn new(node: Node<'a>) -> Result<Self> {
        let (encoding, descendant) = (node.get("Encoding"), node.get("DescendantFonts").item(0));
        let budget = node.file.budget;
        let cmap = match encoding.name() {
            b"" => parse(&encoding.unpack().data, budget),
            b"Identity-H" | b"Identity-V" => None,
            name => predefined(CMapName::from_bytes(name), budget),
        };
        let mode = cmap.as_ref().and_then(|cmap| cmap.metadata().writing_mode);
        let is_vertical = encoding.name().ends_with(b"-V") || mode == Some(WritingMode::Vertical);
        let (advances, usual_advance) = if is_vertical {
            (advances(descendant.get("W2"), 3)?, descendant.get("DW2").item(1).number())
        } else {
            (advances(descendant.get("W"), 1)?, descendant.get("DW").number())
        };
        let usual_advance = usual_advance.unwrap_or(UNITS_PER_EM);
        Ok(Self {
            is_vertical,
            descendant,
            cmap,
            advances,
            usual_advance,
            meanings: OnceLock::new(),
        })
    }

    pub fn has_varying_codes(&self) -> bool {
        self.cmap.is_some()
    }

    pub fn code_length(&self, bytes: &[u8]) -> usize {
        let cmaps = std::iter::successors(self.cmap.as_ref(), |cmap| cmap.base());
        let found = cmaps.flat_map(CMap::codespace_ranges).take(MOST_CODE_RANGES).find(|range| {
            let Some(code) = bytes.get(..range.byte_len().into()) else { return false };
            let bounds = range.low().to_le_bytes().into_iter().zip(range.high().to_le_bytes());
            code.iter().rev().zip(bounds).all(|(byte, (low, high))| (low..=high).contains(byte))
        });
        found.map_or(USUAL_CODE_BYTES, |range| usize::from(range.byte_len()).max(1))
    }

    fn cid(&self, code: &[u8]) -> Option<u32> {
        let value = code_value(code);
        self.cmap.as_ref().map_or(Some(value), |cmap| cmap.lookup_cid_code(value, code.len() as u8))
    }

    pub fn advance(&self, code: &[u8]) -> f32 {
        let cid = self.cid(code).unwrap_or(0);
        let passed = self.advances.partition_point(|&(first, ..)| first <= cid);
        let range = self.advances[..passed].last().filter(|&&(_, last, _)| cid <= last);
        range.map_or(self.usual_advance, |&(.., advance)| advance).abs()
    }

    pub fn text(&self, code: &[u8]) -> Option<String> {
        let cid = self.cid(code)?;
        match self.meanings.get_or_init(|| self.read_meanings()) {
            Meanings::Collection(cmap) => Some(match cmap.lookup_bf_string(cid)? {
                BfString::Char(character) => character.into(),
                BfString::String(text) => text,
            }),
            Meanings::Program(characters, glyphs) => {
                let glyph = glyphs.chunks(2).nth(cid as usize).map_or(cid, code_value);
                characters.get(&glyph).map(char::to_string)
            }
        }
    }

    fn read_meanings(&self) -> Meanings {
        let (system, budget) = (self.descendant.get("CIDSystemInfo"), self.descendant.file.budget);
        let [registry, ordering] = ["Registry", "Ordering"].map(|key| system.get(key).text());
        let implied =
            self.cmap.as_ref().and_then(|cmap| cmap.metadata().character_collection.as_ref());
        let name = implied.and_then(|collection| collection.family.ucs2_cmap());
        let name =
            name.or_else(|| CidFamily::from_registry_ordering(registry, ordering).ucs2_cmap());
        if let Some(cmap) = name.and_then(|name| predefined(name, budget)) {
            return Meanings::Collection(Box::new(cmap));
        }
        let glyphs = self.descendant.get("CIDToGIDMap").unpack().data;
        let glyphs = budget.memory.spend(glyphs.len()).map_or(Vec::new(), |()| glyphs.into());
        Meanings::Program(program::characters(self.descendant.get("FontDescriptor")), glyphs)
    }
}

fn predefined(name: CMapName, budget: &Budget) -> Option<CMap> {
    parse(hayro_cmap::load_embedded(name)?, budget)
}

fn parse<'a>(source: &'a [u8], budget: &'a Budget) -> Option<CMap> {
    let paid = move |source: &'a [u8]| {
        budget.memory.spend(BYTES_PER_CMAP_BYTE * source.len()).ok().map(|()| source)
    };
    CMap::parse(paid(source)?, move |base| paid(hayro_cmap::load_embedded(base)?))
}

/// Reads `first [values]` and `first last values`, where each CID has `step` values.
fn advances(array: Node, step: usize) -> Result<Vec<Advances>> {
    let memory = &array.file.budget.memory;
    memory.spend(size_of::<Advances>() * array.items().len())?;
    let (mut items, mut ranges) = (array.items(), Vec::new());
    while let (Some(first), Some(second)) = (items.next().and_then(Node::count), items.next()) {
        if let Some(last) = second.count() {
            let values: Vec<f32> = items.by_ref().take(step).filter_map(Node::number).collect();
            ranges.extend(values.first().map(|&advance| (first as u32, last as u32, advance)));
        } else {
            memory.spend(size_of::<Advances>() * second.items().len())?;
            let each = second.items().step_by(step).zip(first as u32..=u32::MAX);
            ranges.extend(each.filter_map(|(advance, cid)| Some((cid, cid, advance.number()?))));
        }
    }
    ranges.sort_by_key(|&(first, ..)| first);
    Ok(ranges)
}
