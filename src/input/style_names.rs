//! What the styles of word processors have in common.

use crate::document::{Aside, BlockKind};

/// Styles may be based on one another in a circle.
pub(super) const LONGEST_STYLE_CHAIN: usize = 16;

/// Built-in styles keep their English names in every language of Word and LibreOffice.
pub(super) fn kind_by_name(name: &str) -> Option<BlockKind> {
    let name = name.to_ascii_lowercase().replace(' ', "");
    let level = name.strip_prefix("heading").and_then(|level| level.parse::<u8>().ok());
    match name.as_str() {
        "title" => Some(BlockKind::Heading(1)),
        "subtitle" | "tocheading" | "contentsheading" => Some(BlockKind::Heading(2)),
        "caption" => Some(BlockKind::Aside(Aside::Caption)),
        "code" | "codeblock" | "sourcecode" | "htmlpreformatted" | "preformattedtext" => {
            Some(BlockKind::Aside(Aside::Code))
        }
        "bibliography" => Some(BlockKind::Aside(Aside::Reference)),
        _ if ["toc", "index", "tableoffigures"].iter().any(|start| name.starts_with(start)) => {
            Some(BlockKind::Aside(Aside::Contents))
        }
        _ if name.starts_with("list") => Some(BlockKind::Item),
        _ => level.map(|level| BlockKind::Heading(level.clamp(1, 6))),
    }
}
