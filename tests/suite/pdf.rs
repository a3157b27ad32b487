//! PDF.

use summarize::Format;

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
    ];
    assert_eq!(read(report(), Format::Pdf), expected);
    let found = pipe(&["-f", "json", "--all"], report()).json();
    assert_eq!(harness::column(&found["sentences"], "page"), [1, 1, 1, 2]);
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
