//! What RTF's control words and numbers stand for.

use encoding_rs::Encoding;

/// Whether `word` opens a group that is no part of the body. So does `\*`, for most words.
#[rustfmt::skip]
pub(super) fn is_left_out(word: &str) -> bool {
    matches!(
        word,
        "colortbl" | "filetbl" | "info" | "listtable" | "mmathPict"
            | "header" | "headerf" | "headerl" | "headerr"
            | "footer" | "footerf" | "footerl" | "footerr"
            | "ftnsep" | "ftnsepc" | "ftncn" | "aftnsep" | "aftnsepc" | "aftncn"
            | "listoverridetable" | "nonesttables" | "nonshppict" | "objdata" | "revtbl"
            | "shprslt" | "sp" | "tc" | "xe" | "NeXTGraphic"
    )
}

/// The groups after `\*` that hold text which shows, or say what does.
#[rustfmt::skip]
pub(super) const STARRED_AND_READ: [&str; 15] = [
    "annotation", "do", "ffl", "fldinst", "footnote", "formfield", "listtext", "moMath", "moMathPara",
    "nesttableprops", "objclass", "pntext", "shpinst", "shppict", "ud",
];

pub(super) fn text_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "tab" | "emspace" | "enspace" | "qmspace" => " ",
        "line" | "column" => "\n",
        "~" => "\u{A0}",
        "_" => "-",
        "emdash" => "—",
        "endash" => "–",
        "bullet" => "•",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        "zwj" => "\u{200D}",
        "zwnj" => "\u{200C}",
        _ => return None,
    })
}

/// The code page of a font's `\fcharset`. With any other, the document's code page applies.
pub(super) fn code_page_of_charset(charset: i32) -> Option<i32> {
    Some(match charset {
        0 | 2 => 1252,
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        254 => 437,
        255 => 850,
        _ => return None,
    })
}

pub(super) fn encoding_of(code_page: i32) -> Option<&'static Encoding> {
    match code_page {
        866 => Some(encoding_rs::IBM866),
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        949 => Some(encoding_rs::EUC_KR),
        950 => Some(encoding_rs::BIG5),
        10000 => Some(encoding_rs::MACINTOSH),
        10007 => Some(encoding_rs::X_MAC_CYRILLIC),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{code_page}").as_bytes()),
    }
}
