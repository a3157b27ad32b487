//! What printed sentences use of a budget of words, characters or tokens.

use super::layout::Printer;
use crate::select::{Costs, Heading, Length, Selection, shortened};
use crate::text::SentenceId;

pub(crate) struct Budget<'a> {
    printer: Printer<'a>,
    length: Length,
    limit: usize,
    /// Reused for each sentence that is measured.
    addition: String,
}

impl<'a> Budget<'a> {
    pub fn new(printer: Printer<'a>, length: Length, limit: usize) -> Self {
        Self { printer, length, limit, addition: String::new() }
    }

    /// Prints what was selected within this budget.
    pub fn print(&self, selection: &Selection) -> String {
        let corpus = self.printer.corpus;
        let (true, &[sentence]) = (selection.is_bare, &selection.chosen[..]) else {
            return self.printer.print(&selection.headings, &selection.chosen);
        };
        let raw = corpus.raw(sentence);
        let unpadded = |part| corpus.document(sentence).text.unpadded(part);
        let shown = selection
            .cut
            .map_or_else(|| unpadded(raw), |kept| shortened(&unpadded(&raw[..kept])).into());
        let mut printed = self.print_bare(sentence, &shown);
        // A budget of one character has room for the ellipsis alone.
        if self.measure_whole(&printed) > self.limit {
            printed.pop();
        }
        printed
    }

    /// The speaker and the citation stay if they leave half of the budget to the text.
    fn print_bare(&self, sentence: SentenceId, text: &str) -> String {
        let attributed =
            |text| self.printer.print_bare(&self.printer.attribution.around(sentence, text));
        if self.measure(&attributed("…")) <= self.limit.div_ceil(2) {
            attributed(text.trim())
        } else {
            self.printer.print_bare(text)
        }
    }

    fn measure(&self, printed: &str) -> usize {
        self.length.measure(printed)
    }

    /// How much a whole summary uses, with its last line end or, as in JSON, without.
    fn measure_whole(&self, printed: &str) -> usize {
        let last_line = &printed[printed.trim_end().rfind('\n').map_or(0, |end| end + 1)..];
        self.measure(printed)
            + self.measure(last_line.trim_end()).saturating_sub(self.measure(last_line))
    }
}

impl Costs for Budget<'_> {
    fn of_next(&mut self, sentence: SentenceId, left: usize) -> Option<usize> {
        self.addition.clear();
        self.printer.push_addition(sentence, &mut self.addition);
        // A run between spaces costs at least 1 in every unit, so counting a few rules out most
        // sentences that are too long without measuring them.
        if left < self.addition.len() / 2 && self.addition.split_whitespace().nth(left).is_some() {
            return None;
        }
        Some(self.measure(&self.addition)).filter(|&used| used <= left)
    }

    fn take(&mut self, sentence: SentenceId) {
        self.printer.take(sentence);
    }

    fn of_all(&self, headings: &[Heading], chosen: &[SentenceId]) -> usize {
        self.measure_whole(&self.printer.print(headings, chosen))
    }

    fn of_indent(&self, depth: usize) -> usize {
        self.measure(&self.printer.indent(depth))
    }

    fn of_bare(&self, sentence: SentenceId, text: &str) -> usize {
        self.measure_whole(&self.print_bare(sentence, text))
    }
}
