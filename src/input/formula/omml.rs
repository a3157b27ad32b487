//! Word's equations (Office Math Markup Language).

use super::{accented, binomial, finish, fraction, root, scripted, scripts};

/// The elements whose value sets something about the structure that holds them.
const SETTINGS: [&str; 6] = ["chr", "begChr", "endChr", "sepChr", "type", "pos"];

/// An equation that is being read: its open elements.
#[derive(Default)]
pub(in crate::input) struct Equation(Vec<Element>);

#[derive(Default)]
struct Element {
    /// The names and texts of its children and settings.
    parts: Vec<(String, String)>,
    /// Whether it is a `ctrlPr`, in which a deletion removes the structure but not its operands.
    is_control: bool,
    is_deleted: bool,
}

impl Equation {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Opens an element, unless it is outside any equation. A setting has a `value`, or in RTF a text.
    pub fn open(&mut self, name: &str, value: impl FnOnce() -> String) {
        if !self.is_open() && !matches!(name, "oMath" | "oMathPara") {
            return;
        }
        if let [.., structure, _properties, parent] = &mut self.0[..] {
            structure.is_deleted |= parent.is_control && name == "del";
        }
        self.0.push(Element { is_control: name == "ctrlPr", ..Element::default() });
        if SETTINGS.contains(&name) {
            self.push(&value());
        }
    }

    pub fn push(&mut self, text: &str) {
        if let Some(element) = self.0.last_mut() {
            element.parts.push((String::new(), text.into()));
        }
    }

    /// Closes an element, and gives the equation's text if that was the outermost.
    pub fn close(&mut self, name: &str) -> Option<String> {
        let text = self.0.pop()?.text(name);
        if let [.., structure, _properties] = &mut self.0[..]
            && SETTINGS.contains(&name)
        {
            structure.parts.push((name.into(), text));
            return None;
        }
        let Some(parent) = self.0.last_mut() else { return Some(finish(&text)) };
        if !name.ends_with("Pr") {
            parent.parts.push((name.into(), text));
        }
        None
    }
}

impl Element {
    fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.parts.iter().filter(move |(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    fn text(&self, name: &str) -> String {
        let or = |name, default| self.all(name).next().unwrap_or(default);
        let part = |name| or(name, "");
        let joined = |name, separator| self.all(name).collect::<Vec<_>>().join(separator);
        let accent =
            |sign| accented(part("e"), sign).unwrap_or_else(|| scripted(part("e"), "", sign));
        match name {
            _ if self.is_deleted => {
                ["num", "den", "e", "sub", "sup"].map(|name| joined(name, "")).concat()
            }
            "f" if part("type") == "noBar" => binomial(part("num"), part("den")),
            "f" => fraction(part("num"), part("den")),
            "rad" => root(part("deg"), part("e")),
            "sSub" | "sSup" | "sSubSup" => scripted(part("e"), part("sub"), part("sup")),
            "sPre" => scripts(part("sub"), part("sup")) + part("e"),
            "nary" => scripted(or("chr", "∫"), part("sub"), part("sup")) + part("e"),
            "limLow" => scripted(part("e"), part("lim"), ""),
            "limUpp" => scripted(part("e"), "", part("lim")),
            "func" => format!(" {} {}", part("fName"), part("e")),
            "acc" => accent(or("chr", "^")),
            "bar" => accent(if part("pos") == "top" { "¯" } else { "_" }),
            "d" => {
                let separator = or("sepChr", "|");
                let inside = joined("e", &separator[..separator.ceil_char_boundary(1)]);
                [or("begChr", "("), &inside, or("endChr", ")")].concat()
            }
            "groupChr" => part("e").into(),
            "m" => joined("mr", "; "),
            "mr" => joined("e", " "),
            "eqArr" => joined("e", "; ").replace('&', ""),
            "oMathPara" => joined("oMath", "; "),
            _ => self.parts.iter().map(|(_, text)| text.as_str()).collect(),
        }
    }
}
