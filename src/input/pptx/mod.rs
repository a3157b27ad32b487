//! PowerPoint files: each slide that is shown, with its title first and its notes last.

mod shapes;

use super::archive::Archive;
use super::container::Input;
use super::parts;
use super::relationships::Relationships;
use super::xml::{self, Step};
use crate::document::{Anchor, Document, DocumentBuilder};
use crate::support::error::{Error, Result};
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
    for (number, path) in (1..).zip(slides) {
        let Some(path) = path else { continue };
        builder.anchor(Anchor::Slide(number));
        let outcome = read_slide(&path, &mut archive, &mut builder);
        parts::note_failure(&format!("slide {number}"), outcome, &mut builder)?;
    }
    parts::finish(builder)
}

fn read_slide(path: &str, archive: &mut Archive, builder: &mut DocumentBuilder) -> Result<()> {
    let slide = Shapes::parse(archive.read(path)?)?;
    if slide.is_hidden {
        return Ok(());
    }
    let mut related = Relationships::of(path, archive)?;
    let mut linked: Vec<String> = slide.diagrams.iter().filter_map(|id| related.take(id)).collect();
    linked.extend(related.of_type("notesSlide").map(String::from));
    let has_pictures = slide.has_pictures;
    let mut has_text = slide.add_to(builder);
    for part in linked {
        has_text |= Shapes::parse(archive.read(&part)?)?.add_to(builder);
    }
    if has_pictures && !has_text {
        return Err(Error::Unreadable("it has only pictures".into()));
    }
    Ok(())
}
