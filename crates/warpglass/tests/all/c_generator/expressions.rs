//! Expressions, with no more brackets than precedence needs. Each knows how large it can be, so that none overflows.

use super::{Generator, Variable};

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub name: &'static str,
    pub bits: u32,
    pub is_signed: bool,
    pub is_float: bool,
}

const fn integer(name: &'static str, bits: u32, is_signed: bool) -> Number {
    Number { name, bits, is_signed, is_float: false }
}

pub const SCALARS: [Number; 14] = [
    integer("int", 32, true),
    integer("unsigned", 32, false),
    integer("long", 64, true),
    integer("unsigned long", 64, false),
    integer("short", 16, true),
    integer("bool", 1, false),
    integer("char", 8, true),
    integer("signed char", 8, true),
    integer("unsigned char", 8, false),
    integer("short unsigned int", 16, false),
    integer("long long", 64, true),
    integer("long unsigned long", 64, false),
    Number { name: "float", bits: 32, is_signed: true, is_float: true },
    Number { name: "double", bits: 64, is_signed: true, is_float: true },
];
const INT: Number = SCALARS[0];
const LONG: Number = SCALARS[2];
const SHORT: Number = SCALARS[4];
/// A floating-point variable stays below two to this power.
const FLOAT_MAGNITUDE: u32 = 34;

const OPERATORS: [(&str, u8); 18] = [
    ("*", 13),
    ("/", 13),
    ("%", 13),
    ("+", 12),
    ("-", 12),
    ("<<", 11),
    (">>", 11),
    ("<", 10),
    ("<=", 10),
    (">", 10),
    (">=", 10),
    ("==", 9),
    ("!=", 9),
    ("&", 8),
    ("^", 7),
    ("|", 6),
    ("&&", 5),
    ("||", 4),
];
const UNARY: u8 = 14;
const PRIMARY: u8 = 15;

impl Number {
    fn promoted(self) -> Number {
        if self.bits < 32 { INT } else { self }
    }

    fn common(self, other: Number) -> Number {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |it| (it.is_float, it.bits, !it.is_signed))
    }

    fn magnitude(self) -> u32 {
        if self.is_float { FLOAT_MAGNITUDE } else { self.bits }
    }
}

#[derive(Clone)]
pub struct Expr {
    pub text: String,
    pub ty: Number,
    precedence: u8,
    /// Its absolute value is below two to this power.
    magnitude: u32,
}

impl Expr {
    pub fn at_least(&self, precedence: u8) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn cast(&self, ty: Number) -> Expr {
        let source = self.fit_for(ty);
        let magnitude = if ty.is_float {
            source.magnitude + 1
        } else if ty.is_signed {
            ty.bits.min(source.magnitude)
        } else {
            ty.bits
        };
        Expr { text: format!("({}){}", ty.name, source.at_least(UNARY)), ty, precedence: UNARY, magnitude }
    }

    /// Itself, if a variable of the type can be given its value.
    pub fn fit_for(&self, ty: Number) -> Expr {
        let is_safe = match (self.ty.is_float, ty.is_float) {
            (_, true) => self.magnitude < FLOAT_MAGNITUDE,
            (true, false) => ty.bits == 1 || ty.is_signed && self.magnitude < ty.bits,
            _ => true,
        };
        match is_safe {
            true => self.clone(),
            false if ty.is_float => self.cast(INT),
            false if self.magnitude < 64 => self.cast(LONG),
            false => self.cast(SCALARS[5]),
        }
    }

    pub fn integral(&self) -> Expr {
        if self.ty.is_float { self.cast(LONG) } else { self.clone() }
    }

    pub fn masked(&self, mask: u32) -> Expr {
        let source = self.integral();
        Expr {
            text: format!("{} & {mask}", source.at_least(8)),
            ty: source.ty.promoted(),
            precedence: 8,
            magnitude: mask.ilog2() + 1,
        }
    }

