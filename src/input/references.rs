//! HTML's character references, such as `&eacute;` and `&#233;`, which subtitles use too.
//!
//! The crates that decode them have tables of pointers, which would be relocated at every start.

use encoding_rs::WINDOWS_1252;

use crate::support::packed_table::PackedTable;

/// For each name, where its characters start in [`CHARACTERS`]. A NUL ends them.
static NAMES: PackedTable = PackedTable(include_bytes!(concat!(env!("OUT_DIR"), "/entities.bin")));
static CHARACTERS: &str = include_str!(concat!(env!("OUT_DIR"), "/entities.txt"));
/// Only some old names may lack their semicolon, and none of them is longer than this.
const LONGEST_BARE_NAME_BYTES: usize = 6;

/// `text` with the characters of its references. If it `may_be_address`, an old name counts only
/// where no word goes on, since `&copy=1` is a parameter there.
pub(super) fn decode(text: &str, may_be_address: bool) -> String {
    let mut pieces = text.split('&');
    let mut decoded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        if let Some((character, rest)) = numbered(piece) {
            decoded.push(character);
            decoded.push_str(rest);
        } else {
            decoded.extend(named(piece, may_be_address).unwrap_or(["&", piece]));
        }
    }
    decoded
}

/// The character of the reference that `text` opens after its `&`, and the rest of the text.
fn numbered(text: &str) -> Option<(char, &str)> {
    let number = text.strip_prefix('#')?;
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    let rest = digits.trim_start_matches(|c: char| c.is_digit(radix));
    let digits = Some(&digits[..digits.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    let character = match u32::from_str_radix(digits, radix) {
        // Authors mean Windows-1252 by these.
        Ok(code @ 0x80..=0x9F) => WINDOWS_1252.decode(&[code as u8]).0.chars().next(),
        Ok(code @ 1..) => char::from_u32(code),
        _ => None,
    };
    Some((character.unwrap_or(char::REPLACEMENT_CHARACTER), rest.strip_prefix(';').unwrap_or(rest)))
}

/// The same for a name, which may stand for two characters.
fn named(text: &str, may_be_address: bool) -> Option<[&str; 2]> {
    let letters = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let whole = text[letters..].starts_with(';').then_some(letters + 1);
    let mut lengths = whole.into_iter().chain((1..=letters.min(LONGEST_BARE_NAME_BYTES)).rev());
    let (start, length) =
        lengths.find_map(|length| Some((NAMES.get(&text.as_bytes()[..length])?, length)))?;
    let (characters, rest) = (CHARACTERS[start as usize..].split('\0').next()?, &text[length..]);
    let goes_on = whole != Some(length) && (length < letters || rest.starts_with('='));
    (!(may_be_address && goes_on)).then_some([characters, rest])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_decoded_as_the_standard_says() {
        let text = "&eacute;&#233;&#xE9 &#150; &notit; &notin; &nLt; &amp &bogus; AT&T &#0; &#; &";
        assert_eq!(decode(text, false), "ééé – ¬it; ∉ ≪\u{20D2} & &bogus; AT&T \u{FFFD} &#; &");
        assert_eq!(decode("?a=1&copy=2&notes&amp;b&lt c", true), "?a=1&copy=2&notes&b< c");
    }
}
