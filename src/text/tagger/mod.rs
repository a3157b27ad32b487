//! Parts of speech in context: a few rules over what the word table allows.
//!
//! In other languages than English, every word that is not a stop word passes for a noun.

mod debris;
mod names;
mod reading;

use super::corpus::{Corpus, SentenceId};
use super::lexicon::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};
use crate::language::cues::ONLY_ENGLISH;
use crate::language::{Language, Lists};
use crate::support::rows::Rows;
use reading::{Ending, Role, WordInContext, read};

/// What stands between a word and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    /// White space, or nothing in a script without spaces.
    Space,
    /// A hyphen, or the ampersand of `R&D`.
    Hyphen,
    /// White space inside a name, perhaps after the stop of a title or an initial.
    Name,
    /// Punctuation, a possessive, or the start of the sentence.
    Break,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    /// `None` for function words, numbers and debris.
    pub part: Option<PartOfSpeech>,
    pub link: Link,
    /// It has a capital that its position does not explain.
    pub is_name: bool,
    /// It is a title or an initial, which means nothing without the next word.
    pub is_prefix: bool,
    /// The bytes of a `++` or `#` after it.
    pub sign_length: u8,
}

/// One token for each word of each sentence and heading.
pub(super) fn tag(corpus: &Corpus) -> Rows<Token> {
    let has = |word| corpus.vocabulary.term(super::normalize(word, corpus.language).stem).is_some();
    let has_english = corpus.language != Language::ENGLISH && ONLY_ENGLISH.iter().any(has);
    Rows::build(corpus.spans.len(), |span, words: &mut Vec<WordInContext>, tokens| {
        read(corpus, SentenceId::new(span), has_english, words);
        for at in 0..words.len() {
            words[at].token.part = part_at(words, at, corpus.language == Language::ENGLISH);
        }
        tokens.extend(words.iter().map(|word| word.token));
    })
}

/// What kind of word stands before the one that is being tagged.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Nothing,
    /// A determiner, possessive, number or adjective.
    Modifier,
    Preposition,
    To,
    /// A modal or a subject pronoun.
    Subject,
    Auxiliary,
    Conjunction,
    Singular,
    Plural,
    Verb,
    Adverb,
}

/// What kind of word follows the one that is being tagged.
#[derive(Clone, Copy, PartialEq)]
enum After {
    /// Punctuation, an auxiliary or "of": what follows a noun.
    Close,
    /// A determiner or a pronoun: what follows a verb.
    Object,
    Nominal,
    Other,
}

fn part_at(words: &[WordInContext], at: usize, is_english: bool) -> Option<PartOfSpeech> {
    let this = &words[at];
    let next = words.get(at + 1).filter(|next| next.token.link != Link::Break);
    match this.role {
        Role::Name => return Some(Noun),
        Role::Debris => return None,
        Role::Ordinary => {}
    }
    if next.is_some_and(|next| next.token.link == Link::Hyphen) {
        return Some(if this.is_content() && (this.usual() == Noun) { Noun } else { Adjective });
    }
    if !this.is_content() {
        return None;
    }
    if !is_english || this.ending == Ending::Possessive {
        return Some(Noun);
    }
    if this.token.link == Link::Hyphen {
        return Some(if this.can_be(Noun) && this.usual() != Adjective { Noun } else { Adjective });
    }
    let after = after(next);
    if this.token.is_name {
        return Some(if this.usual() == Adjective && after == After::Nominal {
            Adjective
        } else {
            Noun
        });
    }
    Some(resolve(this, before(words, at), after))
}

fn before(words: &[WordInContext], at: usize) -> Before {
    let Some(last) = at.checked_sub(1).map(|last| &words[last]) else { return Before::Nothing };
    match last.token.part {
        Some(_) if last.ending == Ending::Possessive => Before::Modifier,
        _ if words[at].token.link == Link::Break => Before::Nothing,
        Some(Noun) if last.ending == Ending::S => Before::Plural,
        Some(Noun) => Before::Singular,
        Some(Adjective) => Before::Modifier,
        Some(Verb) => Before::Verb,
        Some(Adverb) => Before::Adverb,
        None if last.role == Role::Debris => Before::Nothing,
        None if last.is_on(Lists::SUBJECT | Lists::MODAL) => Before::Subject,
        None if last.is_on(Lists::DETERMINER | Lists::NUMBER) => Before::Modifier,
        None if last.is_on(Lists::AUXILIARY) => Before::Auxiliary,
        None if last.is_on(Lists::INFINITIVE) => Before::To,
        None if last.is_on(Lists::PREPOSITION) => Before::Preposition,
        None if last.is_on(Lists::CONJUNCTION) => Before::Conjunction,
        None => Before::Adverb,
    }
}

