//! What each input format gives.

use proptest::collection::vec;
use proptest::prelude::*;
use summarize::{Document, Format, Summarizer};

use crate::fixtures::{DOCX_BODY, docx, epub, zip};
use crate::harness::{Folder, SAMPLE, column, pipe, seeded, utf16};
use crate::sentences::units_of;

const MARKDOWN: &str = "---\ntitle: Pumps\n---\n# Care\n\nRun `oil --all` **each**\n[week](u).[^1] ![A photo](p)\n\n\
    ---\nKeep this: it matters.\n\n---\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n    code. Here.\n\n- [x] Drain it\n  - Refill it\n\n\
    <div>Mind the <b>seal</b>.</div>\n\n[^1]: A note.\n";
const CAPTIONS: &str = "WEBVTT\n\nNOTE not speech\n\nfirst\n00:01.500 --> 00:03.000 align:start\n \nwe <c>sailed</c> at dawn\n\n\
    00:03.000 --> 00:03.010\nwe sailed at dawn\n \n\n00:03.010 --> 00:05.000\nwe sailed at dawn\nand landed by noon.\n\n\
    01:00:05.000 --> 01:00:06.000\n<v Ana>[Music] Fish &amp; chips?\n";
const WIKI: &str = "<html><body><h1 id=firstHeading>Otter</h1><div id=mw-content-text><table class=infobox><tr><td>Otters are listed here.</table>\
    <p>Otters swim.<sup class=reference>[12]</sup> They fish.<h2>Diet<span class=mw-editsection>[edit]</span></h2><p>Crabs too.\
    <h2>References</h2><ol><li>A book about otters.</ol></div>";

const STYLED: &str = r##"<?xml version="1.0"?><!DOCTYPE html [<!ENTITY e "é">]><html><style>.a\:é,#b>p{display:none}@media x{.c{display:block}}</style>
    <p class="a:é">10<sup>é<a href="#n">1</a></sup>&e;<![CDATA[é]]><font face="Symbol">m</font><script type="math/tex">\frac{é}{\sqrt[3]x_1}</script>
    <math><mmultiscripts><mi>é</mi><mprescripts/><mn>1</mn><mfrac><mn>2</mn></mfrac></mmultiscripts></math></p></html>"##;
const TAGGED: &str = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<ruby>海<sup>é<rt>うみ</sup></rt></ruby><sub>é</sub> [é] a<b\n";

pub fn read(bytes: impl Into<Vec<u8>>, format: Format) -> Vec<String> {
    units_of(&Document::from_bytes(bytes.into(), format, None).unwrap(), None)
}

#[test]
fn markdown_gives_its_prose() {
    let expected = [
        "# Care",
        "Run oil --all each week.",
        "Keep this: it matters.",
        "☑ Drain it",
        "Refill it",
        "Mind the seal.",
        "A note.",
    ];
    assert_eq!(read(MARKDOWN, Format::Markdown), expected);
    for line_end in ["\r\n", "\r"] {
        assert_eq!(read(MARKDOWN.replace('\n', line_end), Format::Markdown), expected);
    }
    assert_eq!(read("```\nonly code\n```", Format::Markdown), ["only code"]);
}

#[test]
fn rolling_captions_are_said_once_and_keep_their_times() {
    assert_eq!(
        read(CAPTIONS, Format::Subtitles),
        ["we sailed at dawn and landed by noon.", "Fish & chips?", "[Music]"]
    );
    let found = pipe(&["-f", "json", "--all"], utf16(&CAPTIONS.replace('\n', "\r\n"))).json();
    assert_eq!(column(&found["sentences"], "time")[..2], [1.5, 3605.0]);
    pipe(&[], "1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n2\n00:00:03,000 --> 0").fails(1, "line 6");
}

