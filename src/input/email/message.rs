//! One MIME message: which of its parts are read, and which are named.

use std::borrow::Cow;

use mail_parser::{Address, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::thread::Thread;
use super::{nesting, text};
use crate::document::Document;
use crate::input::decode::Encoding;
use crate::input::html::read_mail;
use crate::support::error::{Error, Result};

/// A short plain alternative beside much longer HTML is a stub, such as "View this in a browser".
const LONGEST_STUB_BYTES: usize = 300;
const LEAST_HTML_BYTES_PER_STUB_BYTE: usize = 3;
const ENCRYPTED_SUBTYPES: [&str; 3] = ["encrypted", "pkcs7-mime", "x-pkcs7-mime"];
const SIGNATURE_SUBTYPES: [&str; 3] = ["pgp-signature", "pkcs7-signature", "x-pkcs7-signature"];
const PGP_MESSAGE: &str = "-----BEGIN PGP MESSAGE-----";

enum Content {
    Plain(String),
    Html(Box<Document>),
}

impl Content {
    fn text(&self) -> &str {
        match self {
            Self::Plain(text) => text.trim(),
            Self::Html(page) => page.text(),
        }
    }
}

/// `encoding` is that of text which declares none.
pub(super) fn read(raw: &[u8], encoding: Option<Encoding>, thread: &mut Thread) -> Result<()> {
    let raw = nesting::mask_attached_messages(raw)?;
    let parsed = MessageParser::default().parse(&*raw);
    let message = parsed.ok_or_else(|| Error::damaged("it has no headers"))?;
    refuse_unreadable(message.root_part())?;
    let contents = contents(&message, encoding)?;
    if contents.iter().any(|content| content.text().starts_with(PGP_MESSAGE)) {
        return Err(encrypted());
    }
    let date = message.date().map(|date| date.to_rfc822());
    thread.headers(message.from().map(names), message.to().map(names), date, message.subject());
    let invalid = |content: &Content| content.text().matches(char::REPLACEMENT_CHARACTER).count();
    if let count @ 1.. = contents.iter().map(invalid).sum::<usize>() {
        thread
            .omissions
            .push(format!("characters ({count}): they are not valid in the message's charset"));
    }
    for content in contents {
        match content {
            Content::Plain(text) => thread.plain(&text),
            Content::Html(page) => thread.html(&page),
        }
    }
    thread.omissions.extend(unread_parts(&message));
    Ok(())
}

pub(super) fn has_headers(raw: &[u8]) -> bool {
    MessageParser::default().parse_headers(raw).is_some_and(|message| {
        message.from().or(message.to()).is_some()
            || message.subject().is_some()
            || message.content_type().is_some()
    })
}

fn encrypted() -> Error {
    Error::Encrypted("the message is encrypted; save it decrypted from your mail program".into())
}

fn refuse_unreadable(part: &MessagePart) -> Result<()> {
    match attribute(part, "smime-type") {
        Some("signed-data") => Err(Error::Unreadable(
            "its text is inside its signature; unwrap it with: openssl smime -verify -noverify -in FILE".into(),
        )),
        _ if ENCRYPTED_SUBTYPES.contains(&subtype(part)) => Err(encrypted()),
        _ => Ok(()),
    }
}

fn subtype<'a>(part: &'a MessagePart) -> &'a str {
    part.content_type().and_then(|content_type| content_type.subtype()).unwrap_or("plain")
}

fn attribute<'a>(part: &'a MessagePart, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

fn names(address: &Address) -> String {
    let names = address.iter().filter_map(|person| person.name().or(person.address()));
    names.collect::<Vec<_>>().join(", ")
}

/// The plain alternative, which marks its quotes best, unless it is only a stub.
fn contents(message: &Message, encoding: Option<Encoding>) -> Result<Vec<Content>> {
    let read = |ids: &[u32]| -> Result<Vec<Content>> {
        let parts = ids.iter().filter_map(|&id| message.part(id));
        parts.filter_map(|part| content(message, part, encoding).transpose()).collect()
    };
    let bytes = |all: &[Content]| all.iter().map(|content| content.text().len()).sum::<usize>();
    let plain = read(&message.text_body)?;
    if bytes(&plain) > LONGEST_STUB_BYTES {
        return Ok(plain);
    }
    let html = read(&message.html_body)?;
    Ok(if bytes(&html) > LEAST_HTML_BYTES_PER_STUB_BYTE * bytes(&plain) { html } else { plain })
}

fn content(
    message: &Message,
    part: &MessagePart,
    encoding: Option<Encoding>,
) -> Result<Option<Content>> {
    let (PartType::Text(decoded) | PartType::Html(decoded)) = &part.body else { return Ok(None) };
    let is_bare =
        part.encoding == mail_parser::Encoding::None && attribute(part, "charset").is_none();
    let raw = message.raw_message.get(part.offset_body as usize..part.offset_end as usize);
    let decoded: Cow<str> = match encoding.zip(raw).filter(|_| is_bare) {
        Some((encoding, raw)) => encoding.decode(nesting::unmask(raw))?.into(),
        None => decoded.as_ref().into(),
    };
    let has_attribute =
        |name, value| attribute(part, name).is_some_and(|found| found.eq_ignore_ascii_case(value));
    Ok(Some(match part.body {
        PartType::Html(_) => Content::Html(read_mail(&decoded)?.into()),
        _ if has_attribute("format", "flowed") => {
            Content::Plain(text::cleaned(&text::unflowed(&decoded, has_attribute("delsp", "yes"))))
        }
        _ => Content::Plain(text::cleaned(&decoded)),
    }))
}

/// A note on each part that is not read: attachments, and parts that are damaged.
fn unread_parts<'a>(message: &'a Message) -> impl Iterator<Item = String> + 'a {
    let in_body: foldhash::HashSet<_> =
        message.text_body.iter().chain(&message.html_body).collect();
    message.attachments.iter().filter_map(move |id| {
        let part = message.part(*id)?;
        let is_attached =
            part.content_disposition().is_some_and(|disposition| disposition.is_attachment());
        let is_decoration = part.content_id().is_some()
            && part.is_content_type("image", subtype(part))
            && !is_attached;
        let is_body = in_body.contains(id) && part.is_text();
        if part.is_encoding_problem {
            return Some("a part of the message: it is damaged or cut off".into());
        }
        let is_message = ["rfc822", "global"].contains(&subtype(part));
        let inner = is_message.then(|| MessageParser::default().parse_headers(part.contents()));
        let inner = inner.flatten();
        let name = part.attachment_name().or_else(|| inner.as_ref()?.subject());
        let name =
            name.map_or_else(|| format!("of type {}", subtype(part)), |name| format!("{name:?}"));
        (!is_body && !is_decoration && !SIGNATURE_SUBTYPES.contains(&subtype(part)))
            .then(|| format!("attachment {name}: attachments are not read"))
    })
}
