//! Table rows and blocks of code as answers, in each format.

use summarize::{BlockKind, Document, Format, Summarizer};
use test_case::test_case;

use crate::fixtures::{docx, zip};

const INTRO: &str = "The tool counts lines in files. It is written for large trees.";
const ROWS: [[&str; 3]; 3] =
    [["Plan", "Storage", "Price"], ["Basic", "10 GB", "4 euros"], ["Studio", "500 GB", "19 euros"]];
const ROW: &str = "Plan: Studio; Storage: 500 GB; Price: 19 euros\n";
const CODE: &str = "Install it with:\nfor os in a b; do\n  pipx install --user linecount\ndone\n";

fn read(bytes: impl Into<Vec<u8>>, format: Format) -> Document {
    Document::from_bytes(bytes.into(), format, None).unwrap()
}

fn answer(document: &Document, query: &str) -> String {
    Summarizer::new().brief(true).query(query).summarize(document).into()
}

/// [`ROWS`] in the elements of these names.
fn rows(row: &str, [cell, cell_end]: [&str; 2]) -> String {
    let cells = |own: [&str; 3]| own.map(|text| [cell, text, cell_end].concat()).concat();
    ROWS.map(|own| format!("<{row}>{}</{row}>", cells(own))).concat()
}

fn page(body: &str) -> Document {
    read(format!("<p>{INTRO}</p>{body}"), Format::Html)
}

fn word(body: &str) -> Document {
    read(docx(&format!("<w:p><w:r><w:t>{INTRO}</w:t></w:r></w:p>{body}")), Format::Docx)
}

fn word_code() -> Document {
    let paragraph = |style: &str, text: &str| {
        format!("<p><pPr><pStyle val='{style}'/></pPr><r><t>{text}</t></r></p>")
    };
    let body = [
        paragraph("", INTRO),
        paragraph("", "Install it with:"),
        paragraph("C", "for os in a b; do</t><br/><t>  pipx install --user linecount"),
        paragraph("C", "done"),
    ];
    let main = format!("<document><body>{}</body></document>", body.concat());
    let styles = "<styles><style styleId='C'><name val='Source Code'/></style></styles>";
    read(zip(&[("word/document.xml", &main), ("word/styles.xml", styles)]), Format::Docx)
}

fn open_document(body: &str) -> Document {
    let content = format!(
        "<document-content><automatic-styles><style name='Preformatted Text' family='paragraph'/>\
         </automatic-styles><body><text><p>{INTRO}</p>{body}</text></body></document-content>"
    );
    let kind = "application/vnd.oasis.opendocument.text";
    read(zip(&[("mimetype", kind), ("content.xml", &content)]), Format::Odt)
}

fn rst(body: &str) -> Document {
    read(format!("{INTRO}\n\n{body}"), Format::Rst)
}

#[test_case(page(&format!("<table>{}</table>", rows("tr", ["<td>", "</td>"]))); "html")]
#[test_case(word(&format!("<w:tbl>{}</w:tbl>", rows("w:tr", ["<w:tc><w:p><w:r><w:t>", "</w:t></w:r></w:p></w:tc>"]))); "word")]
#[test_case(open_document(&format!("<table>{}</table>", rows("table-row", ["<table-cell><p>", "</p></table-cell>"]))); "odt")]
#[test_case(rst("====== ======= =====\nPlan   Storage Price\n====== ======= =====\nBasic  10 GB   4 euros\nStudio 500 GB  19\n               euros\n====== ======= =====\n"); "rst columns")]
#[test_case(rst("+------+-------+-----+\n|Plan  |Storage|Price|\n+======+=======+=====+\n|Studio|500 GB |19   |\n|      |       |euros|\n+------+-------+-----+\n"); "rst grid")]
#[test_case(rst(".. list-table::\n   :header-rows: 1\n\n   * - Plan\n     - Storage\n     - Price\n   * - Studio\n     - 500 GB\n     - 19\n       euros\n"); "rst list")]
#[test_case(rst(".. csv-table::\n   :header: \"Plan\", \"Storage\", \"Price\"\n\n   Studio, 500 GB, \"19 euros\"\n"); "rst csv")]
fn a_row_has_its_column_names(document: Document) {
    assert_eq!(answer(&document, "Studio"), ROW);
}

