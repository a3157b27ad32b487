//! Unpacking a stream, through any chain of filters, up to a limit.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use unpdf::parser::raw::{PdfDict, PdfObject, PdfStream, stream};
use weezl::{BitOrder, LzwStatus, decode::Decoder};

use super::Node;
use crate::input::pdf::budget::{MAX_STREAM_BYTES, over_limit};
use crate::support::error::{Error, Result};

/// The work of setting up a filter.
const SETUP_WORK: usize = 4096;
const LZW_CHUNK_BYTES: usize = 16 << 10;
const PREDICTOR_KEYS: [&str; 4] = ["Predictor", "Columns", "Colors", "BitsPerComponent"];

/// As much of a stream as could be unpacked, and why that is not all.
#[derive(Default)]
pub(in crate::input::pdf) struct Unpacked<'a> {
    pub data: Cow<'a, [u8]>,
    pub fault: Option<Error>,
}

pub(super) fn damaged() -> Error {
    Error::damaged("a stream of the PDF cannot be unpacked")
}

pub(super) fn unpack<'a>(stream: Node, mut data: Cow<'a, [u8]>) -> Result<Unpacked<'a>> {
    let work = &stream.file.budget.work;
    work.spend(data.len())?;
    let (mut fault, mut settings) = (None, stream.get("DecodeParms").one_or_many());
    for filter in stream.get("Filter").one_or_many() {
        work.spend(SETUP_WORK)?;
        let settings = settings.next().unwrap_or(stream.get("DecodeParms"));
        if data.trim_ascii().is_empty() || filter.name() == b"Crypt" {
            continue;
        }
        let mut output = Vec::new();
        let is_whole = match filter.name() {
            b"FlateDecode" | b"Fl" => inflate(&data, &mut output),
            b"LZWDecode" | b"LZW" => expand_lzw(&data, settings, &mut output),
            b"RunLengthDecode" | b"RL" => expand_runs(&data, &mut output),
            b"ASCII85Decode" | b"A85" | b"ASCIIHexDecode" | b"AHx" => {
                let data = &data[..data.len().min(MAX_STREAM_BYTES + 1)];
                output = by_unpdf(filter, settings, data)?;
                data.len() <= MAX_STREAM_BYTES
            }
            _ => return Err(damaged()),
        };
        work.spend(output.len())?;
        let is_predicted = settings.get("Predictor").number().is_some_and(|kind| kind > 1.0);
        if output.len() > MAX_STREAM_BYTES {
            output.truncate(if is_predicted { 0 } else { MAX_STREAM_BYTES });
            fault = Some(over_limit("an unpacked stream", MAX_STREAM_BYTES as u64));
        } else if !is_whole {
            output.truncate(if is_predicted { 0 } else { output.len() });
            fault = fault.or_else(|| Some(damaged()));
        } else if is_predicted {
            output = by_unpdf(filter, settings, &data)?;
        }
        data = output.into();
    }
    Ok(Unpacked { data, fault })
}

/// Unpacks with `unpdf`. Its limit is far above ours, so it gets only data that is known to stay small.
fn by_unpdf(filter: Node, settings: Node, data: &[u8]) -> Result<Vec<u8>> {
    let keys = PREDICTOR_KEYS.into_iter().chain(["EarlyChange"]);
    let settings =
        keys.filter_map(|key| Some((key.into(), PdfObject::Integer(settings.get(key).integer()?))));
    let dict = PdfDict::from([
        ("Filter".into(), PdfObject::Name(filter.name().into())),
        ("DecodeParms".into(), PdfObject::Dict(settings.collect())),
    ]);
    stream::decompress(&PdfStream { dict, raw_data: data.into() }).map_err(|_| damaged())
}

fn inflate(data: &[u8], output: &mut Vec<u8>) -> bool {
    let limit = MAX_STREAM_BYTES as u64 + 1;
    // Some writers leave out zlib's header.
    ZlibDecoder::new(data).take(limit).read_to_end(output).is_ok()
        || output.is_empty() && DeflateDecoder::new(data).take(limit).read_to_end(output).is_ok()
}

fn expand_lzw(mut data: &[u8], settings: Node, output: &mut Vec<u8>) -> bool {
    let mut decoder = match settings.get("EarlyChange").integer() {
        Some(0) => Decoder::new(BitOrder::Msb, u8::BITS as u8),
        _ => Decoder::with_tiff_size_switch(BitOrder::Msb, u8::BITS as u8),
    };
    let mut chunk = vec![0; LZW_CHUNK_BYTES];
    while output.len() <= MAX_STREAM_BYTES {
        let step = decoder.decode_bytes(data, &mut chunk);
        data = &data[step.consumed_in..];
        output.extend(&chunk[..step.consumed_out]);
        if !matches!(step.status, Ok(LzwStatus::Ok)) {
            return step.status.is_ok();
        }
    }
    false
}

fn expand_runs(mut data: &[u8], output: &mut Vec<u8>) -> bool {
    while output.len() <= MAX_STREAM_BYTES {
        match *data {
            [] | [128, ..] => return true,
            [length @ ..128, ref rest @ ..] if rest.len() > length.into() => {
                let (literal, rest) = rest.split_at(usize::from(length) + 1);
                output.extend(literal);
                data = rest;
            }
            [length @ 129..=255, byte, ref rest @ ..] => {
                output.resize(output.len() + 257 - usize::from(length), byte);
                data = rest;
            }
            _ => break,
        }
    }
    false
}
