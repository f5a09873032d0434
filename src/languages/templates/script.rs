//! Rewrites a template, by its table, to the script that it amounts to.

use std::ops::Range;

use super::table::{Choice, Mode, Rule, Table};
use crate::languages::{file_name, folder_of};

/// A rule that would nest deeper is passed over, and its text stays a mention.
const MAX_DEPTH: usize = 100;
/// The same for a group that is read within a group.
const MAX_READINGS: usize = 12;
const MAIN: &str = "main";

/// Code in a language that has a grammar, and where each piece of it comes from.
#[derive(Default)]
pub struct Script {
    pub text: String,
    pub pieces: Vec<Piece>,
    /// The parts of the template that the script accounts for, in order.
    pub covered: Vec<Range<u32>>,
}

/// A stretch of a script, and where it comes from.
#[derive(Clone, Copy)]
pub struct Piece {
    pub at: u32,
    pub from: u32,
    /// Its length if it is a copy, or else 0.
    pub copied: u32,
}

impl Script {
    /// Reads a part of the `text` of the file at `path`.
    pub fn read(table: &str, text: &str, part: Range<usize>, path: &str) -> Self {
        let (table, (sections, blocks, covered)) = (Table::named(table), Default::default());
        let mut reader = Reader { table, text, sections, blocks, covered, readings: 0 };
        reader.read(part.clone(), "text", MAIN);
        while !reader.blocks.is_empty() {
            reader.close(part.end);
        }
        let (mut script, mut at) = (Self::default(), part.start);
        let stem = identifier(file_name(path).split('.').next().unwrap_or_default());
        let folder = folder_of(path).split('/').map(identifier).collect::<Vec<_>>().join(".");
        for piece in table.script.replace("{stem}", &stem).replace("{folder}", &folder).split_inclusive('}') {
            let named = piece.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'));
            let named =
                named.filter(|(_, name)| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase()));
            script.push(named.map_or(piece, |(before, _)| before), at, false);
            if let Some((_, name)) = named {
                script.append(reader.section(name));
                at = if name == MAIN { part.end.saturating_sub(1) } else { at };
            }
        }
        script.covered = merged(reader.covered);
        script
    }

    /// The template's code where it stands, with all else blank.
    pub fn in_place(&self, text: &str) -> String {
        let mut bytes: Vec<u8> = text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
        for piece in self.pieces.iter().filter(|piece| piece.copied > 0) {
            let range = piece.from as usize..(piece.from + piece.copied) as usize;
            bytes.get_mut(range.end).into_iter().filter(|after| **after == b' ').for_each(|after| *after = b';');
            bytes[range.clone()].copy_from_slice(&text.as_bytes()[range]);
        }
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// The offset in the template that one in the script stands for.
    pub fn origin(&self, byte: u32) -> u32 {
        self.piece(byte).map_or(0, |piece| piece.from + (byte - piece.at).min(piece.copied))
    }

    pub fn is_made_up(&self, byte: u32) -> bool {
        self.piece(byte).is_some_and(|piece| piece.copied == 0)
    }

    fn piece(&self, byte: u32) -> Option<&Piece> {
        self.pieces[..self.pieces.partition_point(|piece| piece.at <= byte)].last()
    }

    fn push(&mut self, text: &str, from: usize, is_copy: bool) {
        if !text.is_empty() {
            let copied = if is_copy { text.len() as u32 } else { 0 };
            self.pieces.push(Piece { at: self.text.len() as u32, from: from as u32, copied });
            self.text.push_str(text);
        }
    }

    fn append(&mut self, other: &Self) {
        let start = self.text.len() as u32;
        self.pieces.extend(other.pieces.iter().map(|piece| Piece { at: start + piece.at, ..*piece }));
        self.text.push_str(&other.text);
    }
}

struct Reader<'t> {
    table: &'static Table,
    text: &'t str,
    sections: Vec<(String, Script)>,
    /// What ends each open block, and in which section.
    blocks: Vec<(&'static str, &'static str)>,
    covered: Vec<Range<u32>>,
    readings: usize,
}

/// A mode that was entered.
#[derive(Clone, Copy)]
struct Frame<'t> {
    mode: &'static Mode,
    section: &'static str,
    then: &'static str,
    element: Option<&'t str>,
}

