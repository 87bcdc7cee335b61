//! The `reduction` clause.

use super::*;
use directives::Clause;
use warpglass_ir::arith::Scalar;

pub(super) struct Reduced {
    operator: Name,
    element: Ty,
    count: Value,
    shared: Value,
    private: Value,
}

impl Compiler {
    /// Makes the name of the item at `at` mean a copy that starts with the operator's identity.
    pub(super) fn begin_reduction(&mut self, clause: &Clause, at: usize) -> Result<Reduced> {
        let operator = match &clause.modifiers[..] {
            [operator] if ["+", "-", "*", "&", "|", "^", "&&", "||", "min", "max"].contains(&&**operator) => {
                operator.clone()
            }
            [] => return Err(misused(clause.span, "a reduction starts with its operator, as in `reduction(+ : sum)`")),
            _ => return Err(self.beyond(clause.span, "this kind of reduction")),
        };
        let section = self.section(at)?;
        let (element, span) = (section.element.innermost().clone(), section.variable.span);
        let is_bitwise = matches!(&*operator, "&" | "|" | "^");
        if !element.is_arithmetic()
            || element.is_const
            || self.size_of(&element) > 8
            || is_bitwise && element.is_float()
            || section.has_members
        {
            return Err(misused(span, format!("{} cannot be reduced with `{operator}`", self.describe(&element))));
        }
        let (ir, size) = (self.memory_type(&element), self.module.number(Type::I64, self.size_of(&element)));
        let count = self.emit_binary("count", BinaryOp::UDiv, Flags::EXACT, section.size, size);
        let len = self.module.as_int(count).map_or_else(|| Len::Variable(self.length_slot(count)), Len::Fixed);
        let storage = if section.variable.ty.is_arithmetic() {
            element.clone()
        } else {
            Kind::Array(Rc::new(element.clone()), len).into()
        };
        let own = self.allocate(&self.tokens[at].text.clone(), &storage, 0, span)?;
        let identity = self.module.number(ir, identity(&operator, &element));
        let mut builder = self.builder();
        omp::for_each(&mut builder, ir, count, [own.address], |builder, [address]| {
            builder.store(identity, address, Access::default())
        });
        self.frame.block = builder.block();
        let mut base = own.address;
        if section.base != section.begin {
            let [first, begin] = [section.base, section.begin].map(|address| self.address_bits(address));
            let back = self.emit_binary("back", BinaryOp::Sub, Flags::empty(), first, begin);
            base = self.builder().offset(base, back);
        }
        let ty = section.variable.ty;
        match ty.pointee() {
            Some(_) => self.rebind(at, &ty, Some(Expr::value(ty.plain(), span, base)))?,
            None => self.rebind_to(at, &ty, Place { address: base, ..own }),
        };
        Ok(Reduced { operator, element, count, shared: section.begin, private: own.address })
    }

    pub(super) fn end_reductions(&mut self, items: &[Reduced], how: omp::Combine) {
        let combiners: Vec<_> = items
            .iter()
            .map(|item| |builder: &mut Builder<'_>, left, right| item.combine(builder, left, right))
            .collect();
        let describe = |(item, combine): (&Reduced, _)| omp::Reduction {
            element: self.memory_type(&item.element),
            count: item.count,
            shared: item.shared,
            private: item.private,
            combine,
            rmw: item.rmw(),
        };
        let items: Vec<_> = items
            .iter()
            .zip(combiners.iter().map(|it| it as &dyn Fn(&mut Builder<'_>, Value, Value) -> Value))
            .map(describe)
            .collect();
        omp::reduce(
            self,
            &items,
            if self.is_device() && how == omp::Combine::ByRuntime { omp::Combine::Atomically } else { how },
        );
    }
}

fn identity(operator: &str, ty: &Ty) -> u64 {
    let number = match operator {
        "*" | "&&" => 1.0,
        "min" | "&" => f64::INFINITY,
        "max" => f64::NEG_INFINITY,
        _ => 0.0,
    };
    match (&ty.kind, operator) {
        (Kind::Float(bits), _) => {
            Scalar::Float([FloatKind::Half, FloatKind::Float, FloatKind::Double][bits.ilog2() as usize - 4])
                .encode(number)
        }
        (Kind::Int(int), "min") if int.is_signed => (1 << (int.bits - 1)) - 1,
        (Kind::Int(int), "max") if int.is_signed => 1 << (int.bits - 1),
        (Kind::Bool, _) => (number > 0.0).into(),
        _ => number as u64,
    }
}

impl Reduced {
    fn rmw(&self) -> Option<RmwOp> {
        let is_signed = self.element.is_signed();
        Some(match (&self.element.kind, &*self.operator) {
            (Kind::Float(_), "+" | "-") => RmwOp::FAdd,
            (Kind::Float(_), _) => return None,
            (Kind::Bool, "+" | "-" | "||" | "max") | (_, "|") => RmwOp::Or,
            (Kind::Bool, "*" | "&&" | "min") | (_, "&") => RmwOp::And,
            (_, "^") => RmwOp::Xor,
            (_, "+" | "-") => RmwOp::Add,
            (_, "min") => {
                if is_signed {
                    RmwOp::Min
                } else {
                    RmwOp::UMin
                }
            }
            (_, "max") => {
                if is_signed {
                    RmwOp::Max
                } else {
                    RmwOp::UMax
                }
            }
            _ => return None,
        })
    }

    fn combine(&self, builder: &mut Builder<'_>, left: Value, right: Value) -> Value {
        let (ty, is_float) = (builder.type_of(left), self.element.is_float());
        match (self.rmw().and_then(RmwOp::combiner), &*self.operator) {
            (Some(Combiner::Operator(op)), _) => builder.binary(op, left, right),
            (Some(Combiner::Intrinsic(intrinsic)), _) => builder.intrinsic(intrinsic, ty, &[left, right]),
            (_, "*") => builder.binary(if is_float { BinaryOp::FMul } else { BinaryOp::Mul }, left, right),
            (_, "min") => builder.intrinsic(Intrinsic::MinNum, ty, &[left, right]),
            (_, "max") => builder.intrinsic(Intrinsic::MaxNum, ty, &[left, right]),
            (_, logical) => {
                let (zero, test) = (
                    builder.module.zero(ty),
                    if is_float { Op::FCmp(FloatPredicate::Une) } else { Op::ICmp(IntPredicate::Ne) },
                );
                let [left, right] = [left, right].map(|value| builder.value(test, Type::I1, &[value, zero]));
                let both = builder.binary(if logical == "&&" { BinaryOp::And } else { BinaryOp::Or }, left, right);
                builder.cast(if is_float { CastOp::UiToFp } else { CastOp::ZExt }, both, ty)
            }
        }
    }
}
