//! A chart as its titles and the rows of its data: `Skerry; Passengers: 4100`.

use std::collections::BTreeMap;

use super::story::Story;
use crate::document::{Aside, BlockKind, table};
use crate::input::xml::Element;

/// Spreadsheets count days from 30 December 1899, or from 1 January 1904.
const DAYS_FROM_1900_TO_1904: f64 = 1462.0;
/// From 1 March of the year 0 to the first of those days.
const DAYS_BEFORE_1900: u32 = 693_899;
/// From 1 March 1900, before which spreadsheets count a day too many, to the end of 9999.
const DATES: std::ops::Range<f64> = 61.0..2_958_466.0;
/// Later digits are the noise of binary fractions.
const MOST_DECIMALS: usize = 9;

/// A chart of Word or PowerPoint, from the values that it keeps of its workbook, if it keeps any.
pub fn of_office(root: &Element) -> Option<Story> {
    let mut story = Story::default();
    for title in root.find_all("title") {
        add_title(title, &["t", "v"], &mut story);
    }
    let starts_in_1904 =
        root.child("date1904").is_some_and(|flag| flag.attributes().is_true("val"));
    let epoch = if starts_in_1904 { DAYS_FROM_1900_TO_1904 } else { 0.0 };
    // By the index of a point and its category, which the series of a scatter plot do not share.
    let mut rows = BTreeMap::<(usize, String), Vec<String>>::new();
    for series in root.find_all("ser") {
        let data = |names: [&str; 2]| {
            let found = names.iter().find_map(|name| series.child(name));
            found.map(|data| points(data, epoch)).unwrap_or_default()
        };
        let name = series.child("tx").map(|name| text_in(name, &["v"])).unwrap_or_default();
        let mut categories = data(["cat", "xVal"]);
        for (index, value) in data(["val", "yVal"]) {
            let category = categories.remove(&index).unwrap_or_default();
            rows.entry((index, category)).or_default().push(table::named(&name, &value));
        }
    }
    let has_data = !rows.is_empty();
    for ((_, category), values) in rows {
        add_row([category].into_iter().chain(values), &mut story);
    }
    has_data.then_some(story)
}

/// An OpenDocument chart, which holds its data as a table.
pub fn of_open_document(chart: &Element) -> Story {
    let mut story = Story::default();
    for title in ["title", "subtitle"].into_iter().flat_map(|name| chart.find_all(name)) {
        add_title(title, &["p", "span"], &mut story);
    }
    let cells = |row: &Element| -> Vec<String> {
        row.children.iter().map(|cell| text_in(cell, &["p"])).collect()
    };
    let mut rows = chart.find_all("table-row").map(cells);
    let names = rows.next().unwrap_or_default();
    for row in rows {
        let filled = names.iter().zip(&row).filter(|(_, cell)| !matches!(&***cell, "" | "NaN"));
        add_row(filled.map(|(name, cell)| table::named(name, cell)), &mut story);
    }
    story
}

fn add_title(title: &Element, holders: &[&str], story: &mut Story) {
    let lines: Vec<_> = title.find_all("p").map(|line| text_in(line, holders)).collect();
    let text = if lines.concat().is_empty() { text_in(title, holders) } else { lines.join(" ") };
    story.add(BlockKind::Aside(Aside::Caption), &text);
}

/// However many rows a chart has, they stay asides, which mere data does not.
fn add_row(cells: impl Iterator<Item = String>, story: &mut Story) {
    story.add(BlockKind::Aside(Aside::Table), &table::joined(&cells.collect::<Vec<_>>()));
}

/// The text of the elements with these names, from `element` down.
fn text_in(element: &Element, holders: &[&str]) -> String {
    let found = element.descendants().filter(|inner| holders.contains(&inner.name()));
    found.map(|inner| inner.text.as_str()).collect()
}

/// The values by their indexes. Of categories in several levels, the outer ones come first.
fn points(data: &Element, epoch: f64) -> BTreeMap<usize, String> {
    let format = data.find_all("formatCode").next().map(|code| NumberFormat::of(&code.text));
    let mut values = BTreeMap::<usize, String>::new();
    for point in data.find_all("pt").collect::<Vec<_>>().into_iter().rev() {
        let text = text_in(point, &["v"]);
        let shown = format.zip(text.parse().ok()).map(|(format, value)| format.show(value, epoch));
        let value = values.entry(point.attributes().number("idx").unwrap_or(0)).or_default();
        value.extend([if value.is_empty() { "" } else { " " }, &shown.unwrap_or(text)]);
    }
    values
}

/// As much of a spreadsheet's number format as changes what a value means.
#[derive(Clone, Copy)]
enum NumberFormat {
    Plain,
    Percent,
    Date,
}

impl NumberFormat {
    fn of(code: &str) -> Self {
        // Quotes hold literal text, and brackets a colour or a currency.
        let signs: String = code.split(['"', '[', ']']).step_by(2).collect();
        if signs.replace("\\%", "").contains('%') {
            Self::Percent
        } else if ["yy", "mmm", "dd", "m/d", "d/m"].iter().any(|part| signs.contains(part)) {
            Self::Date
        } else {
            Self::Plain
        }
    }

    fn show(self, value: f64, epoch: f64) -> String {
        let rounded = |value: f64| {
            let fixed = format!("{value:.MOST_DECIMALS$}").parse().unwrap_or(value);
            let shown = if fixed == 0.0 { value } else { fixed };
            // `Debug` gives a huge or tiny number an exponent, and a whole one `.0`.
            format!("{shown:?}").trim_end_matches(".0").to_owned()
        };
        match self {
            Self::Percent => rounded(100.0 * value) + "%",
            Self::Date if DATES.contains(&(value + epoch)) => date((value + epoch) as u32),
            _ => rounded(value),
        }
    }
}

/// The Gregorian date of a spreadsheet's day. Years start in March here, so leap days come last.
fn date(serial: u32) -> String {
    let quarter_days = 4 * (serial + DAYS_BEFORE_1900) + 3;
    let (century, in_century) = (quarter_days / 146_097, (quarter_days % 146_097) | 3);
    let (year, day_of_year) = (100 * century + in_century / 1461, in_century % 1461 / 4);
    let (month, day) = ((5 * day_of_year + 2) / 153, (5 * day_of_year + 2) % 153 / 5 + 1);
    format!("{}-{:02}-{day:02}", year + month / 10, (month + 2) % 12 + 1)
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    use super::NumberFormat;

    #[test_case("General", 0.1 + 0.2, "0.3"; "noise")]
    #[test_case("General", 4100.0, "4100"; "whole")]
    #[test_case("General", 2e-12, "2e-12"; "tiny")]
    #[test_case("0.0%", 0.07, "7%"; "a share")]
    #[test_case("0\"%\"", 7.0, "7"; "a literal sign")]
    #[test_case("m/d/yyyy", 45351.0, "2024-02-29"; "a leap day")]
    #[test_case("[$-409]mmm\\-yy", 36526.0, "2000-01-01"; "a new year")]
    fn is_shown(code: &str, value: f64, expected: &str) {
        assert_eq!(NumberFormat::of(code).show(value, 0.0), expected);
    }
}