fn after(next: Option<&WordInContext>) -> After {
    match next {
        None => After::Close,
        Some(next) if next.is_on(Lists::AUXILIARY | Lists::GENITIVE) => After::Close,
        Some(next) if next.is_on(Lists::DETERMINER | Lists::OBJECT) => After::Object,
        Some(next)
            if next.is_content()
                && (next.can_be(Noun) || next.usual() == Adjective || next.token.is_name) =>
        {
            After::Nominal
        }
        Some(_) => After::Other,
    }
}

fn resolve(this: &WordInContext, before: Before, after: After) -> PartOfSpeech {
    let usual = this.usual();
    if !this.can_be(Verb) {
        return match usual {
            Adjective
                if this.can_be(Noun) && after == After::Close && before == Before::Modifier =>
            {
                Noun
            }
            Adverb if this.can_be(Adjective) && after == After::Nominal => Adjective,
            usual => usual,
        };
    }
    match this.ending {
        Ending::Ing if usual != Noun => present_participle(this, before, after),
        _ if this.ending == Ending::Ed
            || !this.can_be(Noun) && this.word.traits.entry.is_irregular() =>
        {
            let modifies = after == After::Nominal
                && !this.is_on(Lists::SPEECH)
                && (before == Before::Conjunction && this.can_be(Adjective)
                    || matches!(
                        before,
                        Before::Nothing
                            | Before::Modifier
                            | Before::Preposition
                            | Before::Verb
                            | Before::To
                    ));
            if modifies || usual == Adjective { Adjective } else { Verb }
        }
        // "open source projects"
        _ if usual == Verb
            && this.can_be(Adjective)
            && this.ending == Ending::Other
            && after == After::Nominal
            && !matches!(
                before,
                Before::Subject
                    | Before::To
                    | Before::Singular
                    | Before::Plural
                    | Before::Auxiliary
            ) =>
        {
            Adjective
        }
        _ if is_verb(this, before, after) => Verb,
        _ if usual != Verb => usual,
        _ if this.can_be(Adjective) && !this.can_be(Noun) => Adjective,
        _ if this.can_be(Noun) || before == Before::Modifier && this.ending != Ending::S => Noun,
        _ => Verb,
    }
}

fn present_participle(this: &WordInContext, before: Before, after: After) -> PartOfSpeech {
    match (before, after) {
        (Before::Auxiliary | Before::Plural | Before::Adverb, _) | (_, After::Object) => Verb,
        (Before::Modifier, After::Nominal) if !this.can_be(Noun) => Adjective,
        (Before::Modifier, _) | (_, After::Close) => Noun,
        (Before::Singular, _) | (_, After::Other) if this.can_be(Noun) => Noun,
        _ if this.usual() == Adjective => Adjective,
        _ => Verb,
    }
}

/// Whether a word that may be a verb or something else is a verb here.
fn is_verb(this: &WordInContext, before: Before, after: After) -> bool {
    let (is_usual, has_s) = (this.usual() == Verb, this.ending == Ending::S);
    match before {
        _ if this.ending == Ending::Ing => after == After::Object,
        Before::Subject => is_usual || after != After::Nominal || this.usual() != Adjective,
        Before::Modifier => {
            has_s && (after == After::Object || is_usual && after == After::Nominal)
        }
        Before::Preposition | Before::Auxiliary | Before::Verb => false,
        Before::To => !has_s && (is_usual || after == After::Object),
        Before::Plural if !has_s && is_usual => true,
        _ if after == After::Close => before == Before::Adverb && is_usual,
        _ if after == After::Object => this.usual() != Adjective,
        Before::Plural => !has_s,
        Before::Singular => has_s && (is_usual || after == After::Nominal),
        Before::Nothing => is_usual && after != After::Nominal,
        Before::Conjunction | Before::Adverb => is_usual,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;

    /// One letter a word: n, v, a, r, or a dash.
    fn tags(sentence: &str) -> String {
        let documents = [Document::from_text(sentence)].into();
        let tokens = tag(&Corpus::new(documents, Some(Language::ENGLISH)));
        tokens
            .row(SentenceId(0))
            .iter()
            .map(|token| token.part.map_or('-', |part| ['n', 'v', 'a', 'r'][part as usize]))
            .collect()
    }

    #[test]
    fn context_decides_between_noun_and_verb() {
        assert_eq!(tags("The results show a rise."), "-nv-n");
        assert_eq!(tags("No, said Amsel."), "-vn");
        assert_eq!(tags("We watched a show."), "-v-n");
        assert_eq!(tags("They plan to test the control system."), "-v-v-nn");
        assert_eq!(tags("A distributed system is running slowly."), "-an-vr");
        assert_eq!(tags("Machine learning helps in solving hard problems."), "nnv-van");
    }
}
