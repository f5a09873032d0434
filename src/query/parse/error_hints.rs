//! Turns a parser's complaint into a message, and a likely mistake into its fix.

use chumsky::error::{Rich, RichPattern};
use itertools::Itertools;

use super::{Class, Gap, Span, Token, excerpt, starts_selector};
use crate::answer::{Code, Diagnostic, Script};

/// What was being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Statement,
    Pipeline,
    Attribute,
    Expression,
}

/// `tokens` are those within `span`.
pub fn explain(script: &Script, span: Span, tokens: &[Token], reading: Reading, error: &Rich<Token>) -> Diagnostic {
    let (before, rest) = tokens.split_at(error.span().start.min(tokens.len()));
    let expected = error.expected().filter_map(|pattern| match pattern {
        RichPattern::Label(label) => Some(label.as_ref()),
        _ => None,
    });
    let expected = expected.unique().join(" or ");
    let found = rest.first().map_or("nothing".into(), |token| format!("`{}`", excerpt(token.text)));
    let message = match expected.as_str() {
        "" | "`|`" | "an operator" => format!("unexpected {found}"),
        _ => format!("expected {expected}, found {found}"),
    };
    let mistake = Mistake { text: &script.text, before, rest };
    let hint = mistake.anywhere().or_else(|| match reading {
        Reading::Statement => Some(mistake.in_statement()),
        Reading::Pipeline => mistake.in_pipeline(),
        Reading::Attribute => Some(mistake.in_attribute()),
        Reading::Expression => mistake.in_expression(),
    });
    let end = before.last().map_or(span.start, |last| last.span.end);
    let place = rest.first().map_or(end..end, |token| token.span.range());
    Diagnostic { hint, ..Diagnostic::new(Code::Syntax, message) }.at(script, place)
}

/// The tokens on both sides of the point where parsing stopped.
struct Mistake<'a> {
    text: &'a str,
    before: &'a [Token<'a>],
    rest: &'a [Token<'a>],
}

