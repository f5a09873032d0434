//! Encodings of what has no fixed shape: bincode for structures, varints for numbers and strings.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::blocks::OrDamaged;

/// The most bytes that a varint takes.
pub(super) const LONGEST_NUMBER: usize = 5;

fn bincode_config() -> impl Config {
    config::standard().with_limit::<{ 1 << 30 }>()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode_config()).expect("plain data always encodes")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::serde::decode_from_slice(bytes, bincode_config()).ok().map(|(value, _)| value)
}

/// Favours speed over size.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 1)
}

pub fn decompress(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec(bytes).or_damaged()
}

pub(super) fn push_number(out: &mut Vec<u8>, mut number: u32) {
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
pub(super) struct Cursor<'a>(pub &'a [u8]);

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
