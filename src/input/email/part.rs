//! One part of a MIME message: its type, its decoded content, and the parts inside it.
//!
//! The library decodes fields, charsets and base64. Its parser of whole messages is not used, since
//! it sets no limit to the number of parts or to their nesting.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, HeaderValue};
use memchr::memmem;

use crate::input::decode::Encoding;
use crate::input::plain::mail::{Entity, byte_lines, decode_quoted_printable};
use crate::support::error::Result;
use crate::support::typography::fold_spaces;

/// The library's time grows with the square of the number of a field's parameters.
const MOST_PARAMETER_BYTES: usize = 8 << 10;

/// What is known of how the whole file was saved.
#[derive(Clone, Copy)]
pub(super) struct Saving {
    /// That of a part that declares none.
    pub encoding: Option<Encoding>,
    /// Whether it was saved again as text, which a byte-order mark shows.
    pub is_decoded: bool,
}

pub(super) struct Part<'a> {
    pub entity: Entity<'a>,
    content_type: Option<ContentType<'static>>,
    disposition: Option<ContentType<'static>>,
}

impl<'a> Part<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let entity = Entity::new(bytes);
        let parse = |name: &str| {
            let value = entity.field(name)?;
            let value =
                [value[..value.len().min(MOST_PARAMETER_BYTES)].trim_ascii_end(), b"\n"].concat();
            MessageStream::new(&value).parse_content_type().into_owned().into_content_type()
        };
        Self {
            entity,
            content_type: parse("content-type"),
            disposition: parse("content-disposition"),
        }
    }

    /// A field's value, decoded and on one line.
    pub fn field(&self, name: &str) -> Option<String> {
        let value = [self.entity.field(name)?.trim_ascii_end(), b"\n"].concat();
        match MessageStream::new(&value).parse_unstructured() {
            HeaderValue::Text(text) => Some(fold_spaces(text.replace('\0', "").trim()).into()),
            _ => None,
        }
    }

    /// The type and the subtype, if it names both.
    pub fn media_type(&self) -> Option<(&str, &str)> {
        let content_type = self.content_type.as_ref()?;
        Some((content_type.ctype(), content_type.subtype()?))
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.content_type.as_ref()?.attribute(name)
    }

    pub fn has_parameter(&self, name: &str, value: &str) -> bool {
        self.parameter(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    }

    pub fn file_name(&self) -> Option<&str> {
        let disposed = self.disposition.as_ref().and_then(|found| found.attribute("filename"));
        disposed.or_else(|| self.parameter("name"))
    }

    pub fn is_marked_as_attachment(&self) -> bool {
        self.disposition.as_ref().is_some_and(ContentType::is_attachment)
    }

    /// Whether a mail program lists it as a file, and does not show it.
    pub fn is_attachment(&self) -> bool {
        self.is_marked_as_attachment() || self.disposition.is_none() && self.file_name().is_some()
    }

    pub fn is_encoded_as(&self, name: &str) -> bool {
        let field = self.entity.field("content-transfer-encoding");
        field.is_some_and(|value| value.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn is_transfer_encoded(&self) -> bool {
        self.is_encoded_as("base64") || self.is_encoded_as("quoted-printable")
    }

    /// The charset that it declares, unless the whole file was decoded, and its text with that.
    pub fn charset(&self, saving: Saving) -> Option<&str> {
        self.parameter("charset").filter(|_| !saving.is_decoded || self.is_transfer_encoded())
    }

    /// The content, and what follows it that is not base64, such as a mailing list's footer.
    pub fn decoded(&self) -> (Cow<'a, [u8]>, &'a [u8]) {
        let body = self.entity.body;
        if self.is_encoded_as("quoted-printable") {
            return (decode_quoted_printable(body).into(), &[]);
        } else if !self.is_encoded_as("base64") {
            return (body.into(), &[]);
        }
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        let encoded = byte_lines(body).take_while(|line| line.trim_ascii().iter().all(is_digit));
        let (encoded, rest) = body.split_at(encoded.map(<[u8]>::len).sum());
        base64_decode(encoded).map_or((Cow::default(), body), |bytes| (bytes.into(), rest))
    }

    /// `bytes` in the part's charset.
    pub fn text(&self, bytes: &[u8], saving: Saving) -> Result<String> {
        let decoder = self.charset(saving).and_then(|name| charset_decoder(name.as_bytes()));
        let mut text = match (decoder, saving.encoding) {
            (Some(decode), _) => decode(bytes),
            (None, Some(encoding)) => encoding.decode(bytes.into())?,
            (None, None) => String::from_utf8_lossy(bytes).into(),
        };
        if text.contains('\0') {
            text.retain(|c| c != '\0');
        }
        Ok(text)
    }

    /// The parts of a multipart, each with whether its end was found.
    pub fn children(&self) -> impl Iterator<Item = (&'a [u8], bool)> {
        let body = self.entity.body;
        let boundary = self.parameter("boundary").unwrap_or_default().as_bytes();
        let dashes =
            memmem::find_iter(body, b"--").filter(move |&at| at == 0 || body[at - 1] == b'\n');
        // Where each delimiter's line starts and ends, and whether it is the last.
        let mut delimiters = dashes.filter_map(move |at| {
            let line = byte_lines(&body[at..]).next()?;
            let rest = line[2..].strip_prefix(boundary)?.trim_ascii();
            matches!(rest, b"" | b"--").then_some((at, at + line.len(), !rest.is_empty()))
        });
        let mut open = delimiters.next();
        std::iter::from_fn(move || {
            let (_, start, _) = open.filter(|&(.., is_last)| !is_last)?;
            open = delimiters.next();
            let Some((end, ..)) = open else { return Some((&body[start..], false)) };
            let child = body[start..end].strip_suffix(b"\n").unwrap_or_default();
            Some((child.strip_suffix(b"\r").unwrap_or(child), true))
        })
    }
}
