//! The table of known languages, with their stemmers and the word lists that the build compiled.

use std::borrow::Cow;

use whatlang::Lang;

use super::lists::Lists;
use crate::support::packed_table::PackedTable;

type Stem = fn(&str) -> Cow<str>;

pub(crate) struct Profile {
    /// ISO 639-1. It also finds the language's stop list and its files in `data/languages`.
    pub code: &'static str,
    pub name: &'static str,
    pub detected_as: Lang,
    /// As a function, so that the stemmers that no language names are not linked.
    pub stemmer: Option<Stem>,
    pub lists: WordLists,
}

/// Each set of lists that some word is on.
static SETS: &[u64] = &include!(concat!(env!("OUT_DIR"), "/list_sets.rs"));
static LANGUAGES: &[WordLists] = &include!(concat!(env!("OUT_DIR"), "/word_lists.rs"));

#[derive(Clone, Copy)]
pub(crate) struct WordLists {
    code: &'static str,
    /// NLTK's list, a word a line. A pointer to each word would be relocated at every start.
    pub stop_words: &'static str,
    /// For each folded word, its place in [`SETS`].
    table: PackedTable<'static>,
}

impl WordLists {
    /// Those of a language that has none are empty.
    pub const fn of(code: &'static str) -> Self {
        let mut rest = LANGUAGES;
        while let [lists, after @ ..] = rest {
            if lists.code.eq_ignore_ascii_case(code) {
                return *lists;
            }
            rest = after;
        }
        Self { code, stop_words: "", table: PackedTable::EMPTY }
    }

    /// The lists of a word whose case is already folded.
    #[inline]
    pub fn get(&self, word: &str) -> Lists {
        let bits = self.table.get(word.as_bytes()).map_or(0, |set| SETS[set as usize]);
        Lists::from_bits_retain(bits)
    }
}

macro_rules! profiles {
    ($($code:literal $name:literal $lang:ident $($library:ident::$stemmer:ident)?;)*) => {
        [$(Profile {
            code: $code,
            name: $name,
            detected_as: Lang::$lang,
            stemmer: [$(Some::<Stem>(|word| {
                $library::Stemmer::create($library::Algorithm::$stemmer).stem(word)
            }),)? None][0],
            lists: WordLists::of($code),
        }),*]
    };
}

/// English comes first. `rust_stemmers` serves every language that it has, except Greek, where it
/// panics on a word that is all ending.
pub(super) static PROFILES: [Profile; 70] = profiles! {
    "en" "English" Eng rust_stemmers::English;
    "af" "Afrikaans" Afr;
    "ak" "Akan" Aka;
    "am" "Amharic" Amh;
    "ar" "Arabic" Ara rust_stemmers::Arabic;
    "az" "Azerbaijani" Aze;
    "be" "Belarusian" Bel;
    "bg" "Bulgarian" Bul;
    "bn" "Bengali" Ben;
    "ca" "Catalan" Cat snowball_stemmers_rs::Catalan;
    "cs" "Czech" Ces snowball_stemmers_rs::Czech;
    "cy" "Welsh" Cym;
    "da" "Danish" Dan rust_stemmers::Danish;
    "de" "German" Deu rust_stemmers::German;
    "el" "Greek" Ell snowball_stemmers_rs::Greek;
    "eo" "Esperanto" Epo snowball_stemmers_rs::Esperanto;
    "es" "Spanish" Spa rust_stemmers::Spanish;
    "et" "Estonian" Est snowball_stemmers_rs::Estonian;
    "fa" "Persian" Pes snowball_stemmers_rs::Persian;
    "fi" "Finnish" Fin rust_stemmers::Finnish;
    "fr" "French" Fra rust_stemmers::French;
    "gu" "Gujarati" Guj;
    "he" "Hebrew" Heb;
    "hi" "Hindi" Hin snowball_stemmers_rs::Hindi;
    "hr" "Croatian" Hrv;
    "hu" "Hungarian" Hun rust_stemmers::Hungarian;
    "hy" "Armenian" Hye snowball_stemmers_rs::Armenian;
    "id" "Indonesian" Ind snowball_stemmers_rs::Indonesian;
    "it" "Italian" Ita rust_stemmers::Italian;
    "ja" "Japanese" Jpn;
    "jv" "Javanese" Jav;
    "ka" "Georgian" Kat;
    "km" "Khmer" Khm;
    "kn" "Kannada" Kan;
    "ko" "Korean" Kor;
    "la" "Latin" Lat;
    "lt" "Lithuanian" Lit snowball_stemmers_rs::Lithuanian;
    "lv" "Latvian" Lav;
    "mk" "Macedonian" Mkd;
    "ml" "Malayalam" Mal;
    "mr" "Marathi" Mar;
    "my" "Burmese" Mya;
    "ne" "Nepali" Nep snowball_stemmers_rs::Nepali;
    "nl" "Dutch" Nld rust_stemmers::Dutch;
    "no" "Norwegian" Nob rust_stemmers::Norwegian;
    "or" "Odia" Ori;
    "pa" "Punjabi" Pan;
    "pl" "Polish" Pol snowball_stemmers_rs::Polish;
    "pt" "Portuguese" Por rust_stemmers::Portuguese;
    "ro" "Romanian" Ron rust_stemmers::Romanian;
    "ru" "Russian" Rus rust_stemmers::Russian;
    "si" "Sinhala" Sin;
    "sk" "Slovak" Slk;
    "sl" "Slovenian" Slv;
    "sn" "Shona" Sna;
    "sr" "Serbian" Srp snowball_stemmers_rs::Serbian;
    "sv" "Swedish" Swe rust_stemmers::Swedish;
    "ta" "Tamil" Tam rust_stemmers::Tamil;
    "te" "Telugu" Tel;
    "th" "Thai" Tha;
    "tk" "Turkmen" Tuk;
    "tl" "Tagalog" Tgl;
    "tr" "Turkish" Tur rust_stemmers::Turkish;
    "uk" "Ukrainian" Ukr snowball_stemmers_rs::Ukrainian;
    "ur" "Urdu" Urd;
    "uz" "Uzbek" Uzb;
    "vi" "Vietnamese" Vie;
    "yi" "Yiddish" Yid snowball_stemmers_rs::Yiddish;
    "zh" "Chinese" Cmn;
    "zu" "Zulu" Zul;
};
