//! Pages and books that real programs made from the sources beside them in `fixtures/made/web`.

use summarize::{Aside, BlockKind, Document};

fn open(name: &str) -> Document {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/made/web");
    Document::open(format!("{folder}/{name}")).unwrap()
}

/// The text of each block, with a mark for a heading's level and for a footnote.
fn blocks(document: &Document) -> Vec<String> {
    let marked = document.blocks().iter().map(|block| {
        let text = &document.text()[block.range.clone()];
        match block.kind {
            BlockKind::Heading(level) => format!("h{level} {text}"),
            BlockKind::Aside(Aside::Footnote) => format!("note {text}"),
            _ => text.into(),
        }
    });
    marked.collect()
}

const TITLE: &str = "h1 The kiln handbook";
const LOADING: [&str; 9] = [
    "h2 Loading",
    "Pots stand a finger’s width apart. The kiln holds 2 m³ of ware, and fires to 1,260 degrees.",
    "☑ The shelves are swept.",
    "☐ The cones are set.",
    "h6 Cone",
    "A small pyramid of clay that bends at a known heat.",
    "h6 Bung",
    "A plug that closes the spy hole.",
    "The door is sealed last.",
];
const FIRING: [&str; 6] = [
    "h2 Firing",
    "3. Light the burner on its lowest setting.",
    "4. Raise the heat by 100 degrees an hour.",
    "Stage: Bisque; Hours: 8",
    "Stage: Glaze; Hours: 11",
    "kiln --log firing.csv",
];
const NOTE: &str = "note 1. Glaze swells as it melts.";

/// Pandoc 2.17: `pandoc -s -M document-css=false --no-highlight kiln.md -o pandoc.html`
#[test]
fn a_page_by_pandoc_is_read_whole() {
    assert_eq!(blocks(&open("pandoc.html")), [&[TITLE][..], &LOADING, &FIRING, &[NOTE]].concat());
}

/// Pandoc 2.17: `SOURCE_DATE_EPOCH=0 pandoc --no-highlight kiln.md -o pandoc.epub`
#[test]
fn a_book_by_pandoc_is_read_whole() {
    let titles = [TITLE, "The kiln handbook"];
    assert_eq!(blocks(&open("pandoc.epub")), [&titles[..], &LOADING, &[NOTE], &FIRING].concat());
}

/// Sphinx 5.3: `sphinx-build -C -D root_doc=kiln -D project=Kiln -b html . out`, which writes
/// `out/kiln.html`
#[test]
fn a_page_by_sphinx_reads_as_its_source_does() {
    let text = [
        "h1 The kiln library",
        "The library logs each firing of a kiln.",
        "h6 fire(kiln, *cones)",
        "Heats the kiln until the last cone bends.",
        "Changed in version 2.1: The burner is shut off when the door opens.",
        "Warning",
        "Never open a kiln that is above 200 degrees.",
        "h2 Cooling",
        "1. Close the damper.",
        "2. Wait for a day.",
        "h6 Dunting",
        "A crack that comes from cooling too fast.",
    ];
    let note = "note The log is a plain text file.";
    assert_eq!(blocks(&open("sphinx.html")), [&text[..], &["note [1]", note]].concat());
    assert_eq!(blocks(&open("kiln.rst")), [&text[..], &[note]].concat());
}
