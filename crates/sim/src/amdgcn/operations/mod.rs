//! What each mnemonic computes, on the wide values of [`super::number`].
//!
//! A *form* spells an operation's operands in the order of the text, as in `"tc=ttm"`: results, `=`, then sources.
//!
//! | Letter | Operand |
//! |---|---|
//! | `t` | of the last type in the mnemonic |
//! | `d` | of the first type in the mnemonic |
//! | `w`, `i` | `u32`, `i32` |
//! | `k` | a 16-bit constant, extended as the last type says |
//! | `c`, `m` | a result or a source with a bit for each lane |
//! | `a` | not written: the result's register, as a source |
//! | `v` | not written: vcc, with a bit for each lane |

pub mod atomic;
mod float;
pub mod scalar;
pub mod vector;

use super::number::Type;

pub type Integer = fn(i64, i64, i64) -> i64;

/// The type that a letter of a form stands for.
pub fn operand_type(letter: char, mnemonic: &str) -> Type {
    let mut named = mnemonic.split('_').filter_map(Type::named);
    match letter {
        'i' => Type::I32,
        'c' | 'm' | 'v' => Type::U64,
        'd' | 'a' => named.next().unwrap_or(Type::U32),
        't' | 'k' => named.next_back().unwrap_or(Type::U32),
        _ => Type::U32,
    }
}

/// The orderings for which a comparison is true: a bit each for less, equal, greater and unordered.
#[derive(Clone, Copy, Debug)]
pub struct Condition(u8);

impl Condition {
    #[inline]
    pub fn holds(self, ty: Type, a: u64, b: u64) -> bool {
        use super::number::Kind;
        let ordering = match ty.kind {
            Kind::Unsigned => Some(a.cmp(&b)),
            Kind::Signed => Some((a as i64).cmp(&(b as i64))),
            Kind::Float => f64::from_bits(a).partial_cmp(&f64::from_bits(b)),
        };
        self.0 >> ordering.map_or(3, |ordering| ordering as i8 + 1) & 1 == 1
    }

    /// `names` are in the order of the ISA's opcodes, which is that of the bits.
    fn among(names: &str, name: &str) -> Option<Condition> {
        names.split(' ').position(|candidate| candidate == name).map(|bits| Condition(bits as u8))
    }
}

/// A count of leading or trailing bits, which is -1 when it finds no end.
fn found(count: u32, width: u32) -> i64 {
    if count >= width { -1 } else { count.into() }
}

/// The `width` bits from `offset` on, or as many as there are.
fn bit_field(value: i64, offset: i64, width: i64, is_signed: bool) -> i64 {
    let spare = 64 - width.min(64);
    match (width, is_signed) {
        (0, _) => 0,
        (_, true) => (value >> offset) << spare >> spare,
        (_, false) => ((value as u64 >> offset) << spare >> spare) as i64,
    }
}

fn leading_sign_bits(value: i64, width: u32) -> i64 {
    found((value ^ value >> 63).leading_zeros() - (64 - width), width)
}
