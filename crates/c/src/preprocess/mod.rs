//! Directives. No file is ever read: what the usual headers declare is built in.

mod condition;
mod expand;

use crate::lexer::{Name, Token, TokenKind, lex};
use expand::Macro;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_ir::{Diagnostic, LineIndex, Result, Span};

const PREDEFINED: &str = include_str!("predefined.h");

const HEADERS: &str = "assert complex ctype errno float inttypes limits math stdarg stdbool stddef stdint stdio stdlib \
    string time unistd cuda cuda_runtime cuda_runtime_api cuda_fp16 device_launch_parameters device_functions \
    vector_types math_constants hip/hip_runtime hip/hip_fp16 sys/time sys/types omp cooperative_groups hip/hip_cooperative_groups hip/hip_runtime_api strings malloc stdalign";

const CPP_HEADERS: &str = "algorithm utility iostream iomanip limits new cooperative_groups/reduce.h";

/// The library's names that a header makes macros, which `#ifdef` can tell.
const MACRO_NAMES: [(&str, &str); 5] = [
    (
        "math",
        "INFINITY NAN HUGE_VAL HUGE_VALF M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI \
         M_SQRT2 M_SQRT1_2",
    ),
    ("float", "FLT_MIN FLT_MAX FLT_EPSILON DBL_MIN DBL_MAX DBL_EPSILON"),
    ("stdbool", "bool true false"),
    ("stdio", "stdin stdout stderr"),
    ("math_constants", "CUDART_INF_F CUDART_NAN_F CUDART_PI_F"),
];

/// As hipcc has them for NVIDIA's GPUs, whose warps are ours.
const HIP: &str = "#define __HIPCC__ 1\n#define __HIP_PLATFORM_NVIDIA__ 1\n\
    #ifdef __CUDA_ARCH__\n#define __HIP_DEVICE_COMPILE__ 1\n#endif";

struct Preprocessor<'a> {
    lines: LineIndex<'a>,
    macros: FxHashMap<Name, Rc<Macro>>,
    conditions: Vec<Condition>,
    included: Vec<String>,
    /// What `#line` adds to the number of a line.
    line_shift: i64,
    /// How many more tokens macros may make.
    budget: usize,
    out: Vec<Token>,
    warnings: Vec<Diagnostic>,
}

struct Condition {
    span: Span,
    is_active: bool,
    /// Whether a branch has been taken, or none may be.
    is_settled: bool,
}

/// The tokens end with [`TokenKind::End`]. A pragma that matters is the word `#pragma`, its tokens, and `;`.
pub fn run(source: &str, macros_given: &str) -> Result<(Vec<Token>, Vec<Diagnostic>)> {
    let (macros, conditions, out, warnings) = Default::default();
    let mut state = Preprocessor {
        lines: LineIndex::new(source),
        macros,
        conditions,
        included: Vec::new(),
        line_shift: 0,
        budget: (1 << 20) + source.len(),
        out,
        warnings,
    };
    state.file(lex(macros_given, false))?;
    state.file(lex(PREDEFINED, false))?;
    let (mut tokens, code) = (lex(source, true), warpglass_ir::text::inside_fence(source));
    if code.len() < source.len() {
        tokens = lex(&source[code.clone()], true);
        tokens.iter_mut().for_each(|token| {
            token.span = Span::new(token.span.start as usize + code.start..token.span.end as usize + code.start)
        });
    }
    let end = tokens.last().map_or(Span::NONE, |last| last.span);
    if let Some(comment) = tokens.last().filter(|last| last.text.starts_with("/*")) {
        return Err(syntax(Span { end: comment.span.start + 2, ..comment.span }, "this comment does not end"));
    }
    state.file(tokens)?;
    if let Some(open) = state.conditions.pop() {
        return Err(syntax(open.span, "this has no `#endif`"));
    }
    state.out.push(Token::new(TokenKind::End, "", end));
    Ok((state.out, state.warnings))
}

fn syntax(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error("preprocessor", span, message)
}

fn spell(tokens: &[Token]) -> String {
    let spaced = |(index, token): (usize, &Token)| {
        [if index > 0 && token.follows_space { " " } else { "" }.to_owned(), token.text.to_string()]
    };
    tokens.iter().enumerate().flat_map(spaced).collect()
}

