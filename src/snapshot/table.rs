//! Tables of numbers, each column as many bits wide as its largest value needs.

use std::io;

use serde::{Deserialize, Serialize};

use super::blocks::{BlockWriter, Blocks, Damaged, OrDamaged, Span};

const MAX_COLUMNS: usize = 18;
/// A cell is read as eight bytes, which may reach past the last row.
const PADDING: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Shape {
    rows: u32,
    /// In bits. Rows follow each other without a gap.
    stride: u16,
    /// The bit at which each column starts, and its width.
    columns: [(u16, u8); MAX_COLUMNS],
}

impl Shape {
    /// The bytes that hold a row, and the bit of the first at which it starts.
    #[inline]
    fn extent(&self, row: u32) -> (usize, usize, u16) {
        if row >= self.rows {
            Damaged::raise();
        }
        let start = row as usize * usize::from(self.stride);
        (start / 8, (start + usize::from(self.stride)) / 8 + PADDING, (start % 8) as u16)
    }
}

/// One row of a table.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    bytes: &'a [u8],
    shift: u16,
    shape: &'a Shape,
}

impl Row<'_> {
    #[inline]
    pub fn get(self, column: usize) -> u32 {
        let (bit, width) = self.shape.columns[column];
        let bit = bit + self.shift;
        let word = self.bytes.get(usize::from(bit / 8)..).and_then(<[u8]>::first_chunk).or_damaged();
        ((u64::from_le_bytes(*word) >> (bit % 8)) & ((1 << (width & 63)) - 1)) as u32
    }

    #[inline]
    pub fn cells<const N: usize>(self) -> [u32; N] {
        std::array::from_fn(|column| self.get(column))
    }
}

/// A table in memory.
#[derive(Debug, Default)]
pub(super) struct Packed {
    shape: Shape,
    bytes: Vec<u8>,
}

impl Packed {
    pub fn of<const N: usize>(rows: &[[u32; N]]) -> Self {
        let mut table = Self::for_values(rows.iter().fold([0; N], merge_bits), rows.len());
        rows.iter().for_each(|row| table.push(row));
        table
    }

    /// An empty table whose columns have room for `largest`.
    pub fn for_values<const N: usize>(largest: [u32; N], capacity: usize) -> Self {
        let mut shape = Shape::default();
        let mut bit = 0;
        for (column, value) in largest.into_iter().enumerate() {
            let width = (u32::BITS - value.leading_zeros()) as u8;
            shape.columns[column] = (bit, width);
            bit += u16::from(width);
        }
        shape.stride = bit;
        Self { bytes: vec![0; capacity * usize::from(shape.stride) / 8 + PADDING], shape }
    }

    #[inline]
    pub fn push<const N: usize>(&mut self, row: &[u32; N]) {
        let start = self.shape.rows as usize * usize::from(self.shape.stride);
        let (mut at, mut bits) = (start / 8, (start % 8) as u8);
        let mut word = u64::from(self.bytes[at]);
        for (&value, &(_, width)) in row.iter().zip(&self.shape.columns) {
            debug_assert!(u64::from(value) >> width == 0, "a value is too wide for its column");
            word |= u64::from(value) << bits;
            bits += width;
            self.bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
            at += usize::from(bits / 8);
            word >>= bits & !7;
            bits &= 7;
        }
        self.shape.rows += 1;
    }

    pub fn len(&self) -> u32 {
        self.shape.rows
    }

    /// The largest value that fits in each column.
    pub fn limits<const N: usize>(&self) -> [u32; N] {
        std::array::from_fn(|column| ((1u64 << self.shape.columns[column].1) - 1) as u32)
    }

    #[inline]
    pub fn row(&self, row: u32) -> Row<'_> {
        let (start, end, shift) = self.shape.extent(row);
        Row { bytes: &self.bytes[start..end], shift, shape: &self.shape }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|row| self.row(row))
    }

    pub fn write(&self, out: &mut BlockWriter) -> io::Result<Table> {
        Ok(Table { shape: self.shape.clone(), span: out.append([&*self.bytes])? })
    }
}

/// Values that need as many bits as the wider of `left` and `right`, column by column.
pub(super) fn merge_bits<const N: usize>(left: [u32; N], right: &[u32; N]) -> [u32; N] {
    std::array::from_fn(|column| left[column] | right[column])
}

/// A table in a layer.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Table {
    shape: Shape,
    span: Span,
}

impl Table {
    pub fn len(&self) -> u32 {
        self.shape.rows
    }

    #[inline]
    pub fn row<'a>(&'a self, blocks: &'a Blocks, row: u32) -> Row<'a> {
        let (start, end, shift) = self.shape.extent(row);
        Row { bytes: blocks.get(self.span.part(start, end)), shift, shape: &self.shape }
    }
}

/// The first number in `range` that is not `before`.
pub(super) fn partition_point(range: std::ops::Range<u32>, before: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (range.start, range.end);
    while low < high {
        let middle = low + (high - low) / 2;
        if before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}