    fn odd(&self) -> Expr {
        let source = self.integral();
        Expr {
            text: format!("{} | 1", source.at_least(6)),
            ty: source.ty.promoted(),
            precedence: 6,
            magnitude: source.magnitude + 1,
        }
    }
}

/// Gives the operands as they had to be changed, too.
pub fn binary(operator: &str, mut left: Expr, mut right: Expr) -> [Expr; 3] {
    let precedence = OPERATORS.iter().find(|row| row.0 == operator).unwrap().1;
    match operator {
        "&" | "^" | "|" => (left, right) = (left.integral(), right.integral()),
        "%" => (left, right) = (left.integral(), right.odd()),
        "/" => right = if left.ty.is_float && right.ty.is_float { right.odd().cast(right.ty) } else { right.odd() },
        "<<" if left.ty.promoted().is_signed => (left, right) = (left.masked(0x3fff), right.masked(15)),
        "<<" | ">>" => (left, right) = (left.integral(), right.masked(31)),
        _ => {}
    }
    let ty = if precedence == 11 { left.ty.promoted() } else { left.ty.common(right.ty) };
    let (ty, magnitude) = match operator {
        "*" => (ty, left.magnitude + right.magnitude + u32::from(ty.is_float)),
        "/" | "%" | ">>" => (ty, left.magnitude + u32::from(ty.is_float)),
        "<<" => (ty, 29),
        "+" | "-" | "&" | "^" | "|" => (ty, left.magnitude.max(right.magnitude) + 1),
        _ => (INT, 1),
    };
    if precedence >= 12 && ty.is_signed && magnitude >= if ty.is_float { 100 } else { ty.bits } {
        let narrow = |it: &Expr| it.cast(if it.magnitude > 16 { SHORT } else { SCALARS[7] });
        return if left.magnitude >= right.magnitude || precedence == 13 && operator != "*" {
            binary(operator, narrow(&left), right)
        } else {
            binary(operator, left, narrow(&right))
        };
    }
    let text = format!("{} {operator} {}", left.at_least(precedence), right.at_least(precedence + 1));
    let magnitude = if ty.is_float {
        magnitude
    } else if ty.is_signed {
        magnitude.min(ty.bits)
    } else {
        ty.bits
    };
    [Expr { text, ty, precedence, magnitude }, left, right]
}

impl Generator {
    pub(super) fn read(&self, variable: &Variable) -> Expr {
        let plain = Expr {
            text: variable.text.clone(),
            ty: variable.ty,
            precedence: UNARY,
            magnitude: variable.ty.magnitude(),
        };
        match variable.width {
            // GCC computes with a wide bit-field in its own width.
            Some(32..) if variable.ty.bits == 64 => plain.cast(variable.ty),
            Some(width @ ..32) => Expr { text: format!("+{}", plain.text), ty: INT, magnitude: width, ..plain },
            Some(_) => Expr { text: format!("+{}", plain.text), ..plain },
            None => plain,
        }
    }

    fn literal(&mut self) -> Expr {
        let primary = |text, ty, magnitude| Expr { text, ty, precedence: PRIMARY, magnitude };
        match self.random.u32(..10) {
            0 => primary(self.pick(&["'a'", "'\\n'", "'\\377'", "'\\x80'", "'\\0'", "'\\''"]).to_owned(), INT, 8),
            1 => primary(
                self.pick(&["0.1f", "1.5F", "3e2f", ".25f", "0x1.8p3f", "16777217.f"]).to_owned(),
                SCALARS[12],
                25,
            ),
            2 => {
                primary(self.pick(&["0.1", "2.", "1e-3", "4294967295.5", "0x.cp2", "0.0"]).to_owned(), SCALARS[13], 33)
            }
            _ => {
                let bits = self.pick(&[1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 33, 63]);
                let value = if self.one_in(3) { (1 << bits) - 1 } else { self.random.u64(..1 << bits) };
                let (suffix, radix) =
                    (self.pick(&["", "", "", "u", "l", "UL", "ll", "llu"]), self.pick(&[10, 10, 16, 8]));
                let digits = [format!("0{value:o}"), value.to_string(), format!("{value:#x}")][radix / 5 - 1].clone();
                let (is_unsigned, is_long) = (suffix.contains(['u', 'U']), suffix.contains(['l', 'L']));
                let fits = |ty: &Number| {
                    value >> (ty.bits - 1) >> u32::from(!ty.is_signed) == 0 && (ty.bits == 64 || !is_long)
                };
                let ty = SCALARS
                    .into_iter()
                    .filter(fits)
                    .find(|ty| if ty.is_signed { !is_unsigned } else { is_unsigned || radix != 10 });
                primary(digits + suffix, ty.unwrap(), bits)
            }
        }
    }

