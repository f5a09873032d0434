//! Removes `#if` and its kin, so that the branches of every configuration are read one after the other.
//!
//! Where that would not be well formed, as when each branch opens a brace, only the first branch is kept.

use super::tokens::{Sort, Source, Token, tokens};

/// An `#if` that is still open.
struct Conditional {
    /// How many tokens and open brackets came before it.
    tokens: usize,
    depth: isize,
    /// Whether the branch in hand is dropped, and whether all later ones are.
    dropped: bool,
    settled: bool,
}

/// Returns the tokens that are left outside directives.
pub fn flatten<'t>(source: &mut Source<'t>, is_cpp: bool) -> Vec<Token<'t>> {
    let mut code: Vec<Token> = Vec::with_capacity(source.text.len() / 8);
    let (mut open, mut depth) = (Vec::<Conditional>::new(), 0);
    let (mut line, mut tests) = (Vec::new(), Vec::new());
    let mut starts_line = true;
    let mut tokens = tokens(source.text);
    while let Some(token) = tokens.next() {
        let dropped = open.last().is_some_and(|conditional| conditional.dropped);
        match token.sort {
            Sort::Newline => starts_line = true,
            Sort::Comment => {}
            Sort::Mark if starts_line && token.text == "#" => {
                line.clear();
                line.extend(tokens.by_ref().take_while(|token| token.sort != Sort::Newline));
                let whole = token.start..line.last().unwrap_or(&token).end();
                line.iter().filter(|token| token.sort == Sort::Comment).for_each(|token| source.blank(token.bytes()));
                line.retain(|token| token.sort != Sort::Comment);
                let name = line.first().unwrap_or(&Token::NONE);
                let between_statements =
                    code.last().is_none_or(|last| last.text == ";" || last.text == "}" && depth == 0);
                if follow(&line, &mut open, &code, depth, is_cpp) {
                    // As a directive that the grammar does not know, a test still names its macros.
                    if !dropped && between_statements && line.len() > 1 {
                        source.fill(name.start..name.start + 1, b'X');
                        tests.push(whole);
                    } else {
                        source.blank(whole);
                    }
                } else if dropped
                    || is_within_list(&code)
                    || !matches!(name.text, "define" | "include" | "import" | "undef")
                {
                    source.blank(whole);
                } else if name.text == "define" {
                    hide_pasting(source, &line);
                }
            }
            _ if dropped => {
                starts_line = false;
                source.blank(token.bytes());
            }
            _ => {
                starts_line = false;
                match token.text {
                    "{" | "(" => depth += 1,
                    "}" | ")" => depth -= 1,
                    "else" | "while" | "catch" => tests.iter().for_each(|test| source.blank(test.clone())),
                    _ => {}
                }
                tests.clear();
                code.push(token);
            }
        }
    }
    code
}

/// Updates the open conditionals, and says whether the directive was one of theirs.
fn follow(line: &[Token], open: &mut Vec<Conditional>, code: &[Token], depth: isize, is_cpp: bool) -> bool {
    let words = || line.iter().map(|token| token.text).filter(|text| !matches!(*text, "defined" | "(" | ")"));
    let is_never = line.first().is_some_and(|name| !name.text.ends_with("ndef"))
        && (words().skip(1).eq(["0"]) || !is_cpp && words().skip(1).eq(["__cplusplus"]));
    match line.first().map_or("", |name| name.text) {
        "if" | "ifdef" | "ifndef" => {
            let settled = open.last().is_some_and(|outer| outer.dropped);
            open.push(Conditional { tokens: code.len(), depth, dropped: settled || is_never, settled });
        }
        "else" | "elif" | "elifdef" | "elifndef" => {
            if let Some(conditional) = open.last_mut() {
                let is_complete = code[conditional.tokens..].last().is_none_or(|last| {
                    matches!(last.text, ";" | "}" | "," | ":") || depth > 0 && matches!(last.text, ")" | "else")
                });
                conditional.settled |= depth != conditional.depth || !is_complete;
                conditional.dropped = conditional.settled || is_never;
            }
        }
        "endif" => drop(open.pop()),
        _ => return false,
    }
    true
}

/// Whether the next item of an enum or an initialiser is due, where the grammar allows no directive.
fn is_within_list(code: &[Token]) -> bool {
    let before = |steps: usize| code.len().checked_sub(steps).map_or("", |at| code[at].text);
    matches!(before(1), "," | "=" | "(")
        || before(1) == "{" && (matches!(before(2), "=" | "enum") || before(3) == "enum")
}

/// Turns `a ## b` and `#a` into numbers, so that the rest of a macro's body can be parsed.
fn hide_pasting(source: &mut Source, line: &[Token]) {
    for around in line.windows(3) {
        match around[1].text {
            "." if around[0].sort == Sort::Word && around[2].text == "." => {
                // A named rest parameter, `arguments...`.
                source.blank(around[1].start..(around[1].start + 3).min(line[line.len() - 1].end()))
            }
            "##" if around[0].sort == Sort::Mark => source.blank(around[1].bytes()),
            "##" => source.fill(around[0].start..around[2].end(), b'0'),
            "#" => source.fill(around[1].start..around[2].end(), b'0'),
            _ => {}
        }
    }
}
