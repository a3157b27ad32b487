//! MediaWiki marks its article and the boxes in it, so nothing has to be guessed.

use super::regions::Regions;
use super::walk::{Plan, Role};
use crate::document::{Aside, Block, BlockKind, Document};
use crate::input::wording::has_clause_length;
use crate::language::cues::{AMBIGUOUS_WIKI_APPENDICES, Cues, WIKI_APPENDICES};
use crate::support::typography::ends_in_stop;

const ARTICLE_ID: &str = "mw-content-text";
const TITLE_ID: &str = "firstHeading";
const SECTION: BlockKind = BlockKind::Heading(2);

/// The region of the article, if this is a wiki's page.
pub(super) fn find(regions: &Regions) -> Option<usize> {
    let is_article = |&region: &usize| has_id(regions, region, ARTICLE_ID);
    regions.all().filter(|&region| regions[region].has_name(&["div"])).find(is_article)
}

fn has_id(regions: &Regions, region: usize, id: &str) -> bool {
    regions[region].node.id_attr().is_some_and(|found| &*found == id)
}

pub(super) fn plan(regions: &Regions, article: usize) -> Plan {
    let title = regions.all().find(|&region| has_id(regions, region, TITLE_ID));
    let role = |number: usize| {
        let region = &regions[number];
        if regions.within(article).contains(&number) {
            let by_class =
                region.node.class().and_then(|all| all.split(' ').find_map(role_of_class));
            by_class.or_else(|| region.has_name(&["table"]).then_some(Role::Aside(Aside::Table)))
        } else {
            let mut read = [article].into_iter().chain(title);
            (!read.any(|read| regions.within(number).contains(&read))).then_some(Role::LeftOut)
        }
    };
    regions.all().filter_map(|region| Some((regions[region].node.id, role(region)?))).collect()
}

fn role_of_class(class: &str) -> Option<Role> {
    Some(match class {
        // These menus are the same on each page of a series.
        "navbox" | "sidebar" | "printfooter" | "shortdescription" => Role::LeftOut,
        "reflist" | "references" | "refbegin" => Role::Aside(Aside::Reference),
        "thumb" | "gallery" => Role::Aside(Aside::Caption),
        "toc" => Role::Aside(Aside::Contents),
        "hatnote" | "metadata" | "noprint" | "sistersitebox" => Role::Aside(Aside::Other),
        _ => return None,
    })
}

/// Makes asides of the lists that close the article. A section with prose is part of the article,
/// whatever it is called.
pub(super) fn set_appendices_aside(document: &mut Document) {
    let text = |block: &Block| &document.text.read[block.range.clone()];
    let has_sentence = |section: &[Block], is_enough: fn(&str) -> bool| {
        let paragraphs = section.iter().filter(|block| block.kind == BlockKind::Paragraph);
        paragraphs.map(text).any(|paragraph| ends_in_stop(paragraph) && is_enough(paragraph))
    };
    let is_appendix = |titles: Cues, section: &[Block]| {
        section[0].kind == SECTION
            && titles.has(text(&section[0]))
            && !has_sentence(section, has_clause_length)
    };
    let mut sections: Vec<_> =
        document.blocks.chunk_by_mut(|_, next| next.kind != SECTION).collect();
    let first = sections.iter().position(|section| is_appendix(WIKI_APPENDICES, section));
    let first = first.unwrap_or(sections.len());
    let ambiguous = (sections[..first].iter().rev())
        .take_while(|section| is_appendix(AMBIGUOUS_WIKI_APPENDICES, section));
    let first = first - ambiguous.count();
    for section in &mut sections[first..] {
        if is_appendix(WIKI_APPENDICES, section)
            || is_appendix(AMBIGUOUS_WIKI_APPENDICES, section)
            || !has_sentence(section, |_| true)
        {
            section.iter_mut().for_each(|block| block.kind = BlockKind::Aside(Aside::Reference));
        }
    }
}
