//! What an embedded font program says of its glyphs' meanings. It is asked when nothing else tells.

use foldhash::HashMap;
use read_fonts::ps::cff::CffFontRef;
use read_fonts::tables::cmap::CmapIterLimits;
use read_fonts::{FontRef, TableProvider};

use super::names;
use crate::input::pdf::file::Node;
use crate::input::pdf::file::lexer::{Lexer, Token};

/// A TrueType font has at most this many glyphs.
const MOST_GLYPHS: usize = 1 << 16;
/// The memory that a glyph's character takes.
const GLYPH_BYTES: usize = 16;
/// The work for each glyph of searching a font for all codes.
const SEARCH_WORK: usize = 128;
/// A TrueType font for signs has its codes from here on.
const SYMBOL_BLOCK: u32 = 0xF000;

/// What each code of a simple font stands for.
pub(super) fn encoding(descriptor: Node) -> HashMap<u8, String> {
    let program = |key| descriptor.get(key).unpack().data;
    let codes = || 0..=u8::MAX;
    let of_true_type = || {
        let (data, characters) = (program("FontFile2"), characters(descriptor));
        let maps = FontRef::new(&data).ok()?.cmap().ok()?;
        let mut records = maps.encoding_records().iter();
        let record = records.find(|record| record.is_symbol() || record.is_mac_roman())?;
        let map = record.subtable(maps.offset_data()).ok()?;
        let text = |code: u8| {
            let glyph = map.map_codepoint(SYMBOL_BLOCK | code as u32).or(map.map_codepoint(code))?;
            let character = characters.get(&glyph.to_u32()).filter(|c| !super::is_meaningless(**c));
            Some((code, character?.to_string()))
        };
        Some(codes().filter_map(text).collect())
    };
    let of_compact = || {
        let data = program("FontFile3");
        let font = CffFontRef::new(&data, 0, None).ok()?;
        let encoding = font.encoding()?;
        descriptor.file.budget.work.spend(SEARCH_WORK * font.num_glyphs() as usize).ok()?;
        let text = |code| {
            let name = font.string(encoding.charset().string_id(encoding.map(code)?)?)?;
            Some((code, names::text(str::from_utf8(name).ok()?)?))
        };
        Some(codes().filter_map(text).collect())
    };
    of_compact().or_else(of_true_type).unwrap_or_else(|| of_type_1(&program("FontFile")))
}

/// The encoding stands in the clear, as `dup 65 /A put`, before the part that is enciphered.
fn of_type_1(program: &[u8]) -> HashMap<u8, String> {
    let start = memchr::memmem::find(program, b"/Encoding").unwrap_or(program.len());
    let tokens = Lexer { rest: &program[start..] };
    let (mut encoding, mut last) = (HashMap::default(), Token::Close);
    for token in tokens.take_while(|token| !matches!(token, Token::Word(b"def" | b"eexec"))) {
        if let (Token::Number(code), Token::Name([_, name @ ..])) = (last, token) {
            let text = str::from_utf8(name).ok().and_then(names::text);
            encoding.extend(text.map(|text| (code as u8, text)));
        }
        last = token;
    }
    encoding
}

/// The character that each glyph of a TrueType program is for.
pub(super) fn characters(descriptor: Node) -> HashMap<u32, char> {
    let program = descriptor.get("FontFile2").unpack().data;
    let read = || {
        let font = FontRef::new(&program).ok()?;
        let (_, record, map) = font.cmap().ok()?.best_subtable()?;
        let budget = descriptor.file.budget;
        budget.work.spend(MOST_GLYPHS * GLYPH_BYTES).ok().filter(|()| !record.is_mac_roman())?;
        let mut characters = HashMap::default();
        let pairs = map.iter_with_limits(CmapIterLimits::default_for_font(&font));
        for (character, glyph) in pairs.take(MOST_GLYPHS).filter(|pair| pair.1.to_u32() > 0) {
            // A glyph's first character is its plainest, but for the radicals that come before Han.
            let is_radical = (0x2E80..0x2FE0).contains(&character);
            if let Some(character) = char::from_u32(character).filter(|_| !is_radical) {
                characters.entry(glyph.to_u32()).or_insert(character);
            }
        }
        budget.memory.spend(characters.len() * GLYPH_BYTES).ok()?;
        Some(characters)
    };
    read().unwrap_or_default()
}
