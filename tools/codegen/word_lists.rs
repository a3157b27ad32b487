//! Each language's table of words: NLTK's stop list, joined with its files in `data/languages`.

#[path = "../../src/support/folding.rs"]
mod folding;
#[path = "../../src/language/lists.rs"]
mod lists;

use std::collections::BTreeMap;
use std::fs;

use lists::Lists;

use crate::packed_table::PackedTable;
use crate::{Result, write};

pub fn write_tables() -> Result<()> {
    let (mut sets, mut languages) = (Vec::new(), Vec::new());
    for (code, file) in files()? {
        let stop_words = stop_words::lookup(&code).unwrap_or_default();
        let entry = |(word, lists): (String, Lists)| {
            let known = sets.iter().position(|&bits| bits == lists.bits());
            sets.extend(known.is_none().then_some(lists.bits()));
            (word, known.unwrap_or(sets.len() - 1) as u32)
        };
        let entries: Vec<_> = join(&code, stop_words, &file)?.into_iter().map(entry).collect();
        let (stop_words, table) = (stop_words.join("\n"), PackedTable::build(&entries));
        let table = format!("PackedTable(b\"{}\")", table.escape_ascii());
        languages.push(format!(
            "WordLists {{ code: {code:?}, stop_words: {stop_words:?}, table: {table} }}"
        ));
    }
    write("list_sets.rs", format!("{sets:?}"))?;
    write("word_lists.rs", format!("[{}]", languages.join(",\n")))
}

/// For each code, the text of `CODE.txt` and of any `CODE-NAME.txt`.
fn files() -> Result<BTreeMap<String, String>> {
    let codes = stop_words::available_languages().iter();
    let mut files: BTreeMap<_, _> = codes.map(|&code| (code.into(), String::new())).collect();
    for entry in fs::read_dir("data/languages")? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if let Some(stem) = name.to_str().and_then(|name| name.strip_suffix(".txt")) {
            let code = stem.split_once('-').map_or(stem, |(code, _)| code);
            files.entry(code.into()).or_default().extend([&fs::read_to_string(path)?, "\n"]);
        }
    }
    Ok(files)
}

/// `file` has lines such as `title: dr mrs`.
fn join(code: &str, stop_words: &[&str], file: &str) -> Result<BTreeMap<String, Lists>> {
    let fold = |word| folding::fold(word, folding::has_dotless_i(code)).into_owned();
    // Where no list says which stop words reverse meaning, any of them may.
    let stop = if file.is_empty() { Lists::STOP | Lists::REVERSAL } else { Lists::STOP };
    let mut words: BTreeMap<_, _> =
        stop_words.iter().map(|word| (fold(word.trim()), stop)).collect();
    for (name, members) in file.lines().filter_map(|line| line.split_once(':')) {
        let list = Lists::from_name(&name.to_ascii_uppercase());
        let list =
            list.ok_or_else(|| format!("data/languages: {code} has an unknown list {name}"))?;
        for word in members.split_ascii_whitespace() {
            let lists = words.entry(fold(word)).or_default();
            lists.insert(if list == Lists::FILLER { list | Lists::STOP } else { list });
            if lists.contains(Lists::CONTENT) {
                lists.remove(Lists::STOP);
            }
        }
    }
    Ok(words)
}
