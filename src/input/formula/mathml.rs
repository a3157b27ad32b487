//! MathML's presentation elements.

use dom_query::NodeRef;

use super::{accented, binomial, finish, fraction, root, scripted, scripts};

const FUNCTION_APPLICATION: char = '\u{2061}';
/// Times, the separator and plus, where they are meant but not drawn.
const INVISIBLE_OPERATORS: [char; 3] = ['\u{2062}', '\u{2063}', '\u{2064}'];

pub(in crate::input) fn linear(math: NodeRef) -> String {
    finish(&text(math))
}

/// The parser has bounded the depth of this recursion.
fn text(node: NodeRef) -> String {
    let name = node.node_name().unwrap_or_default();
    let parts: Vec<String> = match &*name {
        "annotation" | "annotation-xml" | "mphantom" => return String::new(),
        "mspace" => return " ".into(),
        "mi" | "mn" | "mo" | "mtext" | "ms" => return token(&name, &node.text()),
        _ => node.children_it(false).filter(NodeRef::is_element).map(text).collect(),
    };
    let part = |index: usize| parts.get(index).map_or("", String::as_str);
    match &*name {
        "mfrac" if has_no_bar(node) => binomial(part(0), part(1)),
        "mfrac" => fraction(part(0), part(1)),
        "msqrt" => root("", &parts.concat()),
        "mroot" => root(part(1), part(0)),
        "msub" => scripted(part(0), part(1), ""),
        "msup" => scripted(part(0), "", part(1)),
        "msubsup" | "munderover" => scripted(part(0), part(1), part(2)),
        "mover" => accented(part(0), part(1)).unwrap_or_else(|| scripted(part(0), "", part(1))),
        "munder" => accented(part(0), part(1)).unwrap_or_else(|| scripted(part(0), part(1), "")),
        "mmultiscripts" => multiscripts(node, &parts),
        "mfenced" => {
            let separator = node.attr_or("separators", ",").trim().chars().next();
            let inside = parts.join(&separator.map(String::from).unwrap_or_default());
            format!("{}{inside}{}", node.attr_or("open", "("), node.attr_or("close", ")"))
        }
        "mtable" => parts.join("; "),
        "mtr" | "mlabeledtr" => parts.join(" "),
        "semantics" | "maction" => part(0).into(),
        _ if parts.is_empty() => node.text().trim().into(),
        _ => row(&parts),
    }
}

/// [`token`] puts a space before a name such as `log`. A letter after the name needs one too.
fn row(parts: &[String]) -> String {
    let mut row = String::new();
    for (index, part) in parts.iter().enumerate() {
        let precedes_letter =
            parts.get(index + 1).is_some_and(|next| next.starts_with(char::is_alphanumeric));
        row += part;
        row.extend((part.starts_with(' ') && precedes_letter).then_some(' '));
    }
    row
}

fn token(name: &str, content: &str) -> String {
    let drawn = content.replace(INVISIBLE_OPERATORS, "");
    let is_word = drawn.trim().len() > 1 && drawn.trim().chars().all(|c| c.is_ascii_alphabetic());
    match name {
        "mtext" | "ms" => drawn,
        "mo" if is_word => format!(" {} ", drawn.trim()),
        _ if is_word => format!(" {}", drawn.trim()),
        _ => drawn.trim().replace(FUNCTION_APPLICATION, " "),
    }
}

fn has_no_bar(fraction: NodeRef) -> bool {
    let thickness = fraction.attr_or("linethickness", "");
    thickness.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0)
}

fn multiscripts(node: NodeRef, parts: &[String]) -> String {
    let divider = node.element_children().iter().position(|child| child.has_name("mprescripts"));
    let (base_and_after, before) = parts.split_at(divider.unwrap_or(parts.len()));
    let pairs = |parts: &[String]| -> String {
        let pairs = parts.get(1..).unwrap_or_default().chunks_exact(2);
        pairs.map(|pair| scripts(&pair[0], &pair[1])).collect()
    };
    [pairs(before), parts.first().cloned().unwrap_or_default(), pairs(base_and_after)].concat()
}
