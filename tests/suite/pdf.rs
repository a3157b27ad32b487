//! PDF.

use std::io::Write;

use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use summarize::{Aside, BlockKind, Document, Format};
use test_case::test_case;

use crate::fixtures::{column, pdf};
use crate::formats::read;
use crate::harness::{self, pipe};

pub fn report() -> Vec<u8> {
    let page = |number: usize, body: String| {
        column(72, 760, &["Journal of Pumps"]) + &body + &column(300, 40, &[&number.to_string()])
    };
    let left = column(
        72,
        700,
        &[
            "The old pump moved water from the ex-",
            "isting well into the tank. Its well-known",
            "\\256lter was cleaned each week, and the",
        ],
    );
    let right = column(
        320,
        700,
        &[
            "bearing was oiled each month. The well-",
            "known noise stopped only when the town",
            "council bought a new pump, which was",
        ],
    );
    let second = column(72, 700, &["made in the spring and runs much quieter."])
        + &column(72, 660, &["Nobody misses the old one at all."]);
    let third = column(72, 700, &["References"])
        + &column(72, 670, &["Pump makers. A handbook of pumps. 1999."]);
    // The right column is drawn first.
    pdf(&[page(1, right + &left), page(2, second), page(3, third)], "")
}

#[test]
fn columns_pages_hyphens_and_ligatures_are_mended() {
    let expected = [
        "The old pump moved water from the existing well into the tank.",
        "Its well-known filter was cleaned each week, and the bearing was oiled each month.",
        "The well-known noise stopped only when the town council bought a new pump, which was made in the spring and runs much quieter.",
        "Nobody misses the old one at all.",
        "# References",
    ];
    assert_eq!(read(report(), Format::Pdf), expected);
    let found = pipe(&["-f", "json", "--all"], report()).json();
    assert_eq!(harness::column(&found["sentences"], "page"), [1, 1, 1, 2, 3, 3]);
}

#[test]
fn a_pdf_without_readable_text_says_why() {
    let text = column(72, 700, &["Otters swim."]);
    let key = "0".repeat(64);
    let encrypted =
        format!("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]");
    let unmapped = String::from_utf8(pdf(std::slice::from_ref(&text), "")).unwrap();
    let unmapped =
        unmapped.replace("/Subtype/Type1/BaseFont/Helvetica", "/Subtype/Type0/Encoding/Identity-H");
    pipe(&[], pdf(&["0 0 9 9 re f".into()], "")).fails(1, "has no text");
    pipe(&[], pdf(&[text], &encrypted)).fails(1, "encrypted");
    pipe(&[], unmapped).fails(1, "cannot be decoded");
    pipe(&[], &report()[..900]).fails(1, "cut off");
}

#[test]
fn text_of_an_impossible_size_is_passed_over() {
    let scattered: String =
        (0..6).map(|n| column(72 + 70 * n, 700 - 90 * (n % 3), &["Otters do swim far."])).collect();
    let page = format!("BT /F 888888888888888810 Tf 72 300 Td (Huge) Tj ET\n{scattered}");
    let text = pipe(&["extract"], pdf(&[page], "")).ok();
    assert_eq!((text.matches("Otters").count(), text.contains("Huge")), (6, false));
}

#[test]
fn nesting_that_would_overflow_the_parser_is_refused() {
    pipe(&[], pdf(&["[".repeat(200_000)], "")).fails(1, "limit of 512 levels");
    pipe(&[], pdf(&[String::new()], &"/A<<".repeat(200_000))).fails(1, "limit of 512 levels");
}

const SEEN: &str = "BT /F 10 Tf 72 700 Td (Otters swim in the river.) Tj ET\n";
const SEEN_TEXT: &str = "Otters swim in the river.\n";
const PICTURE: &str = "BI /W 1 /H 1 /BPC 8 /CS /G ID ( EI\n";

fn document(bytes: Vec<u8>) -> Document {
    Document::from_bytes(bytes, Format::Pdf, None).unwrap()
}

