//! Selectors of classes and ids, such as `p.note.short`.

use foldhash::HashSet;

/// These bound the work of matching one selector.
const MOST_LABELS: usize = 8;
const LONGEST_BYTES: usize = 256;

/// An element's classes and id, each with its `.` or `#`.
pub(super) type Labels<'a> = HashSet<(char, &'a str)>;

/// What a selector asks of the element itself.
pub(super) struct Selector {
    name: String,
    pub labels: Vec<(char, String)>,
    /// It also asks something of other elements, which is not checked.
    pub has_context: bool,
    /// The numbers of ids, of classes and of names.
    pub specificity: (usize, usize, usize),
}

impl Selector {
    pub fn parse(source: &str) -> Option<Self> {
        let source = Some(source.trim()).filter(|source| source.len() <= LONGEST_BYTES)?;
        let subject = source.rsplit(|c: char| c.is_whitespace() || ">+~".contains(c)).next()?;
        let (mut name, mut labels) = (String::new(), Vec::<(char, String)>::new());
        let mut chars = subject.chars();
        while let Some(c) = chars.next() {
            let word = labels.last_mut().map_or(&mut name, |(_, label)| label);
            match c {
                '.' | '#' => labels.push((c, String::new())),
                '\\' => word.extend(chars.next()),
                ':' | '[' | ')' | ']' => return None,
                '*' => {}
                _ => word.push(c),
            }
        }
        let count = |sign| source.matches(sign).count();
        let specificity = (count('#'), count('.'), usize::from(!name.is_empty()));
        let (name, has_context) = (name.to_ascii_lowercase(), subject.len() < source.len());
        let is_usable = (1..=MOST_LABELS).contains(&labels.len()) && !source.contains(":hover");
        is_usable.then_some(Self { name, labels, has_context, specificity })
    }

    pub fn matches(&self, name: &str, labels: &Labels) -> bool {
        (self.name.is_empty() || self.name == name)
            && self.labels.iter().all(|(sign, label)| labels.contains(&(*sign, label)))
    }
}
