//! Handing one font to `unpdf`, which knows encodings, glyph names and metrics but takes only
//! whole files. So the font is written into a small PDF, its carrier. What `unpdf` will spend
//! on it is charged to the budget beforehand.

use unpdf::parser::backend::{RawBackend, ResourceScope};
use unpdf::parser::raw::PdfObject;

use super::unicode_map::code_value;
use crate::input::pdf::file::Node;
use crate::input::pdf::file::values::VALUE_BYTES;
use crate::support::error::{Error, Result};

/// Where the font is in its carrier.
pub(super) const SCOPE: ResourceScope = ResourceScope { page: (1, 0), form: None };
pub(super) const NAME: &[u8] = b"F";

const DEEPEST_NESTING: usize = 12;
/// The memory that a loaded font takes besides its values and streams.
const FONT_BYTES: usize = 8 << 10;
/// A larger font program is left out if the font has a `ToUnicode` map.
const LARGEST_SPARE_PROGRAM_BYTES: usize = 256 << 10;
/// `unpdf` expands a range of codes into one entry each, but skips one that is too long.
const BYTES_PER_CODE: usize = 24;
const LONGEST_RANGE: usize = 1 << 16;
/// The entries that bear on meaning, width or weight.
const KEYS: &str = "BaseEncoding BaseFont CIDSystemInfo DW DW2 DescendantFonts Differences \
    Encoding FirstChar Flags FontDescriptor FontFile FontFile2 FontFile3 FontMatrix FontWeight \
    ItalicAngle MissingWidth Ordering Registry Subtype UseCMap W W2 WMode Widths";

#[derive(Default)]
struct Writer {
    streams: Vec<Vec<u8>>,
    has_unicode_map: bool,
}

pub(super) fn load(font: Node, has_unicode_map: bool) -> Result<RawBackend> {
    font.file.budget.memory.spend(FONT_BYTES)?;
    let (mut writer, mut written) =
        (Writer { has_unicode_map, ..Writer::default() }, String::new());
    writer.write(font, "", 0, &mut written)?;
    assemble(&written, writer.streams)
}

/// A file with nothing in it, for the parts of `unpdf` that ask for one and do not read it.
pub(in crate::input::pdf) fn empty() -> Result<RawBackend> {
    assemble("null", Vec::new())
}

fn assemble(font: &str, streams: Vec<Vec<u8>>) -> Result<RawBackend> {
    let page = format!("<</Type/Page/Resources<</Font<</F {font}>>>>>>").into_bytes();
    let count = streams.len() + 1;
    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), format!("xref\n1 {count}\n"));
    for (object, number) in [page].into_iter().chain(streams).zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(format!("{number} 0 obj\n").bytes().chain(object).chain(*b"\nendobj\n"));
    }
    file.extend(format!("{table}trailer<<>>\nstartxref\n{}\n%%EOF", file.len()).bytes());
    RawBackend::load_bytes(&file).map_err(Error::damaged)
}

impl Writer {
    fn write(&mut self, node: Node, key: &str, depth: usize, out: &mut String) -> Result<()> {
        let memory = &node.file.budget.memory;
        memory.spend(VALUE_BYTES + node.name().len() + node.text().len())?;
        let escaped = |bytes: &[u8], mark: &str| -> String {
            bytes.iter().map(|byte| format!("{mark}{byte:02X}")).collect()
        };
        match node.value {
            _ if depth > DEEPEST_NESTING => *out += "null",
            PdfObject::Integer(integer) => *out += &integer.to_string(),
            PdfObject::Real(real) if real.is_finite() => *out += &format!("{real:.6}"),
            PdfObject::Name(name) => *out += &format!("/{}", escaped(name, "#")),
            PdfObject::Str(text) => *out += &format!("<{}>", escaped(text, "")),
            PdfObject::Array(_) => {
                memory.spend(cost_of_widths(node, key))?;
                out.push('[');
                node.items().try_for_each(|item| self.write(item, "", depth + 1, out))?;
                out.push(']');
            }
            PdfObject::Dict(_) if node.packed().is_some() => self.stream(node, key, depth, out)?,
            PdfObject::Dict(_) => *out += &format!("<<{}>>", self.entries(node, depth)?),
            _ => *out += "null",
        }
        out.push(' ');
        Ok(())
    }

