//! A page's block elements, each with how much prose it holds and what its markup hints at.

use std::ops::{Index, IndexMut, Range};

use dom_query::{Element, LocalName, NodeData, NodeRef, local_name};

use super::LONGEST_SHORT_PAGE_BYTES;
use super::classes::{Hints, Part};
use super::elements::{attribute, is_block, is_block_node, is_heading};
use crate::language::cues;
use crate::support::typography::{ends_in_stop, is_lead_in};

// Lengths count the bytes that are not white space.
const SHORTEST_SENTENCE_BYTES: usize = 20;
/// A longer text is prose even without a stop.
const LONGEST_LABEL_BYTES: usize = 80;
/// A text with this share in links only points elsewhere, unless it is a sentence around them.
const LINKED_SHARE: f64 = 0.8;
const FEWEST_UNLINKED_BYTES: usize = 8;
/// A link with one paragraph below it, in no more than this, is a teaser for another page.
const LONGEST_TEASER_BYTES: usize = 500;

/// What a byte of each kind of text says for its region being the content. Prose counts 1.
const LINK_WEIGHT: f64 = -0.7;
const LABEL_WEIGHT: f64 = -0.3;
const DATA_WEIGHT: f64 = 0.3;
const ASIDE_WEIGHT: f64 = -0.2;
/// No region counts further against the one around it, so that a table of contents is no reason to
/// prefer one section to the whole.
const LEAST_GAIN: f64 = -250.0;

/// The text that stands directly in a region.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Wording {
    #[default]
    None,
    Prose,
    Links,
    Heading,
    /// Code, a cell, an item or a very short sentence.
    Data,
    Label,
}

/// What HTML or ARIA states a region to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Landmark {
    Main,
    Article,
    /// A menu, a footer or a dialog.
    Furniture,
    Aside,
}

pub(super) struct Region<'a> {
    pub node: NodeRef<'a>,
    pub name: LocalName,
    /// The page itself, which is the first region, is its own parent.
    pub parent: usize,
    /// The number after those of the regions inside it.
    pub end: usize,
    pub landmark: Option<Landmark>,
    pub hints: Hints,
    /// Whether it is a section of a longer text.
    pub is_section: bool,
    /// Whether its markup or its shape suggests that it is no part of the content around it.
    pub is_aside: bool,
    pub wording: Wording,
    /// The wording of the first text in it, at any depth.
    pub opening: Wording,
    pub has_h1: bool,
    pub bytes: usize,
    pub link_bytes: usize,
    /// How many regions in it are only links.
    pub link_count: usize,
    /// The prose in it, even in asides.
    pub all_prose_bytes: usize,
    /// These three leave out the asides in it.
    pub prose_bytes: usize,
    paragraph_count: usize,
    /// How much it looks like content: its prose, less its menus and labels.
    pub gain: f64,
}

impl Region<'_> {
    pub fn has_name(&self, names: &[&str]) -> bool {
        names.contains(&&*self.name)
    }

    /// Whether both have the same name and first class, as the parts of one series do.
    pub fn is_like(&self, other: &Self) -> bool {
        let [first, second] = [self, other].map(|region| region.node.class().unwrap_or_default());
        self.name == other.name
            && first.split_ascii_whitespace().next() == second.split_ascii_whitespace().next()
    }
}

/// The regions in the order of their start tags.
pub(super) struct Regions<'a>(Vec<Region<'a>>);

/// The text directly in the region that is being measured.
#[derive(Default)]
struct Run<'a> {
    bytes: usize,
    link_bytes: usize,
    /// Whether it has a link to the next page or the one before.
    turns_pages: bool,
    last: Option<NodeRef<'a>>,
    /// The first element in it, and how many of the bytes are in that.
    opener: Option<(NodeRef<'a>, usize)>,
}

impl<'a> Regions<'a> {
    pub fn of(root: NodeRef<'a>) -> Self {
        let mut regions = Self(Vec::new());
        regions.add(root, local_name!("html"), 0, false);
        regions
    }

    pub fn all(&self) -> Range<usize> {
        0..self.0.len()
    }

    pub fn is_short(&self) -> bool {
        self[0].bytes - self[0].link_bytes <= LONGEST_SHORT_PAGE_BYTES
    }

    /// `region` and those inside it.
    pub fn within(&self, region: usize) -> Range<usize> {
        region..self[region].end
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let inside = move |region: usize| Some(region).filter(|&region| region < self[parent].end);
        std::iter::successors(inside(parent + 1), move |&child| inside(self[child].end))
    }

