//! Word's fields. A field is an instruction and then a result. Only the result shows, and only if
//! the field is not itself inside another's instruction.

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
    /// Begins a field, starts its result or ends it, by the type of a `fldChar`.
    pub fn mark(&mut self, kind: &str) {
        let (is_in_instruction, cites) = (self.hides_text(), self.cites());
        match (kind, self.0.last_mut()) {
            ("begin", _) => self.0.push(Field { has_result: false, is_in_instruction, cites }),
            ("separate", Some(field)) => field.has_result = true,
            ("end", _) => drop(self.0.pop()),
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