#[test]
fn a_word_file_reads_as_if_its_revisions_were_accepted() {
    let expected = [
        "# Pump care",
        "Oil the new bearing & seal.",
        "Then wait an hour.",
        "The filter lasts a year.",
    ];
    assert_eq!(read(docx(DOCX_BODY), Format::Docx), expected);
    assert!(pipe(&["extract"], docx(DOCX_BODY)).ok().contains("12 kg"));
    assert_eq!(
        pipe(&["-f", "json"], docx(DOCX_BODY)).json()["sentences"][0]["section"],
        "Pump care"
    );
}

#[test]
fn a_book_is_read_in_the_order_of_its_spine() {
    assert_eq!(read(epub(&[]), Format::Epub), ["# Dawn", "We set out.", "Then it rained."]);
    let locked = r#"<encryption><CipherReference URI="o/two.xhtml"/></encryption>"#;
    pipe(&[], epub(&[("META-INF/encryption.xml", locked)])).fails(1, "encrypted");
}

#[test]
fn a_page_gives_its_article_alone() {
    let paragraphs: String = SAMPLE
        .split("\n\n")
        .filter(|part| part.len() > 99)
        .map(|part| format!("<p>{part}</p>"))
        .collect();
    let page = format!(
        "<html><title>Tide</title><div class=CookieBar><p>We use cookies on this site.</p></div><ul class=menu><li><a href=/>Home</a></ul>\
         <div><figure><figcaption>A turbine at dusk.</figcaption></figure>{paragraphs}</div><footer>All rights reserved.</footer>"
    );
    let sentences = read(SAMPLE, Format::Text).into_iter().filter(|unit| !unit.starts_with('#'));
    assert_eq!(
        read(page, Format::Html),
        ["# Tide".into(), "A turbine at dusk.".into()]
            .into_iter()
            .chain(sentences)
            .collect::<Vec<String>>()
    );
    assert_eq!(read("<nav>Only a menu</nav>", Format::Html), ["Only a menu"]);
    assert_eq!(
        read(WIKI, Format::Html),
        ["# Otter", "Otters swim.", "They fish.", "# Diet", "Crabs too."]
    );
}

#[test]
fn a_wiki_section_on_sources_is_an_appendix_only_at_the_end() {
    let page = "<div id=mw-content-text><h2>Sources</h2><p>Limes have it.<h2>Uses</h2><p>It cures scurvy.\
        <h2>Notes</h2><p>A note.<h2>References</h2><p>A book.</div>";
    assert_eq!(
        read(page, Format::Html),
        ["# Sources", "Limes have it.", "# Uses", "It cures scurvy."]
    );
}

