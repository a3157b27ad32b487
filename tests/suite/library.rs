//! The library's own interface, and the layout of its source.

use summarize::{
    Analysis, Anchor, BlockKind, Document, DocumentBuilder, Error, Format, KeywordExtractor,
    Language, Length, Method, Options, OutputFormat, RenderOptions, Summarizer,
};

use crate::fixtures::{epub, zip};
use crate::harness::{SAMPLE, pipe};

#[test]
fn a_summarys_keywords_are_in_the_language_that_the_extractor_is_set_to() {
    let document = Document::from_text("Die Brücke und die Brücken.");
    let summary = Summarizer::new().language(Language::ENGLISH).summarize(&document);
    let extractor = KeywordExtractor::new().language("de".parse::<Language>().unwrap());
    let found = summary.keywords(&extractor);
    assert_eq!((found.language.code(), found.phrases[0].count), ("de", 2));
}

#[test]
fn a_built_document_has_its_headings_and_pages() {
    let mut builder = DocumentBuilder::new();
    builder.block(BlockKind::Heading(9), "Pumps").anchor(Anchor::Page(4)).push("Oil it.");
    let document = builder.finish();
    let report = Summarizer::new().summarize(&document).report();
    assert_eq!(document.blocks()[0].kind, BlockKind::Heading(6));
    drop(document);
    let sentence = &report.sentences[0];
    assert_eq!((sentence.section.as_deref(), sentence.page), (Some("Pumps"), Some(4)));
}

#[test]
fn each_output_format_is_the_commands() {
    let (document, mut options) = (Document::from_text(SAMPLE), RenderOptions::default());
    options.title = "standard input".into();
    for &format in OutputFormat::ALL {
        let summary = Summarizer::new().layout(format.layout()).summarize(&document);
        let printed = pipe(&["-f", format.name()], SAMPLE).ok().replace(r#""source":"-","#, "");
        assert_eq!(summary.render(format, &options).unwrap(), printed, "{format}");
    }
}

#[test]
fn errors_are_told_apart_by_their_variant() {
    let read = |bytes: Vec<u8>, format| Document::from_bytes(bytes, format, None).unwrap_err();
    let locked = r#"<encryption><CipherReference URI="o/two.xhtml"/></encryption>"#;
    let locked = epub(&[("META-INF/encryption.xml", locked)]);
    assert!(matches!(read(locked, Format::Epub), Error::Encrypted(_)));
    assert!(matches!(read(zip(&[("x", "")]), Format::Docx), Error::Unsupported(_)));
    assert!(matches!(read("PK".into(), Format::Docx), Error::Damaged(_)));
    assert!(matches!(read(vec![0xE9], Format::Text), Error::Encoding(_)));
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let order = "support language document input text discourse keywords rank query select report render eval options";
    let order: Vec<&str> = order.split(' ').collect();
    for (place, module) in order.iter().enumerate() {
        let folder = format!("{}/src/{module}", env!("CARGO_MANIFEST_DIR"));
        for file in walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap) {
            let source = std::fs::read_to_string(file.path()).unwrap_or_default();
            for import in source.split("use crate::").skip(1) {
                let name = import.split([':', ';']).next().unwrap();
                assert!(order[..=place].contains(&name), "{} uses {name}", file.path().display());
            }
        }
    }
}

#[test]
fn a_summary_that_threads_print_has_every_line_in_order() {
    let text: String = (0..9000).map(|number| format!("Pump {number} runs.\n")).collect();
    let document = Document::from_bytes(text.clone().into(), Format::Lines, None).unwrap();
    let summarizer = Summarizer::new().method(Method::Lead).length(Length::Ratio(1.0)).unwrap();
    assert_eq!(summarizer.summarize(&document).as_str(), text);
}

#[test]
fn a_term_counts_65535_times_at_most() {
    let line = |times: usize| "owl ".repeat(times) + "barn\nowl barn\nbarn river\nmill\n";
    let scores = |times| {
        let document = Document::from_bytes(line(times).into(), Format::Lines, None).unwrap();
        let summary = Summarizer::new().method(Method::Lexrank).summarize(&document);
        summary.all_sentences().map(|sentence| sentence.score).collect::<Vec<_>>()
    };
    assert_eq!(scores(70_000), scores(65_535));
    assert_ne!(scores(70_000), scores(70_000 - 65_536));
}

fn options(json: &str) -> Options {
    serde_json::from_str(json).unwrap()
}

#[test]
fn an_analysis_gives_what_the_command_does_whatever_it_was_asked_before() {
    let analysis = Analysis::new(Document::from_text(SAMPLE));
    let calls = [
        (r#"{"brief": true, "query": "Who pays?"}"#, &["-b", "-q", "Who pays?"][..]),
        ("{}", &[]),
        (r#"{"ratio": "20%", "max_similarity": 0.3}"#, &["-r", "0.2", "--max-similarity", "0.3"]),
        (r#"{"query": "salmon", "sentences": 2}"#, &["-q", "salmon", "-n", "2"]),
        (r#"{"outline": true, "brief": true}"#, &["--outline", "-b"]),
        (r#"{"language": "de", "words": 40}"#, &["-l", "de", "-w", "40"]),
    ];
    for (json, flags) in calls.iter().chain(calls.iter().rev()) {
        let summary = analysis.clone().summarize(&options(json)).unwrap().to_string();
        assert_eq!(summary, pipe(flags, SAMPLE).out, "{json}");
    }
}

const MANUAL: &str =
    "# Pump\n\n## Oil\n\nRun this:\n\n```\noil --weekly\n```\n\n## Seals\n\nSeals wear out.\n";

fn manual() -> Analysis {
    Analysis::new(Document::from_bytes(MANUAL.into(), Format::Markdown, None).unwrap())
}

#[test]
fn a_query_does_not_change_the_numbering() {
    let last = |json| {
        let found = manual().summarize(&options(json)).unwrap().full_report().sentences.pop();
        found.map(|found| (found.index, found.text))
    };
    assert_eq!(last("{}"), Some((5, "Seals wear out.".into())));
    assert_eq!(last(r#"{"query": "seals"}"#), last("{}"));
}

#[test]
fn a_section_is_picked_from_an_analysis() {
    let manual = manual();
    let summary = manual.summarize(&options(r#"{"section": ["seals"], "ratio": 1}"#)).unwrap();
    assert_eq!(summary.as_str(), "Seals wear out.\n");
    let missing = manual.summarize(&options(r#"{"section": ["valves"]}"#));
    assert!(matches!(missing, Err(Error::NotFound(_))));
}

#[test]
fn options_read_back_what_they_write_and_refuse_the_rest() {
    let json = r#"{"outline": true, "chars": 9, "pages": "2,4-", "from": "pdf", "pos": ["verb"],
        "encoding": "latin1", "language": "german", "damping": 0.5, "order": "rank"}"#;
    let written = serde_json::to_string(&options(json)).unwrap();
    assert_eq!(format!("{:?}", options(&written)), format!("{:?}", options(json)));
    assert!(matches!(options(json).validate(), Err(Error::Setting(_))));
    for bad in [r#"{"word": 9}"#, r#"{"words": 9, "chars": 9}"#, r#"{"method": "best"}"#] {
        assert!(serde_json::from_str::<Options>(bad).is_err(), "{bad}");
    }
}