    /// `region`, and those around it from the nearest.
    pub fn lineage(&self, region: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(region), |&inner| (inner > 0).then(|| self[inner].parent))
    }

    /// The parser has bounded the depth of this recursion.
    fn add(&mut self, node: NodeRef<'a>, name: LocalName, parent: usize, is_linked: bool) {
        let number = self.0.len();
        let marks = node.element_ref().map(|element| marks(&element));
        let (landmark, hints, is_section) = marks.unwrap_or_default();
        self.0.push(Region {
            node,
            has_h1: name == local_name!("h1"),
            name,
            parent,
            end: 0,
            landmark,
            hints,
            is_section,
            is_aside: false,
            wording: Wording::None,
            opening: Wording::None,
            bytes: 0,
            link_bytes: 0,
            link_count: 0,
            all_prose_bytes: 0,
            prose_bytes: 0,
            paragraph_count: 0,
            gain: 0.0,
        });
        let mut run = Run::default();
        self.measure(node, number, is_linked, &mut run);
        self[number].end = self.0.len();
        self.sum_up(number, &run);
        self[number].is_aside = self.seems_aside(number);
    }

    fn measure(&mut self, parent: NodeRef<'a>, region: usize, is_linked: bool, run: &mut Run<'a>) {
        for node in parent.children_it(false) {
            let element = node.query_or(None, |found| match &found.data {
                NodeData::Text { contents } => {
                    let bytes = contents.bytes().filter(|&byte| byte > b' ').count();
                    run.bytes += bytes;
                    run.link_bytes += if is_linked { bytes } else { 0 };
                    run.last = if bytes > 0 { Some(node) } else { run.last };
                    None
                }
                NodeData::Element(element) => {
                    let is_link = element.is_link();
                    run.turns_pages |= is_link
                        && matches!(
                            attribute(element, local_name!("rel")),
                            Some("next" | "prev" | "up")
                        );
                    Some((element.name.local.clone(), is_link))
                }
                _ => None,
            });
            let Some((name, is_link)) = element else { continue };
            if is_block(&name) || is_container(node, &name) {
                self.add(node, name, region, is_linked || is_link);
            } else {
                let is_first = run.bytes == 0;
                self.measure(node, region, is_linked || is_link, run);
                run.opener = if is_first { Some((node, run.bytes)) } else { run.opener };
            }
        }
    }

    fn sum_up(&mut self, number: usize, run: &Run) {
        let (before, inside) = self.0.split_at_mut(number + 1);
        let region = &mut before[number];
        let wording = run.wording(&region.name);
        let unlinked = run.bytes - run.link_bytes;
        (region.wording, region.opening) = (wording, wording);
        (region.bytes, region.link_bytes) = (run.bytes, run.link_bytes);
        region.link_count = usize::from(wording == Wording::Links);
        region.gain = match wording {
            Wording::Prose => {
                (region.all_prose_bytes, region.prose_bytes) = (unlinked, unlinked);
                region.paragraph_count = 1;
                unlinked as f64
            }
            Wording::Links => LINK_WEIGHT * run.bytes as f64,
            Wording::Data => DATA_WEIGHT * unlinked as f64,
            Wording::Label => LABEL_WEIGHT * run.bytes as f64,
            Wording::Heading | Wording::None => 0.0,
        };
        // A byline or a caption may have its class on a span that is all of its paragraph.
        if let Some((opener, bytes)) = run.opener
            && bytes == run.bytes
            && inside.is_empty()
            && opener.has_name("span")
        {
            region.hints |= Hints::of(&opener.class().unwrap_or_default());
        }
        let mut next = 0;
        while let Some(child) = inside.get(next) {
            next = child.end - number - 1;
            region.bytes += child.bytes;
            region.link_bytes += child.link_bytes;
            region.link_count += child.link_count;
            region.has_h1 |= child.has_h1;
            region.all_prose_bytes += child.all_prose_bytes;
            if region.opening == Wording::None && (!child.is_aside || child.has_name(&["header"])) {
                region.opening = child.opening;
            }
            if child.is_aside {
                region.gain += LEAST_GAIN.max(ASIDE_WEIGHT * child.bytes as f64);
                continue;
            }
            region.gain += LEAST_GAIN.max(child.gain);
            region.prose_bytes += child.prose_bytes;
            region.paragraph_count += child.paragraph_count;
        }
    }

    fn seems_aside(&self, number: usize) -> bool {
        let region = &self[number];
        let holds = |names: &[&str]| self.within(number).any(|inner| self[inner].has_name(names));
        // Lines that each have the class `comment` are what was said, as in minutes.
        let is_comments = region.hints.contains(Hints::COMMENT) && region.end > number + 1;
        let is_teaser = (region.opening == Wording::Links || region.has_name(&["article"]))
            && !region.has_h1
            && region.paragraph_count == 1
            && region.bytes <= LONGEST_TEASER_BYTES
            && !region.is_section
            && self.within(number).any(|inner| {
                self[inner].wording == Wording::Links && links_elsewhere(self[inner].node)
            });
        let is_quotation = || {
            let mut inside = self.within(number).map(|inner| &self[inner]);
            inside.any(|inner| inner.has_name(&["blockquote"]) && inner.bytes == region.bytes)
        };
        let is_one_of_several = || {
            let neighbours =
                [region.node.prev_element_sibling(), region.node.next_element_sibling()];
            neighbours.into_iter().flatten().any(|neighbour| neighbour.has_name("article"))
        };
        match (&*region.name, region.landmark) {
            ("html" | "body", _) | (_, Some(Landmark::Main)) => false,
            (_, Some(Landmark::Furniture | Landmark::Aside)) => true,
            (name, _) if is_heading(name) => false,
            _ if is_comments => true,
            // An article quotes posts in the boxes of other sites.
            _ if region.hints.intersects(Hints::ASIDE | Hints::MENU) => !is_quotation(),
            ("header", _) => region.has_h1 || region.opening != Wording::Heading,
            ("figure", _) => !holds(&["table", "pre", "blockquote"]),
            ("article", _) => is_teaser || !region.has_h1 && is_one_of_several(),
            ("div", _) => is_teaser,
            _ => false,
        }
    }
}

