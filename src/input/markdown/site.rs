//! What site generators and notes apps add to Markdown in lines of its own: admonitions, callouts
//! and MDX. Their titles and their prose are left.

use super::tags::{push_without_tags, title_in};
use crate::language::cues;
use crate::support::typography::capitalized;

/// Opens a paragraph that is the title of a box. Unicode keeps the character for such uses.
pub(super) const LABEL_MARK: char = '\u{FDD0}';

pub(super) fn without_site_markup(source: &str) -> String {
    let (mut out, mut prose) = (String::with_capacity(source.len()), String::new());
    // The marks that opened a fence, and whether it holds code.
    let mut fences: Vec<(&str, bool)> = Vec::new();
    let (mut margins, mut is_in_script, mut follows_blank) = (Margins::default(), false, true);
    for line in source.split_inclusive('\n') {
        let is_in_code = fences.last().is_some_and(|&(_, is_code)| is_code);
        let (bare, line) = (line.trim(), margins.strip(line, is_in_code));
        let (marks, info) = bare.split_at(bare.len() - bare.trim_start_matches(['`', '~']).len());
        let is_closed =
            |(opener, _): &mut (&str, bool)| info.is_empty() && marks.starts_with(*opener);
        let closes_fence = fences.pop_if(is_closed).is_some();
        if is_in_code {
            out.push_str(line);
        } else if closes_fence {
            prose.push('\n');
        } else if marks.len() >= 3 && !info.contains('`') {
            // MyST sets an admonition in a fence.
            let directive = info.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let admonition = directive.filter(|(kind, _)| cues::ADMONITIONS.has(kind));
            fences.push((marks, admonition.is_none()));
            if let Some((kind, title)) = admonition {
                push_label(line, box_title(kind, title), &mut prose);
            } else {
                push_without_tags(&std::mem::take(&mut prose), &mut out);
                out.push_str(line);
            }
        } else {
            is_in_script = !bare.is_empty() && (is_in_script || follows_blank && is_script(line));
            if is_in_script {
                prose.push('\n');
            } else if let Some(title) = opened_box(bare) {
                margins.is_awaited = !bare.starts_with(['>', ':']);
                push_label(line, title, &mut prose);
            } else {
                prose.push_str(line);
            }
        }
        follows_blank = bare.is_empty();
    }
    push_without_tags(&prose, &mut out);
    out
}

/// The content of an admonition or a component may be indented, and is no code for that.
#[derive(Default)]
struct Margins {
    /// For each such box that is open: its content's indent, and how much is taken off that.
    open: Vec<(usize, usize)>,
    /// Whether the last line opened one.
    is_awaited: bool,
    last_indent: usize,
}

impl Margins {
    fn strip<'a>(&mut self, line: &'a str, is_in_code: bool) -> &'a str {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        if !is_in_code && !line.trim().is_empty() {
            while self.open.pop_if(|(content, _)| indent < *content).is_some() {}
            if std::mem::take(&mut self.is_awaited) && indent > self.last_indent {
                self.open.push((indent, self.width() + indent - self.last_indent));
            }
            self.last_indent = indent;
        }
        &line[self.width().min(indent)..]
    }

    fn width(&self) -> usize {
        self.open.last().map_or(0, |&(_, width)| width)
    }
}

/// The title of the box that `line` opens or closes, which may be empty.
fn opened_box(line: &str) -> Option<String> {
    let is_name = |c: char| c.is_alphanumeric() || c == '-';
    let kind_and_title = |rest: &str| {
        let rest = rest.trim_start_matches([':', ' ', '{', '.']);
        let (kind, title) = rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
        let title = title_in(title).or(title.split('"').nth(1).filter(|_| !title.contains('=')));
        let unquoted = || rest[kind.len()..].split(['{', '}']).next().unwrap_or_default();
        let is_setting =
            |title: &&str| title.contains('=') || title.trim_start().starts_with(['.', '#']);
        box_title(
            kind,
            title.or(Some(unquoted()).filter(|title| !is_setting(title))).unwrap_or_default(),
        )
    };
    if let Some(rest) =
        ["!!! ", "??? ", "???+ ", ":::"].iter().find_map(|mark| line.strip_prefix(mark))
    {
        return Some(kind_and_title(rest));
    }
    if let Some(tab) = line.strip_prefix("=== \"") {
        return Some(tab.trim_end_matches('"').into());
    }
    if let Some(callout) = line.trim_start_matches(['>', ' ']).strip_prefix("[!")
        && line.starts_with('>')
        && let Some((kind, title)) = callout.split_once(']')
        && kind.chars().all(is_name)
    {
        return Some(box_title(kind, title.trim_start_matches(['+', '-'])));
    }
    is_component(line).then(|| title_in(line).unwrap_or_default().into())
}

/// A box without a title shows its kind, such as "Warning".
fn box_title(kind: &str, title: &str) -> String {
    let title = title.trim();
    match title.strip_prefix('[').and_then(|title| title.strip_suffix(']')).unwrap_or(title) {
        "" if cues::ADMONITIONS.has_in_any_case(kind) => capitalized(&kind.to_lowercase()),
        title => title.into(),
    }
}

/// Puts `title` in the place of `line`, as a paragraph of the same quote or list.
fn push_label(line: &str, title: String, prose: &mut String) {
    let margin = &line[..line.len() - line.trim_start_matches(['>', ' ', '\t']).len()];
    prose.extend([margin, "\n"]);
    if !title.is_empty() {
        *prose += &format!("{margin}{LABEL_MARK}{title}\n{margin}\n");
    }
}

/// Whether `line` opens an `import` or an `export` of MDX.
fn is_script(line: &str) -> bool {
    let has_source =
        [" from '", " from \"", "import '", "import \""].iter().any(|from| line.contains(from));
    line.starts_with("import ") && (has_source || line.trim_end().ends_with('{'))
        || ["export const ", "export default ", "export function "]
            .iter()
            .any(|keywords| line.starts_with(keywords))
}

/// A line that is one tag of a component, such as `<Chart data={rows} />`, and not `<Your name>`.
fn is_component(line: &str) -> bool {
    let name = line.strip_prefix("</").or_else(|| line.strip_prefix('<')).unwrap_or_default();
    name.starts_with(char::is_uppercase)
        && name.split(' ').next().is_some_and(|name| name.contains(char::is_lowercase))
        && line.find('>') == Some(line.len() - 1)
        && (line.contains(['=', '/']) || !line.contains([' ', '@']))
}
