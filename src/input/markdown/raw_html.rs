//! Markdown that holds HTML is read as a page, as its elements can span words and paragraphs.

use foldhash::HashSet;
use html_escape::encode_text;

use super::pieces::{Group, Piece};
use super::site::LABEL_MARK;
use crate::document::{Aside, BlockKind, DocumentBuilder};
use crate::input::html;
use crate::support::error::Result;

pub(super) fn read(source: &str, pieces: &[Piece], builder: &mut DocumentBuilder) -> Result<()> {
    let closed: HashSet<String> = source.split("</").skip(1).map(name).collect();
    let (mut page, mut block) = (String::new(), String::new());
    for piece in pieces {
        match piece {
            Piece::Text(text, true) => block.extend(["<b>", &encode_text(text), "</b>"]),
            Piece::Text(text, false) => block.push_str(&encode_text(text)),
            Piece::Break => block.extend([" <", html::SOFT_BREAK, "></", html::SOFT_BREAK, ">"]),
            Piece::Tag(tag) if is_placeholder(tag, &closed) => block.push_str(&encode_text(tag)),
            Piece::Tag(tag) if name(&tag[1..]) == "br" => block.push(' '),
            Piece::Tag(tag) => block.push_str(tag),
            Piece::Html(markup) => page.push_str(&markup.replace(LABEL_MARK, "")),
            Piece::Verbatim(kind, text) => {
                let name = match kind {
                    Aside::Code => html::CODE_BLOCK,
                    Aside::Table => html::TABLE_ROW,
                    _ => "figcaption",
                };
                page.extend(["<", name, ">", &encode_text(text), "</", name, ">"]);
            }
            Piece::Open(Group::Numbered(first)) => page += &format!("<ol start={first}>"),
            Piece::Open(Group::Footnote) => page.push_str("<section role=doc-footnote>"),
            Piece::Open(group) => page.extend(["<", element(*group), ">"]),
            Piece::Close(group) => page.extend(["</", element(*group), ">"]),
            Piece::End(_) | Piece::EndLabel if block.is_empty() => {}
            Piece::End(_) | Piece::EndLabel => {
                let name = match piece {
                    Piece::End(BlockKind::Heading(level)) => &format!("h{level}"),
                    Piece::End(_) => "p",
                    _ => html::LABEL,
                };
                page.extend(["<", name, ">", &std::mem::take(&mut block), "</", name, ">"]);
            }
        }
    }
    html::read_fragment(&page, builder)
}

fn element(group: Group) -> &'static str {
    match group {
        Group::Bullets => "ul",
        Group::Numbered(_) => "ol",
        Group::Item => "li",
        Group::Definitions => "dl",
        Group::Term => "dt",
        Group::Definition => "dd",
        Group::Footnote => "section",
    }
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
