//! The kinds of text that belong to a document but are not what it says.

use crate::support::table::table;

table! {
    /// Why a text is an aside: part of a document, but not of what it says.
    pub enum Aside("kind of aside"): Unit;

    Other "other" "Front or back matter, a byline, an advert or the like, by its form and place" => Unit::Sentence;
    Header "header" "A header of a message, or the line that introduces a quote" => Unit::Block;
    Quote "quote" "What a reply quotes" => Unit::Sentence;
    Signature "signature" "The signature or footer of a message" => Unit::Sentence;
    Filler "filler" "Speech that says nothing, such as \"Mm-hmm.\"" => Unit::Sentence;
    Notice "notice" "A copyright line, a licence around the work, or a chat's own message" => Unit::Sentence;
    Contents "contents" "An entry in a table of contents or an index" => Unit::Block;
    Reference "reference" "An entry in a list of references" => Unit::Block;
    Caption "caption" "The caption of a figure or a table" => Unit::Sentence;
    Footnote "footnote" "A footnote, an endnote or a comment in the margin" => Unit::Sentence;
    Table "table" "A table's cell, or a label" => Unit::Block;
    Code "code" "Source code, or other text that is set line by line" => Unit::Block;
    Furniture "furniture" "A page's running head or foot" => Unit::Block;
    Fragment "fragment" "A word or two among full sentences" => Unit::Sentence;
}

/// What one listed piece of such text is.
enum Unit {
    Sentence,
    Block,
}

impl Aside {
    pub(crate) fn has_sentences(self) -> bool {
        matches!(self.row(), Unit::Sentence)
    }
}
