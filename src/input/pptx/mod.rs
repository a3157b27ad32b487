//! PowerPoint files: each slide that is shown, with its title first and its notes last.

mod layouts;
mod order;
mod shapes;

use super::archive::Archive;
use super::container::Input;
use super::office::drawing_text::{self, ListStyle};
use super::office::relationships::Relationships;
use super::office::story::Story;
use super::parts::{self, Unread};
use super::xml::{self, Element, Step};
use crate::document::{Anchor, Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::{Error, Result};
use layouts::{Layout, Layouts};
use shapes::Shapes;

const USUAL_MAIN_PART: &str = "ppt/presentation.xml";

pub(super) fn read(input: Input) -> Result<Document> {
    let mut archive = input.archive()?;
    let package = Relationships::of("", &mut archive)?;
    let main = package.of_type("officeDocument").unwrap_or(USUAL_MAIN_PART);
    let mut related = Relationships::of(main, &mut archive)?;
    let (mut slides, mut is_presentation) = (Vec::new(), false);
    xml::walk(archive.read(main)?, |step| match step {
        Step::Open("presentation", _) => is_presentation = true,
        // Sections list the slides again, without their relationships.
        Step::Open("sldId", slide) => {
            slides.extend(slide.get_prefixed("id").map(|id| related.take(&id)));
        }
        _ => {}
    })?;
    if !is_presentation {
        return Err(Error::Unsupported("a ZIP archive, but not a PowerPoint file".into()));
    }
    let mut builder = DocumentBuilder::new();
    let mut deck = Deck { archive, layouts: Layouts::default(), unread: Unread::default() };
    for (number, path) in (1..).zip(slides) {
        let Some(path) = path else { continue };
        builder.anchor(Anchor::Slide(number));
        let outcome = deck.read_slide(&path, &mut builder);
        parts::note_failure(&format!("slide {number}"), outcome, &mut builder)?;
    }
    deck.unread.report(&mut builder);
    parts::finish(builder)
}

struct Deck<'a> {
    archive: Archive<'a>,
    layouts: Layouts,
    unread: Unread,
}

impl Deck<'_> {
    fn read_slide(&mut self, path: &str, builder: &mut DocumentBuilder) -> Result<()> {
        let Self { archive, layouts, unread } = self;
        let slide = Element::parse(archive.read(path)?)?;
        if matches!(&*slide.attributes().text("show"), "0" | "false") {
            return Ok(());
        }
        let mut related = Relationships::of(path, archive)?;
        let [notes, comments] =
            ["notesSlide", "comments"].map(|kind| related.of_type(kind).map(String::from));
        let layout = layouts.of_slide(&related, archive)?;
        let story = Shapes { layout, related: &mut related, archive, unread }.read(&slide)?;
        let mut has_text = !story.is_empty();
        story.write(builder);
        if let Some(path) = notes {
            let (page, layout) = (Element::parse(archive.read(&path)?)?, &Layout::default());
            let related = &mut Relationships::default();
            let story = Shapes { layout, related, archive, unread }.read(&page)?;
            has_text |= !story.is_empty();
            story.write(builder);
        }
        if let Some(path) = comments {
            read_comments(&Element::parse(archive.read(&path)?)?, unread).write(builder);
        }
        if !has_text && slide.find_all("pic").next().is_some() {
            return Err(Error::Unreadable("it has only pictures".into()));
        }
        Ok(())
    }
}

/// A comment is plain text, or in newer files a text body that follows those of its replies.
fn read_comments(list: &Element, unread: &mut Unread) -> Story {
    let (mut story, kind) = (Story::default(), BlockKind::Aside(Aside::Footnote));
    for comment in
        list.children.iter().flat_map(|first| [first].into_iter().chain(first.find_all("reply")))
    {
        if let Some(body) = comment.child("txBody") {
            drawing_text::read(body, Some(kind), &ListStyle::default(), &mut story, unread);
        } else if let Some(plain) = comment.child("text") {
            story.add(kind, &plain.text);
        }
    }
    story
}