#[test_case("<tr><th>Zone<th>Day<th>Fare<tr><td rowspan=2>North<td>Monday<td>2<tr><td>Sunday<td>3", "Zone: North; Day: Monday; Fare: 2\n\nZone: North; Day: Sunday; Fare: 3"; "under a tall cell")]
#[test_case("<tr><th rowspan=2>Zone<th colspan=2>Fare<tr><th>child<th>adult<tr><td>North<td>2<td>3", "Zone: North; Fare child: 2; Fare adult: 3"; "under two headers")]
#[test_case("<tr><td>Owner<td>Ida<tr><td>Town:<td>Ulm", "Owner; Ida\n\nTown: Ulm"; "keys and values")]
#[test_case("<tr><th>Zone<th>Fare<tr><td>North<td>", "Zone; Fare\n\nZone: North"; "a name that no row has")]
#[test_case("<tr><td>a<td><table><tr><td>b<td>c</table>", "a\n\nb; c"; "inside a layout")]
fn a_cell_gets_no_wrong_name(rows: &str, text: &str) {
    assert_eq!(page(&format!("<table>{rows}</table>")).text(), format!("{INTRO}\n\n{text}\n"));
}

#[test]
fn a_long_table_of_figures_is_not_buried_in_names() {
    let table = format!("<table><tr><th>Place<th>Points{}</table>", "<tr><td>1<td>50".repeat(30));
    assert!(page(&table).text().contains("Place; Points\n\n1; 50\n\n1; 50"));
}

#[test_case("symlinks")]
#[test_case("deref")]
fn a_row_with_prose_is_printed_whole(query: &str) {
    let table = "<table><tr><th>Flag<th>Effect<tr><td>quiet<td>Nothing is shown on the screen.\
                 <tr><td>deref<td>Symlinks are followed everywhere.</table>";
    assert_eq!(answer(&page(table), query), "Flag: deref\nSymlinks are followed everywhere.\n");
}

#[test_case(page("<p>Install it with:<pre>for os in a b; do<br>  <b>pipx</b> install --user linecount\ndone</pre>"); "html")]
#[test_case(open_document("<p>Install it with:</p><p style-name='Preformatted Text'>for os in a b; do<line-break/><s c='2'/>pipx install --user linecount</p><p style-name='Preformatted Text'>done</p>"); "odt")]
#[test_case(word_code(); "word")]
#[test_case(rst("Install it with::\n\n    for os in a b; do\n      pipx install --user linecount\n    done\n"); "rst")]
#[test_case(Document::from_text(format!("{INTRO}\r\n\r\nInstall it with:\r\n\r\n    for os in a b; do\r\n      pipx install --user linecount\r\n    done\r\n")); "plain")]
fn code_has_its_lead_in_and_its_lines(document: Document) {
    assert_eq!(answer(&document, "pipx"), CODE);
}

#[test]
fn an_indented_quotation_is_no_code() {
    let quote = "The sea is calm tonight,\n    The tide is full";
    let document = Document::from_text(format!("{INTRO}\n\nHe wrote:\n\n    {quote}\n"));
    assert!(document.blocks().iter().all(|block| !matches!(block.kind, BlockKind::Aside(_))));
}

#[test]
fn a_match_must_be_better_to_be_trusted_among_many_documents() {
    let summarizer = Summarizer::new().brief(true).query("When does the ferry depart?");
    let mut documents = vec![Document::from_text("The ferry departs at nine. Gulls follow it.")];
    assert!(!summarizer.merge(&documents).is_match_weak());
    documents.resize(10_000, Document::default());
    assert!(summarizer.merge(&documents).is_match_weak());
}
