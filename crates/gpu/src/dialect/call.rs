//! A call that is being rewritten, and the types that it must have.
//!
//! A *form* spells the result, `=`, and the parameters, a letter each:
//!
//! | Letter | Type |
//! |---|---|
//! | `v`, `b`, `w`, `q` | `void`, `i1`, `i32`, `i64` |
//! | `f`, `i`, `t` | the function's own type, which is of floats, of integers, or either. A parameter may be one lane of it. |
//! | `e` | one lane of that type |
//! | `n`, `x` | any integers, any floats |
//! | `p`, `*` | a pointer, anything |

use super::terms::{MOST_LANES, lanewise};
use crate::formula::{Code, Term};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

/// What a call's meaning depends on, of the function that it is in.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub warp_width: u32,
    pub is_kernel: bool,
}

/// What rewrites one gives `None` to leave it alone. What it gives for a `void` function does not matter.
#[derive(Clone)]
pub(super) struct Call<'a> {
    pub code: &'a Code<'a>,
    pub arguments: Vec<Term<'a>>,
    pub ty: Type,
    pub place: Place,
    /// Whether the hardware's estimate of a function will do.
    pub is_approximate: bool,
}

impl<'a> Call<'a> {
    /// The first arguments, if the call has this form.
    pub fn take<const COUNT: usize>(&self, form: &str) -> Option<[Term<'a>; COUNT]> {
        (COUNT <= self.arguments.len() && self.fits(form))
            .then(|| std::array::from_fn(|position| self.arguments[position]))
    }

    /// For a function of scalars, which takes vectors lane by lane.
    pub fn each<const COUNT: usize>(
        &self,
        form: &str,
        compute: impl Fn([Term<'a>; COUNT]) -> Term<'a>,
    ) -> Option<Term<'a>> {
        self.each_lane(form, &|lanes| compute(std::array::from_fn(|position| lanes[position])))
    }

    fn each_lane(&self, form: &str, compute: &dyn Fn(&[Term<'a>]) -> Term<'a>) -> Option<Term<'a>> {
        self.take::<0>(form)?;
        lanewise(&self.arguments, &|lanes| match compute(lanes) {
            result if self.is_approximate && lanes.iter().all(|lane| lane.value != result.value) => {
                result.approximate()
            }
            result => result,
        })
    }

    /// An intrinsic with the same arguments, whose result has the first one's type.
    pub fn same(&self, form: &str, intrinsic: Intrinsic) -> Option<Term<'a>> {
        self.each_lane(form, &|lanes| lanes[0].call(intrinsic, &lanes[1..]))
    }

    /// For a function that has no effect on any result.
    pub fn ignore(&self) -> Option<Term<'a>> {
        (self.ty == Type::VOID).then(|| self.word(0))
    }

    pub fn approximately(&self) -> Call<'a> {
        Call { is_approximate: true, ..self.clone() }
    }

    pub fn word(&self, value: u32) -> Term<'a> {
        self.code.constant(Type::I32, value)
    }

    /// The `align` attribute of an argument.
    pub fn stated_align(&self, position: usize) -> Option<u64> {
        self.code.with(|builder| {
            let Position::Before(call) = builder.position else { return None };
            Some(builder.module.argument_align(&builder.body[call], position).bytes())
        })
    }

    /// The type of a lane of the result.
    pub fn lane_type(&self) -> Type {
        self.code.with(|builder| builder.module.types.scalar(self.ty))
    }

    pub fn gives_vector(&self) -> bool {
        self.lane_type() != self.ty
    }

    fn fits(&self, form: &str) -> bool {
        let all: Vec<Type> = [self.ty].into_iter().chain(self.arguments.iter().map(|it| it.ty())).collect();
        let letters: Vec<char> = form.chars().filter(|&letter| letter != '=').collect();
        let own = letters.iter().zip(&all).find(|entry| "fit".contains(*entry.0)).map(|entry| *entry.1);
        let fits = |types: &Types, letter: char, ty: Type| {
            let lane = types.scalar(ty);
            let kind = Scalar::of(types, lane).filter(|_| types.address_space(lane).is_none());
            let is_own = own.is_some_and(|own| ty == own || ty == types.scalar(own));
            let is_float = matches!(kind, Some(Scalar::Float(_)));
            let is_int = matches!(kind, Some(Scalar::Int(8 | 16 | 32 | 64)));
            match letter {
                _ if types.shape(ty).is_some_and(|(lanes, is_scalable)| is_scalable || lanes > MOST_LANES) => false,
                'v' => ty == Type::VOID,
                'b' => ty == Type::I1,
                'w' => ty == Type::I32,
                'q' => ty == Type::I64,
                'f' => is_own && is_float,
                'i' => is_own && is_int,
                't' => is_own && (is_float || is_int),
                'e' => own.is_some_and(|own| ty == types.scalar(own)),
                'n' => is_int,
                'x' => is_float,
                'p' => types.address_space(ty).is_some(),
                _ => true,
            }
        };
        letters.len() == all.len()
            && self.code.with(|it| letters.iter().zip(&all).all(|(&letter, &ty)| fits(&it.module.types, letter, ty)))
    }
}
