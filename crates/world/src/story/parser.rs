//! The grammar of a condition. `or` binds loosest, then `and`, then `not`.

use std::ops::Range;

use runtime::Condition;
use source::{Code, Diagnostics, Name, Reported, Span, Spanned, fold, limit};

const KEYWORDS: [&str; 3] = ["and", "or", "not"];
/// The longer signs come first, so that `>=` is not read as `>`.
const SIGNS: [&str; 7] = [">=", "<=", "==", ">", "<", "(", ")"];

/// How a key's count is compared with a number.
#[derive(Clone, Copy)]
pub(super) enum Comparison {
    AtLeast(u32),
    Below(u32),
    Exactly(u32),
}

impl Comparison {
    pub(super) fn condition_on(self, key: &Name) -> Condition {
        match self {
            Self::AtLeast(count) => Condition::AtLeast(key.clone(), count),
            Self::Below(count) => Self::AtLeast(count).condition_on(key).negated(),
            Self::Exactly(0) => Self::Below(1).condition_on(key),
            Self::Exactly(count) => Condition::All(vec![
                Self::AtLeast(count).condition_on(key),
                Self::Below(count + 1).condition_on(key),
            ]),
        }
    }
}

/// Looks up a name, which may be compared with a number.
pub(super) type Resolve<'a> = &'a dyn Fn(
    &Spanned<String>,
    Option<Comparison>,
    &mut Diagnostics,
) -> Result<Condition, Reported>;

/// Whether text is a single word that is not a keyword.
pub(super) fn is_name(text: &str) -> bool {
    source::is_name(text) && !text.contains(' ') && !KEYWORDS.contains(&&*fold(text))
}

pub(super) fn parse(
    text: &Spanned<String>,
    resolve: Resolve,
    diagnostics: &mut Diagnostics,
) -> Result<Condition, Reported> {
    let mut parser = Parser {
        text,
        tokens: split_into_tokens(&text.value),
        next: 0,
        depth: 0,
        has_bad_name: false,
        resolve,
        diagnostics,
    };
    // This also bounds the depth of the recursion.
    if parser.tokens.len() > limit::CONDITION_WORDS {
        let message = format!(
            "a condition may have {} words and signs",
            limit::CONDITION_WORDS
        );
        return Err(diagnostics
            .error(Code::Limit, text.span, message)
            .reported());
    }
    let condition = parser.disjunction()?;
    if parser.peek().is_some() {
        return Err(parser.expected("`and` or `or`"));
    }
    if parser.has_bad_name {
        return Err(Reported);
    }
    Ok(condition)
}

/// The byte range of each word and sign. Any other character is a token by itself.
fn split_into_tokens(text: &str) -> Vec<Range<usize>> {
    let is_in_word =
        |letter: char| letter != ' ' && source::is_name(letter.encode_utf8(&mut [0; 4]));
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            Some(sign) => sign.len(),
            None if is_in_word(first) => rest
                .find(|letter| !is_in_word(letter))
                .unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        let start = text.len() - rest.len();
        tokens.push(start..start + length);
        rest = rest[length..].trim_start();
    }
    tokens
}