    /// One that could be a static variable's initialiser.
    pub(super) fn constant(&mut self, depth: u32) -> Expr {
        let hidden = (std::mem::take(&mut self.variables), std::mem::take(&mut self.functions));
        let value = self.expression(depth);
        (self.variables, self.functions) = hidden;
        value
    }

    pub(super) fn variable(&mut self) -> Variable {
        self.variables[self.random.usize(..self.variables.len())].clone()
    }

    pub(super) fn operator(&mut self) -> &'static str {
        OPERATORS[if self.random.bool() { self.random.usize(..7) } else { self.random.usize(..OPERATORS.len()) }].0
    }

    pub(super) fn expression(&mut self, depth: u32) -> Expr {
        match self.random.u32(..if depth == 0 { 3 } else { 16 }) {
            0 | 1 if !self.variables.is_empty() => {
                let variable = self.variable();
                self.read(&variable)
            }
            0..=2 => self.literal(),
            3 | 4 => self.expression(depth - 1).cast(self.scalar_type()),
            5 | 6 => {
                let (operator, mut operand) = (self.pick(&["-", "~", "!", "+"]), self.expression(depth - 1));
                if operator == "~" {
                    operand = operand.integral();
                } else if operator == "-"
                    && operand.ty.is_signed
                    && !operand.ty.is_float
                    && operand.magnitude >= operand.ty.promoted().bits
                {
                    operand = operand.cast(SHORT);
                }
                let ty = if operator == "!" { INT } else { operand.ty.promoted() };
                let magnitude = if ty.is_float {
                    operand.magnitude
                } else if ty.is_signed {
                    ty.bits.min(operand.magnitude + 1)
                } else {
                    ty.bits
                };
                Expr { text: format!("{operator} {}", operand.at_least(UNARY)), ty, precedence: UNARY, magnitude }
            }
            7 => {
                let [condition, first, second] = [(); 3].map(|()| self.expression(depth - 1));
                let ty = first.ty.common(second.ty);
                let magnitude =
                    if ty.is_signed { first.magnitude.max(second.magnitude) + u32::from(ty.is_float) } else { ty.bits };
                Expr {
                    text: format!("{} ? {} : {}", condition.at_least(4), first.text, second.at_least(3)),
                    ty,
                    precedence: 3,
                    magnitude,
                }
            }
            8 if !self.functions.is_empty() => {
                let (name, ty, params) = self.pick(&self.functions.clone());
                let arguments: Vec<_> =
                    params.into_iter().map(|param| self.expression(depth - 1).fit_for(param).text).collect();
                Expr {
                    text: format!("{name}({})", arguments.join(", ")),
                    ty,
                    precedence: PRIMARY,
                    magnitude: ty.magnitude(),
                }
            }
            9 => Expr {
                text: format!("sizeof({})", self.expression(depth - 1).text),
                ty: SCALARS[3],
                precedence: UNARY,
                magnitude: 64,
            },
            _ => {
                let [whole, ..] = binary(self.operator(), self.expression(depth - 1), self.expression(depth - 1));
                whole
            }
        }
    }
}