#[test]
fn an_unreadable_part_is_named_beside_the_text() {
    let omissions = |bytes: Vec<u8>, format| {
        Document::from_bytes(bytes, format, None).unwrap().omissions().to_vec()
    };
    assert_eq!(
        omissions(docx(&format!(r#"{DOCX_BODY}<w:altChunk r:id="lost"/>"#)), Format::Docx),
        ["embedded part lost: it is missing from the file"]
    );
    assert_eq!(
        omissions("<p>Loading…</p><script src=a.js></script>".into(), Format::Html),
        ["the page: its text is written by scripts, which are not run"]
    );
    assert_eq!(
        omissions("<p>So <mjx-container><svg></svg></mjx-container> holds.".into(), Format::Html),
        ["formulas (1): they are only drawn"]
    );
    assert_eq!(omissions(epub(&[]), Format::Epub), [""; 0]);
}

#[test]
fn the_deepest_markup_fits_a_threads_stack() {
    let page = "<div>".repeat(500) + &"<p>The tide turns at six, and we sail.".repeat(40);
    assert_eq!(read(page, Format::Html).len(), 40);
    let formula = format!("<math>{}<mi>x</mi>", "<mrow>".repeat(600));
    assert_eq!(read(formula, Format::Html), ["x"]);
    let tex = format!("<p><script type=math/tex>{}x</script>", "{".repeat(100_000));
    assert!(read(tex, Format::Html).concat().ends_with("{x"));
}

#[test]
fn a_pages_declared_charset_is_honoured() {
    let page = b"<META http-equiv=Content-Type content='text/html; CHARSET=ISO-8859-1'><p>Caf\xE9 &eacute;t&#233;.";
    assert_eq!(read(page, Format::Html), ["Café été."]);
    pipe(&[], b"<html><p>Caf\xE9.").fails(1, "--encoding");
}

#[test]
fn the_format_comes_from_the_option_the_signature_or_the_extension() {
    let folder = Folder::new()
        .with("a.MD", "*Fog*.")
        .with("b.txt", docx(DOCX_BODY))
        .with("c.txt", "<p>Fog.</p>");
    assert_eq!(folder.run(&["a.MD"]).ok(), "Fog.\n");
    assert_eq!(folder.run(&["a.MD", "--from", "text"]).ok(), "*Fog*.\n");
    assert!(folder.run(&["extract", "b.txt"]).ok().starts_with("Pump care\n\n"));
    assert_eq!(folder.run(&["c.txt"]).ok(), "<p>Fog.</p>\n");
    assert_eq!(pipe(&[], "<p>Fog.</p>").ok(), "Fog.\n");
}

#[test]
fn a_damaged_file_fails_alone() {
    let whole = docx(DOCX_BODY);
    let folder = Folder::new()
        .with("a.docx", &whole[..whole.len() / 2])
        .with("b.txt", "Fog.")
        .with("c.docx", zip(&[("x", "")]));
    let run = folder.run(&["."]);
    assert_eq!((run.code, run.out.as_str()), (1, "==> ./b.txt <==\nFog.\n"));
    assert!(
        run.err.contains("a.docx: damaged") && run.err.contains("c.docx: a ZIP archive, but not")
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    for page in ["<html>", "<html><template>", "<html><table>"] {
        pipe(&[], page.to_owned() + &"<div>".repeat(100_000)).fails(1, "limit of 512 levels");
    }
    let attributes: String = (0..20_000).map(|number| format!(" a{number}")).collect();
    pipe(&[], format!("<html><p{attributes}>Fog.")).fails(1, "limit of 10000 attributes");
    assert_eq!(pipe(&[], format!("<html><p title='{attributes}'>Fog.")).ok(), "Fog.\n");
    pipe(&["--from", "markdown"], ">".repeat(600)).fails(1, "limit of 512 levels");
    pipe(&[], docx(&"<w:sdt>".repeat(600))).fails(1, "limit of 512 levels");

    let mut bomb = zip(&[("word/document.xml", "<a/>")]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    pipe(&[], bomb).fails(1, "limit of 128 MiB");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_splice_of_a_file_makes_a_reader_panic(cuts in vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..20_usize), 1..6)) {
        let splice = |text: &str| {
            let mut chars: Vec<char> = text.chars().collect();
            for (from, to, length) in &cuts {
                let piece: Vec<char> = chars[from.index(chars.len())..].iter().copied().take(*length).collect();
                let at = to.index(chars.len());
                chars.splice(at..chars.len().min(at + piece.len()), piece);
            }
            chars.into_iter().collect::<String>()
        };
        let files = [
            (splice(MARKDOWN).into_bytes(), Format::Markdown),
            (splice(CAPTIONS).into_bytes(), Format::Subtitles),
            (splice(WIKI).into_bytes(), Format::Html),
(splice(STYLED).into_bytes(), Format::Html),
(splice(TAGGED).into_bytes(), Format::Subtitles),
            (docx(&splice(DOCX_BODY)), Format::Docx),
            (splice(str::from_utf8(&crate::pdf::report()).unwrap()).into_bytes(), Format::Pdf),
        ];
        for (bytes, format) in files {
            match Document::from_bytes(bytes, format, None) {
                Ok(document) => prop_assert_eq!(Summarizer::new().summarize(&document).as_str().is_empty(), document.blocks().is_empty()),
                Err(error) => prop_assert!(!error.to_string().contains("its parser failed")),
            }
        }
    }
}
