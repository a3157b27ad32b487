//! What a reader minds and overlap with a reference does not: scraps, and sentences that lean
//! on the one before.

use super::form::Form;
use super::place::Place;
use crate::rank::Role;
use crate::text::{Lists, Text};

/// What is left of the score of a scrap, and of a sentence that leans on another.
const SCRAP_WEIGHT: f64 = 0.2;
const FOLLOWER_WEIGHT: f64 = 0.85;
/// The training sets have no reference works, whose first sentence says what the subject is.
const OPENING_WEIGHT: f64 = 1.5;
/// A first sentence that repeats the title surely does.
const DEFINITION_WEIGHT: f64 = 5.0;

pub(super) fn roles(text: &Text, forms: &[Form], places: &[Place]) -> Vec<Role> {
    // In notes or a transcript, no sentence has a stop or a capital.
    let most = |holds: fn(&Form) -> bool| {
        2 * forms.iter().filter(|form| holds(form)).count() > forms.len()
    };
    let (has_stops, has_capitals) =
        (most(|form| form.is_closed), most(|form| !form.opens_in_lower_case));
    let is_about_boilerplate =
        8 * forms.iter().filter(|form| form.lists.contains(Lists::BOILERPLATE)).count()
            > forms.len().max(16);
    let role = |(sentence, form): (usize, &Form)| {
        let is_torn_quote = form.is_unbalanced && form.has_quotes;
        let is_unfinished = has_stops && !form.is_closed || is_torn_quote || form.is_lead_in;
        let is_fragment = form.words < 5
            || text.terms(sentence).nth(2).is_none()
            || is_unfinished && form.words < 14
            || has_capitals && form.opens_in_lower_case;
        let is_boilerplate = form.lists.contains(Lists::BOILERPLATE)
            && !is_about_boilerplate
            && is_notice(text, sentence);
        let second = text.words(sentence).nth(1).map_or(Lists::empty(), |word| word.traits.lists);
        // "This paper" needs nothing before it; "For example" and "As Table 2 shows" do.
        let points_back = form.opener.contains(Lists::PRONOUN) && !second.contains(Lists::WORK)
            || (form.opener | second).contains(Lists::POINTER);
        let leans = form.opener.contains(Lists::CONNECTIVE)
            || points_back
            || is_torn_quote
            || form.is_question;
        if is_fragment || is_boilerplate || form.letter_share < 0.6 {
            Role::Scrap
        } else if leans && places[sentence].in_document.index > 0 {
            Role::Follower
        } else {
            Role::Whole
        }
    };
    forms.iter().enumerate().map(role).collect()
}

/// One word such as "photo" may be the subject of a sentence. In a notice, such words crowd.
fn is_notice(text: &Text, sentence: usize) -> bool {
    let cues =
        text.words(sentence).filter(|word| word.traits.lists.contains(Lists::BOILERPLATE)).count();
    cues > 1 || text.words.row(sentence).len() < 10
}

pub(super) fn weight(text: &Text, sentence: usize, role: Role, place: &Place) -> f64 {
    let opens = role == Role::Whole && place.in_document.index == 0 && !place.is_in_book();
    let is_repeated = |heading: u32| {
        let mut title = text.terms(heading as usize).take(20).peekable();
        title.peek().is_some() && title.all(|term| text.terms(sentence).any(|own| own == term))
    };
    match role {
        _ if opens && place.heading.is_some_and(is_repeated) => DEFINITION_WEIGHT,
        _ if opens => OPENING_WEIGHT,
        Role::Whole => 1.0,
        Role::Follower => FOLLOWER_WEIGHT,
        Role::Scrap => SCRAP_WEIGHT,
    }
}

/// Ranks each sentence that cannot open a summary below some whole sentence before it.
pub(in crate::rank) fn keep_openers_first(scores: &mut [f64], roles: &[Role]) {
    let whole_scores = roles
        .iter()
        .zip(&*scores)
        .filter(|(role, _)| **role == Role::Whole)
        .map(|(_, &score)| score);
    let Some(lowest) = whole_scores.filter(|&score| score > 0.0).reduce(f64::min) else { return };
    let mut best_so_far = lowest;
    for (score, role) in scores.iter_mut().zip(roles) {
        match role {
            Role::Whole => best_so_far = best_so_far.max(*score),
            Role::Follower | Role::Scrap => *score = score.min(0.999 * best_so_far),
        }
    }
}