impl Mistake<'_> {
    fn spell(&self, tokens: &[Token]) -> String {
        let span = tokens.first().zip(tokens.last()).map(|(first, last)| first.span.to(last.span));
        excerpt(span.unwrap_or_default().of(self.text))
    }

    /// The text since the last `|`.
    fn term(&self) -> String {
        self.spell(self.before.rsplit(|token| token.is("|")).next().unwrap_or_default())
    }

    /// The text up to the next `|`.
    fn coming(&self) -> String {
        self.spell(self.rest.split(|token| token.is("|")).next().unwrap_or_default())
    }

    fn anywhere(&self) -> Option<String> {
        let hint = match self.rest.first()?.text {
            "“" | "”" | "‘" | "’" | "`" => "write text between straight quotes: \"text\" or 'text'",
            "->" | "=>" | "|>" => "stages are joined by `|`",
            "\\" => "a query may go on in the next line as it is, and paths are written with `/`",
            _ => return None,
        };
        Some(hint.into())
    }

    fn in_statement(&self) -> String {
        let form = match self.before.first().map(|token| token.text) {
            Some("use") => "`use \"team.tql\";`",
            Some("let") => "`let db = :in(src/db/);`, and use it as `$db`",
            Some("def") => "`def top(n=10) = take($n);` or `def :big = [lines>100];`",
            _ => "`deny no_eval = sites(to=.external#eval);`; a name has letters, digits and `_`",
        };
        format!("write it like {form}")
    }

    fn in_pipeline(&self) -> Option<String> {
        let found = self.rest.first()?;
        let (term, coming) = (self.term(), self.coming());
        let Some(last) = self.before.last().filter(|last| !last.is("|")) else {
            return match found.class {
                Class::Quoted => Some(format!("a name is written `#{coming}`; to look for words, `search({coming})`")),
                Class::Method => Some(format!("leave out the dot: `{}`", &coming[1..])),
                _ if found.is(">") => Some(format!(
                    "a combinator needs both sides; `| members` gives what is directly in the rows, and \
                     `| where(count(members | {}) > 0)` tests for it",
                    self.spell(&self.rest[1..])
                )),
                _ if found.is("!") => Some(format!("write `:not({})`", self.spell(&self.rest[1..]))),
                _ if found.is("/") => Some("a comment starts with `//`, and a folder is `:in(src/db/)`".into()),
                _ => None,
            };
        };
        let opener = self.before.rsplit(|token| token.is("|")).next().and_then(<[_]>::first).unwrap_or(last);
        let in_stage = opener.class == Class::Word || self.before.iter().any(|token| token.class == Class::Method);
        let keyword = matches!(found.text, "let" | "def" | "deny" | "warn" | "use");
        Some(match found.class {
            _ if found.gap == Gap::Line && found.class == Class::Pseudo && !in_stage => {
                format!("a line break does not join parts: write `{term}{coming}`, or end the statement with `;`")
            }
            _ if keyword || found.gap == Gap::Line => {
                "a line break does not join parts: end the statement before with `;`, or go on with `|`".into()
            }
            _ if last.is("#") => "write the name right after the `#`; a comment starts with `//`".into(),
            _ if opener.text.eq_ignore_ascii_case("select") && self.before.len() == 1 => {
                "a query starts with a selector: `.function[complexity>10] | select(name, file)`".into()
            }
            Class::Pseudo if !in_stage => {
                format!("write `{term}{coming}` without the space, or `{term} *{coming}` for what lies inside")
            }
            Class::Word if matches!(found.text, "and" | "or" | "not") => {
                "in a selector, `AB` is both, `A, B` is either and `:not(A)` the rest; `and`, `or` and `not` go inside \
                 `where(..)`"
                    .into()
            }
            _ if found.is("+") && found.gap == Gap::None && last.is_group('(') => {
                format!("any depth is `{term}{{1,}}`")
            }
            _ if found.is("||") || found.is("+") => "either of two selectors is `A, B`".into(),
            _ if found.is("&&") || found.is("&") => "write both parts with nothing between: `.function:test`".into(),
            _ if found.is(":") && last.class == Class::Name => {
                format!("a line is found with `at(\"{}{coming}\")`", &last.text[1..])
            }
            _ if found.is("::") || found.is(":") && last.class == Class::Word => {
                format!("a name is written `#{term}{coming}`")
            }
            _ if found.is(",") => "to join the rows of two queries, write `(A | stage), (B)` or `| union(B)`".into(),
            _ if found.is("/") && self.before.len() == 1 => {
                format!("a file is `#{term}{coming}`, and all that lies in a path is `:in({term}{coming})`")
            }
            Class::Kind if last.class == Class::Word && found.gap == Gap::None && self.before.len() == 1 => {
                format!("a name is written `#{term}{coming}`")
            }
            Class::Kind if in_stage && found.gap == Gap::None => {
                format!("write `{term} | {}` for a stage, or `{term} | {coming}` for a kind", &coming[1..])
            }
            Class::Group if found.is_group('{') => "a range goes right after a walk: `:calls(#save){1,3}`".into(),
            Class::Group if found.is_group('(') && last.class == Class::Name => {
                format!("a name takes no parentheses: `{term}`; to quote them, `#\"{}{coming}\"`", &last.text[1..])
            }
            Class::Group if found.is_group('(') && last.class == Class::Pseudo => {
                format!("leave out the space: `{term}{coming}`")
            }
            _ if last.class == Class::Word && self.before.len() == 1 && starts_selector(found) => {
                format!("a kind has a dot, as in `.{term}{coming}`; a stage follows its rows: `{coming} | {term}`")
            }
            _ if last.class == Class::Word && found.gap == Gap::Space && !coming.contains('(') => {
                format!("arguments go in parentheses: `{term}({coming})`")
            }
            _ if in_stage && starts_selector(found) => {
                format!("a selector after a stage needs a `|`: `{term} | {coming}`")
            }
            Class::Word if !in_stage => format!("a stage follows a `|`: `{term} | {coming}`"),
            Class::Word => format!("stages are joined by `|`: `{term} | {coming}`"),
            _ if last.class == Class::Name && found.gap == Gap::None => {
                format!("quote a name that holds punctuation: `#\"{}{coming}\"`", &last.text[1..])
            }
            _ => return None,
        })
    }

    fn in_attribute(&self) -> String {
        "write `[field]`, or a field, one of = != < <= > >= ^= $= *= ~=, and a value: `[complexity>10]`".into()
    }

    fn in_expression(&self) -> Option<String> {
        let found = self.rest.first()?;
        let whole = self.spell(self.before) + if found.gap == Gap::None { "" } else { " " } + &self.spell(self.rest);
        let after_word = self.before.last().is_some_and(|last| last.class == Class::Word);
        Some(match found.text {
            "&&" | "&" | "AND" => "write `and`".into(),
            "||" | "OR" => "write `or`".into(),
            "!" => "write `not`".into(),
            "|" => format!("a query as a test needs parentheses of its own: `({whole})`"),
            "contains" | "like" | "LIKE" | "matches" | "~" => {
                "a substring is `*= \"text\"`, a regex `~= \"re\"`".into()
            }
            "in" => "write `a = x or a = y`; a folder is tested with `:in(src/db/)`".into(),
            "is" => "write `=` or `!=`; a field alone is true when it has a value".into(),
            "desc" | "DESC" => "write `, desc=true`".into(),
            "asc" | "ASC" => "write `, desc=false`".into(),
            "as" | "AS" => "a field is named in front: `name=expression`".into(),
            _ if found.class == Class::Method => {
                "fields have no methods: compare with `^=` (prefix), `$=` (suffix), `*=` (substring) or `~=` (regex)"
                    .into()
            }
            _ if after_word && found.gap == Gap::None => {
                "put a text or a path in quotes: `file = \"shop/db.py\"`".into()
            }
            _ if starts_selector(found) && self.before.first().is_some_and(starts_selector) => {
                format!("join two tests with `and`, or put a selector with a combinator in parentheses: `({whole})`")
            }
            _ if !self.before.is_empty() && found.class != Class::Sign => "join two tests with `and` or `or`".into(),
            _ => return None,
        })
    }
}