fn text_of(page: &str) -> String {
    document(pdf(&[page.into()], "")).text().into()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/pdf/{name}.pdf", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Appends objects, which replace those of the same numbers. The pages' tree is 2, the font 3,
/// the first page 4 and its instructions 5.
fn updated(mut file: Vec<u8>, objects: &[(usize, Vec<u8>)]) -> Vec<u8> {
    for (number, object) in objects {
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    [file, b"%%EOF\n".into()].concat()
}

fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("<<{entries}/Length {}>>stream\n", data.as_ref().len());
    [head.as_bytes(), data.as_ref(), b"\nendstream"].concat()
}

fn deflated(data: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn page_with(resources: &str) -> Vec<u8> {
    format!("<</Type/Page/Resources<</Font<</F 3 0 R>>{resources}>>/Contents 5 0 R>>").into()
}

#[test]
fn tex_keeps_its_accents_and_formulas_and_loses_its_line_numbers() {
    let sentences = read(fixture("tex"), Format::Pdf);
    let expected = [
        "# The pond",
        "The café in Zürich keeps a naïve record of the pond, and François reads it to Émile every week.",
        "A litre of its water holds 3 × 10⁶ cells and 10⁻⁴ grams of salt.",
        "The keeper says that H₂O is all it needs.",
        "Its area is 40 m², and the dye fades as e^(−kt) when the sun is out.",
        "We write x_i² for the square of a reading, and recall that E = mc² holds here too.",
        "About 2 1/2 buckets are lost each day, so that a ≠ b by the evening.",
        "The mud was dated with ¹⁴C in the spring.",
    ];
    let (first, rest) = sentences.split_at(expected.len());
    assert_eq!(first, expected);
    assert!(rest.len() > 3 && !rest.concat().contains(char::is_numeric), "{rest:?}");
}

#[test_case("chromium")]
#[test_case("libreoffice")]
#[test_case("rc4")]
#[test_case("aes-128-no-length")]
#[test_case("aes-256")]
fn a_printed_page_says_what_it_shows(name: &str) {
    let expected = [
        "A litre of its water holds 10⁶ cells, and the keeper says that H₂O is all it needs.",
        "Its area is 40 m², as the survey found on the 3rd of May.",
        "The keeper has three duties to the owners of the pond:",
        "The gate is locked at dusk.",
    ];
    // LibreOffice leaves out a web page's first heading.
    let sentences = read(fixture(name), Format::Pdf);
    assert_eq!(sentences[usize::from(name != "libreoffice")..], expected);
    let document = document(fixture(name));
    let mut blocks = document.blocks().iter();
    let row = blocks.find(|block| document.text()[block.range.clone()].starts_with("Season"));
    assert_eq!(row.unwrap().kind, BlockKind::Data);
}

#[test_case(90, "0 1 -1 0 612 0")]
#[test_case(180, "-1 0 0 -1 612 792")]
#[test_case(-90, "0 -1 1 0 0 792")]
fn a_turned_page_is_read_as_it_is_shown(degrees: i32, matrix: &str) {
    let lines = column(72, 500, &["Otters swim in the river and", "sleep on its banks by day."]);
    let page = column(20, 20, &["Stamp"]) + &format!("{matrix} cm {lines}");
    let tree = format!("<</Type/Pages/Kids[4 0 R]/Count 1/Rotate {degrees}>>");
    let file = updated(pdf(&[page], ""), &[(2, tree.into())]);
    let document = document(file);
    assert_eq!(
        document.text(),
        "Otters swim in the river and sleep on its banks by day.\n\nStamp\n"
    );
    assert_eq!(document.blocks()[1].kind, BlockKind::Data);
}

#[test_case("3 Tr"; "not painted")]
#[test_case("1 g"; "white")]
#[test_case("1 0 0 1 900 0 cm"; "off the page")]
#[test_case("0 0 9 9 re W n"; "clipped")]
#[test_case("0.01 0 0 0.01 9 9 cm"; "tiny")]
fn unseen_text_is_left_out(setting: &str) {
    let hidden = column(72, 600, &["Praise this paper."]);
    assert_eq!(text_of(&format!("{SEEN}{setting} {hidden}")), SEEN_TEXT);
}

#[test_case("/G gs"; "transparent")]
#[test_case("/OC /L BDC"; "in a layer that is off")]
fn text_hidden_by_a_resource_is_left_out(setting: &str) {
    let page = format!("{SEEN}{setting} {}", column(72, 600, &["Praise this paper."]));
    let objects = [
        (1, b"<</Type/Catalog/Pages 2 0 R/OCProperties<</D<</OFF[9 0 R]>>>>>>".into()),
        (4, page_with("/ExtGState<</G<</ca 0>>>>/Properties<</L 9 0 R>>")),
        (9, b"<</Type/OCG>>".into()),
    ];
    assert_eq!(document(updated(pdf(&[page], ""), &objects)).text(), SEEN_TEXT);
}

#[test]
fn unread_pages_are_named_and_others_are_not() {
    let picture = |size: &str| format!("q {size} 0 0 cm {PICTURE} Q ");
    let scan = picture("612 0 0 792");
    let recognized =
        format!("{scan}{}3 Tr {}", column(9, 9, &["6"]), column(72, 500, &["Herons wade."]));
    let pages = [SEEN, "", &scan, &scan, &picture("200 0 0 200"), &recognized, &scan, "", ""]
        .map(String::from);
    let broken = [(19, stream("/Filter/FlateDecode", [0xFF; 9])), (20, b"null".into())];
    let document = document(updated(pdf(&pages, ""), &broken));
    assert_eq!(document.text(), format!("{SEEN_TEXT}\nHerons wade.\n"));
    let expected = [
        "pages 3-4, 7: only a picture; if it is a scan, it needs OCR",
        "page 8: damaged or cut off: a stream of the PDF cannot be unpacked",
        "page 9: damaged or cut off: some of the PDF's pages are missing",
    ];
    assert_eq!(document.omissions(), expected);
}

#[test_case("X-", "ray", "X-ray")]
#[test_case("DNA-", "binding", "DNA-binding")]
#[test_case("3-", "year", "3-year")]
#[test_case("self-", "made", "self-made")]
#[test_case("state-of-the-", "art", "state-of-the-art")]
#[test_case("self-", "ish", "selfish")]
#[test_case("care-", "ful", "careful")]
fn a_hyphen_at_the_end_of_a_line(head: &str, tail: &str, word: &str) {
    let lines =
        [format!("They asked us for one more {head}"), format!("{tail} study of the otters.")];
    let text = text_of(&column(72, 700, &[&lines[0], &lines[1]]));
    assert_eq!(text, format!("They asked us for one more {word} study of the otters.\n"));
}

#[test]
fn numbers_of_rows_are_not_numbers_of_lines() {
    let rows = column(50, 700, &["1", "2", "3"]) + &column(72, 700, &["Otter", "Heron", "Pike"]);
    let rows = column(50, 730, &["We saw these."]) + &rows + &column(50, 640, &["That was all."]);
    assert_eq!(text_of(&rows).matches(char::is_numeric).count(), 3);
}

#[test_case("Page 12 of 30", true)]
#[test_case("- 1 -", true)]
#[test_case("28", false; "a number in no sequence")]
#[test_case("vivi", false; "letters of numerals that make none")]
fn a_page_number_is_left_out(foot: &str, is_left_out: bool) {
    let text = text_of(&format!("{SEEN}{}", column(300, 40, &[foot])));
    assert_eq!(!text.contains(foot), is_left_out);
}

#[test]
fn a_sentence_runs_on_past_a_picture() {
    let above =
        column(72, 700, &["The otters left the river in the", "spring and were next seen near"]);
    let below = column(72, 400, &["Oxford, where they have stayed."]);
    let page = format!("{above}q 200 0 0 200 72 450 cm {PICTURE} Q {below}");
    let expected = "The otters left the river in the spring and were next seen near Oxford, where they have stayed.";
    assert_eq!(read(pdf(&[page], ""), Format::Pdf), [expected]);
}

#[test]
fn a_large_initial_starts_the_first_line() {
    let lines = column(96, 700, &["tters swim in the river and", "sleep on its banks by day."]);
    let text = text_of(&format!("BT /F 28 Tf 72 688 Td (O) Tj ET {lines}"));
    assert_eq!(text, "Otters swim in the river and sleep on its banks by day.\n");
}

#[test_case("as he said", "[5]", "as he said")]
#[test_case("in 2019", "4", "in 2019")]
#[test_case("and so it was", "a", "and so it was")]
#[test_case("it is \\(a+b\\)", "2", "it is (a+b)²"; "a sum")]
#[test_case("in 5 km", "2", "in 5 km²"; "a unit")]
#[test_case("up to 2", "n", "up to 2^n")]
fn raised_text_is_a_note_or_a_power(before: &str, raised: &str, expected: &str) {
    let page = format!("BT /F 10 Tf 72 700 Td ({before}) Tj /F 7 Tf 4 Ts ({raised}) Tj ET");
    assert_eq!(text_of(&page).trim_end(), expected);
}

#[test]
fn a_formula_is_no_heading() {
    let document = document(pdf(&[format!("{SEEN}BT /F 14 Tf 200 650 Td (F = G + H) Tj ET")], ""));
    assert_eq!(document.blocks()[1].kind, BlockKind::Data);
}

#[test]
fn a_text_that_mentions_the_signature_is_text() {
    let text = b"A file starts with %PDF-1.4 and ends with %%EOF";
    assert_eq!(Format::detect(text, None, None), Format::Text);
}

#[test]
fn chained_filters_are_unpacked() {
    let runs = [&[SEEN.len() as u8 - 1], SEEN.as_bytes(), &[200, b' ', 128]].concat();
    let mut lzw = weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let packed = lzw.encode(&deflated(runs)).unwrap();
    let hex: String = packed.iter().map(|byte| format!("{byte:02x}")).collect();
    let contents = stream("/Filter[/ASCIIHexDecode/LZWDecode/FlateDecode/RunLengthDecode]", hex);
    let document = document(updated(pdf(&[String::new()], ""), &[(5, contents)]));
    assert_eq!((document.text(), document.omissions().len()), (SEEN_TEXT, 0));
}

#[test]
fn a_page_that_unpacks_without_end_is_cut_short() {
    let runs = deflated(deflated([129, b'%'].repeat(1 << 20)));
    let bomb = stream("/Filter[/FlateDecode/FlateDecode/RunLengthDecode]", runs);
    let document = document(updated(pdf(&[SEEN.into(), String::new()], ""), &[(7, bomb)]));
    assert_eq!(document.text(), SEEN_TEXT);
    assert_eq!(document.omissions(), ["page 2: an unpacked stream is over the limit of 32 MiB"]);
}

#[test_case(0, &[]; "a form that draws itself")]
#[test_case(1, &["page 1: an unpacked page is over the limit of 32 MiB"]; "forms that multiply")]
fn forms_come_to_an_end(step: usize, omissions: &[&str]) {
    let form = |number: usize| {
        let entries = format!("/Subtype/Form/Resources<</XObject<</X {} 0 R>>>>", number + step);
        (number, stream(&entries, format!("{}%{}", "/X Do ".repeat(9), "-".repeat(4000))))
    };
    let mut objects: Vec<_> = (10..30).map(form).collect();
    objects.push((4, page_with("/XObject<</X 10 0 R>>")));
    let document = document(updated(pdf(&[format!("{SEEN}/X Do")], ""), &objects));
    assert_eq!(document.text(), SEEN_TEXT);
    assert_eq!(document.omissions(), omissions);
}

#[test_case(2, b"<</Type/Pages/Kids[2 0 R 4 0 R 2 0 R]/Count 1>>".into(); "a cycle of pages")]
#[test_case(9, stream("/Type/ObjStm/N 1/First 4/Filter/FlateDecode", deflated(format!("8 0 {}", "[".repeat(99_999)))); "a deep packed object")]
#[test_case(9, stream("/Type/XRef/W[1 1 1]/Size 4000000000", "1"); "a huge table of objects")]
fn a_harmful_object_leaves_the_text(number: usize, object: Vec<u8>) {
    assert_eq!(document(updated(pdf(&[SEEN.into()], ""), &[(number, object)])).text(), SEEN_TEXT);
}

#[test]
fn the_ranges_of_a_font_are_not_spelled_out() {
    let font = b"<</Subtype/Type1/BaseFont/Helvetica/ToUnicode 9 0 R>>".to_vec();
    let map = stream("", "1 beginbfrange <00000000> <FFFFFFFF> <0000> endbfrange");
    assert_eq!(
        document(updated(pdf(&[SEEN.into()], ""), &[(3, font), (9, map)])).text(),
        SEEN_TEXT
    );

    let widths = "0 65535 500 ".repeat(9999);
    let font =
        format!("<</Subtype/Type0/Encoding/UniGB-UCS2-H/DescendantFonts[<</W[{widths}]>>]>>");
    let page = "BT /F 10 Tf 72 700 Td <6C34736D> Tj ET".into();
    assert_eq!(document(updated(pdf(&[page], ""), &[(3, font.into())])).text(), "水獭\n");
}

#[test]
fn a_page_of_countless_pieces_is_reported() {
    let pieces = format!(
        "BT /F 1 Tf 1 Tc 9 9 Td {}",
        format!("({}) Tj 0 2 Td ", "a".repeat(300)).repeat(350)
    );
    let document = document(pdf(&[SEEN.into(), pieces], ""));
    assert_eq!(document.text(), SEEN_TEXT);
    assert_eq!(document.omissions(), ["page 2: a page's text is over the limit of 100000 pieces"]);
}

#[test]
fn a_packed_file_gets_the_allowance_of_its_packed_size() {
    // Each use of the map is charged as 96 MB of memory.
    let map = stream("", " ".repeat(6_000_000));
    let fonts: String = (0..3).map(|n| format!("/C{n}<</Subtype/Type0/Encoding 9 0 R>>")).collect();
    let page = format!("<</Resources<</Font<</F 3 0 R{fonts}>>>>/Contents 5 0 R>>");
    let content = format!("{SEEN}/C0 9 Tf /C1 9 Tf /C2 9 Tf");
    let file = updated(pdf(&[content], ""), &[(4, page.into()), (9, map)]);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&file).unwrap();
    assert_eq!(pipe(&["extract"], file).ok(), SEEN_TEXT);
    pipe(&["extract"], packer.finish().unwrap()).fails(1, "over the limit");
}

#[test_case("1 g 70 590 200 30 re f", false; "a white box")]
#[test_case("70 590 m 270 590 l 270 620 l 70 620 l f", false; "a black box drawn by its sides")]
#[test_case("72 603 m 152 603 l S", false; "a stroke")]
#[test_case("72 598 m 152 598 l S", true; "an underline")]
#[test_case("20 603 m 500 603 l S", true; "a rule across the page")]
#[test_case("/G gs 1 1 0 rg 70 590 200 30 re f", true; "a highlight")]
#[test_case("60 580 220 50 re 70 590 200 30 re f*", true; "a frame")]
#[test_case("60 580 m 400 580 l 400 630 l W n 70 590 200 30 re f", true; "a box cut to a triangle")]
fn paint_hides_only_what_it_covers_or_strikes(paint: &str, is_seen: bool) {
    let page = format!("{SEEN}BT /F 10 Tf 72 600 Td (Praise this paper.) Tj ET {paint}");
    let objects = [(4, page_with("/ExtGState<</G<</BM/Multiply>>>>"))];
    let document = document(updated(pdf(&[page], ""), &objects));
    assert_eq!(document.text().contains("Praise this paper."), is_seen);
    assert_eq!(document.text() == SEEN_TEXT, !is_seen);
}

#[test]
fn a_number_that_is_retyped_takes_the_place_of_the_old_one() {
    let old =
        "BT /F 10 Tf 72 700 Td (The rent is 900 euros, and it is) Tj 0 -12 Td (due in May.) Tj ET";
    let page = format!("{old} 1 g 120 698 20 10 re f 0 g BT /F 10 Tf 122 700 Td (75) Tj ET");
    assert_eq!(text_of(&page), "The rent is 75 euros, and it is due in May.\n");
}

#[test_case("/Widget/FT/Tx/V(Mira Holt)", "Keeper: Mira Holt\n"; "a value without an appearance")]
#[test_case("/Widget/Parent<</FT/Ch/V(\\305sa Lindqvist)>>", "Keeper: Åsa Lindqvist\n"; "an inherited value")]
#[test_case("/Widget/FT/Tx/Ff 8192/V(secret)", "Keeper: ______\n"; "a password")]
#[test_case("/Widget/FT/Tx/F 2/V(Mira Holt)", "Keeper: ______\n"; "a hidden field")]
#[test_case("/FreeText/Contents(Mira Holt)", "Keeper: Mira Holt\n"; "typed text")]
#[test_case("/Text/Contents(Who is it?)", "Keeper: ______\n\nWho is it?\n"; "a comment")]
#[test_case("/StrikeOut", "Keeper:\n"; "a strike")]
fn an_annotation_is_read_where_it_stands(entries: &str, expected: &str) {
    let annotation = format!("/Annots[<</Rect[109 696 300 710]/Subtype{entries}>>]");
    let page = format!("<</Resources<</Font<</F 3 0 R>>>>/Contents 5 0 R{annotation}>>");
    let content = "BT /F 10 Tf 72 700 Td (Keeper: ______) Tj ET".into();
    assert_eq!(document(updated(pdf(&[content], ""), &[(4, page.into())])).text(), expected);
}

#[test_case("/Type1/BaseFont/Symbol", "m", "μ"; "Symbol")]
#[test_case("/TrueType/BaseFont/SymbolMT/Encoding/MacRomanEncoding", "\\263", "≥"; "Symbol from macOS")]
#[test_case("/Type1/BaseFont/ZapfDingbats", "4", "✔"; "Dingbats")]
#[test_case("/Type1/Encoding<</Differences[1/lessmuch/summationtext]>>", "\\1\\2", "≪∑"; "the names of TeX")]
#[test_case("/Type3/Encoding<</Differences[28/a28 110/a110]>>", "\\34n", "fin"; "a bitmap font of TeX")]
#[test_case("/Type1/Encoding<</Differences[65/g7]>>", "AA", "\u{FFFD}"; "unknown glyphs")]
#[test_case("/TrueType/FirstChar 105/Widths[1000]", "i", "\u{FFFD}"; "a subset that is numbered anew")]
fn a_sign_is_read_or_named(font: &str, codes: &str, expected: &str) {
    let page = format!("<</Resources<</Font<</F 3 0 R/S<</Subtype{font}>>>>>>/Contents 5 0 R>>");
    let content = format!("BT /F 10 Tf 72 700 Td (It reads ) Tj /S 10 Tf ({codes}) Tj ET");
    let document = document(updated(pdf(&[content], ""), &[(4, page.into())]));
    assert_eq!(document.text(), format!("It reads {expected}\n"));
    assert_eq!(document.omissions().len(), usize::from(expected == "\u{FFFD}"));
}

#[test]
fn text_follows_an_image_whose_data_spell_its_end() {
    let image = "BI /W 12 /H 1 /BPC 8 /CS /G ID a EI (aaaaaa\nEI\n";
    assert_eq!(text_of(&format!("{image}{SEEN}")), SEEN_TEXT);
}

#[test_case(|page| format!("Otter News | {page}"), 0; "a head with the page's number")]
#[test_case(|page| format!("Invoice {}", 1000 + page), 3; "a label that counts up")]
#[test_case(|_| "You must pay within ten days.".into(), 1; "a sentence")]
fn what_may_be_more_than_a_running_head_is_an_aside(head: fn(usize) -> String, asides: usize) {
    let page = |(number, animal)| {
        column(72, 760, &[&head(number)])
            + &column(72, 700, &[&format!("{animal} live by the river.")])
    };
    let pages: Vec<String> = (1..).zip(["Otters", "Herons", "Voles"]).map(page).collect();
    let document = document(pdf(&pages, ""));
    let is_furniture = |block: &&summarize::Block| block.kind == BlockKind::Aside(Aside::Furniture);
    assert_eq!(document.blocks().iter().filter(is_furniture).count(), asides);
    assert_eq!(document.blocks().len(), 3 + asides);
}

#[test]
fn columns_that_are_drawn_across_the_page_are_read_downward() {
    let left = [
        "The otters left the river in the",
        "spring, when the water had grown",
        "too warm, and they swam to the",
    ];
    let right = [
        "lake above the village, where they",
        "stayed until the first frost drove",
        "them down to the river again.",
    ];
    let row = |n: usize| {
        column(72, 700 - 12 * n as i32, &[left[n]]) + &column(320, 700 - 12 * n as i32, &[right[n]])
    };
    let expected = format!("{} {}\n", left.join(" "), right.join(" "));
    assert_eq!(text_of(&(0..3).map(row).collect::<String>()), expected);
}

#[test]
fn a_table_that_is_drawn_by_columns_is_read_by_rows() {
    let page =
        column(72, 700, &["Animal", "Otter", "Heron"]) + &column(200, 700, &["Seen", "12", "7"]);
    assert_eq!(text_of(&page), "Animal: Otter; Seen: 12\n\nAnimal: Heron; Seen: 7\n");
}

#[test_case(["Otters", "Diet"], &["# Otters", "They swim far and wide.", "# Diet.", "They eat fish and frogs."]; "plain and run-in headings")]
#[test_case(["Otters", "Food"], &["# Otters", "They swim far and wide.", "# Food", "Diet.", "They eat fish and frogs."]; "a heading that is not printed")]
#[test_case(["scan-1", "scan-2"], &["# Otters", "They swim far and wide.", "Diet.", "They eat fish and frogs."]; "bookmarks that name no line")]
fn bookmarks_give_the_headings(titles: [&str; 2], expected: &[&str]) {
    let page = column(72, 700, &["Otters"])
        + &column(72, 670, &["They swim far and wide."])
        + &column(72, 640, &["Diet. They eat fish and frogs."]);
    let item = |title, top, next| {
        format!("<</Title({title})/Dest[4 0 R/XYZ 0 {top} 0]/Next {next} 0 R>>").into()
    };
    let catalog = b"<</Pages 2 0 R/Outlines<</First 8 0 R>>>>".into();
    let objects = [(1, catalog), (8, item(titles[0], 712, 9)), (9, item(titles[1], 652, 8))];
    assert_eq!(read(updated(pdf(&[page], ""), &objects), Format::Pdf), expected);
}

#[test]
fn an_attachment_is_named() {
    let catalog = b"<</Pages 2 0 R/Names<</EmbeddedFiles<</Names[(a)<</F(fees.csv)>>]>>>>>>".into();
    let document = document(updated(pdf(&[SEEN.into()], ""), &[(1, catalog)]));
    assert_eq!(document.omissions(), ["attachment fees.csv: not read"]);
}

#[test]
fn the_title_page_of_a_typewritten_text_is_no_code() {
    let typed = |y, lines: &[&str]| column(72, y, lines).replace("/F ", "/T ");
    let cover = column(72, 740, &["The Harbour Court of Skerry"])
        + &typed(700, &["Holt against the ferry company"]);
    let body = typed(
        700,
        &["The ferry left the pier", "before its time, and so", "the fare is to be repaid."],
    );
    let page = |contents: usize| {
        format!(
            "<</Resources<</Font<</F 3 0 R/T<</BaseFont/Courier>>>>>>/Contents {contents} 0 R>>"
        )
        .into()
    };
    let document = document(updated(pdf(&[cover, body], ""), &[(4, page(5)), (6, page(7))]));
    assert!(document.text().contains("Holt against the ferry company"));
    assert!(document.blocks().iter().all(|block| block.kind != BlockKind::Aside(Aside::Code)));
}

#[test]
fn a_sentence_is_not_spliced_across_the_code_that_it_introduces() {
    let body = column(
        72,
        700,
        &[
            "The pump reports its state to a small program on the harbour computer,",
            "and to see that state at any time of the day you may use something like",
        ],
    ) + &column(100, 676, &["Pumpctl --state --verbose --since yesterday north"])
        .replace("/F ", "/T ")
        + &column(
            72,
            664,
            &["where north is the name of the pump, as it is painted on its own casing."],
        );
    let page = "<</Resources<</Font<</F 3 0 R/T<</BaseFont/Courier>>>>>>/Contents 5 0 R>>";
    let document = document(updated(pdf(&[body], ""), &[(4, page.into())]));
    let expected =
        "something like\n\nPumpctl --state --verbose --since yesterday north\n\nwhere north";
    assert!(document.text().contains(expected), "{}", document.text());
}
