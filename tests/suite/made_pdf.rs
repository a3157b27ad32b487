//! PDFs that real programs made, from the sources beside them in `tests/fixtures/made/pdf`.

use summarize::{Aside, BlockKind, Document};

use BlockKind::{Data, Heading, Item, Paragraph};

const FOOTNOTE: BlockKind = BlockKind::Aside(Aside::Footnote);

fn assert_reads_as(name: &str, expected: &[(BlockKind, &str)]) {
    let path = format!("{}/tests/fixtures/made/pdf/{name}.pdf", env!("CARGO_MANIFEST_DIR"));
    let document = Document::open(&path).unwrap();
    let blocks = document.blocks().iter();
    let blocks: Vec<_> =
        blocks.map(|block| (block.kind, &document.text()[block.range.clone()])).collect();
    assert_eq!(blocks, expected);
    assert_eq!(document.omissions(), [""; 0]);
    let texts: Vec<&str> = expected.iter().map(|&(_, text)| text).collect();
    assert_eq!(crate::harness::pipe(&["extract", &path], "").ok(), texts.join("\n\n") + "\n");
}

/// `chromium --headless --no-pdf-header-footer --generate-pdf-document-outline
/// --print-to-pdf=chromium.pdf chromium.html`
#[test]
fn chromium() {
    assert_reads_as(
        "chromium",
        &[
            (Heading(1), "The ferry"),
            (Heading(2), "Fares"),
            (
                Paragraph,
                "The harbour office sells a season ticket for seventy pounds, and the committee reviews that price in the first week of each spring.",
            ),
            (Paragraph, "The code of the safe is known only to the purser."),
            (Data, "Ticket: Single; Fare: 4 pounds; Stops: 2"),
            (Data, "Ticket: Return; Fare: 7 pounds; Stops: 4"),
            (Heading(3), "Dogs"),
            (Paragraph, "A dog travels free of charge if it stays on the open deck."),
            (Heading(2), "Notices"),
            (Paragraph, "המעבורת יוצאת בשעה 7 (בבוקר) אל Skerry."),
            (Paragraph, "لا يمكن للركاب دخول الميناء ليلا."),
            (Paragraph, "किनारे की स्थिति ठीक है।"),
            (
                Paragraph,
                "港の船は毎朝七時に出る。冬の間は風が強いので、切符を買う前に窓口で確かめること。",
            ),
        ],
    );
}

/// `soffice --headless --convert-to
/// 'pdf:writer_pdf_Export:{"ExportNotes":{"type":"boolean","value":"true"}}' libreoffice.fodt`
#[test]
fn libreoffice() {
    assert_reads_as(
        "libreoffice",
        &[
            (Heading(1), "Mooring claim"),
            (Paragraph, "A claim must reach the harbour office within ten days of the storm."),
            (Heading(2), "The boat"),
            (Data, "Name of the boat: Grey Heron"),
            (Item, "☑ The boat was insured on that day."),
            (FOOTNOTE, "1 Sundays are not counted."),
            (FOOTNOTE, "Ask to see the policy."),
        ],
    );
}

/// `pdflatex tex.tex`, twice
#[test]
fn tex() {
    assert_reads_as(
        "tex",
        &[
            (Heading(2), "1 The gates"),
            (
                Paragraph,
                "The upper gates were hung in the spring, and they have not leaked since the carpenter tarred their seams. The lower gates are older, and the keeper opens them by hand whenever a barge comes up the river from the coast.",
            ),
            (FOOTNOTE, "He used pitch from the old boatyard."),
            (Heading(3), "1.1 Paddles"),
            (
                Paragraph,
                "Each paddle is raised slowly, so that the water does not throw a small boat against the wall of the chamber. A full chamber empties in about nine minutes, unless weed has blocked the culvert below the towpath, and then the keeper must clear it with a rake before the next boat is let in.",
            ),
            (Data, "Month: April; Barges: 31; Yachts: 12"),
            (Data, "Month: May; Barges: 44; Yachts: 58"),
            (BlockKind::Aside(Aside::Caption), "Table 1: Boats through the lock."),
            (Heading(4), "1.1.1 Frost"),
            (
                Paragraph,
                "In a hard frost the paddles are left a little open all night, which keeps the water moving.",
            ),
            (Heading(2), "2 The cottage"),
            (
                Paragraph,
                "The keeper lives beside the lock, and pays no rent for as long as he tends it. His garden floods in most winters, but the house stands on a bank and has stayed dry for sixty years.",
            ),
        ],
    );
}
