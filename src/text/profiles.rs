//! The table of known languages.

use std::borrow::Cow;

use snowball_stemmers_rs::{Algorithm, Stemmer};
use whatlang::Lang;

type Stem = fn(&str) -> Cow<str>;

pub(super) struct Profile {
    /// ISO 639-1. It also finds the language's NLTK stop list, if there is one.
    pub code: &'static str,
    pub name: &'static str,
    pub detected_as: Lang,
    /// As a function, so that the stemmers that no language names are not linked.
    pub stemmer: Option<Stem>,
    /// The language's files in `data/languages`.
    pub lists: &'static str,
}

macro_rules! profiles {
    ($($code:literal $name:literal $lang:ident $(stems $stemmer:ident)? $(lists $($file:literal)+)?;)*) => {
        [$(Profile {
            code: $code,
            name: $name,
            detected_as: Lang::$lang,
            stemmer: [$(Some::<Stem>(|word| Stemmer::create(Algorithm::$stemmer).stem(word)),)? None][0],
            lists: concat!($($(include_str!(concat!("../../data/languages/", $file))),+)?),
        }),*]
    };
}

/// English comes first.
pub(super) static PROFILES: [Profile; 70] = profiles! {
    "en" "English" Eng stems English lists "en.txt" "en-labels.txt";
    "af" "Afrikaans" Afr;
    "ak" "Akan" Aka;
    "am" "Amharic" Amh;
    "ar" "Arabic" Ara stems Arabic lists "ar.txt";
    "az" "Azerbaijani" Aze;
    "be" "Belarusian" Bel;
    "bg" "Bulgarian" Bul;
    "bn" "Bengali" Ben;
    "ca" "Catalan" Cat;
    "cs" "Czech" Ces lists "cs.txt";
    "cy" "Welsh" Cym;
    "da" "Danish" Dan stems Danish lists "da.txt";
    "de" "German" Deu stems German lists "de.txt";
    "el" "Greek" Ell stems Greek lists "el.txt";
    "eo" "Esperanto" Epo;
    "es" "Spanish" Spa stems Spanish lists "es.txt";
    "et" "Estonian" Est;
    "fa" "Persian" Pes;
    "fi" "Finnish" Fin stems Finnish;
    "fr" "French" Fra stems French lists "fr.txt";
    "gu" "Gujarati" Guj;
    "he" "Hebrew" Heb;
    "hi" "Hindi" Hin lists "hi.txt";
    "hr" "Croatian" Hrv;
    "hu" "Hungarian" Hun stems Hungarian;
    "hy" "Armenian" Hye;
    "id" "Indonesian" Ind;
    "it" "Italian" Ita stems Italian lists "it.txt";
    "ja" "Japanese" Jpn lists "ja.txt";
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
    "nl" "Dutch" Nld stems Dutch lists "nl.txt";
    "no" "Norwegian" Nob stems Norwegian lists "no.txt";
    "or" "Odia" Ori;
    "pa" "Punjabi" Pan;
    "pl" "Polish" Pol lists "pl.txt";
    "pt" "Portuguese" Por stems Portuguese lists "pt.txt";
    "ro" "Romanian" Ron stems Romanian lists "ro.txt";
    "ru" "Russian" Rus stems Russian lists "ru.txt";
    "si" "Sinhala" Sin;
    "sk" "Slovak" Slk;
    "sl" "Slovenian" Slv;
    "sn" "Shona" Sna;
    "sr" "Serbian" Srp;
    "sv" "Swedish" Swe stems Swedish lists "sv.txt";
    "ta" "Tamil" Tam stems Tamil;
    "te" "Telugu" Tel;
    "th" "Thai" Tha lists "th.txt";
    "tk" "Turkmen" Tuk;
    "tl" "Tagalog" Tgl;
    "tr" "Turkish" Tur stems Turkish lists "tr.txt";
    "uk" "Ukrainian" Ukr;
    "ur" "Urdu" Urd;
    "uz" "Uzbek" Uzb;
    "vi" "Vietnamese" Vie;
    "yi" "Yiddish" Yid;
    "zh" "Chinese" Cmn lists "zh.txt";
    "zu" "Zulu" Zul;
};
