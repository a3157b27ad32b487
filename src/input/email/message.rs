//! One MIME message: which of its parts are read, and which are named.

use foldhash::HashSet;

use super::part::{Part, Saving};
use crate::input::html::{MailPage, read_mail};
use crate::input::plain::mail::word_runs;
use crate::support::error::{Error, Result};

const MOST_PARTS: usize = 1000;
const MOST_LEVELS: usize = 32;
/// The fields that a mail program shows.
const SHOWN_FIELDS: [&str; 5] = ["From", "To", "Cc", "Date", "Subject"];
/// A plain alternative is a stub if it lacks this many of the HTML's pairs of words in a row.
const FEWEST_MISSING_PAIRS: usize = 5;
const ENCRYPTED_SUBTYPES: [&str; 3] = ["encrypted", "pkcs7-mime", "x-pkcs7-mime"];
const SIGNATURE_SUBTYPES: [&str; 3] = ["pgp-signature", "pkcs7-signature", "x-pkcs7-signature"];
const PGP_MESSAGE: &str = "-----BEGIN PGP MESSAGE-----";
const DAMAGED: &str = "a part of the message: it is damaged or cut off";

pub(super) struct Message {
    pub fields: Vec<(&'static str, String)>,
    pub contents: Vec<Content>,
}

pub(super) enum Content {
    Plain(String),
    /// Text in `format=flowed`.
    Flowed {
        text: String,
        deletes_space: bool,
    },
    Html(Box<MailPage>),
    /// A message that is forwarded in line, or is one of a digest.
    Included(Message),
    /// A part that is not read, and why.
    Unread(String),
}

impl Content {
    pub fn text(&self) -> &str {
        match self {
            Self::Plain(text) | Self::Flowed { text, .. } => text.trim(),
            Self::Html(page) => page.document.text(),
            Self::Included(_) | Self::Unread(_) => "",
        }
    }
}

pub(super) fn read(root: &Part, saving: Saving) -> Result<Message> {
    Walk { saving, parts: 0 }.message(root, 0)
}

struct Walk {
    saving: Saving,
    parts: usize,
}

impl Walk {
    fn message(&mut self, root: &Part, level: usize) -> Result<Message> {
        let subtype = root.media_type().map_or("", |(_, subtype)| subtype);
        if root.has_parameter("smime-type", "signed-data") {
            return Err(Error::Unreadable(
                "its text is inside its signature; unwrap it with: openssl smime -verify -noverify -in FILE".into(),
            ));
        }
        let contents = self.contents(root, false, level)?;
        let is_armoured = |content: &Content| content.text().starts_with(PGP_MESSAGE);
        if ENCRYPTED_SUBTYPES.contains(&subtype) || contents.iter().any(is_armoured) {
            let remedy = "the message is encrypted; save it decrypted from your mail program";
            return Err(Error::Encrypted(remedy.into()));
        }
        let fields = SHOWN_FIELDS.into_iter().filter_map(|name| Some((name, root.field(name)?)));
        Ok(Message { fields: fields.collect(), contents })
    }

    fn contents(&mut self, part: &Part, is_in_digest: bool, level: usize) -> Result<Vec<Content>> {
        self.parts += 1;
        let limit = [(self.parts, MOST_PARTS, "parts"), (level, MOST_LEVELS, "levels of parts")];
        if let Some((_, most, unit)) = limit.into_iter().find(|(count, most, _)| count > most) {
            return Err(Error::OverLimit { what: "a message", limit: format!("{most} {unit}") });
        }
        let implied = if is_in_digest { ("message", "rfc822") } else { ("text", "plain") };
        let (kind, subtype) = part.media_type().unwrap_or(implied);

        match (kind, subtype) {
            ("multipart", _) if part.children().next().is_some() => {
                self.multipart(part, subtype, level)
            }
            // Without its boundaries, a multipart is shown as text.
            ("multipart", _) => self.text(part, false),
            ("text", "plain" | "html") if !part.is_attachment() => {
                self.text(part, subtype == "html")
            }
            // The standard forbids an encoding for a message, and each level would need a copy.
            ("message", "rfc822" | "global")
                if !part.is_attachment() && !part.is_transfer_encoded() =>
            {
                Ok(vec![match self.message(&Part::new(part.entity.body), level + 1) {
                    Err(error @ Error::OverLimit { .. }) => return Err(error),
                    Err(error) => Content::Unread(format!("a message in the message: {error}")),
                    Ok(message) => Content::Included(message),
                }])
            }
            _ => Ok(note_on_attachment(part, kind, subtype)
                .map(Content::Unread)
                .into_iter()
                .collect()),
        }
    }

