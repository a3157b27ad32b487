//! The table of methods. Their names, the help and `eval` all follow from it.

mod edmundson;
mod frequency;
mod greedy;
mod improved_pagerank;
mod keyword;
mod kl;
mod lead;
mod lexrank;
mod lsa;
mod luhn;
mod modified_pagerank;
pub(super) mod salience;
mod sumbasic;
mod textrank;

use super::ranker::Ranker;
use crate::support::table::table;

table! {
    /// A way to score sentences. `docs/algorithm.md` defines each.
    pub enum Method("method"): &'static dyn Ranker;

    ImprovedPagerank "improved-pagerank" "The central sentences, without repeats or strays" => &improved_pagerank::ImprovedPagerank;
    Salience "salience" "Closest to what people write; best for short summaries" => &salience::Salience;
    ModifiedPagerank "modified-pagerank" "The same ranking unpruned, to see what pruning does" => &modified_pagerank::ModifiedPagerank;
    Textrank "textrank" "Long sentences that share many words with the rest" => &textrank::Textrank;
    Lexrank "lexrank" "The central sentences of each topic, small topics too" => &lexrank::Lexrank;
    Frequency "frequency" "Sentences full of common terms; picks its own length" => &frequency::Frequency;
    Keyword "keyword" "Sentences that hold many of the key words" => &keyword::Keyword;
    Lead "lead" "The opening sentences; hard to beat on news" => &lead::Lead;
    Lsa "lsa" "Long sentences on the strongest topics" => &lsa::Lsa;
    Sumbasic "sumbasic" "Short sentences with common terms that are not yet said" => &sumbasic::Sumbasic;
    Kl "kl" "Sentences that together use words as the whole text does" => &kl::Kl;
    Luhn "luhn" "Sentences in which common terms stand close together" => &luhn::Luhn;
    Edmundson "edmundson" "Cue words, common terms, title words and position together" => &edmundson::Edmundson;
}

impl Method {
    pub(super) fn ranker(self) -> &'static dyn Ranker {
        *self.row()
    }
}