impl Preprocessor<'_> {
    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_active)
    }

    fn file(&mut self, tokens: Vec<Token>) -> Result<()> {
        let mut text = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            if line[0].is("#") {
                self.flush(&mut text)?;
                line.get(1).map_or(Ok(()), |name| {
                    self.directive(name, &line[2..], line[0].span.to(line[line.len() - 1].span))
                })?;
            } else if self.is_active() {
                text.extend_from_slice(line);
            }
        }
        self.flush(&mut text)
    }

    fn flush(&mut self, text: &mut Vec<Token>) -> Result<()> {
        let expanded = self.expand(std::mem::take(text), &mut Vec::new(), 0)?;
        let mut rest = &expanded[..];
        while let Some(at) = rest.iter().position(|token| token.is("_Pragma")) {
            self.out.extend_from_slice(&rest[..at]);
            let text = rest
                .get(at + 2)
                .filter(|it| it.kind == TokenKind::String && rest.get(at + 3).is_some_and(|close| close.is(")")));
            let (span, text) = (rest[at].span, text.and_then(|it| crate::literals::unquote(&it.text)));
            let text = text.ok_or_else(|| syntax(span, "`_Pragma` takes one string"))?;
            self.pragma(
                &lex(&String::from_utf8_lossy(&text), false)
                    .into_iter()
                    .map(|token| Token { span, ..token })
                    .collect::<Vec<_>>(),
                span,
            )?;
            rest = &rest[at + 4..];
        }
        self.out.extend_from_slice(rest);
        Ok(())
    }

    fn directive(&mut self, name: &Token, rest: &[Token], span: Span) -> Result<()> {
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_reached = self.is_active();
                let is_active = is_reached && self.holds(&name.text, rest, span)?;
                self.conditions.push(Condition { span, is_active, is_settled: is_active || !is_reached });
            }
            "elif" | "else" | "endif" => {
                let open = self.conditions.pop().ok_or_else(|| syntax(span, "there is no `#if` for this"))?;
                if !name.is("endif") {
                    let is_active = !open.is_settled && (name.is("else") || self.holds("if", rest, span)?);
                    self.conditions.push(Condition { is_active, is_settled: open.is_settled || is_active, ..open });
                }
            }
            _ if !self.is_active() => {}
            "define" => {
                let (name, definition) =
                    Macro::read(rest).ok_or_else(|| syntax(span, "this macro's name or parameters are malformed"))?;
                self.macros.insert(name, Rc::new(definition));
            }
            "include" if spell(rest).contains("assert") && self.macros.contains_key("NDEBUG") => {
                self.file(lex("#define assert(...) ((void)0)", false))?
            }
            "undef" => _ = rest.first().map(|name| self.macros.remove(&name.text)),
            "include" if !is_built_in(&spell(rest)) => {
                self.warn(
                    "missing-header",
                    span,
                    format!("{} is not available, so what it declares is missing", spell(rest)),
                );
            }
            "error" => return Err(syntax(span, format!("#error {}", spell(rest)))),
            "warning" => self.warn("preprocessor", span, format!("#warning {}", spell(rest))),
            "pragma" => self.pragma(rest, span)?,
            "include" => self.include(&spell(rest))?,
            "line" => self.expand(rest.to_vec(), &mut Vec::new(), 0).and_then(|it| self.renumber(&it, span))?,
            _ if name.kind == TokenKind::Number => self.renumber(&[std::slice::from_ref(name), rest].concat(), span)?,
            other => return Err(syntax(span, format!("there is no directive `#{other}`"))),
        }
        Ok(())
    }

    /// Defines the macros of a built-in header, once.
    fn include(&mut self, header: &str) -> Result<()> {
        let Some(stem) = stem(header).filter(|stem| !self.included.iter().any(|it| it == stem)) else { return Ok(()) };
        self.included.push(stem.to_owned());
        let names = MACRO_NAMES.iter().filter(|row| row.0 == stem).flat_map(|row| row.1.split_whitespace());
        let text = match stem {
            "errno" => "#define errno (*__errno_location())".to_owned(),
            _ if stem.starts_with("hip/") => HIP.to_owned(),
            _ => names.map(|name| ["#define ", name, " ", name, "\n"].concat()).collect(),
        };
        self.file(lex(&text, false))
    }

    /// `#line`, which changes `__LINE__` and `__FILE__`. Diagnostics keep to the text as it is shown.
    fn renumber(&mut self, tokens: &[Token], span: Span) -> Result<()> {
        let number = tokens.first().and_then(|it| it.text.parse::<u32>().ok());
        let number = number.ok_or_else(|| syntax(span, "`#line` takes a number"))?;
        self.line_shift = i64::from(number) - i64::from(self.lines.line(span.end - 1)) - 1;
        let file = tokens.get(1).filter(|it| it.kind == TokenKind::String);
        file.map_or(Ok(()), |file| self.file(lex(&format!("#define __FILE__ {}", file.text), false)))
    }

    /// Those that change nothing that a program computes are dropped.
    fn pragma(&mut self, tokens: &[Token], span: Span) -> Result<()> {
        match tokens.first().map_or("", |first| &first.text) {
            "pack" => {
                return Err(Diagnostic::unsupported(span, "`#pragma pack`").with_help("use `__attribute__((packed))`"));
            }
            "unroll" | "nounroll" | "omp" | "acc" => {}
            "opm" | "parallel" | "openmp" | "OMP" => {
                return Err(syntax(span, "OpenMP's directives start with `#pragma omp`"));
            }
            _ => return Ok(()),
        }
        let arguments =
            self.expand(tokens[1..].to_vec(), &mut Vec::new(), 0)?.into_iter().filter(|token| !token.is(";"));
        self.out.extend([Token::new(TokenKind::Symbol, "#pragma", span), tokens[0].clone()]);
        self.out.extend(arguments.chain([Token::new(TokenKind::Symbol, ";", span)]));
        Ok(())
    }

    fn warn(&mut self, rule: &'static str, span: Span, message: String) {
        if self.warnings.len() < warpglass_ir::limits::ERRORS {
            self.warnings.push(Diagnostic {
                severity: warpglass_ir::Severity::Warning,
                rule,
                ..*syntax(span, message)
            });
        }
    }
}

/// `math` for `<math.h>` and `<cmath>`.
fn stem(header: &str) -> Option<&str> {
    let name = header.trim_matches(['<', '>', '"']);
    name.strip_suffix(".h").or(name.strip_prefix('c'))
}

/// `header` has its brackets or quotes.
fn is_built_in(header: &str) -> bool {
    HEADERS.split_whitespace().any(|known| Some(known) == stem(header))
        || CPP_HEADERS.split(' ').any(|known| known == header.trim_matches(['<', '>', '"']))
}
