//! Rewrites the macros that stand for members of an Objective-C class, judging by their place and spelling alone.
//!
//! A node's text stays as written, so a pack can tell which macro made it.

use std::borrow::Cow;

use itertools::Itertools;

use super::macros::MAX_ARGUMENT_TOKENS;
use super::tokens::{Sort, Source, Token, tokens};
use super::words::looks_like_macro;

/// What takes the place of a macro's name.
const METHOD_START: &str = "-(void)";

pub fn rewrite(text: &str) -> Cow<'_, str> {
    let code = tokens(text).filter(|token| token.sort != Sort::Comment).collect_vec();
    let word = |at: usize| code.get(at).map_or("", |token| token.text);
    let mut source = Source::new(text);
    // Within a class, how many braces are open.
    let (mut depth, mut in_member) = (None, false);
    let mut at = 0;
    while at < code.len() {
        match (word(at), depth) {
            ("#", _) => at += code[at..].iter().take_while(|token| token.sort != Sort::Newline).count(),
            // An attribute of the class or protocol that follows.
            (_, None)
                if (at == 0 || code[at - 1].sort == Sort::Newline)
                    && let Some(call) = invocation(&code, at)
                    && let mut after = code[at + call.len()..].iter().filter(|token| token.sort != Sort::Newline)
                    && after.next().is_some_and(|token| token.text == "@") =>
            {
                source.blank(call[0].start..call[call.len() - 1].end())
            }
            ("@", _) if matches!(word(at + 1), "interface" | "implementation") => {
                (depth, in_member) = (Some(0_u32), false);
                invocation(&code, at + 2).into_iter().for_each(|head| category(&mut source, head));
            }
            ("@", _) if word(at + 1) == "end" => depth = None,
            ("{", Some(open)) => depth = Some(open + 1),
            ("}", Some(open)) => (depth, in_member) = (Some(open.saturating_sub(1)), false),
            (";", _) => in_member = false,
            ("-" | "+" | "=" | "property", _) => in_member = true,
            (_, Some(0))
                if !in_member
                    && code[at - 1].sort == Sort::Newline
                    && let Some(call) = invocation(&code, at) =>
            {
                let rest = &code[at + call.len()..];
                let next = rest.iter().find(|token| token.sort != Sort::Newline).copied().unwrap_or(Token::NONE);
                member(&mut source, call, next, rest.first().is_some_and(|token| token.sort == Sort::Newline));
                at += call.len() - 1;
            }
            _ => {}
        }
        at += 1;
    }
    source.finish()
}

/// The tokens of `NAME(..)`, if one starts here.
fn invocation<'c, 't>(code: &'c [Token<'t>], at: usize) -> Option<&'c [Token<'t>]> {
    let [name, open, ..] = code.get(at..)? else { return None };
    let is_macro = looks_like_macro(name.text) && name.text.contains('_') && name.text.len() >= METHOD_START.len();
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    };
    let close =
        (is_macro && open.text == "(").then(|| code[at + 1..].iter().take(MAX_ARGUMENT_TOKENS).position(closes));
    Some(&code[at..at + close?? + 2])
}

/// Makes the category `Name(Base)` of `DECLARE(.., Name, Base)`.
fn category(source: &mut Source, call: &[Token]) {
    let words = call.iter().filter(|token| token.sort != Sort::Newline).collect_vec();
    if let [first, _, .., name, comma, _, _] = words[..]
        && comma.text == ","
    {
        source.blank(first.start..name.start);
        source.fill(comma.bytes(), b'(');
    }
}

/// Makes a method of `EXPORT_METHOD(add:(int)a)`, of `REMAP_METHOD(other, add:(int)a)` and of `SETTER(name, ..) {`.
/// Any other macro that stands by itself is blanked.
fn member(source: &mut Source, call: &[Token], next: Token, ends_line: bool) {
    let (name, close, arguments) = (call[0], call[call.len() - 1], &call[2..call.len() - 1]);
    let selector = arguments.iter().position(|token| token.text == ":").unwrap_or(arguments.len());
    let selector = arguments[..selector].iter().rfind(|token| token.sort == Sort::Word);
    if let Some(selector) = selector.filter(|_| name.text.contains("METHOD")) {
        source.blank(name.start..selector.start);
        source.fill(close.bytes(), if matches!(next.text, "{" | ";") { b' ' } else { b';' });
        source.write(name.start, METHOD_START);
    } else if let Some(first) = arguments.iter().find(|token| token.sort == Sort::Word).filter(|_| next.text == "{") {
        source.blank(name.start..first.start);
        source.blank(first.end()..close.end());
        source.write(name.start, METHOD_START);
    } else if next.text == ";" || ends_line && next.text != "{" {
        source.blank(name.start..if next.text == ";" { next.end() } else { close.end() });
    }
}
