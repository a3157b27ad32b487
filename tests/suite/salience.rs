//! How a salience summary reads.

use summarize::{Document, Length, Method, Summarizer};

use crate::harness::SAMPLE;

fn summary(text: &str, length: Length) -> String {
    Summarizer::new()
        .method(Method::Salience)
        .length(length)
        .unwrap()
        .summarize(&Document::from_text(text))
        .into()
}

#[test]
fn news_is_summarized_from_its_lead() {
    assert!(
        summary(SAMPLE, Length::Sentences(1))
            .starts_with("The harbour town of Marlow Sound switched on")
    );
}

#[test]
fn a_paper_is_summarized_from_its_claim() {
    let paper = "Introduction\n\nPeople have always had rubbish to throw away. Cities collect it in lorries every week. \
        In this paper we show that free compost bins reduce household food waste by a quarter.\n\nMethods\n\n\
        Each bag was weighed on a spring scale at the kerb. Table 2 lists the streets with compost bins.\n\n\
        Results\n\nHousehold food waste fell in every street. The scale broke twice during the winter.";
    assert!(summary(paper, Length::Sentences(1)).starts_with("In this paper we show"));
}

#[test]
fn a_reference_article_is_summarized_from_its_definition() {
    let definition =
        "Marlow Sound (pop. 900; pron. mar-loh) is a harbour town on a narrow channel.";
    let body = "Fishermen first settled there in 1710. A church was built in 1802, and a school followed.\n\n\
        The climate is mild and wet. Snow is rare.\n\nA bus runs to the county town twice a day.";
    let text = format!("Marlow Sound\n\n{definition}\n\n{body}");
    assert!(summary(&text, Length::Sentences(2)).starts_with(definition));
}

#[test]
fn no_summary_opens_on_a_dangling_word_or_is_padded_with_scraps() {
    let text = "Photo: Getty\n\nYes, it was.\n\nHowever, the town council will close the old harbour bridge for repairs in March. \
        He said the town council would pay for the harbour bridge repairs. Drivers can use the ferry while the harbour bridge is closed. \
        \"I need it. Click here to subscribe to our newsletter. Repairs on the bridge should take about ten weeks.";
    // With more words than these, every sentence that stands alone has been taken.
    for words in 12..34 {
        let summary = summary(text, Length::Words(words));
        assert!(
            summary.starts_with("Drivers") || summary.starts_with("Repairs"),
            "{words}: {summary}"
        );
        assert!(
            !["Getty", "Yes", "need it", "Click"].iter().any(|scrap| summary.contains(scrap)),
            "{words}: {summary}"
        );
    }
}
