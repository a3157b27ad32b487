//! The user's own language model as the chooser. It can only point: it is shown numbered sentences,
//! and its reply orders them.

mod prompt;
mod shortlist;

use std::fmt;
use std::sync::Arc;

use super::{Relevance, Standing};
use crate::support::error::{Error, Result};
use crate::text::SentenceId;
pub(crate) use prompt::Request;

/// How much of a useless reply an error quotes, in bytes.
const LONGEST_QUOTED_REPLY: usize = 200;

type Failure = Box<dyn std::error::Error + Send + Sync>;
type Function = dyn Fn(&str) -> Result<String, Failure> + Send + Sync;

/// A function from a prompt to a chat model's reply. Clones share it.
///
/// ```
/// use summarize::{Document, Llm, Summarizer};
///
/// let document = Document::from_text("Owls hunt at night. Bakers knead at dawn.");
/// let llm = Llm::new(|_prompt| Ok("I choose:\n2".into()));
/// assert_eq!(Summarizer::new().llm(llm).summarize(&document).as_str(), "Bakers knead at dawn.\n");
/// ```
#[derive(Clone)]
pub struct Llm(Arc<Function>);

impl Llm {
    /// `reply` is called once for a summary, and perhaps from several threads at once.
    pub fn new(reply: impl Fn(&str) -> Result<String, Failure> + Send + Sync + 'static) -> Self {
        Self(Arc::new(reply))
    }

    /// The sentences that the model chooses from those that stand highest, as the only matches.
    pub(crate) fn choose(&self, request: &Request, standing: &Standing) -> Result<Relevance> {
        let candidates = shortlist::candidates(request, standing);
        if candidates.is_empty() {
            return Ok(Relevance::chosen(Vec::new(), request.query.is_some()));
        }
        let prompt = prompt::write(request, standing.corpus(), &candidates);
        let reply = (self.0)(&prompt).map_err(|cause| Error::Llm(cause.to_string()))?;
        let last_line = last_line(&reply);
        let mut is_new = vec![true; candidates.len()];
        let chosen = numbers(last_line).filter_map(|number| {
            let at = number.checked_sub(1)?;
            std::mem::take(is_new.get_mut(at)?).then(|| candidates[at])
        });
        let chosen: Vec<SentenceId> = chosen.collect();
        let says_none =
            words(last_line).next_back().is_some_and(|word| word.eq_ignore_ascii_case("none"));
        if chosen.is_empty() && !(says_none && request.query.is_some()) {
            let quoted = &last_line[..last_line.floor_char_boundary(LONGEST_QUOTED_REPLY)];
            let count = candidates.len();
            return Err(Error::Llm(format!(
                "its reply ends in {quoted:?}, with no number from 1 to {count}"
            )));
        }
        Ok(Relevance::chosen(chosen, request.query.is_some()))
    }
}

impl fmt::Debug for Llm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Llm").finish_non_exhaustive()
    }
}

/// Models like to close a reply with a code fence.
fn last_line(reply: &str) -> &str {
    reply
        .lines()
        .map(|line| line.trim().trim_matches('`'))
        .rfind(|line| !line.is_empty())
        .unwrap_or_default()
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The numbers of a line. A label before a colon, as in "Top 3: 7, 2, 9", has none of them. A line
/// that repeats a candidate has that one's number in brackets, and others in its text.
fn numbers(line: &str) -> impl Iterator<Item = usize> {
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    let bracketed = line.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let mut lists: Vec<&str> = bracketed.filter(|inside| !has_words(inside)).collect();
    if lists.is_empty() {
        lists.extend(line.rsplit(':').next());
    }
    let items = lists.into_iter().flat_map(|list| list.split([',', ';', ' ', '\t', '，', '、']));
    items
        .filter_map(|item| {
            let number =
                |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).parse::<u16>().ok();
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            Some(usize::from(number(first)?)..=usize::from(number(last)?))
        })
        .flatten()
        .take(usize::from(u16::MAX))
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    #[test_case("7, 2, 9" => vec![7, 2, 9])]
    #[test_case("1, 2\r\n\r\n**7 2.**\r\n" => vec![7, 2])]
    #[test_case("```\n[7, 2]\n```" => vec![7, 2])]
    #[test_case("Top 3: 7, 2-4 and 9" => vec![7, 2, 3, 4, 9])]
    #[test_case("[4] (6) The rent is 9 euros a day." => vec![4])]
    #[test_case("4, 5 [end of text]" => vec![4, 5])]
    #[test_case("It costs 2.50 in the 3rd week" => Vec::<usize>::new())]
    fn the_last_line_has_the_numbers(reply: &str) -> Vec<usize> {
        super::numbers(super::last_line(reply)).collect()
    }
}
