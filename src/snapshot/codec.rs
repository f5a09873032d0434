//! Encodings of what has no fixed shape: bincode for structures, varints for numbers and strings.

use std::cell::RefCell;

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{CParameter, get_frame_content_size};

use super::blocks::OrDamaged;

/// Bytes that claim to decode to more than this are damaged.
const LARGEST: usize = 1 << 30;

fn bincode_config() -> impl Config {
    config::standard().with_limit::<LARGEST>()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode_config()).expect("plain data always encodes")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    decode_first(bytes).map(|(value, _)| value)
}

/// The value that `bytes` start with, and the rest of them.
pub fn decode_first<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    bincode::serde::decode_from_slice(bytes, bincode_config()).ok().map(|(value, read)| (value, &bytes[read..]))
}

thread_local! {
    // Setting one up costs more than a small file does.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(compressor().expect("the settings are valid"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

fn compressor() -> std::io::Result<Compressor<'static>> {
    let mut compressor = Compressor::new(4)?;
    // Facts repeat in short runs.
    compressor.set_parameter(CParameter::MinMatch(4))?;
    Ok(compressor)
}

/// Favours speed over size.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(bytes)).expect("any bytes compress")
}

pub fn decompress(bytes: &[u8]) -> Vec<u8> {
    let size = get_frame_content_size(bytes).ok().flatten().filter(|&size| size <= LARGEST as u64).or_damaged();
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(bytes, size as usize)).or_damaged()
}

pub fn push_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(super) fn push_text(out: &mut Vec<u8>, text: &str) {
    push_number(out, text.len() as u32);
    out.extend_from_slice(text.as_bytes());
}

/// Reads back a run of numbers and strings.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.0.split_off_first()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    #[inline]
    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length)
    }

    #[inline]
    pub fn text(&mut self) -> Option<&'a str> {
        self.bytes().map(|bytes| str::from_utf8(bytes).or_damaged())
    }

    /// The strings that remain after the first `skip`.
    pub fn texts(mut self, skip: usize) -> impl Iterator<Item = &'a str> {
        for _ in 0..skip {
            self.bytes();
        }
        std::iter::from_fn(move || self.text())
    }
}
