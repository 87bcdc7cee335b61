//! The types that each instruction takes and gives.

use crate::text::describe_type;
use crate::*;

pub(super) struct Typing<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    /// The function's result type.
    pub returns: Type,
    pub data: &'a InstData,
}

impl Typing<'_> {
    /// In `message`, `{op}` stands for the instruction, and `{0}`, `{1}` and so on for `types`.
    #[inline]
    pub fn require(&self, holds: bool, rule: &'static str, message: &str, types: &[Type]) -> Result<()> {
        if holds { Ok(()) } else { self.fail(rule, message, types) }
    }

    #[cold]
    fn fail(&self, rule: &'static str, message: &str, types: &[Type]) -> Result<()> {
        let mut message = message.replace("{op}", &format!("`{}`", self.data.op.mnemonic()));
        for (index, &ty) in types.iter().enumerate() {
            message = message.replace(&format!("{{{index}}}"), &format!("`{}`", describe_type(self.module, ty)));
        }
        Err(Diagnostic::error(rule, self.data.span, message))
    }

    pub fn is_int(&self, ty: Type) -> bool {
        self.module.types.int_bits(self.module.types.scalar(ty)).is_some()
    }

    pub fn is_float(&self, ty: Type) -> bool {
        self.module.types.float_kind(self.module.types.scalar(ty)).is_some()
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        self.module.types.address_space(self.module.types.scalar(ty)).is_some()
    }

    fn is_mask_for(&self, mask: Type, ty: Type) -> bool {
        let types = &self.module.types;
        types.scalar(mask) == Type::I1 && types.shape(mask) == types.shape(ty)
    }

    pub fn check(&self) -> Result<()> {
        let &InstData { op, ty, ref operands, .. } = self.data;
        let (mut few, mut many) = ([Type::VOID; 4], Vec::new());
        let types = few.get_mut(..operands.len()).unwrap_or_else(|| {
            many.resize(operands.len(), Type::VOID);
            &mut many
        });
        types.iter_mut().zip(operands).for_each(|(ty, &value)| *ty = self.module.type_of(self.body, value));
        let types = &*types;
        let takes_labels = op.is_terminator() || op == Op::Phi;
        self.require(takes_labels || !types.contains(&Type::LABEL), "operand-type", "{op} cannot take a label", &[])?;
        self.require(op.allowed_flags().contains(self.data.flags), "flags", "{op} cannot have these flags", &[])?;
        match (op, types) {
            (Op::Ret, [] | [_]) => {
                let given = types.first().copied().unwrap_or(Type::VOID);
                self.require(
                    given == self.returns,
                    "return-type",
                    "the function returns {0}, not {1}",
                    &[self.returns, given],
                )
            }
            (Op::CondBr, &[condition, Type::LABEL, Type::LABEL]) => {
                self.require(condition == Type::I1, "branch-condition", "a condition must be `i1`, not {0}", types)
            }
            (Op::Switch, &[selector, Type::LABEL, ref cases @ ..]) => self.switch(selector, cases),
            (Op::Phi, _) => {
                let fits = types.chunks(2).all(|entry| entry == [ty, Type::LABEL]);
                let is_allowed = !matches!(ty, Type::TOKEN | Type::LABEL | Type::METADATA);
                self.require(fits && is_allowed, "phi-type", "this phi cannot give a value of type {0}", &[ty])
            }
            (Op::FNeg, &[value]) => {
                self.require(self.is_float(value) && ty == value, "binop-types", "{op} needs a float, not {0}", types)
            }
            (Op::Binary(binary), &[left, right]) => {
                self.require(left == right && left == ty, "binop-types", "{op} cannot mix {0} and {1}", types)?;
                match binary.is_float() {
                    true => self.require(self.is_float(ty), "binop-types", "{op} needs floats, not {0}", types),
                    false => self.require(self.is_int(ty), "binop-types", "{op} needs integers, not {0}", types),
                }
            }
            (Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                let fits =
                    if let Op::FCmp(_) = op { self.is_float(left) } else { self.is_int(left) || self.is_pointer(left) };
                let fits = fits && left == right && self.is_mask_for(ty, left);
                self.require(fits, "compare-types", "{op} cannot compare {0} with {1}", types)
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                let arms_fit = if_true == ty && if_false == ty && !matches!(ty, Type::TOKEN | Type::METADATA);
                self.require(arms_fit, "select-types", "{op} cannot choose between {1} and {2}", types)?;
                let fits = condition == Type::I1 || self.is_mask_for(condition, ty);
                self.require(fits, "select-types", "{0} cannot be the condition for values of type {1}", types)
            }
            (Op::Cast(cast), &[from]) => {
                self.require(self.can_cast(cast, from, ty), "cast-types", "{op} cannot turn {0} into {1}", &[from, ty])
            }
            (Op::Freeze, &[value]) if value == ty => Ok(()),
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector, _) => self.vector_access(types),
            (Op::ExtractValue(path), &[whole]) => self.member_access(whole, path, ty),
            (Op::InsertValue(path), &[whole, member]) if whole == ty => self.member_access(whole, path, member),
            (Op::Call(call) | Op::Invoke(call) | Op::CallBr(call), [_, rest @ ..]) => self.call(call, rest),
            (Op::Debug { record, argument_list }, _) => {
                let location_count = argument_list.map_or(1, usize::from);
                let wanted = match record {
                    DebugRecord::Label => 2,
                    DebugRecord::Assign => location_count + 6,
                    _ => location_count + 3,
                };
                let has_location = operands.last().is_some_and(|&last| {
                    matches!(self.module.const_kind(last), Some(ConstKind::Metadata(MdOperand::Node(_))))
                });
                let message = "a debug record needs its value, variable, expression and location";
                self.require(operands.len() == wanted && has_location, "dbg-operands", message, &[])
            }
            (Op::Br, [Type::LABEL]) | (Op::Unreachable, []) | (Op::Resume | Op::VaArg, [_]) => Ok(()),
            (Op::IndirectBr, [address, ..]) if self.module.types.address_space(*address).is_some() => Ok(()),
            (Op::LandingPad { .. }, _) => Ok(()),
            (
                Op::CatchSwitch { .. } | Op::CatchRet | Op::CleanupRet | Op::CatchPad | Op::CleanupPad,
                [Type::TOKEN, ..],
            ) => Ok(()),
            _ => self.memory(types),
        }
    }

    fn switch(&self, selector: Type, cases: &[Type]) -> Result<()> {
        let is_number =
            |value: Value| matches!(self.module.const_kind(value), Some(ConstKind::Int(_) | ConstKind::Wide(_)));
        let mut values: Vec<_> = self.data.cases().map(|case| case.0).collect();
        let fits = self.module.types.int_bits(selector).is_some()
            && cases.chunks(2).all(|case| case == [selector, Type::LABEL])
            && values.iter().all(|&value| is_number(value));
        self.require(fits, "switch-cases", "every case must be an integer constant of type {0}", &[selector])?;
        values.sort_unstable();
        self.require(
            values.windows(2).all(|pair| pair[0] != pair[1]),
            "switch-cases",
            "two cases have the same value",
            &[],
        )
    }

    fn can_cast(&self, cast: CastOp, from: Type, to: Type) -> bool {
        let types = &self.module.types;
        let [from_bits, to_bits] = [from, to].map(|ty| types.scalar_bits(types.scalar(ty)));
        let [from_space, to_space] = [from, to].map(|ty| types.address_space(types.scalar(ty)));
        let (ints, floats) = (self.is_int(from) && self.is_int(to), self.is_float(from) && self.is_float(to));
        let lanes = |ty: Type| types.shape(ty).unwrap_or((1, false));
        let total =
            |ty: Type, bits: Option<u32>| bits.map(|bits| (u64::from(bits) * u64::from(lanes(ty).0), lanes(ty).1));
        let fits = match cast {
            CastOp::Bitcast if from_space.is_some() => return from_space == to_space && lanes(from) == lanes(to),
            CastOp::Bitcast => {
                return to_space.is_none() && from_bits.is_some() && total(from, from_bits) == total(to, to_bits);
            }
            CastOp::Trunc => ints && from_bits > to_bits,
            CastOp::ZExt | CastOp::SExt => ints && from_bits < to_bits,
            CastOp::FpTrunc => floats && from_bits > to_bits,
            CastOp::FpExt => floats && from_bits < to_bits,
            CastOp::FpToUi | CastOp::FpToSi => self.is_float(from) && self.is_int(to),
            CastOp::UiToFp | CastOp::SiToFp => self.is_int(from) && self.is_float(to),
            CastOp::PtrToInt | CastOp::PtrToAddr => from_space.is_some() && self.is_int(to),
            CastOp::IntToPtr => self.is_int(from) && to_space.is_some(),
            CastOp::AddrSpaceCast => from_space.is_some() && to_space.is_some() && from_space != to_space,
        };
        fits && types.shape(from) == types.shape(to)
    }

    fn vector_access(&self, operands: &[Type]) -> Result<()> {
        let (types, ty) = (&self.module.types, self.data.ty);
        let is_lane_of = |lane: Type, vector: Type| vector != lane && types.scalar(vector) == lane;
        let fits = match (self.data.op, operands) {
            (Op::ExtractElement, &[vector, index]) => is_lane_of(ty, vector) && types.int_bits(index).is_some(),
            (Op::InsertElement, &[vector, lane, index]) => {
                vector == ty && is_lane_of(lane, vector) && types.int_bits(index).is_some()
            }
            (Op::ShuffleVector, &[first, second, mask]) => {
                let limit = types.shape(first).map_or(0, |shape| 2 * u64::from(shape.0));
                let in_range = |lane: Value| {
                    self.module.is_undefined(lane) || self.module.as_int(lane).is_some_and(|it| it < limit)
                };
                let mask_fits = self.module.const_kind(self.data.operands[2]).is_some_and(|kind| {
                    !matches!(kind, ConstKind::Expr(_)) && kind.operands().iter().all(|&lane| in_range(lane.into()))
                });
                let is_scalable = |ty: Type| types.shape(ty).map(|shape| shape.1);
                let result_fits = types.shape(ty) == types.shape(mask)
                    && is_scalable(ty) == is_scalable(first)
                    && types.scalar(ty) == types.scalar(first);
                limit > 0 && first == second && is_lane_of(Type::I32, mask) && mask_fits && result_fits
            }
            _ => false,
        };
        self.require(fits, "aggregate-indices", "{op} needs a vector, and lanes and indices that fit it", &[])
    }

    fn member_access(&self, whole: Type, path: PathId, member: Type) -> Result<()> {
        let fits = self.module.types.at_path(whole, &self.module.paths[path]) == Some(member);
        self.require(fits, "aggregate-indices", "this member of {0} is not of type {1}", &[whole, member])
    }

    fn call(&self, call: CallId, operands: &[Type]) -> Result<()> {
        let info = &self.module.calls[call];
        let signature = self.module.types.signature(info.signature);
        let fits = signature.zip(operands.get(..info.argument_count)).is_some_and(|(signature, arguments)| {
            let (wanted, given) = (signature.params.len(), arguments.len());
            (given == wanted || (given > wanted && signature.variadic))
                && signature.params.iter().zip(arguments).all(|(&param, &it)| param == it || param == Type::METADATA)
                && signature.result == self.data.ty
                && !arguments.contains(&Type::LABEL)
        });
        self.require(fits, "call-arguments", "the arguments do not fit the type {0}", &[info.signature])?;
        let Some(callee) = self.module.as_global(self.data.operands[0]) else { return Ok(()) };
        let declared = self.module[callee].value_type;
        let fits = declared == info.signature || !self.module.name(callee).starts_with("llvm.");
        self.require(
            fits,
            "intrinsic-signature",
            "the intrinsic has type {0}, but is called as {1}",
            &[declared, info.signature],
        )
    }
}
