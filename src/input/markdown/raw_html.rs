//! Markdown that holds HTML is read as a page, as its elements can span words and paragraphs.

use foldhash::HashSet;

use super::pieces::{self, Piece};
use crate::document::{Aside, BlockKind, DocumentBuilder};
use crate::input::html;
use crate::support::error::Result;

pub(super) fn read(
    source: &str,
    keeps_everything: bool,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    let closed: HashSet<String> = source.split("</").skip(1).map(name).collect();
    let (mut page, mut block) = (String::new(), String::new());
    pieces::each(source, keeps_everything, |piece| match piece {
        Piece::Text(text, true) => block.extend(["<b>", &html_escape::encode_text(text), "</b>"]),
        Piece::Text(text, false) => block.push_str(&html_escape::encode_text(text)),
        Piece::Break => block.extend([" <", html::SOFT_BREAK, "></", html::SOFT_BREAK, ">"]),
        Piece::Tag(tag) if is_placeholder(tag, &closed) => {
            block.push_str(&html_escape::encode_text(tag));
        }
        Piece::Tag(tag) if name(&tag[1..]) == "br" => block.push(' '),
        Piece::Tag(tag) => block.push_str(tag),
        Piece::Html(markup) => page.push_str(markup),
        Piece::Verbatim(kind, text) => {
            let name = if kind == Aside::Code { html::CODE_BLOCK } else { html::TABLE_ROW };
            page.extend(["<", name, ">", &html_escape::encode_text(text), "</", name, ">"]);
        }
        Piece::End(_) if block.is_empty() => {}
        Piece::End(kind) => {
            let name = match kind {
                BlockKind::Heading(level) => format!("h{level}"),
                BlockKind::Item => "li".into(),
                _ => "p".into(),
            };
            page.extend(["<", &name, ">", &std::mem::take(&mut block), "</", &name, ">"]);
        }
    })?;
    html::read_markdown(&page, keeps_everything, builder)
}

fn name(tag: &str) -> String {
    let mut words = tag.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.next().unwrap_or_default().to_ascii_lowercase()
}

/// `Vec<String>` or `<your name>`: a start tag with no values, of an element that never ends.
fn is_placeholder(tag: &str, closed: &HashSet<String>) -> bool {
    let name = name(&tag[1..]);
    !name.is_empty()
        && !tag.contains(['=', '/'])
        && !closed.contains(&name)
        && !html::VOID.contains(&name.as_str())
        && !html::is_block(&name)
}
