//! Office files that real programs made from the sources beside them:
//!
//! ```sh
//! cd tests/fixtures/made/office
//! for to in docx odt rtf; do soffice --headless --convert-to $to lease.fodt; done  # LibreOffice 7.4
//! for to in docx odt rtf pptx; do pandoc -s pumps.md -o pumps.$to; done            # Pandoc 2.17
//! ```

use summarize::{Aside, BlockKind, Document};
use test_case::test_case;

use crate::harness::Folder;

const LEASE: &str = "\
Article I Rent
1. The tenant pays monthly. The first month is free.
Cash is not accepted.
1.1 Late rent bears interest.
Ask the bank for its rate.
1.2 Early rent earns nothing.
Article II Water
2. The well may hold 10 μg of lead a litre.
The share is 1/3 of the bill.
Keep the hatch clear of snow.
The meter is read in spring.
Floor: Ground; Room: Kitchen; Taps: 2
Floor: Ground; Room: Scullery; Taps: 1
Floor: Whole house; Taps: 3
☒ The keys were handed over.
☐ The deposit was paid.
";

const PUMPS: &str = "\
Care of the pumps
The station has two pumps. Each moves 10³ litres an hour, and the flow is q=v/t at most.
The older one dates from the flood.
Weekly work
3. Switch off the power.
4. Open the casing.
a) Check the seal.
b) Check the bearing.
5. Close the casing.
☒ Order the oil.
☐ Paint the rail.
Spare parts
Part: Seal; Stock: 12; Price: 4 euros
Part: Bearing; Stock: 3; Price: 19 euros
The store is open on Tuesday.
";
const PUMPS_NOTE: &str = "The older one dates from the flood.";

fn path_of(name: &str) -> String {
    format!("{}/tests/fixtures/made/office/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Checks that the file has the `expected` blocks, one a line, and gives those that are notes.
fn notes_of(name: &str, expected: &str) -> Vec<String> {
    let document = Document::open(path_of(name)).unwrap();
    assert_eq!(document.text().replace("\n\n", "\n"), expected);
    assert_eq!(document.omissions(), [""; 0]);
    let blocks = document.blocks().iter();
    let notes = blocks.filter(|block| block.kind == BlockKind::Aside(Aside::Footnote));
    notes.map(|block| document.text()[block.range.clone()].into()).collect()
}

#[test_case("lease.docx", LEASE)]
#[test_case("lease.odt", LEASE)]
#[test_case("lease.rtf", &LEASE.replace('☒', "☐"); "rtf, in which it saves no tick")]
fn a_file_from_libreoffice_is_read_whole(name: &str, expected: &str) {
    assert_eq!(notes_of(name, expected), ["Cash is not accepted.", "Ask the bank for its rate."]);
}

#[test_case("pumps.docx", PUMPS)]
#[test_case("pumps.odt", PUMPS)]
#[test_case("pumps.rtf", &PUMPS.replace("q=v/t", r"$q = \frac{v}{t}$"); "rtf, in which it leaves TeX")]
fn a_file_from_pandoc_is_read_whole(name: &str, expected: &str) {
    assert_eq!(notes_of(name, expected), [PUMPS_NOTE]);
}

#[test]
fn slides_from_pandoc_are_read_whole() {
    // It gathers the notes on a last slide.
    let slides = PUMPS.replace(&format!("{PUMPS_NOTE}\n"), "");
    assert_eq!(notes_of("pumps.pptx", &format!("{slides}Notes\n1. {PUMPS_NOTE}\n")), [""; 0]);
}

#[test_case("pumps.docx", "")]
#[test_case("pumps.odt", "")]
#[test_case("pumps.pptx", "Care of the pumps › ")]
fn an_inner_item_comes_with_the_item_above_it(name: &str, frame: &str) {
    let answer = Folder::new().run(&["-b", "-q", "What about the bearing check?", &path_of(name)]);
    assert_eq!(answer.ok(), format!("{frame}4. Open the casing.\n{frame}b) Check the bearing.\n"));
}
