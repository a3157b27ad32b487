//! Fields: only their results show, and not those inside another field's instruction.

/// Fields whose raised result is the mark of a note or a citation.
const CITING: [&str; 3] = ["NOTEREF", "ADDIN", "CITATION"];

#[derive(Default)]
pub(super) struct Fields(Vec<Field>);

#[derive(Default)]
struct Field {
    has_result: bool,
    is_in_instruction: bool,
    cites: bool,
}

impl Fields {
    /// Takes in the type of a `fldChar`.
    pub fn mark(&mut self, kind: &str) {
        match (kind, self.hides_text(), self.cites()) {
            ("begin", is_in_instruction, cites) => {
                self.0.push(Field { has_result: false, is_in_instruction, cites });
            }
            ("separate", ..) => {
                self.0.last_mut().into_iter().for_each(|last| last.has_result = true)
            }
            ("end", ..) => drop(self.0.pop()),
            _ => {}
        }
    }

    pub fn instruct(&mut self, instruction: &str) {
        if let Some(field) = self.0.last_mut() {
            field.cites |= instruction.split_whitespace().any(|word| CITING.contains(&word));
        }
    }

    pub fn hides_text(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_in_instruction || !field.has_result)
    }

    pub fn cites(&self) -> bool {
        self.0.last().is_some_and(|field| field.cites)
    }
}
