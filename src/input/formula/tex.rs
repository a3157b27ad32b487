//! TeX, where a page holds a formula in no other form. An unknown command stays as written.

use super::{LARGE_OPERATORS, accented, binomial, finish, fraction, root, scripts};

/// Each line is a command and the text that it stands for.
const SIGNS: &str = include_str!("../../../data/tex-signs.txt");
const FUNCTIONS: [&str; 13] =
    ["sin", "cos", "tan", "log", "ln", "exp", "lim", "max", "min", "det", "sup", "inf", "mod"];
const ACCENTS: [(&str, &str); 6] =
    [("hat", "^"), ("tilde", "~"), ("bar", "¯"), ("overline", "¯"), ("dot", "˙"), ("vec", "→")];
/// What nests deeper stays as written.
const DEEPEST_NESTING: usize = 32;

pub(in crate::input) fn linear(source: &str) -> String {
    let mut reader = Reader { rest: source, depth: 0 };
    finish(&reader.until(None))
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        taken
    }

    fn skip(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, closer: Option<char>) -> String {
        let mut line = String::new();
        while !self.rest.is_empty() && !closer.is_some_and(|closer| self.skip(closer)) {
            if self.rest.starts_with(['_', '^']) {
                line.truncate(line.trim_end().len());
            }
            let item = self.item();
            let is_large = item.ends_with(LARGE_OPERATORS);
            line.push_str(&item);
            while is_large && self.rest.starts_with(['_', '^']) {
                line.push_str(self.item().trim_end());
            }
            line.push_str(if is_large { " " } else { "" });
        }
        line
    }

    fn argument(&mut self) -> String {
        self.rest = self.rest.trim_start();
        self.item()
    }

    fn item(&mut self) -> String {
        if self.depth == DEEPEST_NESTING {
            return self.take(self.rest.len()).into();
        }
        self.depth += 1;
        let text = match self.take(1) {
            "{" => self.until(Some('}')),
            "^" => scripts("", &self.argument()),
            "_" => scripts(&self.argument(), ""),
            "\\" => self.command(),
            "&" | "~" => " ".into(),
            character => character.into(),
        };
        self.depth -= 1;
        text
    }

    fn command(&mut self) -> String {
        let name = self.take(self.rest.bytes().take_while(u8::is_ascii_alphabetic).count().max(1));
        if let Some((_, sign)) = ACCENTS.iter().find(|(known, _)| *known == name) {
            return accented(&self.argument(), sign).unwrap_or_default();
        }
        match name {
            "frac" | "dfrac" | "tfrac" => fraction(&self.argument(), &self.argument()),
            "binom" => format!("({})", binomial(&self.argument(), &self.argument())),
            "sqrt" => {
                let degree = if self.skip('[') { self.until(Some(']')) } else { String::new() };
                root(&degree, &self.argument())
            }
            "text" | "textrm" | "mbox" => self.argument(),
            "begin" | "end" => {
                self.argument();
                " ".into()
            }
            "\\" => "; ".into(),
            "," | ";" | ":" | " " | "quad" | "qquad" => " ".into(),
            "{" | "}" | "%" | "$" | "&" | "#" | "_" => name.into(),
            // Sizes, spacing and typefaces, which plain text cannot show.
            "displaystyle" | "textstyle" | "scriptstyle" | "limits" | "!" => String::new(),
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" => String::new(),
            "mathrm" | "mathbf" | "mathit" | "mathsf" | "mathcal" | "mathbb" => String::new(),
            "boldsymbol" | "rm" | "bf" | "operatorname" => String::new(),
            _ if FUNCTIONS.contains(&name) => format!(" {name}"),
            _ => match SIGNS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')) {
                Some(sign) => sign.into(),
                None if self.rest.starts_with('{') => format!("\\{name}{{{}}}", self.item()),
                None => format!("\\{name}"),
            },
        }
    }
}
