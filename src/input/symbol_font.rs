//! Fonts that draw signs in the places of letters.

/// Adobe's Symbol encoding from 0x20 and from 0xA0. A space stands for a piece of a tall sign.
const SYMBOL_LOWER_HALF: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾\
    αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_UPPER_HALF: &str = " ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓\
    ◊⟨®©™∑           ⟩∫⌠ ⌡         ";
/// The signs of Wingdings that stand in running text.
const WINGDINGS: [(u8, char); 17] = [
    (0x20, ' '),
    (0x4A, '☺'),
    (0x4C, '☹'),
    (0x6C, '●'),
    (0x6E, '■'),
    (0x6F, '□'),
    (0xA7, '▪'),
    (0xA8, '☐'),
    (0xDF, '←'),
    (0xE0, '→'),
    (0xE1, '↑'),
    (0xE2, '↓'),
    (0xE8, '➔'),
    (0xFB, '✗'),
    (0xFC, '✓'),
    (0xFD, '☒'),
    (0xFE, '☑'),
];
/// Word also keeps a symbol font's codes in this block of the Private Use Area.
const PRIVATE_BLOCK: u32 = 0xF000;

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Font {
    #[default]
    Text,
    Symbol,
    Wingdings,
}

impl Font {
    pub fn named(name: &str) -> Self {
        match name.trim_matches([' ', '"', '\'']).to_ascii_lowercase().as_str() {
            "symbol" | "symbolmt" | "symbol mt" => Self::Symbol,
            "wingdings" => Self::Wingdings,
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
            (Self::Wingdings, Some(code)) => {
                WINGDINGS.iter().find(|(known, _)| *known == code).map(|(_, sign)| *sign)
            }
        }
    }

    /// `text` as the font draws it. An unknown sign is U+FFFD, so that its place shows.
    pub fn draw(self, text: &str) -> String {
        text.chars().map(|c| self.sign(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}