    fn multipart(&mut self, part: &Part, subtype: &str, level: usize) -> Result<Vec<Content>> {
        let (mut children, mut damage) = (Vec::new(), None);
        for (bytes, is_whole) in part.children() {
            children.push(self.contents(&Part::new(bytes), subtype == "digest", level + 1)?);
            damage = (!is_whole).then(|| Content::Unread(DAMAGED.into()));
        }
        if subtype == "alternative" {
            keep_one_alternative(&mut children);
        }
        Ok(children.into_iter().flatten().chain(damage).collect())
    }

    fn text(&self, part: &Part, is_html: bool) -> Result<Vec<Content>> {
        let (bytes, rest) = part.decoded();
        let text = part.text(&bytes, self.saving)?;
        let content = if is_html {
            Content::Html(read_mail(&text)?.into())
        } else if part.has_parameter("format", "flowed") {
            Content::Flowed { text, deletes_space: part.has_parameter("delsp", "yes") }
        } else {
            Content::Plain(text)
        };
        let footer = match rest.trim_ascii() {
            [] => None,
            words if words.contains(&b' ') => Some(Content::Plain(part.text(rest, self.saving)?)),
            _ => Some(Content::Unread(DAMAGED.into())),
        };
        Ok([content].into_iter().chain(footer).collect())
    }
}

/// Keeps the text of the plainest alternative, which marks its quotations best, unless that is
/// only a stub. Files that are attached inside another are still named.
fn keep_one_alternative(alternatives: &mut Vec<Vec<Content>>) {
    let has_text =
        |contents: &Vec<Content>| contents.iter().any(|content| !content.text().is_empty());
    if !alternatives.iter().any(has_text) {
        return;
    }
    alternatives.retain(has_text);
    let pairs = |contents: &[Content]| -> Vec<u64> {
        contents.iter().flat_map(|content| word_runs(content.text(), 2)).collect()
    };
    let is_stub = |plain: Vec<u64>, rich: Vec<u64>| {
        let known: HashSet<&u64> = plain.iter().collect();
        let are_missing: Vec<bool> = rich.iter().map(|pair| !known.contains(pair)).collect();
        let mut runs = are_missing.split(|&is_missing| !is_missing).map(<[bool]>::len);
        let is_shorter = rich.len() >= plain.len() && runs.clone().sum::<usize>() * 2 > rich.len();
        is_shorter || runs.any(|length| length >= FEWEST_MISSING_PAIRS)
    };
    let kept = match &alternatives[..] {
        [plain, .., rich] if is_stub(pairs(plain), pairs(rich)) => alternatives.len() - 1,
        _ => 0,
    };
    for (index, contents) in alternatives.iter_mut().enumerate() {
        contents.retain(|content| index == kept || matches!(content, Content::Unread(_)));
    }
}

/// Signatures, and the pictures and styles that HTML refers to, need no note.
fn note_on_attachment(part: &Part, kind: &str, subtype: &str) -> Option<String> {
    let is_referred_to =
        part.entity.field("content-id").or(part.entity.field("content-location")).is_some();
    let is_decoration =
        is_referred_to && (kind == "image" || subtype == "css") && !part.is_marked_as_attachment();
    let subject = || (kind == "message").then(|| Part::new(part.entity.body).field("subject"))?;
    let name = part.file_name().map(String::from).or_else(subject);
    let name = name.map_or_else(|| format!("of type {subtype}"), |name| format!("{name:?}"));
    (!is_decoration && !SIGNATURE_SUBTYPES.contains(&subtype))
        .then(|| format!("attachment {name}: attachments are not read"))
}
