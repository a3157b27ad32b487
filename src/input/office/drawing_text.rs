//! DrawingML's text, as the shapes of slides and the nodes of SmartArt have it.

use super::numbering::{LEVELS, Numerals, label_of_mark};
use super::story::Story;
use super::styles::script_by_shift;
use crate::document::BlockKind;
use crate::input::formula::omml::Equation;
use crate::input::parts::Unread;
use crate::input::symbol_font::Font;
use crate::input::wording::has_clause_length;
use crate::input::xml::Element;

/// How the name of a scheme of numbers ends, and what it puts before and after the number.
const PUNCTUATION: [(&str, &str, &str); 4] =
    [("ParenBoth", "(", ")"), ("ParenR", "", ")"), ("Period", "", "."), ("Minus", "", "-")];

/// What stands before a paragraph.
#[derive(Clone, PartialEq)]
enum Bullet {
    Label(String),
    Number { numerals: Numerals, start: u32, before: &'static str, after: &'static str },
}

impl Bullet {
    /// The bullet that a paragraph's or a level's properties set, if they set one.
    fn of(properties: &Element) -> Option<Self> {
        properties.children.iter().find_map(|child| match child.name() {
            "buNone" | "buBlip" => Some(Self::Label(String::new())),
            "buChar" => {
                let font = font_of(properties, "buFont").unwrap_or_default();
                let mark: String = child.attributes().text("char").chars().take(1).collect();
                Some(Self::Label(label_of_mark(&mark, font)))
            }
            "buAutoNum" => {
                let scheme = child.attributes().text("type");
                let punctuation = PUNCTUATION.iter().find(|(end, ..)| scheme.ends_with(end));
                let (_, before, after) = punctuation.copied().unwrap_or_default();
                let start = child.attributes().number("startAt").unwrap_or(1);
                Some(Self::Number { numerals: Numerals::named(&scheme), start, before, after })
            }
            _ => None,
        })
    }
}

/// The bullets that a shape gives the paragraphs of each level.
#[derive(Default, Clone)]
pub struct ListStyle([Option<Bullet>; LEVELS]);

impl ListStyle {
    /// Those that the text `body` sets, and where it sets none, these.
    pub fn under(&self, body: &Element) -> Self {
        let mut style = self.clone();
        for level in body.children_named("lstStyle").flat_map(|list| &list.children) {
            let number = level.name().strip_prefix("lvl").and_then(|rest| rest.strip_suffix("pPr"));
            let depth = number.and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            if let Some(bullet) = depth.and_then(|depth| style.0.get_mut(depth)) {
                *bullet = Bullet::of(level).or(bullet.take());
            }
        }
        style
    }
}

/// Adds the paragraphs of a text `body`. Without a `kind`, a short one is a mere label.
pub fn read(
    body: &Element,
    kind: Option<BlockKind>,
    inherited: &ListStyle,
    story: &mut Story,
    unread: &mut Unread,
) {
    let style = inherited.under(body);
    // For each level, the bullet of its last paragraph and how many came before it in a row.
    let mut series: [Option<(Bullet, u32)>; LEVELS] = Default::default();
    for paragraph in body.children_named("p") {
        paragraph.children.iter().for_each(|child| read_inline(child, story, unread));
        if story.paragraph.has_text() {
            let properties = paragraph.child("pPr");
            let depth = properties.and_then(|properties| properties.attributes().number("lvl"));
            let depth = depth.unwrap_or(0_usize).min(LEVELS - 1);
            let bullet = properties.and_then(Bullet::of).or_else(|| style.0[depth].clone());
            let last = series[depth].take().filter(|(last, _)| Some(last) == bullet.as_ref());
            let passed = last.map_or(0, |(_, passed)| passed + 1);
            story.paragraph.label = match &bullet {
                Some(Bullet::Number { numerals, start, before, after }) => {
                    [before, &*numerals.spell(start.saturating_add(passed)), after].concat()
                }
                Some(Bullet::Label(label)) => label.clone(),
                None => String::new(),
            };
            story.paragraph.list_depth = depth;
            series[depth..].fill(None);
            series[depth] = bullet.map(|bullet| (bullet, passed));
        }
        let is_prose = story.table_depth() == 0 && has_clause_length(story.paragraph.text());
        story.paragraph.kind = kind.or(is_prose.then_some(BlockKind::Item));
        story.paragraph.is_boxed = story.paragraph.kind.is_none();
        story.end_paragraph();
    }
}

fn read_inline(element: &Element, story: &mut Story, unread: &mut Unread) {
    match element.name() {
        "r" | "fld" => read_run(element, story, unread),
        "br" => story.paragraph.push(" ", None, false),
        "oMath" | "oMathPara" => {
            let formula = read_math(element, &mut Equation::default());
            story.paragraph.push(&formula.unwrap_or_default(), None, false);
        }
        "Fallback" => {}
        _ => element.children.iter().for_each(|child| read_inline(child, story, unread)),
    }
}

fn read_run(run: &Element, story: &mut Story, unread: &mut Unread) {
    let Some(text) = run.child("t").map(|text| &text.text) else { return };
    let properties = run.child("rPr").unwrap_or(run);
    let get = |name| properties.attributes().text(name);
    if matches!(&*get("strike"), "sngStrike" | "dblStrike") {
        return;
    }
    let script = script_by_shift(get("baseline").trim_end_matches('%').parse().unwrap_or(0.0));
    // Bold text marks a table's header. Elsewhere on a slide it is too common to mean anything.
    let is_bold = story.table_depth() > 0 && properties.attributes().is_true("b");
    let latin = font_of(properties, "latin").unwrap_or_default();
    // The run's symbol font draws only the characters that its text font lacks.
    let symbols = font_of(properties, "sym").unwrap_or_default();
    let shown: String =
        text.chars().map(|c| latin.sign(c).or(symbols.sign(c)).unwrap_or(c)).collect();
    story.paragraph.push(&unread.draw(&shown, Font::Text), script, is_bold);
}

fn read_math(element: &Element, equation: &mut Equation) -> Option<String> {
    equation.open(element.name(), || element.attributes().text("val"));
    if element.name() == "t" {
        equation.push(&element.text);
    }
    for child in &element.children {
        read_math(child, equation);
    }
    equation.close(element.name())
}

fn font_of(properties: &Element, name: &str) -> Option<Font> {
    Some(Font::named(&properties.child(name)?.attributes().text("typeface")))
}