struct Parser<'a> {
    text: &'a Spanned<String>,
    tokens: Vec<Range<usize>>,
    /// An index into `tokens`.
    next: usize,
    /// How many parentheses are open.
    depth: usize,
    /// Whether a name could not be resolved. The parser goes on, so that each such name is reported.
    has_bad_name: bool,
    resolve: Resolve<'a>,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Parser<'a> {
    /// Parses parts that are joined by `or`.
    fn disjunction(&mut self) -> Result<Condition, Reported> {
        let mut parts = vec![self.conjunction()?];
        while self.accept("or") {
            parts.push(self.conjunction()?);
        }
        Ok(joined(parts, Condition::Any))
    }

    /// Parses parts that are joined by `and`.
    fn conjunction(&mut self) -> Result<Condition, Reported> {
        let mut parts = vec![self.operand()?];
        while self.accept("and") {
            parts.push(self.operand()?);
        }
        Ok(joined(parts, Condition::All))
    }

    /// Parses a `not`, a condition in parentheses, or a name with its comparison.
    fn operand(&mut self) -> Result<Condition, Reported> {
        if self.accept("not") {
            return Ok(self.operand()?.negated());
        }
        if self.peek() == Some("(") && self.depth == limit::CONDITION_DEPTH {
            let message = format!(
                "a condition may have parentheses {} deep",
                limit::CONDITION_DEPTH
            );
            let span = self.next_span();
            return Err(self
                .diagnostics
                .error(Code::Limit, span, message)
                .reported());
        }
        if self.accept("(") {
            self.depth += 1;
            let inner = self.disjunction()?;
            self.depth -= 1;
            if !self.accept(")") {
                return Err(self.expected("`and`, `or` or `)`"));
            }
            return Ok(inner);
        }
        let Some(word) = self.peek().filter(|word| is_name(word)) else {
            return Err(self.expected("a flag, a key, `not` or `(`"));
        };
        let name = Spanned::new(word.to_owned(), self.next_span());
        self.next += 1;
        let comparison = self.comparison()?;
        let test = (self.resolve)(&name, comparison, self.diagnostics);
        self.has_bad_name |= test.is_err();
        Ok(test.unwrap_or(Condition::NEVER))
    }

    fn comparison(&mut self) -> Result<Option<Comparison>, Reported> {
        let compare: fn(u32) -> Comparison = match self.peek() {
            Some(">=") => Comparison::AtLeast,
            Some(">") => |count| Comparison::AtLeast(count + 1),
            Some("<") => Comparison::Below,
            Some("<=") => |count| Comparison::Below(count + 1),
            Some("==") => Comparison::Exactly,
            _ => return Ok(None),
        };
        self.next += 1;
        match self.peek().and_then(|word| word.parse().ok()) {
            Some(count) if count <= limit::KEY_COUNT => {
                self.next += 1;
                Ok(Some(compare(count)))
            }
            _ => Err(self.expected(&format!("a whole number from 0 to {}", limit::KEY_COUNT))),
        }
    }

    fn peek(&self) -> Option<&'a str> {
        let bytes = self.tokens.get(self.next)?;
        Some(&self.text.value[bytes.clone()])
    }

    /// Moves past the next token if it is `wanted`.
    fn accept(&mut self, wanted: &str) -> bool {
        let is_next = self
            .peek()
            .is_some_and(|token| token.eq_ignore_ascii_case(wanted));
        if is_next {
            self.next += 1;
        }
        is_next
    }

    /// The span of the next token, or of the closing quote if there is none.
    fn next_span(&self) -> Span {
        let Spanned { value: text, span } = self.text;
        // With escapes or triple quotes, an offset in the text is not one in the file.
        let written_length = (span.end - span.start) as usize;
        if written_length != text.len() + 2 {
            return *span;
        }
        let start = span.start as usize + 1;
        let bytes = match self.tokens.get(self.next) {
            Some(token) => token.clone(),
            None => text.len()..text.len() + 1,
        };
        Span::new(span.file, start + bytes.start..start + bytes.end)
    }

    fn expected(&mut self, wanted: &str) -> Reported {
        let message = match self.peek() {
            Some(found) => format!("this condition has `{found}` where it needs {wanted}"),
            None => format!("this condition ends where it needs {wanted}"),
        };
        let help = match self.peek() {
            Some("&") => Some("write `and`"),
            Some("|") => Some("write `or`"),
            Some("!") => Some("write `not`, as in `not lever` or `not gem == 2`"),
            Some("=") => Some("a key's count is compared with `==`, and a flag stands alone"),
            _ => None,
        };
        let span = self.next_span();
        let diagnostic = self.diagnostics.error(Code::BadSpec, span, message);
        diagnostic.help = help.map(str::to_owned);
        Reported
    }
}

/// Joins parts into one condition. A single part is returned as it is.
fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    join(parts)
}
