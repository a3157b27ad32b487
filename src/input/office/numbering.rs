//! The numbers of lists and headings, which a file does not hold but has its reader count.

use crate::input::symbol_font::Font;
use crate::support::roman;

/// OpenDocument has ten levels, and the others nine.
pub const LEVELS: usize = 10;
/// A pattern is copied for each paragraph, so a huge one would fill the memory.
const LONGEST_PATTERN_BYTES: usize = 256;
/// Larger numbers are written in digits, as they would take many letters.
const LARGEST_SPELLED: u32 = 3999;
/// The bullets that say something: whether a task is done.
const BOXES: [char; 3] = ['☐', '☑', '☒'];

const CHINESE_DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];

/// Each way to count, by how its names start in Word, OpenDocument and PowerPoint.
#[rustfmt::skip]
const NUMERALS: [(&[&str], Numerals); 14] = [
    (&["decimalZero", "01"], Numerals::TwoDigits),
    (&["lowerLetter", "alphaLc", "a"], Numerals::Letters("abcdefghijklmnopqrstuvwxyz")),
    (&["upperLetter", "alphaUc", "A"], Numerals::Letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
    (&["lowerRoman", "romanLc", "i"], Numerals::LowerRoman),
    (&["upperRoman", "romanUc", "I"], Numerals::UpperRoman),
    (&["russianLower", "а"], Numerals::Letters("абвгдежзиклмнопрстуфхцчшщыэюя")),
    (&["russianUpper", "А"], Numerals::Letters("АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ")),
    (&["ganada", "가"], Numerals::Letters("가나다라마바사아자차카타파하")),
    (&["aiueo", "ア"], Numerals::Signs("アイウエオカキクケコサシスセソタチツテトナニヌネノ")),
    (&["ideographTraditional", "甲"], Numerals::Signs("甲乙丙丁戊己庚辛壬癸")),
    (&["ideographLegalTraditional", "壹"], Numerals::Signs("壹貳參肆伍陸柒捌玖拾")),
    (&["decimalEnclosedCircle", "circleNum", "①"], Numerals::Signs("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")),
    (&["chineseCounting", "japaneseCounting", "taiwaneseCounting", "ea1", "一"], Numerals::Chinese),
    (&["none", "bullet"], Numerals::None),
];

#[derive(Default, Clone, Copy, PartialEq)]
pub enum Numerals {
    None,
    #[default]
    Digits,
    TwoDigits,
    LowerRoman,
    UpperRoman,
    Chinese,
    /// After the last letter they are doubled: `z`, `aa`, `bb`.
    Letters(&'static str),
    /// After the last sign come digits.
    Signs(&'static str),
}

impl Numerals {
    /// Those that are not known are digits.
    pub fn named(name: &str) -> Self {
        // A name of one letter is a sample, as in `a` or `а, б, в, ...`, and no start of a word.
        let sample = name.split(',').next().unwrap_or(name);
        let fits = |known: &&str| sample == *known || known.len() != 1 && name.starts_with(known);
        NUMERALS.iter().find(|(names, _)| names.iter().any(fits)).map_or(Self::Digits, |row| row.1)
    }

    pub fn spell(self, number: u32) -> String {
        let spelled = match (self, number) {
            (Self::None, _) => Some(String::new()),
            (Self::TwoDigits, _) => Some(format!("{number:02}")),
            (_, 0) => None,
            (Self::UpperRoman, _) => roman::spell(number as usize),
            (Self::LowerRoman, _) => roman::spell(number as usize).map(|text| text.to_lowercase()),
            (Self::Chinese, ..100) => {
                let digit = |digit: u32| CHINESE_DIGITS[digit as usize];
                let tens = if number < 20 { "" } else { digit(number / 10) };
                Some([tens, if number < 10 { "" } else { "十" }, digit(number % 10)].concat())
            }
            (Self::Letters(letters), ..=LARGEST_SPELLED) => {
                let (index, count) = (number as usize - 1, letters.chars().count());
                letters.chars().nth(index % count).map(|c| c.to_string().repeat(index / count + 1))
            }
            (Self::Signs(signs), _) => signs.chars().nth(number as usize - 1).map(String::from),
            _ => None,
        };
        spelled.unwrap_or_else(|| number.to_string())
    }
}

/// How one level of a list is numbered.
#[derive(Default, Clone)]
pub struct Level {
    pub start: u32,
    pub numerals: Numerals,
    /// The label, in which `%1` is the number of the first level, and `%a` that of the tenth.
    pub pattern: String,
    /// Only this many of the levels above start it again, if not all do.
    pub restarted_by: Option<usize>,
    /// Whether it shows the numbers of all levels in digits.
    pub is_legal: bool,
}

/// The last number at each level of a list.
#[derive(Default, Clone)]
pub struct Counters([Option<u32>; LEVELS]);

impl Counters {
    /// Counts an item at `depth`, unless its `number` is given, and gives its label.
    pub fn next<'a>(
        &mut self,
        depth: usize,
        number: Option<u32>,
        level_at: impl Fn(usize) -> Option<&'a Level>,
    ) -> String {
        let Some(level) = level_at(depth).filter(|_| depth < LEVELS) else { return String::new() };
        let start = |depth| level_at(depth).map_or(1, |level| level.start);
        for (other, counter) in self.0.iter_mut().enumerate() {
            let restarts = || level_at(other)?.restarted_by.map(|levels| depth < levels);
            if other < depth {
                counter.get_or_insert_with(|| start(other));
            } else if other == depth {
                let counted = counter.map_or(level.start, |last| last.saturating_add(1));
                *counter = Some(number.unwrap_or(counted));
            } else if counter.is_some() && restarts() != Some(false) {
                *counter = None;
            }
        }
        let pattern = &level.pattern[..level.pattern.floor_char_boundary(LONGEST_PATTERN_BYTES)];
        let mut pieces = pattern.split('%');
        let mut label = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.chars().next().and_then(|c| c.to_digit(LEVELS as u32 + 1)?.checked_sub(1)) {
                Some(shown) => {
                    let shown = shown as usize;
                    let numerals = level_at(shown).map(|level| level.numerals);
                    let is_kept = |&kind: &_| !level.is_legal || kind == Numerals::TwoDigits;
                    let number = self.0[shown].unwrap_or_else(|| start(shown));
                    label += &numerals.filter(is_kept).unwrap_or_default().spell(number);
                    label += &piece[1..];
                }
                None => label.extend(["%", piece]),
            }
        }
        label
    }
}

/// The label that a list's `mark` makes in `font`. A mere bullet makes none.
pub fn label_of_mark(mark: &str, font: Font) -> String {
    let drawn = font.draw(mark.trim());
    let says_something = match drawn.chars().nth(1) {
        Some(_) => drawn.contains(char::is_alphanumeric),
        // Word's second bullet is a small `o`.
        None => {
            drawn.contains(|c: char| c.is_numeric() || c.is_ascii_uppercase() || BOXES.contains(&c))
        }
    };
    if says_something { drawn } else { String::new() }
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    use super::Numerals;

    #[test_case("lowerLetter", 28, "bb")]
    #[test_case("a", 3, "c")]
    #[test_case("arabicPeriod", 3, "3")]
    #[test_case("alphaUcParenR", 2, "B")]
    #[test_case("upperRoman", 1994, "MCMXCIV")]
    #[test_case("i", 4_000_000, "4000000")]
    #[test_case("ideographDigital", 7, "7")]
    #[test_case("decimalZero", 7, "07")]
    #[test_case("chineseCountingThousand", 21, "二十一")]
    #[test_case("japaneseCounting", 10, "十")]
    #[test_case("lowerRoman", 0, "0")]
    fn is_spelled(name: &str, number: u32, expected: &str) {
        assert_eq!(Numerals::named(name).spell(number), expected);
    }
}
