//! Text to preprocessing tokens. Nothing is an error yet, since it may lie in code that is skipped.

use std::rc::Rc;
use warpglass_ir::Span;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    String,
    Character,
    Symbol,
    /// A stray character, or a literal or comment that does not end.
    Broken,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: Name,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// It names a macro within that macro's own expansion, and so stays a word.
    pub is_painted: bool,
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Token {
        Token { kind, text: text.into(), span, starts_line: false, follows_space: false, is_painted: false }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

/// Longer ones first.
const SYMBOLS: [&str; 26] = [
    "<<<", ">>>", "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##", "::",
];

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// A backslash that ends its line.
fn splice(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| rest.starts_with(ending))?;
    Some(text.len() - rest.len() + ending.len())
}

/// Up to the end of the line, or past the first `closer` that is not escaped. Says whether that was found.
fn until(text: &str, mut at: usize, closer: Option<char>) -> (usize, bool) {
    while let Some(character) = text[at..].chars().next().filter(|it| !matches!(it, '\n' | '\r')) {
        let escaped = text[at..].strip_prefix('\\').filter(|_| closer.is_some()).and_then(|rest| rest.chars().next());
        at += splice(&text[at..]).unwrap_or(character.len_utf8() + escaped.map_or(0, char::len_utf8));
        if Some(character) == closer {
            return (at, true);
        }
    }
    (at, false)
}

fn token(text: &str, first: char) -> (TokenKind, usize) {
    let starts_number = text.strip_prefix('.').unwrap_or(text).starts_with(|it: char| it.is_ascii_digit());
    match first {
        _ if starts_number => {
            let continues = |(at, character): &(usize, char)| match character {
                '+' | '-' => text[..*at].ends_with(['e', 'E', 'p', 'P']),
                '\'' => text[at + 1..].starts_with(|it: char| it.is_ascii_alphanumeric()),
                _ => *character == '.' || character.is_ascii_alphanumeric(),
            };
            (TokenKind::Number, text.char_indices().find(|it| !continues(it)).map_or(text.len(), |it| it.0))
        }
        'R' if let Some((tag, rest)) =
            text.strip_prefix("R\"").and_then(|it| it.get(..it.len().min(17))?.find('(').map(|at| it.split_at(at))) =>
        {
            let length = rest.find(&format!("){tag}\"")).map_or(text.len(), |at| at + 2 * tag.len() + 4);
            (TokenKind::Broken, length)
        }
        _ if is_word_part(first) => (TokenKind::Word, text.find(|it| !is_word_part(it)).unwrap_or(text.len())),
        '"' | '\'' => match until(text, 1, Some(first)) {
            (length, true) => (if first == '"' { TokenKind::String } else { TokenKind::Character }, length),
            (length, false) => (TokenKind::Broken, length),
        },
        _ if text.starts_with("/*") => (TokenKind::Broken, text.len()),
        _ if first.is_ascii_punctuation() && !matches!(first, '\\' | '@' | '`') => {
            (TokenKind::Symbol, SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)).map_or(1, |it| it.len()))
        }
        _ => (TokenKind::Broken, first.len_utf8()),
    }
}

/// Our own text has no place in the source.
pub fn lex(source: &str, is_users: bool) -> Vec<Token> {
    let (mut tokens, mut at, mut starts_line, mut follows_space) = (Vec::new(), 0, true, false);
    while let Some(first) = source[at..].chars().next() {
        let text = &source[at..];
        let blank = match first {
            _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => Some(first.len_utf8()),
            '/' if text.starts_with("//") => Some(until(text, 0, None).0),
            '/' => text.strip_prefix("/*").and_then(|rest| rest.find("*/")).map(|end| end + 4),
            _ => splice(text),
        };
        if let Some(length) = blank {
            (at, starts_line, follows_space) = (at + length, starts_line || matches!(first, '\n' | '\r'), true);
            continue;
        }
        let (kind, length) = token(text, first);
        let span = if is_users { Span::new(at..at + length) } else { Span::NONE };
        tokens.push(Token { starts_line, follows_space, ..Token::new(kind, &text[..length], span) });
        (at, starts_line, follows_space) = (at + length, false, false);
    }
    tokens
}
