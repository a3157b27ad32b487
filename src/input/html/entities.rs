//! The entities that an XHTML file declares for itself, which an HTML parser does not know.

use std::borrow::Cow;

use foldhash::HashMap;

/// Values are short and never expanded again, so that a file cannot grow much.
const LONGEST_VALUE_BYTES: usize = 128;

/// `markup` without the declarations in its document type, and with their entities expanded.
pub(super) fn expand(markup: &str) -> Cow<'_, str> {
    let Some((declarations, body)) = split_declarations(markup) else { return markup.into() };
    let values: HashMap<&str, &str> = declarations.split("<!ENTITY").filter_map(entity).collect();
    let mut pieces = body.split('&');
    let mut expanded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, rest)| Some([*values.get(name)?, rest]));
        let has_room = expanded.len() < markup.len() * 2;
        expanded.extend(known.filter(|_| has_room).unwrap_or(["&", piece]));
    }
    expanded.into()
}

fn split_declarations(markup: &str) -> Option<(&str, &str)> {
    let (_, doctype) = markup[..markup.find("<html")?].split_once("<!DOCTYPE")?;
    let declarations = doctype[doctype.find(['[', '>'])?..].strip_prefix('[')?;
    Some((declarations, &markup[markup.find("<html")?..]))
}

fn entity(declaration: &str) -> Option<(&str, &str)> {
    let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (value, _) = rest[1..].split_once(quote)?;
    (value.len() <= LONGEST_VALUE_BYTES).then_some((name, value))
}
