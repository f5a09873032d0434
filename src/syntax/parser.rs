//! Runs tree-sitter's parser, within a limit of work.

use std::cell::RefCell;
use std::ops::ControlFlow;

use itertools::Itertools;
use tree_sitter::{InputEdit, Language, ParseOptions, ParseState, Parser, Point, Tree};

/// The parser reports progress about every hundred steps, and takes less than one step a byte on sound text. Counting
/// reports instead of seconds gives up on the same files on every machine.
const BYTES_PER_REPORT: usize = 4;
const FREE_REPORTS: usize = 10_000;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
}

/// Takes over what has not changed of an `earlier` tree.
pub(super) fn parse(grammar: &Language, source: &str, earlier: Option<&Tree>) -> Option<Tree> {
    let mut reports = FREE_REPORTS + source.len() / BYTES_PER_REPORT;
    let mut progress = |_: &ParseState| {
        reports = reports.saturating_sub(1);
        if reports == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PARSER.with_borrow_mut(|parser| {
        parser.set_language(grammar).ok()?;
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(&mut |at, _| source.as_bytes().get(at..).unwrap_or_default(), earlier, Some(options))
    })
}

/// Tells the tree of `old` which bytes are others in `new`, which is as long.
pub(super) fn mark_changes(tree: &mut Tree, old: &str, new: &str) {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let changed = old.iter().zip(new).positions(|(before, after)| before != after).map(|at| at..at + 1);
    let runs =
        changed.coalesce(|one, next| if one.end == next.start { Ok(one.start..next.end) } else { Err((one, next)) });
    let (mut done, mut point) = (0, Point::default());
    for run in runs {
        let start_position = after(point, &new[done..run.start]);
        (done, point) = (run.end, after(start_position, &new[run.clone()]));
        tree.edit(&InputEdit {
            start_byte: run.start,
            old_end_byte: run.end,
            new_end_byte: run.end,
            start_position,
            old_end_position: after(start_position, &old[run]),
            new_end_position: point,
        });
    }
}

/// Where `text` ends if it starts at `point`.
fn after(point: Point, text: &[u8]) -> Point {
    match memchr::memrchr(b'\n', text) {
        Some(last) => Point::new(point.row + memchr::memchr_iter(b'\n', text).count(), text.len() - last - 1),
        None => Point::new(point.row, point.column + text.len()),
    }
}
