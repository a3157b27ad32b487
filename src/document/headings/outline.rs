//! The tree of a plain text's headings, from how they are labelled and numbered.

use foldhash::HashSet;

use super::numbering::{Division, clause_depth, clause_title, is_bare_number, is_first_division};
use crate::document::aside::Aside;
use crate::document::model::{Block, BlockKind, DEEPEST_LEVEL};
use crate::support::parallel;
use crate::support::typography::trim;

/// This many headings with no text between them are a table of contents.
const FEWEST_CONTENTS_ENTRIES: usize = 6;
/// Fewer numbered titles than this may be chance.
const FEWEST_CLAUSE_TITLES: usize = 3;
const LEVEL_BELOW_TITLE: u8 = 2;

/// Makes headings of the blocks that were `found`. The one at `first` is the title.
pub(super) fn set_levels(text: &str, blocks: &mut [Block], found: &[usize], first: Option<usize>) {
    let mut headings = Vec::with_capacity(found.len());
    for run in found.chunk_by(|a, b| a + 1 == *b) {
        let text_at = |index: usize| &text[blocks[index].range.clone()];
        let is_titled = Some(run[0]) == first;
        let entries = contents(run, text_at);
        let entries = entries.start.max(usize::from(is_titled)).min(entries.end)..entries.end;
        run[entries.clone()]
            .iter()
            .for_each(|&index| blocks[index].kind = BlockKind::Aside(Aside::Contents));
        headings.extend(run[..entries.start].iter().chain(&run[entries.end..]).copied());
    }

    let mut divisions: Vec<Division> = headings
        .iter()
        .filter_map(|&index| Division::of(&text[blocks[index].range.clone()]))
        .collect();
    divisions.sort_unstable();
    divisions.dedup();
    // The levels of the last labelled heading, and of the last that is labelled or numbered.
    let (mut labelled, mut structured) = (LEVEL_BELOW_TITLE - 1, LEVEL_BELOW_TITLE - 1);
    let text_of = |&index: &usize| &text[blocks[index].range.clone()];
    let are_inside = inside_divisions(&headings.iter().map(text_of).collect::<Vec<_>>());
    for (index, is_inside) in headings.into_iter().zip(are_inside) {
        let content = &text[blocks[index].range.clone()];
        let before =
            blocks.get(index.wrapping_sub(1)).map_or("", |block| &text[block.range.clone()]);
        let is_inside = is_inside || Division::of(before).is_some() && is_bare_number(before);
        let level = if let Some(division) = Division::of(content) {
            labelled =
                LEVEL_BELOW_TITLE + divisions.partition_point(|&larger| larger < division) as u8;
            structured = labelled;
            labelled
        } else if let Some(depth) = clause_depth(content) {
            structured = labelled + depth;
            structured
        } else if Some(index) == first {
            1
        } else if is_inside || content.contains(char::is_lowercase) {
            structured + 1
        } else {
            LEVEL_BELOW_TITLE
        };
        blocks[index].kind = BlockKind::Heading(level.min(DEEPEST_LEVEL));
    }
}

/// For each heading, whether it stands between two divisions of one series, such as chapters 3
/// and 4. A line in capitals there, such as a letter's signature, does not open a new part.
fn inside_divisions(headings: &[&str]) -> Vec<bool> {
    let is_division = |heading: &&str| Division::of(heading).is_some();
    let first = headings.iter().position(is_division).unwrap_or(headings.len());
    let (mut are_inside, mut continues_count) = (vec![false; headings.len()], false);
    for (at, heading) in headings.iter().enumerate().skip(first).rev() {
        continues_count =
            if is_division(heading) { !is_first_division(heading) } else { continues_count };
        are_inside[at] = continues_count;
    }
    are_inside
}

/// The part of a run of headings that is a table of contents. The text's first headings may follow
/// it, and then repeat its entries.
fn contents<'a>(run: &[usize], text: impl Fn(usize) -> &'a str) -> std::ops::Range<usize> {
    if run.len() < FEWEST_CONTENTS_ENTRIES {
        return 0..0;
    }
    let early: HashSet<&str> = run[..run.len() / 2].iter().map(|&index| text(index)).collect();
    let repeats = run.iter().rev().take(2).take_while(|&&index| early.contains(text(index)));
    0..run.len() - repeats.count().max(1)
}

/// Makes a heading of the `7. Governing Law.` that each clause of a contract or a law opens with.
pub(crate) fn split_off_clause_titles(text: &str, blocks: &mut Vec<Block>) {
    let title_of = |block: &Block| {
        let content = &text[block.range.clone()];
        let is_text = matches!(block.kind, BlockKind::Paragraph | BlockKind::Item);
        is_text.then(|| clause_title(content)).flatten().filter(|title| title.len() < content.len())
    };
    let count =
        |part: &[Block]| part.iter().filter_map(title_of).take(FEWEST_CLAUSE_TITLES).count();
    let counts = parallel::map(blocks.chunks(super::TASK_BLOCKS).collect(), count);
    if counts.into_iter().sum::<usize>() < FEWEST_CLAUSE_TITLES {
        return;
    }
    // The level of the last heading that has no clause number.
    let mut above = LEVEL_BELOW_TITLE - 1;
    for block in std::mem::take(blocks) {
        let content = &text[block.range.clone()];
        let Some(title) = title_of(&block) else {
            if let (BlockKind::Heading(level), None) = (block.kind, clause_depth(content)) {
                above = if Division::of(content).is_some() { level } else { level.min(above) };
            }
            blocks.push(block);
            continue;
        };
        let level = (above + clause_depth(title).unwrap_or(1)).min(DEEPEST_LEVEL);
        let end = block.range.start + title.len();
        blocks.push(Block { range: block.range.start..end, kind: BlockKind::Heading(level) });
        blocks.push(Block { range: trim(text, end..block.range.end), kind: BlockKind::Paragraph });
    }
}
