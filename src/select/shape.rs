//! What a summary has beside the best sentences: an outline's headings, and context.

use super::context::{Surroundings, WithContext};
use super::outline::Outline;
use super::{Costs, Selection, Selector};

pub(crate) struct Shape {
    pub outline: Option<Outline>,
    /// How many sentences to add on each side of a chosen one.
    pub context: usize,
    /// A budget counts context, and a number of sentences does not.
    pub counts_context: bool,
}

impl Shape {
    pub fn select(&self, selector: &Selector, costs: &mut impl Costs) -> Selection {
        let Some(&best) = selector.best_first.first().filter(|_| self.context > 0) else {
            return self.choose(selector, costs);
        };
        let mut surroundings = Surroundings::new(
            selector.corpus,
            self.context,
            self.outline.is_some(),
            selector.order,
        );
        let mut selection = if self.counts_context {
            surroundings.narrow_to_fit(best, selector.limit, costs);
            self.choose(selector, &mut WithContext::new(&surroundings, costs))
        } else {
            self.choose(selector, costs)
        };
        if !selection.is_bare {
            surroundings.add_to(&mut selection);
        }
        selection
    }

    fn choose(&self, selector: &Selector, costs: &mut impl Costs) -> Selection {
        match &self.outline {
            Some(outline) => outline.select(selector, costs),
            None => selector.select(costs),
        }
    }
}
