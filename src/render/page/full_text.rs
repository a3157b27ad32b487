//! The documents as paragraphs, with each sentence in its place.

use super::direction;
use super::entry::{Entry, document_name};
use crate::document::{Aside, Block, BlockKind};
use crate::render::options::RenderOptions;
use crate::report::Summary;

pub(super) struct Text<'a> {
    /// Only a merge names its documents.
    pub name: Option<String>,
    pub paragraphs: Vec<Paragraph<'a>>,
}

pub(super) struct Paragraph<'a> {
    pub tag: &'static str,
    pub class: Option<&'static str>,
    pub direction: &'static str,
    pub pieces: Vec<Piece<'a>>,
    /// What follows the last sentence.
    pub rest: String,
}

pub(super) struct Piece<'a> {
    /// The white space or other text that is in no sentence.
    pub before: String,
    /// Set where a turn starts.
    pub speaker: Option<&'a str>,
    pub entry: &'a Entry<'a>,
}

pub(super) fn texts<'a>(
    summary: &Summary,
    entries: &'a [Entry],
    options: &RenderOptions,
) -> Vec<Text<'a>> {
    let mut entries = entries.iter().peekable();
    let mut texts = Vec::new();
    for (position, document) in summary.corpus().documents.iter().enumerate() {
        let between = |start, end| document.text()[start..end].replace(char::is_whitespace, " ");
        let mut last_speaker = None;
        let paragraph = |block: &Block| {
            let is_inside = |Entry { sentence, .. }: &&Entry| {
                sentence.document.unwrap_or(0) == position && sentence.start < block.range.end
            };
            let (mut pieces, mut done) = (Vec::new(), block.range.start);
            while let Some(entry) = entries.next_if(is_inside) {
                let before = between(done, entry.sentence.start);
                let speaker = entry.sentence.speaker.as_ref();
                // A message's headers name its sender already.
                let is_said =
                    entry.sentence.kind != Some(Aside::Header) && !block.kind.is_heading();
                let starts_turn =
                    is_said && std::mem::replace(&mut last_speaker, speaker) != speaker;
                let speaker = entry.speaker().filter(|name| starts_turn && !before.contains(name));
                pieces.push(Piece { before, speaker, entry });
                done = entry.whole_end;
            }
            let (tag, class) = markup(block.kind);
            let direction = direction(summary.language(), &document.text()[block.range.clone()]);
            Paragraph { tag, class, direction, pieces, rest: between(done, block.range.end) }
        };
        texts.push(Text {
            name: summary.is_merge.then(|| document_name(options, position)),
            paragraphs: document.blocks().iter().map(paragraph).collect(),
        });
    }
    texts.retain(|text| !text.paragraphs.is_empty());
    texts
}

fn markup(kind: BlockKind) -> (&'static str, Option<&'static str>) {
    match kind {
        BlockKind::Heading(_) => ("h3", None),
        BlockKind::Item => ("p", Some("item")),
        BlockKind::Data | BlockKind::Aside(_) => ("p", Some("note")),
        _ => ("p", None),
    }
}
