//! Splits the text into tokens. Keywords are all [`Kind::Word`].

use std::ops::Range;

use logos::Logos;

use super::error::{ParseError, Result, byte_order_mark_len};

/// Valid IR has few words or numbers in a row with nothing between them, as in `<4x i8>`. From each
/// the lexer looks to the end of the row for the colon of a label, so a long row would be slow.
const MAX_GLUED_TOKENS: u32 = 8;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(br";[^\r\n]*", allow_greedy = true))]
#[logos(skip br"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(subpattern name = r"[-a-zA-Z$._][-a-zA-Z$._0-9]*")]
#[logos(subpattern string = br#""[^"]*""#)]
pub(super) enum Kind {
    /// An integer type ends at its last digit, so `i32addrspace` is two words.
    #[regex("i[0-9]*|(i[a-zA-Z_]|[a-hj-zA-Z_])[a-zA-Z_0-9]*")]
    Word,
    /// `entry:`, and also the field name in `line: 3`.
    #[regex("([-a-zA-Z$._0-9]+|(?&string)):")]
    Label,
    #[regex("%((?&name)|[0-9]+|(?&string))")]
    Local,
    #[regex("@((?&name)|[0-9]+|(?&string))")]
    Global,
    #[regex(r"\$((?&name)|(?&string))")]
    Comdat,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MdName,
    #[regex("![0-9]+")]
    MdNumber,
    #[regex("#[0-9]+")]
    Group,
    #[regex("#dbg_[a-z_]+")]
    Record,
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex("(?&string)")]
    String,
    #[regex("-?[0-9]+")]
    Int,
    #[regex("[us]0x[0-9a-fA-F]+", priority = 20)]
    HexInt,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    #[regex("(0x[HRKLM]?|f0x)[0-9a-fA-F]+", priority = 20)]
    #[regex(r"[-+]?0x[0-9a-fA-F]+\.[0-9a-fA-F]*[pP][-+]?[0-9]+")]
    #[regex(r"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")]
    Float,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token("*")]
    Star,
    #[token("!")]
    Bang,
    #[token("|")]
    Bar,
    #[token(":")]
    Colon,
    #[token("...")]
    Ellipsis,
    #[token("(")]
    LParen,
    #[token(")")]
    RParen,
    #[token("[")]
    LBracket,
    #[token("]")]
    RBracket,
    #[token("{")]
    LBrace,
    #[token("}")]
    RBrace,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    End,
}

impl Kind {
    /// How a message asks for a token of this kind.
    pub fn description(self) -> &'static str {
        match self {
            Self::Word => "a keyword",
            Self::Label => "a label",
            Self::Local => "a name that starts with `%`",
            Self::Global => "a name that starts with `@`",
            Self::Comdat => "a name that starts with `$`",
            Self::MdName | Self::MdNumber => "metadata",
            Self::Group => "an attribute group",
            Self::Record => "a debug record",
            Self::Summary => "a summary entry",
            Self::String => "a string",
            Self::Int | Self::HexInt => "an integer",
            Self::Float => "a float",
            Self::Equals => "`=`",
            Self::Comma => "`,`",
            Self::Star => "`*`",
            Self::Bang => "`!`",
            Self::Bar => "`|`",
            Self::Colon => "`:`",
            Self::Ellipsis => "`...`",
            Self::LParen => "`(`",
            Self::RParen => "`)`",
            Self::LBracket => "`[`",
            Self::RBracket => "`]`",
            Self::LBrace => "`{`",
            Self::RBrace => "`}`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            Self::End => "the end of the file",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The tokens of `text`, whose length fits in 32 bits, and then [`Kind::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<Token>> {
    let token =
        |kind, span: Range<usize>| Token { kind, start: span.start as u32, end: span.end as u32 };
    let mut tokens = Vec::with_capacity(text.len().min(1 << 26) / 4);
    let mut lexer = Kind::lexer(text.as_bytes());
    lexer.bump(byte_order_mark_len(text));
    let mut last_end = 0;
    let mut glued = 0;
    while let Some(kind) = lexer.next() {
        let kind = kind.map_err(|()| stray_character(text, lexer.span().start))?;
        let could_be_label =
            matches!(kind, Kind::Word | Kind::Int | Kind::HexInt | Kind::Float | Kind::Ellipsis);
        glued = if could_be_label && lexer.span().start == last_end { glued + 1 } else { 0 };
        if glued > MAX_GLUED_TOKENS {
            return Err(ParseError::new(text, lexer.span(), "expected a space or punctuation"));
        }
        last_end = lexer.span().end;
        tokens.push(token(kind, lexer.span()));
    }
    let end = text.trim_end().len();
    tokens.push(token(Kind::End, end..end));
    Ok(tokens)
}

#[cold]
fn stray_character(text: &str, at: usize) -> Box<ParseError> {
    if text.starts_with("BC\u{fffd}") {
        return ParseError::bitcode();
    }
    let rest = &text[at..];
    let found = rest.chars().next().unwrap_or_default();
    let message = if rest.trim_start_matches(['%', '@', '$']).starts_with('"') {
        "this string has no closing quote".to_owned()
    } else if rest.starts_with("/*") {
        "this comment has no closing `*/`".to_owned()
    } else if rest.starts_with("```") {
        "this Markdown fence holds no function, or its other half is missing".to_owned()
    } else if found.is_alphabetic() {
        format!("unexpected character {found:?}; a name that is not ASCII needs quotes")
    } else {
        format!("unexpected character {found:?}")
    };
    ParseError::new(text, at..at + found.len_utf8(), message)
}