impl<'a> Index<usize> for Regions<'a> {
    type Output = Region<'a>;

    fn index(&self, number: usize) -> &Region<'a> {
        &self.0[number]
    }
}

impl IndexMut<usize> for Regions<'_> {
    fn index_mut(&mut self, number: usize) -> &mut Self::Output {
        &mut self.0[number]
    }
}

impl Run<'_> {
    fn wording(&self, name: &str) -> Wording {
        let Some(last) = self.last.map(|last| last.immediate_text()) else { return Wording::None };
        let last = last.trim_end();
        let is_closed = ends_in_stop(last) || is_lead_in(last);
        let is_cut = ["...", "…"].iter().any(|dots| last.trim_end_matches(']').ends_with(dots));
        let is_sentence = is_closed && self.bytes - self.link_bytes >= FEWEST_UNLINKED_BYTES;
        let is_linked = self.link_bytes as f64 >= LINKED_SHARE * self.bytes as f64;
        if (is_linked || self.turns_pages) && !is_sentence {
            Wording::Links
        } else if is_heading(name) {
            Wording::Heading
        } else if name == "pre" || is_cut && self.bytes <= LONGEST_TEASER_BYTES {
            Wording::Data
        } else if is_closed && self.bytes >= SHORTEST_SENTENCE_BYTES
            || self.bytes > LONGEST_LABEL_BYTES
        {
            Wording::Prose
        } else if matches!(name, "td" | "th" | "li" | "dt" | "dd") || ends_in_stop(last) {
            Wording::Data
        } else {
            Wording::Label
        }
    }
}

/// Whether an element that is no block by its name wraps blocks, as custom elements do.
fn is_container(node: NodeRef, name: &str) -> bool {
    !matches!(name, "tbody" | "thead" | "tfoot")
        && node.first_element_child().is_some_and(|first| is_block_node(&first))
}

/// Whether the first link in `node` leads to another page, and not to a place in one.
fn links_elsewhere(node: NodeRef) -> bool {
    let mut targets = node.ancestors_it(Some(2)).chain(node.descendants_it());
    targets.find_map(|link| link.attr("href")).is_some_and(|target| !target.contains('#'))
}

/// An element's landmark, its hints, and whether it is a section.
fn marks(element: &Element) -> (Option<Landmark>, Hints, bool) {
    let value = |name| attribute(element, name).unwrap_or_default();
    let (name, class) = (&*element.name.local, value(local_name!("class")));
    let landmark = match (name, value(local_name!("role"))) {
        ("main", _) | (_, "main") => Some(Landmark::Main),
        ("nav" | "footer" | "search" | "dialog", _)
        | (_, "navigation" | "banner" | "contentinfo" | "search" | "dialog" | "alertdialog") => {
            Some(Landmark::Furniture)
        }
        ("aside", _) if Part::of(element) == Some(Part::Admonition) => None,
        ("aside", _) | (_, "complementary") => Some(Landmark::Aside),
        ("article", _) => Some(Landmark::Article),
        _ => None,
    };
    let first_class =
        class.split(' ').next().unwrap_or_default().trim_end_matches(char::is_numeric);
    let is_section =
        name == "section" && class.is_empty() || cues::SECTION_CLASSES.has(first_class);
    // The id of a section or of a line of text is made from its words, and says nothing of its part.
    let has_telling_id = !is_section && matches!(name, "div" | "section" | "ul" | "ol" | "form");
    let hints = if has_telling_id { Hints::of_class_and_id(element) } else { Hints::of(class) };
    (landmark, hints, is_section)
}
