//! Reading single tokens: punctuation, keywords, numbers, strings and names.

use std::borrow::Cow;
use std::str::FromStr;

use super::Parser;
use super::error::{ParseError, Result};
use super::lexer::Kind;
use crate::Position;

/// What follows a sigil. `%7` and `%"7"` are different names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, str>),
}

impl Name<'_> {
    /// The text, or the digits of a number.
    pub fn into_string(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.into_owned(),
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn kind_at(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    pub(super) fn text_at(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span()])
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind_at(self.at)
    }

    /// The next token if it is a keyword, else the empty string.
    pub(super) fn word(&self) -> &'a str {
        if self.kind() == Kind::Word { self.text_at(self.at) } else { "" }
    }

    /// Takes the next token, and gives its text.
    pub(super) fn bump(&mut self) -> &'a str {
        self.at += 1;
        self.text_at(self.at - 1)
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.kind() == kind;
        self.at += usize::from(found);
        found
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let found = self.word() == word;
        self.at += usize::from(found);
        found
    }

    /// Takes a keyword that spells a `T`.
    pub(super) fn eat_keyword<T: FromStr>(&mut self) -> Option<T> {
        let keyword = self.word().parse().ok()?;
        self.at += 1;
        Some(keyword)
    }

    /// Takes a comma, unless it introduces attached metadata.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.kind_at(self.at + 1) != Kind::MdName && self.eat(Kind::Comma)
    }

    /// Takes a token of this kind, and gives its index.
    pub(super) fn expect(&mut self, kind: Kind) -> Result<usize> {
        if self.eat(kind) { Ok(self.at - 1) } else { Err(self.expected(kind.description())) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub(super) fn keyword<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.eat_keyword().ok_or_else(|| self.expected(what))
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Result<T> {
        let at = self.expect(Kind::Int)?;
        self.text_at(at).parse().map_err(|_| self.error(at, "this number is out of range"))
    }

    pub(super) fn bytes(&mut self) -> Result<Vec<u8>> {
        let at = self.expect(Kind::String)?;
        Ok(unescape(self.text_at(at).trim_matches('"')))
    }

    pub(super) fn string(&mut self) -> Result<String> {
        let at = self.expect(Kind::String)?;
        Ok(self.unescape_text(at, self.text_at(at).trim_matches('"'))?.into_owned())
    }

    /// The name in token `at`, without its sigil or its colon.
    pub(super) fn name_at(&self, at: usize) -> Result<Name<'a>> {
        let text = self.text_at(at);
        let is_label = self.kind_at(at) == Kind::Label;
        let text = if is_label { &text[..text.len() - 1] } else { &text[1..] };
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = text.parse().map_err(|_| self.error(at, "this number is out of range"))?;
            return Ok(Name::Number(number));
        }
        match text.strip_prefix('"') {
            Some("\"") => Err(self.error(at, "a name cannot be empty")),
            Some(quoted) => self.unescape_text(at, quoted.trim_end_matches('"')).map(Name::Text),
            None if self.kind_at(at) == Kind::MdName => {
                self.unescape_text(at, text).map(Name::Text)
            }
            None => Ok(Name::Text(text.into())),
        }
    }

    fn unescape_text(&self, at: usize, text: &'a str) -> Result<Cow<'a, str>> {
        if !text.contains('\\') {
            return Ok(text.into());
        }
        String::from_utf8(unescape(text))
            .map(Cow::Owned)
            .map_err(|_| self.unsupported(at, "a name or attribute that is not UTF-8"))
    }

    /// Reads `item, item` up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: Kind,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if self.eat(close) {
            return Ok(items);
        }
        loop {
            items.push(item(self)?);
            if self.eat(close) {
                return Ok(items);
            }
            if !self.eat(Kind::Comma) {
                return Err(self.expected(&format!("`,` or {}", close.description())));
            }
        }
    }

    pub(super) fn parenthesized<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(Kind::LParen)?;
        let result = inner(self)?;
        self.expect(Kind::RParen)?;
        Ok(result)
    }

    /// Passes over `(...)`, if that comes next.
    pub(super) fn skip_parentheses(&mut self) -> Result<()> {
        let mut open = usize::from(self.eat(Kind::LParen));
        while open > 0 {
            match self.kind() {
                Kind::LParen => open += 1,
                Kind::RParen => open -= 1,
                Kind::End => return Err(self.expected("`)`")),
                _ => {}
            }
            self.at += 1;
        }
        Ok(())
    }

    /// Takes a keyword and any `(...)` after it, as text.
    pub(super) fn word_with_arguments(&mut self) -> Result<String> {
        let start = self.at;
        self.at += 1;
        self.skip_parentheses()?;
        Ok(self.spelled_since(start))
    }

    /// The tokens taken since token `start`, spaced as LLVM spaces them.
    pub(super) fn spelled_since(&self, start: usize) -> String {
        let mut text = String::new();
        for at in start..self.at {
            let tight = at == start
                || matches!(self.kind_at(at), Kind::LParen | Kind::RParen | Kind::Comma)
                || matches!(self.kind_at(at - 1), Kind::LParen | Kind::Bang);
            if !tight {
                text.push(' ');
            }
            text.push_str(self.text_at(at));
        }
        text
    }

    /// Where the next token starts.
    pub(super) fn position(&mut self) -> Position {
        let offset = self.span(self.at).start;
        self.locator.advance(self.text, offset)
    }

    fn span(&self, at: usize) -> std::ops::Range<usize> {
        self.tokens[at.min(self.tokens.len() - 1)].span()
    }

    #[cold]
    pub(super) fn error(&self, at: usize, message: impl Into<String>) -> Box<ParseError> {
        ParseError::new(self.text, self.span(at), message)
    }

    #[cold]
    pub(super) fn unsupported(&self, at: usize, what: &str) -> Box<ParseError> {
        ParseError::unsupported(self.text, self.span(at), what)
    }

    /// An error that starts with the text of token `at`.
    #[cold]
    pub(super) fn error_about(&self, at: usize, predicate: &str) -> Box<ParseError> {
        self.error(at, format!("{} {predicate}", self.quoted(at)))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Box<ParseError> {
        self.error(self.at, format!("expected {what}, found {}", self.quoted(self.at)))
    }

    fn quoted(&self, at: usize) -> String {
        let text = self.text_at(at);
        let shown: String = text.chars().take_while(|c| !c.is_control()).take(60).collect();
        match self.kind_at(at) {
            Kind::End => Kind::End.description().to_owned(),
            _ if shown.len() < text.len() => format!("`{shown}...`"),
            _ => format!("`{shown}`"),
        }
    }
}

/// Resolves `\\` and `\XX`. Any other backslash stands for itself.
fn unescape(text: &str) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    loop {
        let (byte, tail) = match rest {
            [] => return bytes,
            [b'\\', b'\\', tail @ ..] => (b'\\', tail),
            [b'\\', high, low, tail @ ..] => match digit(high).zip(digit(low)) {
                Some((high, low)) => ((high << 4 | low) as u8, tail),
                None => (b'\\', &rest[1..]),
            },
            [byte, tail @ ..] => (*byte, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
}
