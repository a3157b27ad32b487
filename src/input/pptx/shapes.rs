//! The text in the shapes of a slide or a page of notes.

use super::layouts::{Layout, Placeholder, placeholder_mark};
use super::order::{self, Area};
use crate::document::BlockKind;
use crate::document::table::CellShape;
use crate::input::archive::Archive;
use crate::input::office::drawing_text::{self, ListStyle};
use crate::input::office::graphics;
use crate::input::office::grid::Cell;
use crate::input::office::relationships::Relationships;
use crate::input::office::story::Story;
use crate::input::parts::Unread;
use crate::input::xml::Element;
use crate::support::error::Result;

/// The placeholders that every slide repeats.
const FURNITURE: [&str; 5] = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

/// A shape that has text, or a group of them, which is read as one.
struct Shape {
    is_title: bool,
    area: Option<Area>,
    story: Story,
}

pub(super) struct Shapes<'a, 'zip> {
    pub layout: &'a Layout,
    pub related: &'a mut Relationships,
    pub archive: &'a mut Archive<'zip>,
    pub unread: &'a mut Unread,
}

impl Shapes<'_, '_> {
    pub fn read(&mut self, page: &Element) -> Result<Story> {
        let mut shapes = Vec::new();
        let paragraphs = || page.find_all("p").filter(|paragraph| paragraph.child("r").is_some());
        let is_from_right = |paragraph: &&Element| {
            paragraph.child("pPr").is_some_and(|properties| properties.attributes().is_true("rtl"))
        };
        let is_mirrored = 2 * paragraphs().filter(is_from_right).count() > paragraphs().count();
        self.gather(page, is_mirrored, &mut shapes)?;
        Ok(in_order(shapes, is_mirrored))
    }

    /// Adds the shapes that are in `holder`.
    fn gather(
        &mut self,
        holder: &Element,
        is_mirrored: bool,
        shapes: &mut Vec<Shape>,
    ) -> Result<()> {
        for child in holder.children.iter().filter(|child| !is_hidden(child)) {
            match child.name() {
                "sp" | "graphicFrame" => shapes.extend(self.read_shape(child)?),
                "grpSp" => {
                    let mut members = Vec::new();
                    self.gather(child, is_mirrored, &mut members)?;
                    shapes.extend(group(child, members, is_mirrored));
                }
                "AlternateContent" => {
                    if let Some(first) = child.children.first() {
                        self.gather(first, is_mirrored, shapes)?;
                    }
                }
                "cSld" | "spTree" => self.gather(child, is_mirrored, shapes)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_shape(&mut self, shape: &Element) -> Result<Option<Shape>> {
        let mark = placeholder_mark(shape);
        let kind = match mark.map(|mark| mark.attributes().text("type")).as_deref() {
            None | Some("subTitle") => None,
            Some("ctrTitle") => Some(BlockKind::Heading(1)),
            Some("title") => Some(BlockKind::Heading(2)),
            Some(kind) if FURNITURE.contains(&kind) => return Ok(None),
            Some(_) => Some(BlockKind::Item),
        };
        let (plain, mut story) = (Placeholder::default(), Story::default());
        let inherited = mark.and_then(|mark| self.layout.find(mark)).unwrap_or(&plain);
        let body = shape.child("txBody").unwrap_or(shape);
        drawing_text::read(body, kind, &inherited.list_style, &mut story, self.unread);
        for graphic in shape.find_all("graphicData").flat_map(|data| &data.children) {
            let name = graphic.name();
            if name == "tbl" {
                self.read_table(graphic, &mut story);
            } else if graphics::LINKS.contains(&name) {
                let link = (name, graphic.attributes());
                story.append(graphics::read(link, self.related, self.archive, self.unread)?);
            } else if let Some(object) = graphic.find_all("oleObj").next() {
                self.unread.add_object(&object.attributes().text("progId"));
            }
        }
        let is_title = kind.is_some_and(BlockKind::is_heading);
        let area = Area::of(shape).or(inherited.area);
        Ok((!story.is_empty()).then_some(Shape { is_title, area, story }))
    }

    fn read_table(&mut self, table: &Element, story: &mut Story) {
        let mut is_header =
            table.child("tblPr").is_some_and(|look| look.attributes().is_true("firstRow"));
        let is_covered = |cell: &Element| {
            cell.attributes().is_true("hMerge") || cell.attributes().is_true("vMerge")
        };
        story.open_table();
        for row in table.children_named("tr") {
            for cell in row.children_named("tc").filter(|cell| !is_covered(cell)) {
                let body = cell.child("txBody").unwrap_or(cell);
                drawing_text::read(body, None, &ListStyle::default(), story, self.unread);
                let [columns, rows] =
                    ["gridSpan", "rowSpan"].map(|name| cell.attributes().number(name).unwrap_or(1));
                let shape = CellShape { columns, rows, is_header };
                story.end_cell(Cell { shape, ..Cell::default() });
            }
            story.end_row(&[]);
            is_header = false;
        }
        story.close_table();
    }
}

fn is_hidden(shape: &Element) -> bool {
    let properties = shape.children.first().and_then(|first| first.child("cNvPr"));
    properties.is_some_and(|properties| properties.attributes().is_true("hidden"))
}

fn group(element: &Element, mut members: Vec<Shape>, is_mirrored: bool) -> Option<Shape> {
    if let Some((inner, outer)) = Area::inside(element).zip(Area::of(element)) {
        for area in members.iter_mut().filter_map(|member| member.area.as_mut()) {
            *area = area.moved(inner, outer);
        }
    }
    let area = members.iter().filter_map(|member| member.area).reduce(Area::union);
    let is_title = members.iter().any(|member| member.is_title);
    (!members.is_empty()).then(|| Shape { is_title, area, story: in_order(members, is_mirrored) })
}

/// The titles, then the other shapes. Unless all of those have a place, they stay as they are drawn.
fn in_order(shapes: Vec<Shape>, is_mirrored: bool) -> Story {
    let (titles, others): (Vec<_>, Vec<_>) = shapes.into_iter().partition(|shape| shape.is_title);
    let areas: Option<Vec<Area>> = others.iter().map(|shape| shape.area).collect();
    let mut stories: Vec<_> = others.into_iter().map(|shape| shape.story).enumerate().collect();
    if let Some(areas) = areas {
        order::sort(
            &mut stories,
            |&(index, _)| if is_mirrored { areas[index].mirrored() } else { areas[index] },
        );
    }
    let mut whole = Story::default();
    titles.into_iter().for_each(|title| whole.append(title.story));
    stories.into_iter().for_each(|(_, story)| whole.append(story));
    whole
}
