//! Reading in pages, and finding quotations.

use proptest::prelude::*;
use summarize::{Analysis, Document, Length, Options};

use crate::harness::{SAMPLE, seeded};

fn pages(text: &str, length: Length) -> Vec<String> {
    let (analysis, mut options) = (Analysis::new(Document::from_text(text)), Options::default());
    options.length = Some(length);
    let mut pages = Vec::new();
    loop {
        let page = analysis.extract(&options).unwrap();
        pages.push(page.text);
        let Some(next) = page.next else { return pages };
        let last_start = options.start.replace(next.to_string());
        assert!(next > last_start.map_or(0, |start| start.parse().unwrap()));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn pages_add_up_to_the_text_and_keep_their_budget(
        text in "(Ana: |- |[A-Z]?[a-zé]{1,9} |渡轮。|\\. |\n|\n\n){1,60}",
        limit in 1..40_usize,
    ) {
        for length in [Length::Words(limit), Length::Chars(limit), Length::Tokens(limit)] {
            prop_assert_eq!(pages(&text, length).concat(), &*text);
        }
        prop_assert!(pages(&text, Length::Chars(limit)).iter().all(|page| page.trim_end().chars().count() <= limit));
    }

    #[test]
    fn any_run_of_words_is_found_where_it_stands(first in 0..280_usize, count in 1..40_usize) {
        let words: Vec<&str> = SAMPLE.split_whitespace().skip(first).take(count).collect();
        let analysis = Analysis::new(Document::from_text(SAMPLE));
        let found = analysis.find(&words.join(" "), &Options::default()).unwrap();
        prop_assert!(!found.matches.is_empty());
        for place in found.matches {
            prop_assert!(SAMPLE[place.start..place.end].split_whitespace().eq(words.iter().copied()));
        }
    }
}
