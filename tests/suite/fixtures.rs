//! Small files in each binary format, made on the spot.

use std::io::{Cursor, Write};

pub fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub const DOCX_BODY: &str = r#"
    <w:p><w:pPr><w:pStyle w:val="Kop1"/></w:pPr><w:r><w:t>Pump care</w:t></w:r></w:p>
    <w:p><w:r><w:t>Oil the </w:t></w:r><w:del><w:r><w:delText>old </w:delText></w:r></w:del>
      <w:ins><w:r><w:t>new be</w:t></w:r></w:ins><w:r><w:rPr><w:b/></w:rPr><w:t>aring &amp; seal.</w:t></w:r>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r></w:p>
    <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>Then wait </w:t></w:r></w:p>
    <w:p><w:moveFrom><w:r><w:t>moved </w:t></w:r></w:moveFrom><w:r><w:t>an</w:t><w:tab/><w:t>hour.</w:t></w:r></w:p>
    <w:tbl><w:tr><w:tc><w:p><w:r><w:t>12 kg</w:t></w:r></w:p></w:tc>
      <w:tc><w:p><w:r><w:t>The filter lasts a year.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"#;

pub fn docx(body: &str) -> Vec<u8> {
    let styles =
        r#"<w:styles><w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    zip(&[
        ("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("word/styles.xml", styles),
    ])
}

pub fn epub(more: &[(&str, &str)]) -> Vec<u8> {
    let package = r#"<package><manifest><item id="a" href="../t/one%20a.xhtml"/><item id="b" href="two.xhtml"/>
        <item id="n" href="nav.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="n"/><itemref idref="b"/><itemref idref="a"/></spine></package>"#;
    let entries = [
        ("META-INF/container.xml", r#"<container><rootfile full-path="o/p.opf"/></container>"#),
        ("o/p.opf", package),
        (
            "t/one a.xhtml",
            "<html><body><p>Then it&nbsp;rained.<a epub:type='noteref'>1</a></p></body></html>",
        ),
        (
            "o/two.xhtml",
            "<html><head><title/></head><body><h1>Dawn</h1><p>We set out.</p></body></html>",
        ),
    ];
    zip(&[&entries, more].concat())
}

/// Lines of 10-point type, one below the other.
pub fn column(x: i32, top: i32, lines: &[&str]) -> String {
    let line = |(index, text): (i32, &&str)| {
        format!("BT /F 10 Tf {x} {} Td ({text}) Tj ET\n", top - 12 * index)
    };
    (0..).zip(lines).map(line).collect()
}

pub fn pdf(pages: &[String], trailer: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
    ];
    for content in pages {
        let resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>";
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R{resources}/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(format!("<</Length {}>>stream\n{content}\nendstream", content.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let size = objects.len() + 1;
    format!("{file}xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{}\n%%EOF\n", file.len()).into()
}
