//! Fonts that draw signs in the places of letters.

/// Adobe's Symbol encoding from 0x20 and from 0xA0. A space stands for a piece of a tall sign.
const SYMBOL_LOWER_HALF: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾\
    αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_UPPER_HALF: &str = " ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓\
    ◊⟨®©™∑           ⟩∫⌠ ⌡         ";
/// The signs of Wingdings and Wingdings 2 that stand in running text and in forms.
#[rustfmt::skip]
const WINGDINGS: &[(u8, char)] = &[
    (0x22, '✂'), (0x28, '☎'), (0x29, '✆'), (0x2A, '✉'), (0x43, '👍'), (0x44, '👎'), (0x45, '☜'),
    (0x46, '☞'), (0x4A, '☺'), (0x4B, '😐'), (0x4C, '☹'), (0x6C, '●'), (0x6D, '❍'), (0x6E, '■'),
    (0x6F, '□'), (0x70, '□'), (0x71, '❑'), (0x72, '❒'), (0x73, '⬧'), (0x74, '⧫'), (0x75, '◆'),
    (0x76, '❖'), (0x77, '⬥'), (0x78, '☒'), (0x81, '①'), (0x82, '②'), (0x83, '③'), (0x84, '④'),
    (0x85, '⑤'), (0x86, '⑥'), (0x87, '⑦'), (0x88, '⑧'), (0x89, '⑨'), (0x8A, '⑩'), (0x9E, '·'),
    (0x9F, '•'), (0xA1, '○'), (0xA4, '◉'), (0xA7, '▪'), (0xA8, '☐'), (0xAB, '★'), (0xD8, '➢'),
    (0xDF, '←'), (0xE0, '→'), (0xE1, '↑'), (0xE2, '↓'), (0xE7, '←'), (0xE8, '➔'), (0xE9, '↑'),
    (0xEA, '↓'), (0xEF, '⇦'), (0xF0, '⇨'), (0xF1, '⇧'), (0xF2, '⇩'), (0xF3, '⬄'), (0xFB, '✗'),
    (0xFC, '✓'), (0xFD, '☒'), (0xFE, '☑'),
];
#[rustfmt::skip]
const WINGDINGS_2: &[(u8, char)] = &[
    (0x4F, '✗'), (0x50, '✓'), (0x51, '☒'), (0x52, '☑'), (0x53, '☒'), (0x54, '☒'), (0x97, '●'),
    (0xA2, '■'), (0xA3, '☐'),
];
/// Word also keeps a symbol font's codes in this block of the Private Use Area.
const PRIVATE_BLOCK: u32 = 0xF000;

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Font {
    #[default]
    Text,
    Symbol,
    Wingdings,
    Wingdings2,
    /// A font of pictures, none of which is known.
    Dingbats,
}

impl Font {
    pub fn named(name: &str) -> Self {
        match name.trim_matches([' ', '"', '\'']).to_ascii_lowercase().as_str() {
            "symbol" | "symbolmt" | "symbol mt" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 2" => Self::Wingdings2,
            "wingdings 3" | "webdings" => Self::Dingbats,
            _ => Self::Text,
        }
    }

    /// The character that the font draws for `c`, if that is known.
    pub fn sign(self, c: char) -> Option<char> {
        let private = u32::from(c).checked_sub(PRIVATE_BLOCK).and_then(|c| u8::try_from(c).ok());
        match (self, private.or(u8::try_from(c).ok())) {
            (Self::Text, _) => private.is_none().then_some(c),
            (_, None) => Some(c),
            _ if c.is_whitespace() => Some(c),
            (Self::Symbol, Some(code @ 0xA0..)) => {
                SYMBOL_UPPER_HALF.chars().nth(usize::from(code - 0xA0))
            }
            (Self::Symbol, Some(code)) => {
                SYMBOL_LOWER_HALF.chars().nth(usize::from(code.checked_sub(b' ')?))
            }
            (_, Some(b' ')) => Some(' '),
            (Self::Wingdings, Some(code)) => listed(WINGDINGS, code),
            (Self::Wingdings2, Some(code)) => listed(WINGDINGS_2, code),
            (Self::Dingbats, _) => None,
        }
    }

    /// `text` as the font draws it. An unknown sign is U+FFFD, so that its place shows.
    pub fn draw(self, text: &str) -> String {
        text.chars().map(|c| self.sign(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

fn listed(signs: &[(u8, char)], code: u8) -> Option<char> {
    signs.iter().find(|(known, _)| *known == code).map(|(_, sign)| *sign)
}
