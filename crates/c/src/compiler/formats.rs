//! Whether the arguments of `printf`, `scanf` and their kin suit the format.

use super::*;

/// What a conversion takes, with its width in bits.
#[derive(Clone, Copy)]
enum Wanted {
    Integer(u32),
    Float(u32),
    Address,
}

/// Each argument's conversion as it is written, what it takes, and whether it takes a pointer to that. Ends early at
/// anything unknown, and says whether it did not.
fn conversions(format: &str, is_scan: bool) -> (Vec<(String, Wanted, bool)>, bool) {
    let (mut all, mut rest) = (Vec::new(), format);
    while let Some((_, start)) = rest.split_once('%') {
        let sized = start.trim_start_matches(|it: char| it.is_ascii_digit() || "-+ #'.*".contains(it));
        let last = sized.trim_start_matches(['h', 'l', 'L', 'z', 'j', 't']);
        let (flags, size) = (&start[..start.len() - sized.len()], &sized[..sized.len() - last.len()]);
        let Some(letter) = last.chars().next().filter(char::is_ascii) else { return (all, false) };
        let text = format!("%{flags}{size}{letter}");
        let bits = match size {
            "" => 32,
            "h" | "hh" if !is_scan => 32,
            "h" => 16,
            "hh" => 8,
            _ => 64,
        };
        rest = &last[1..];
        let (wanted, is_pointer) = match letter {
            '%' => continue,
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => (Wanted::Integer(bits), is_scan),
            'f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A' => (Wanted::Float(if is_scan { bits } else { 64 }), is_scan),
            'c' if !is_scan => (Wanted::Integer(32), false),
            'c' | 's' => (Wanted::Integer(8), true),
            'p' => (Wanted::Address, is_scan),
            _ => return (all, false),
        };
        if !is_scan {
            all.extend(flags.matches('*').map(|_| (text.clone(), Wanted::Integer(32), false)));
        }
        all.extend((!is_scan || !flags.contains('*')).then_some((text, wanted, is_pointer)));
    }
    (all, true)
}

impl Wanted {
    fn is(self, ty: &Ty) -> bool {
        match (self, &ty.kind) {
            (Wanted::Integer(bits), Kind::Int(int)) => int.bits == bits,
            (Wanted::Float(wanted), &Kind::Float(bits)) => wanted == bits,
            (Wanted::Address, Kind::Pointer(_)) => true,
            _ => false,
        }
    }

    fn example(self) -> Ty {
        match self {
            Wanted::Integer(8) => Ty::char(),
            Wanted::Integer(bits) => Ty::int(bits, true),
            Wanted::Float(bits) => Kind::Float(bits.max(32)).into(),
            Wanted::Address => Ty::from(Kind::Void).pointer(),
        }
    }
}

impl Compiler {
    fn literal_text(&self, argument: &Expr) -> Option<String> {
        let &ConstKind::Global(id) = self.module.const_kind(argument.place()?.address)? else { return None };
        let GlobalKind::Variable(Variable { initializer, constant: true, .. }) = self.module[id].kind else {
            return None;
        };
        let ConstKind::Bytes(bytes) = &self.module.constants[initializer?].kind else { return None };
        Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
    }

    pub(super) fn check_format(&mut self, function: &Function, arguments: &[Expr], span: Span) {
        let is_scan = function.name.ends_with("scanf");
        if !function.prototype.is_variadic
            || !function.around.is_library
            || !(is_scan || function.name.ends_with("printf"))
        {
            return;
        }
        let (fixed, rest) = arguments.split_at(function.prototype.params.len());
        let Some(format) = fixed.last().and_then(|format| self.literal_text(format)) else { return };
        let (conversions, is_whole) = conversions(&format, is_scan);
        for ((text, wanted, is_pointer), argument) in conversions.iter().zip(rest) {
            let given = argument.value_type();
            let passed = if given.is_float() { Kind::Float(64).into() } else { given.promoted() };
            let fits = match (is_pointer, given.pointee()) {
                _ if matches!(argument.form, Form::Functions(_)) => true,
                (true, Some(target)) => wanted.is(target) || target.kind == Kind::Void,
                (true, None) => false,
                (false, _) => wanted.is(&passed),
            };
            if !fits {
                let example = if *is_pointer { wanted.example().pointer() } else { wanted.example() };
                let message =
                    format!("`{text}` takes {}, but this is {}", self.describe(&example), self.describe(&given));
                self.warn(Diagnostic::error("format", argument.span, message));
            }
        }
        if let Some((text, ..)) = conversions.get(rest.len()) {
            self.warn(Diagnostic::error("format", span, format!("there is no argument for `{text}`")));
        } else if let Some(extra) = rest.get(conversions.len()).filter(|_| is_whole) {
            self.warn(Diagnostic::error("format", extra.span, "the format has no use for this"));
        }
    }
}