impl<'t> Reader<'t> {
    fn read(&mut self, part: Range<usize>, mode: &str, section: &'static str) {
        let mut frames = vec![Frame { mode: self.table.mode(mode), section, then: "", element: None }];
        let (text, base) = (&self.text.as_bytes()[part.clone()], part.start);
        let (mut at, mut stalls) = (0, 0);
        while let Some(&Frame { mode, section, .. }) = frames.last().filter(|_| at < text.len()) {
            // Rules that take no text could hand on to each other for ever.
            let found = mode.regex.captures_at(text, at).filter(|_| stalls < 2 * MAX_DEPTH);
            if mode.is_code {
                self.copy(base + at..base + found.as_ref().map_or(text.len(), |it| it.get_match().start()), section);
            }
            let Some(found) = found else { break };
            let chosen = mode.choices.iter().find(|choice| found.get(choice.whole).is_some());
            let Some(&Choice { rule, whole, next }) = chosen else { break };
            let (matched, next) = (found.get_match(), next.and_then(|next| found.get(next)));
            let is_too_deep = rule.enter.is_some() && frames.len() > MAX_DEPTH;
            let end = next.filter(|_| !is_too_deep).map_or(matched.end(), |next| next.start());
            (stalls, at) = (if end == at { stalls + 1 } else { 0 }, end);
            if !is_too_deep {
                self.covered.extend(rule.quiet.then(|| (base + matched.start()) as u32..(base + end) as u32));
                let group = |number| found.get(whole + number).map(|it| base + it.start()..base + it.end());
                self.apply(rule, &group, &mut frames);
                if let Some(mode) = &rule.nested {
                    let depth = indentation(self.text.as_bytes(), base + matched.start());
                    at += nested_length(&text[end..], depth);
                    self.covered.extend(rule.quiet.then(|| (base + end) as u32..(base + at) as u32));
                    self.read_within(base + end..base + at, mode, section);
                    self.section(section).push(rule.then.as_str(), (base + at).saturating_sub(1), false);
                }
            }
        }
        self.leave(&mut frames, 1, part.end.saturating_sub(1));
    }

    fn read_within(&mut self, part: Range<usize>, mode: &str, section: &'static str) {
        if self.readings < MAX_READINGS {
            self.readings += 1;
            self.read(part, mode, section);
            self.readings -= 1;
        }
    }

    fn apply(
        &mut self,
        rule: &'static Rule,
        group: &dyn Fn(usize) -> Option<Range<usize>>,
        frames: &mut Vec<Frame<'t>>,
    ) {
        let (at, top) = (group(0).unwrap_or_default().start, frames.len() - 1);
        let section = rule.into.as_deref().unwrap_or(frames[top].section);
        let element = group(1).filter(|_| rule.element).and_then(|name| self.text.get(name));
        if rule.closes {
            self.close(at);
        }
        let mut rest = &rule.put[..];
        while let Some((before, number, mode, after)) = placeholder(rest) {
            self.section(section).push(before, at, false);
            match (group(number), mode) {
                (Some(part), Some(mode)) => self.read_within(part, mode, section),
                (Some(part), None) => self.copy(part, section),
                _ => {}
            }
            rest = after;
        }
        self.section(section).push(rest, at, false);
        self.blocks.extend(rule.opens.as_deref().map(|end| (end, section)));
        if let Some(mode) = &rule.go {
            frames[top].mode = self.table.mode(mode);
        }
        if let Some(mode) = &rule.enter {
            frames.push(Frame { mode: self.table.mode(mode), section, then: &rule.then, element });
        } else if rule.leave && rule.element {
            // It also ends the elements within it that were left open.
            let inner = frames.iter().rev().take_while(|it| it.element.is_some()).position(|it| it.element == element);
            self.leave(frames, inner.map_or(top + 1, |inner| top - inner), at);
        } else if rule.leave {
            self.leave(frames, top.max(1), at);
        }
    }

    fn leave(&mut self, frames: &mut Vec<Frame>, kept: usize, at: usize) {
        frames.drain(kept..).rev().for_each(|frame| self.section(frame.section).push(frame.then, at, false));
    }

    fn close(&mut self, at: usize) {
        self.blocks.pop().into_iter().for_each(|(end, section)| self.section(section).push(end, at, false));
    }

    fn copy(&mut self, part: Range<usize>, section: &str) {
        let Some(text) = self.text.get(part.clone()) else { return };
        self.section(section).push(text, part.start, true);
        self.covered.push(part.start as u32..part.end as u32);
    }

    fn section(&mut self, name: &str) -> &mut Script {
        let place = self.sections.iter().position(|(known, _)| known == name).unwrap_or(self.sections.len());
        if place == self.sections.len() {
            self.sections.push((name.to_owned(), Script::default()));
        }
        &mut self.sections[place].1
    }
}

/// How far the line that holds the offset `at` is indented.
fn indentation(text: &[u8], at: usize) -> usize {
    let start = text[..at].iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
    text[start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The length of the line in hand, and of those after it that are blank or indented beyond `depth`.
fn nested_length(rest: &[u8], depth: usize) -> usize {
    let is_nested =
        |(at, line): &(usize, &[u8])| *at == 0 || line.trim_ascii().is_empty() || indentation(line, 0) > depth;
    rest.split_inclusive(|byte| *byte == b'\n').enumerate().take_while(is_nested).map(|(_, line)| line.len()).sum()
}

/// Splits at the first `$1` or `${1:mode}`.
fn placeholder(put: &str) -> Option<(&str, usize, Option<&str>, &str)> {
    put.match_indices('$').find_map(|(at, _)| {
        let (before, rest) = (&put[..at], &put[at + 1..]);
        match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            Some((inner, after)) => Some((before, inner.get(..1)?.parse().ok()?, inner.get(2..), after)),
            None => Some((before, rest.get(..1)?.parse().ok()?, None, &rest[1..])),
        }
    })
}

/// The name that a compiler makes of a file's or a folder's.
fn identifier(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_alphabetic() || first == '_') { name } else { format!("_{name}") }
}

fn merged(mut ranges: Vec<Range<u32>>) -> Vec<Range<u32>> {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    ranges
}
