//! Unpacking a stream, through any chain of filters, up to a limit.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use weezl::{BitOrder, LzwStatus, decode::Decoder};

use super::Node;
use super::lexer::from_hex;
use crate::input::pdf::budget::{MAX_STREAM_BYTES, over_limit};
use crate::support::error::{Error, Result};

/// The work of setting up a filter.
const SETUP_WORK: usize = 4096;
const LZW_CHUNK_BYTES: usize = 16 << 10;
const TIFF_PREDICTOR: usize = 2;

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
            b"ASCII85Decode" | b"A85" => from_base_85(&data, &mut output),
            b"ASCIIHexDecode" | b"AHx" => {
                output = from_hex(&data);
                true
            }
            _ => return Err(damaged()),
        };
        work.spend(output.len())?;
        if output.len() > MAX_STREAM_BYTES {
            output.truncate(MAX_STREAM_BYTES);
            fault = Some(over_limit("an unpacked stream", MAX_STREAM_BYTES as u64));
        } else if !is_whole {
            fault = fault.or_else(|| Some(damaged()));
        }
        data = undo_prediction(output, settings).ok_or_else(damaged)?.into();
    }
    Ok(Unpacked { data, fault })
}

/// Adds to each byte what its neighbors predict, as in PNG or TIFF.
fn undo_prediction(data: Vec<u8>, settings: Node) -> Option<Vec<u8>> {
    let setting = |key, default| settings.get(key).count().unwrap_or(default);
    let predictor = setting("Predictor", 1);
    if predictor < TIFF_PREDICTOR {
        return Some(data);
    }
    let pixel_bits = setting("Colors", 1).checked_mul(setting("BitsPerComponent", 8))?;
    let width = pixel_bits.checked_mul(setting("Columns", 1))?.div_ceil(8).max(1);
    let (pixel, is_tagged) = (pixel_bits.div_ceil(8).max(1), predictor > TIFF_PREDICTOR);
    let mut output: Vec<u8> = Vec::with_capacity(data.len());
    for row in data.chunks(width + usize::from(is_tagged)) {
        let (tag, row) = if is_tagged { (row[0], &row[1..]) } else { (1, row) };
        for (column, byte) in row.iter().enumerate() {
            let back = |by: usize| output.len().checked_sub(by).map_or(0, |at| output[at] as i16);
            let [left, corner] =
                [pixel, width + pixel].map(|by| if column < pixel { 0 } else { back(by) });
            let up = back(width);
            let predicted = match tag {
                1 => left,
                2 => up,
                3 => (left + up) / 2,
                4 => {
                    [left, up, corner].into_iter().min_by_key(|n| (left + up - corner - n).abs())?
                }
                _ => 0,
            };
            output.push(byte.wrapping_add(predicted as u8));
        }
    }
    Some(output)
}

fn from_base_85(data: &[u8], output: &mut Vec<u8>) -> bool {
    let data = data.trim_ascii_start().strip_prefix(b"<~").unwrap_or(data);
    let mut digits = data.iter().take_while(|&&byte| byte != b'~').filter(|&&byte| byte > b' ');
    while output.len() <= MAX_STREAM_BYTES {
        let Some(&first) = digits.next() else { return true };
        // A short last group is filled with the highest digit. A `z` stands for a group of zeros.
        let (mut group, mut length) = ([first, b'u', b'u', b'u', b'u'], 0);
        if first == b'z' {
            (group, length) = ([b'!'; 5], 4);
        }
        for (place, &digit) in group[1 + length..].iter_mut().zip(&mut digits) {
            (*place, length) = (digit, length + 1);
        }
        let value = group.iter().fold(0, |sum, digit| 85 * sum + u64::from(digit - b'!'));
        let Ok(value) = u32::try_from(value) else { break };
        output.extend(&value.to_be_bytes()[..length]);
    }
    false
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