    fn entries(&mut self, node: Node, depth: usize) -> Result<String> {
        node.file.budget.work.spend(KEYS.len())?;
        let mut out = String::new();
        for key in KEYS.split(' ').filter(|key| node.get(key).exists()) {
            out += &format!("/{key} ");
            self.write(node.get(key), key, depth + 1, &mut out)?;
        }
        Ok(out)
    }

    fn stream(&mut self, node: Node, key: &str, depth: usize, out: &mut String) -> Result<()> {
        let is_spare = self.has_unicode_map
            && node.packed().is_some_and(|data| data.len() > LARGEST_SPARE_PROGRAM_BYTES);
        let data = if is_spare { Default::default() } else { node.unpack().data };
        let budget = &node.file.budget;
        budget.memory.spend(data.len())?;
        if key == "FontFile2" {
            budget.work.spend(cost_of_true_type(&data))?;
        }
        let head = format!("<<{}/Length {}>>stream\n", self.entries(node, depth)?, data.len());
        self.streams.push([head.as_bytes(), &data, b"\nendstream"].concat());
        *out += &format!("{} 0 R", self.streams.len() + 1);
        Ok(())
    }
}

/// The bytes that the ranges of a composite font's widths expand to, if `key` names such an array.
fn cost_of_widths(array: Node, key: &str) -> usize {
    let values_per_range = match key {
        "W" => 1,
        "W2" => 3,
        _ => return 0,
    };
    let (mut items, mut codes) = (array.items(), 0);
    while let (Some(first), Some(second)) = (items.next(), items.next()) {
        if let (Some(first), Some(last)) = (first.number(), second.number()) {
            codes += range_length(first as usize, last as usize);
            items.nth(values_per_range - 1);
        }
    }
    codes.saturating_mul(BYTES_PER_CODE)
}

/// The bytes that the ranges of a TrueType program's `cmap` table expand to.
fn cost_of_true_type(program: &[u8]) -> usize {
    let field = |at: usize, length| Some(code_value(program.get(at..at + length)?) as usize);
    let cost = |map: usize| -> Option<usize> {
        let range = |first, last| Some(1 + range_length(first?, last?));
        Some(match field(map, 2)? {
            4 => {
                let size = field(map + 6, 2)?;
                let ends = (map + 14..map + 14 + size).step_by(2);
                ends.map_while(|end| range(field(end + size + 2, 2), field(end, 2))).sum()
            }
            12 => {
                let groups = (map + 16..).step_by(12).take(field(map + 12, 4)?);
                groups.map_while(|group| range(field(group, 4), field(group + 4, 4))).sum()
            }
            _ => 0,
        })
    };
    let chosen = || {
        let mut records = (12..).step_by(16).take(field(4, 2)?);
        let record = records.find(|&at| program.get(at..at + 4) == Some(b"cmap"))?;
        let table = field(record + 8, 4)?;
        // `unpdf` reads the first map of the best platform and encoding that the program has.
        let maps = || (table + 4..).step_by(8).take(field(table + 2, 2).unwrap_or(0));
        let kinds: [fn(usize) -> bool; 4] =
            [|id| id == 0x3_000A, |id| id == 0x3_0001, |id| id == 3 || id == 4, |id| id >> 16 == 0];
        let first =
            |is_kind: fn(usize) -> bool| maps().find(|&at| field(at, 4).is_some_and(is_kind));
        cost(table + field(kinds.into_iter().find_map(first)? + 4, 4)?)
    };
    chosen().unwrap_or(0).saturating_mul(BYTES_PER_CODE)
}

fn range_length(first: usize, last: usize) -> usize {
    last.saturating_sub(first).min(LONGEST_RANGE)
}
