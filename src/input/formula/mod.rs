//! Formulas as one line of text: `(a+b)/2`, `√x`, `x₁²`.

pub(super) mod mathml;
#[cfg(feature = "office")]
pub(super) mod omml;
pub(super) mod tex;

use crate::document::scripts::Script;

/// Signs that stand over or under a letter, and the combining marks that mean the same.
const ACCENTS: [(&str, char); 7] = [
    ("^ˆ\u{302}", '\u{302}'),
    ("~˜\u{303}", '\u{303}'),
    ("¯‾―ˉ\u{304}\u{305}", '\u{304}'),
    ("˙.\u{307}", '\u{307}'),
    ("¨\u{308}", '\u{308}'),
    ("→\u{20D7}", '\u{20D7}'),
    ("_\u{332}", '\u{332}'),
];
/// Stands in for the base of a script, so that a raised `th` is not taken for an ordinal's ending.
const VARIABLE: &str = "x";
/// Operators whose limits would run into their operand without a space.
const LARGE_OPERATORS: [char; 8] = ['∑', '∏', '∫', '∬', '∭', '∮', '⋃', '⋂'];

/// Whether the first bracket of `text` closes at its end.
fn is_bracketed(text: &str) -> bool {
    let mut depth = 0;
    let closes = |&(_, c): &(usize, char)| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth == 0
    };
    text.len() > 1 && text.char_indices().find(closes).is_some_and(|(at, _)| at + 1 == text.len())
}

/// `text` as one operand: in brackets, unless it is a number or a single name.
fn operand(text: &str) -> String {
    let text = text.trim();
    let is_script = |c: char| c.is_numeric() && !c.is_ascii_digit();
    let base = text.trim_end_matches(is_script);
    let is_single = base.chars().all(|c| c.is_ascii_digit() || c == '.')
        || base.chars().nth(1).is_none()
        || is_bracketed(text);
    if is_single { text.into() } else { format!("({text})") }
}

/// Marks the ends of a fraction until [`finish`] has seen what stands beside it.
const FRACTION_START: char = '\u{FDD0}';
const FRACTION_END: char = '\u{FDD1}';

fn fraction(numerator: &str, denominator: &str) -> String {
    let [above, below] = [numerator, denominator].map(|part| operand(&finish(part)));
    format!("{FRACTION_START}{above}/{below}{FRACTION_END}")
}

fn binomial(above: &str, below: &str) -> String {
    format!("{} choose {}", operand(&finish(above)), operand(&finish(below)))
}

fn root(degree: &str, radicand: &str) -> String {
    format!("{}√{}", script(Script::Raised, degree), operand(&finish(radicand)))
}

fn script(position: Script, text: &str) -> String {
    match finish(text).as_str() {
        "∘" if position == Script::Raised => "°".into(),
        text => position.spell(VARIABLE, text),
    }
}

/// The scripts that follow a base. One that is written with `^` or `_` ends at a space.
fn scripts(lowered: &str, raised: &str) -> String {
    let both = script(Script::Lowered, lowered) + &script(Script::Raised, raised);
    let is_open = both.chars().nth_back(1).is_some_and(|c| matches!(c, '^' | '_'));
    if is_open { both + " " } else { both }
}

fn scripted(base: &str, lowered: &str, raised: &str) -> String {
    let base = finish(base);
    let is_name = base.chars().all(char::is_alphanumeric);
    let gap = if base.ends_with(LARGE_OPERATORS) { " " } else { "" };
    let base = if is_name { base } else { operand(&base) };
    format!("{base}{}{gap}", scripts(lowered, raised))
}

/// `base` with `sign` as its accent, if that is one.
fn accented(base: &str, sign: &str) -> Option<String> {
    let sign = sign.trim();
    let (_, mark) = ACCENTS.iter().find(|(signs, _)| !sign.is_empty() && signs.contains(sign))?;
    Some(format!("{}{mark}", operand(&finish(base))))
}

/// The formula's final text. A fraction that touches a factor gets brackets: `2(1/3)`, not `21/3`.
fn finish(formula: &str) -> String {
    let (mut line, mut rest) = (String::new(), formula);
    let is_factor = |c: char| c.is_alphanumeric() || matches!(c, '√' | '^' | '/' | FRACTION_START);
    while let Some((before, tail)) = rest.split_once(FRACTION_START) {
        let (fraction, after) = tail.split_once(FRACTION_END).unwrap_or((tail, ""));
        line.push_str(before);
        let touches = line.ends_with(|c| is_factor(c) || c == ')')
            || after.starts_with(|c| is_factor(c) || c == '(');
        line.extend(if touches { ["(", fraction, ")"] } else { ["", fraction, ""] });
        rest = after;
    }
    line.push_str(rest);
    line.split_whitespace().collect::<Vec<_>>().join(" ").replace(" )", ")").replace(" ,", ",")
}
