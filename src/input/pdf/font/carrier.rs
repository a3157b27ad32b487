//! Handing one font to `unpdf`, which knows encodings, glyph names and metrics but takes only
//! whole files. The font is written into a small PDF of its own, and paid for on the way.

use unpdf::parser::backend::{RawBackend, ResourceScope};
use unpdf::parser::raw::PdfObject;

use super::expansion;
use crate::input::pdf::file::Node;
use crate::input::pdf::file::values::VALUE_BYTES;
use crate::support::error::{Error, Result};

/// Where the font is in its carrier.
pub(super) const SCOPE: ResourceScope = ResourceScope { page: (1, 0), form: None };
pub(super) const NAME: &[u8] = b"F";

const DEEPEST_NESTING: usize = 12;
/// The memory that a loaded font takes besides its values and streams.
const FONT_BYTES: usize = 8 << 10;
/// A larger font program is left out if the font has a table of meanings.
const LARGEST_SPARE_PROGRAM_BYTES: usize = 256 << 10;
/// The entries that bear on meaning, width or weight.
const KEYS: &str = "BaseEncoding BaseFont CIDSystemInfo DW DW2 DescendantFonts Differences \
    Encoding FirstChar Flags FontDescriptor FontFile FontFile2 FontFile3 FontMatrix FontWeight \
    ItalicAngle MissingWidth Ordering Registry Subtype UseCMap W W2 WMode Widths";

#[derive(Default)]
struct Writer {
    streams: Vec<Vec<u8>>,
    has_meanings: bool,
}

pub(super) fn load(font: Node, has_meanings: bool) -> Result<RawBackend> {
    font.file.budget.memory.spend(FONT_BYTES)?;
    let (mut writer, mut written) = (Writer { has_meanings, ..Writer::default() }, String::new());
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
                memory.spend(expansion::of_widths(node, key))?;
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
        let is_spare = self.has_meanings
            && node.packed().is_some_and(|data| data.len() > LARGEST_SPARE_PROGRAM_BYTES);
        let data = if is_spare { Default::default() } else { node.unpack().data };
        let budget = &node.file.budget;
        budget.memory.spend(data.len())?;
        if key == "FontFile2" {
            budget.work.spend(expansion::of_true_type(&data))?;
        }
        let head = format!("<<{}/Length {}>>stream\n", self.entries(node, depth)?, data.len());
        self.streams.push([head.as_bytes(), &data, b"\nendstream"].concat());
        *out += &format!("{} 0 R", self.streams.len() + 1);
        Ok(())
    }
}
