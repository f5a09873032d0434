//! Records as aligned columns.

use std::io::{self, Write};

use itertools::Itertools;

use super::line;
use super::paint::{FAINT, Paint, clean};
use crate::answer::{Answer, Value};

/// A column with wider cells than this goes last, and those cells do not widen it.
const WIDEST: usize = 60;
/// A lone record that is longer than this is shown a field a line.
const LINE: usize = 100;

pub fn write(answer: &Answer, paint: Paint, out: &mut impl Write) -> io::Result<()> {
    let Some(first) = answer.rows.first() else { return Ok(()) };
    let column = |index: usize| answer.rows.iter().filter_map(move |row| row.fields.get(index));
    let (blocks, mut inline): (Vec<_>, Vec<_>) =
        (0..first.fields.len()).partition(|&index| column(index).any(|(name, value)| line::is_block(name, value)));
    let cell = |(name, value): &(std::sync::Arc<str>, Value)| clean(&line::cell(name, value)).into_owned();
    inline.sort_by_cached_key(|&index| column(index).any(|field| cell(field).chars().count() > WIDEST));

    let layout = inline.iter().map(|&index| {
        let widest = column(index).map(|field| cell(field).chars().count()).filter(|&width| width <= WIDEST).max();
        let is_numeric = column(index).all(|(_, value)| value.as_f64().is_some() || *value == Value::Null);
        (widest.unwrap_or(0).max(first.fields[index].0.chars().count()), is_numeric && inline.len() > 1)
    });
    let layout = layout.collect_vec();
    let align = |cells: &mut dyn Iterator<Item = String>| {
        let mut padded =
            cells.zip(&layout).map(
                |(cell, &(width, to_right))| {
                    if to_right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
                },
            );
        padded.join("  ").trim_end().to_owned()
    };

    let name = |index: usize| &*first.fields[index].0;
    let is_card = answer.rows.len() == 1
        && inline.len() > 1
        && align(&mut inline.iter().map(|&index| cell(&first.fields[index]))).len() > LINE;
    if is_card {
        let width = inline.iter().map(|&index| name(index).chars().count()).max().unwrap_or(0);
        for index in inline.drain(..).filter(|&index| first.fields[index].1 != Value::Null) {
            writeln!(
                out,
                "{}  {}",
                paint.styled(FAINT, format_args!("{:width$}", name(index))),
                cell(&first.fields[index])
            )?;
        }
    }
    // One column needs no heading, and without it the output can be piped.
    if inline.len() > 1 {
        let heading = align(&mut inline.iter().map(|&index| name(index).to_owned()));
        writeln!(out, "{}", paint.styled(FAINT, heading))?;
    }
    for row in &answer.rows {
        if !inline.is_empty() {
            writeln!(out, "{}", align(&mut inline.iter().filter_map(|&index| row.fields.get(index)).map(cell)))?;
        }
        for (_, value) in blocks.iter().filter_map(|&index| row.fields.get(index)) {
            line::block(value).lines().try_for_each(|text| writeln!(out, "  {}", clean(text)))?;
        }
    }
    Ok(())
}
