//! The container of a layer: bytes that are checked block by block, as they are first read.
//!
//! ```text
//! body | a checksum for each block of the body | header | body length | header length | checksum of the header
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::Mmap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const BLOCK: usize = 4096;

/// Stored bytes are not what was written.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the index is damaged")]
pub struct Damaged;

/// Runs `read`, and stops it if it meets damage.
///
/// Damage unwinds rather than returns, so that no accessor is fallible and no caller can go on with a wrong value.
pub fn guard<T>(read: impl FnOnce() -> T) -> Result<T, Damaged> {
    panic::catch_unwind(AssertUnwindSafe(read))
        .map_err(|payload| if payload.is::<Damaged>() { Damaged } else { panic::resume_unwind(payload) })
}

impl Damaged {
    /// Unwinds to the nearest [`guard`].
    #[cold]
    pub fn raise() -> ! {
        panic::resume_unwind(Box::new(Self))
    }
}

pub(super) trait OrDamaged<T> {
    fn or_damaged(self) -> T;
}

impl<T> OrDamaged<T> for Option<T> {
    #[inline]
    fn or_damaged(self) -> T {
        self.unwrap_or_else(|| Damaged::raise())
    }
}

impl<T, E> OrDamaged<T> for Result<T, E> {
    #[inline]
    fn or_damaged(self) -> T {
        self.unwrap_or_else(|_| Damaged::raise())
    }
}

/// A stretch of the body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Span {
    start: usize,
    len: usize,
}

impl Span {
    #[inline]
    pub fn part(self, start: usize, end: usize) -> Self {
        if start > end || end > self.len {
            Damaged::raise();
        }
        Self { start: self.start.saturating_add(start), len: end - start }
    }
}

pub(super) enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    pub fn map(file: &File) -> io::Result<Self> {
        // SAFETY: tql replaces a layer's file and never writes to it again. `Index` drops the map if another program did.
        unsafe { Mmap::map(file) }.map(Self::Mapped)
    }

    #[inline]
    fn all(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}

pub(super) struct Blocks {
    bytes: Bytes,
    body: usize,
    header: Span,
    checked: Box<[AtomicBool]>,
}

impl Blocks {
    pub fn open(bytes: Bytes) -> Option<Self> {
        let (rest, [body, header, checksum]) = bytes.all().split_last_chunk::<24>().map(|(rest, trailer)| {
            (rest, std::array::from_fn(|index| u64::from_le_bytes(trailer.as_chunks().0[index])))
        })?;
        let (body, len) = (usize::try_from(body).ok()?, usize::try_from(header).ok()?);
        let blocks = body.div_ceil(BLOCK);
        let start = body.checked_add(blocks * 8)?;
        if start.checked_add(len)? != rest.len() || xxh3_64(&rest[start..]) != checksum {
            return None;
        }
        let checked = (0..blocks).map(|_| AtomicBool::new(false)).collect();
        Some(Self { bytes, body, header: Span { start, len }, checked })
    }

    pub fn header(&self) -> &[u8] {
        &self.bytes.all()[self.header.start..][..self.header.len]
    }

    pub fn size(&self) -> u64 {
        self.bytes.all().len() as u64
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[u8] {
        let end = span.start.saturating_add(span.len);
        let bytes = self.bytes.all()[..self.body].get(span.start..end).or_damaged();
        for block in span.start / BLOCK..end.div_ceil(BLOCK) {
            if !self.checked[block].load(Ordering::Relaxed) {
                self.check(block);
            }
        }
        bytes
    }

    #[cold]
    fn check(&self, block: usize) {
        let (body, checksums) = self.bytes.all().split_at(self.body);
        let bytes = &body[block * BLOCK..body.len().min((block + 1) * BLOCK)];
        if checksum(block, bytes) != checksums.as_chunks().0[block] {
            Damaged::raise();
        }
        self.checked[block].store(true, Ordering::Relaxed);
    }
}

fn checksum(block: usize, bytes: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(bytes, block as u64).to_le_bytes()
}

/// Writes a container from front to back.
pub(super) struct BlockWriter<'a> {
    out: &'a mut (dyn Write + Send),
    pending: Vec<u8>,
    written: usize,
    checksums: Vec<[u8; 8]>,
}

impl<'a> BlockWriter<'a> {
    const BUFFER: usize = 64 * BLOCK;

    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { out, pending: Vec::with_capacity(Self::BUFFER), written: 0, checksums: Vec::new() }
    }

    /// Appends `parts` as one span.
    pub fn append<'p>(&mut self, parts: impl IntoIterator<Item = &'p [u8]>) -> io::Result<Span> {
        let start = self.written + self.pending.len();
        for mut part in parts {
            while let Some(head) = part.split_off(..Self::BUFFER - self.pending.len()) {
                self.pending.extend_from_slice(head);
                self.flush()?;
            }
            self.pending.extend_from_slice(part);
        }
        let len = self.written + self.pending.len() - start;
        // Tables hold offsets into spans as 32-bit numbers.
        u32::try_from(len).map_err(|_| io::Error::other("a part of the index would exceed 4 GB"))?;
        Ok(Span { start, len })
    }

    fn flush(&mut self) -> io::Result<()> {
        for block in self.pending.chunks(BLOCK) {
            self.checksums.push(checksum(self.checksums.len(), block));
        }
        self.out.write_all(&self.pending)?;
        self.written += self.pending.len();
        self.pending.clear();
        Ok(())
    }

    /// Ends the container with the header that `header` makes from a hash of the body.
    pub fn finish(mut self, header: impl FnOnce(u64) -> Vec<u8>) -> io::Result<()> {
        self.flush()?;
        let checksums = self.checksums.as_flattened();
        let header = header(xxh3_64(checksums));
        let trailer = [self.written as u64, header.len() as u64, xxh3_64(&header)].map(u64::to_le_bytes);
        self.out.write_all(&[checksums, &header, trailer.as_flattened()].concat())
    }
}
