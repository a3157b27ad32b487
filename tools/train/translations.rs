//! Makes the table of translations from the list that `tools/translations.py` prints.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use summarize::training::translation;

use crate::model_file::ModelFile;

pub fn fit(lists: &[String]) -> Result<ModelFile> {
    let mut pairs = BTreeMap::new();
    for path in lists {
        for line in std::fs::read_to_string(path)?.lines() {
            let [code, word, english, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("{path}: expected a language, a word and its English, not {line:?}");
            };
            // Of several words with one stem, the commonest comes first.
            let [key, english] = translation(word, code.parse()?, english);
            pairs.entry(key).or_insert(english);
        }
    }
    let pairs: Vec<[u32; 2]> = pairs.into_iter().map(Into::into).collect();
    let mut file = ModelFile::new(Vec::new());
    file.add("pairs", &[pairs.len(), 2], pairs.as_flattened());
    Ok(file)
}
