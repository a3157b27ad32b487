//! The table of known languages.

use std::borrow::Cow;

use snowball_stemmers_rs::{Algorithm, Stemmer};
use whatlang::Lang;

use super::word_lists::WordLists;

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

macro_rules! profiles {
    ($($code:literal $name:literal $lang:ident $(stems $stemmer:ident)?;)*) => {
        [$(Profile {
            code: $code,
            name: $name,
            detected_as: Lang::$lang,
            stemmer: [$(Some::<Stem>(|word| Stemmer::create(Algorithm::$stemmer).stem(word)),)? None][0],
            lists: WordLists::of($code),
        }),*]
    };
}

/// English comes first.
pub(super) static PROFILES: [Profile; 70] = profiles! {
    "en" "English" Eng stems English;
    "af" "Afrikaans" Afr;
    "ak" "Akan" Aka;
    "am" "Amharic" Amh;
    "ar" "Arabic" Ara stems Arabic;
    "az" "Azerbaijani" Aze;
    "be" "Belarusian" Bel;
    "bg" "Bulgarian" Bul;
    "bn" "Bengali" Ben;
    "ca" "Catalan" Cat;
    "cs" "Czech" Ces;
    "cy" "Welsh" Cym;
    "da" "Danish" Dan stems Danish;
    "de" "German" Deu stems German;
    "el" "Greek" Ell stems Greek;
    "eo" "Esperanto" Epo;
    "es" "Spanish" Spa stems Spanish;
    "et" "Estonian" Est;
    "fa" "Persian" Pes;
    "fi" "Finnish" Fin stems Finnish;
    "fr" "French" Fra stems French;
    "gu" "Gujarati" Guj;
    "he" "Hebrew" Heb;
    "hi" "Hindi" Hin;
    "hr" "Croatian" Hrv;
    "hu" "Hungarian" Hun stems Hungarian;
    "hy" "Armenian" Hye;
    "id" "Indonesian" Ind;
    "it" "Italian" Ita stems Italian;
    "ja" "Japanese" Jpn;
    "jv" "Javanese" Jav;
    "ka" "Georgian" Kat;
    "km" "Khmer" Khm;
    "kn" "Kannada" Kan;
    "ko" "Korean" Kor;
    "la" "Latin" Lat;
    "lt" "Lithuanian" Lit;
    "lv" "Latvian" Lav;
    "mk" "Macedonian" Mkd;
    "ml" "Malayalam" Mal;
    "mr" "Marathi" Mar;
    "my" "Burmese" Mya;
    "ne" "Nepali" Nep;
    "nl" "Dutch" Nld stems Dutch;
    "no" "Norwegian" Nob stems Norwegian;
    "or" "Odia" Ori;
    "pa" "Punjabi" Pan;
    "pl" "Polish" Pol;
    "pt" "Portuguese" Por stems Portuguese;
    "ro" "Romanian" Ron stems Romanian;
    "ru" "Russian" Rus stems Russian;
    "si" "Sinhala" Sin;
    "sk" "Slovak" Slk;
    "sl" "Slovenian" Slv;
    "sn" "Shona" Sna;
    "sr" "Serbian" Srp;
    "sv" "Swedish" Swe stems Swedish;
    "ta" "Tamil" Tam stems Tamil;
    "te" "Telugu" Tel;
    "th" "Thai" Tha;
    "tk" "Turkmen" Tuk;
    "tl" "Tagalog" Tgl;
    "tr" "Turkish" Tur stems Turkish;
    "uk" "Ukrainian" Ukr;
    "ur" "Urdu" Urd;
    "uz" "Uzbek" Uzb;
    "vi" "Vietnamese" Vie;
    "yi" "Yiddish" Yid;
    "zh" "Chinese" Cmn;
    "zu" "Zulu" Zul;
};
