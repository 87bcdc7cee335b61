//! The function that is being made, and adding instructions and blocks to it.

use super::*;
use statements::{Exit, Label, Switch};

pub(super) struct Frame {
    /// `None` outside any function.
    pub id: Option<GlobalId>,
    pub body: Body,
    /// Where instructions go. It has no terminator.
    pub block: Block,
    /// Where allocas go.
    pub slots: Block,
    /// What new instructions are put down to.
    pub span: Span,
    pub side: Side,
    pub name: Name,
    pub result: Ty,
    /// False in `sizeof` and the like.
    pub is_evaluated: bool,
    /// Whether addresses and calls of `constexpr` functions are folded.
    pub wants_constant: bool,
    /// Whether a `?:` may have to give one of two variables, and not its value.
    pub wants_place: bool,
    /// A call of a `constexpr` function that was too long to fold.
    pub unfolded: Option<Span>,
    /// The addresses of OpenMP's `private` copies that nothing has written yet.
    pub unset: FxHashSet<Value>,
    /// The addresses of the variables of OpenMP's loops.
    pub counters: FxHashSet<Value>,
    pub exits: Vec<Exit>,
    pub switches: Vec<Switch>,
    pub labels: FxHashMap<Name, Label>,
    /// The stack pointers to go back to, each with the depth of the scope that made a variable-length array.
    pub stack_marks: Vec<(usize, Value)>,
    pub constructs: Vec<openmp::Construct>,
}

/// A point in the code, after which more may be added.
#[derive(Clone, Copy)]
pub(super) struct Mark(Block, Option<Inst>);

impl Frame {
    /// For outside any function.
    pub(super) fn idle(module: &mut Module) -> Frame {
        Frame::new(module, Side::Host, "".into(), Kind::Void.into(), Span::NONE)
    }

    pub fn new(module: &mut Module, side: Side, name: Name, result: Ty, span: Span) -> Frame {
        let mut body = Body::default();
        let [slots, block] =
            ["slots", "entry"].map(|name| body.add_block(Some(module.symbols.intern(name)), span, None));
        Builder::at_end(module, &mut body, slots, span).br(block);
        let (exits, switches, labels, stack_marks, constructs) = Default::default();
        let (is_evaluated, wants_constant) = (true, false);
        Frame {
            id: None,
            body,
            block,
            slots,
            span,
            side,
            name,
            result,
            is_evaluated,
            wants_constant,
            wants_place: false,
            unfolded: None,
            unset: FxHashSet::default(),
            counters: FxHashSet::default(),
            exits,
            switches,
            labels,
            stack_marks,
            constructs,
        }
    }

    /// Drops what cannot be reached, and joins the allocas to the first block.
    pub fn into_body(self, module: &mut Module) -> Body {
        let mut body = self.body;
        let is_open = |block: &Block| body.last_inst(*block).is_none_or(|last| !body[last].op.is_terminator());
        for block in body.blocks().filter(is_open).collect::<Vec<_>>() {
            Builder::at_end(module, &mut body, block, self.span).inst(Op::Unreachable, Type::VOID, &[]);
        }
        warpglass_opt::remove_unreachable_blocks(module, &mut body);
        body.commit_replacements();
        let (slots, entry) =
            (body.entry(), body.successors(body.entry()).next().expect("the allocas lead to the code"));
        let first = body.first_inst(entry);
        body.remove(body.terminator(slots));
        body.snapshot([slots]).into_iter().for_each(|slot| body.place(slot, entry, first));
        body.remove_block(slots);
        body.place_block(entry, Some(body.entry()));
        body
    }
}

impl Compiler {
    pub(super) fn builder(&mut self) -> Builder<'_> {
        Builder::at_end(&mut self.module, &mut self.frame.body, self.frame.block, self.frame.span)
    }

    /// An instruction, or the constant that it would give.
    pub(super) fn emit(&mut self, name: &str, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Value {
        let data = InstData { flags, ..InstData::new(op, ty, operands, self.frame.span) };
        match warpglass_analysis::evaluate(&self.module, &self.frame.body, &data, |it| self.module.as_bits(it)) {
            Some(bits) => self.module.number(ty, bits),
            None => {
                let name = (!name.is_empty() && ty != Type::VOID).then(|| self.module.symbols.intern(name));
                self.builder().insert(InstData { name, ..data }).into()
            }
        }
    }

    pub(super) fn emit_binary(&mut self, name: &str, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Value {
        self.emit(name, Op::Binary(op), flags, self.type_of(left), &[left, right])
    }

    pub(super) fn emit_cast(&mut self, name: &str, op: CastOp, value: Value, to: Type) -> Value {
        self.emit(name, Op::Cast(op), Flags::empty(), to, &[value])
    }

    pub(super) fn resize(&mut self, name: &str, value: Value, to: Type, is_signed: bool) -> Value {
        match self.module.types.int_bits(self.type_of(value)).cmp(&self.module.types.int_bits(to)) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.emit_cast(name, CastOp::Trunc, value, to),
            std::cmp::Ordering::Less => {
                self.emit_cast(name, if is_signed { CastOp::SExt } else { CastOp::ZExt }, value, to)
            }
        }
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(&self.frame.body, value)
    }

    /// Calls a function of the runtime or of LLVM, whose type is that of the call.
    pub(super) fn call_named(&mut self, name: &str, result: Type, arguments: &[Value]) -> Value {
        let params: Vec<_> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let signature = self.module.types.function(result, &params);
        let callee = self.module.declare(name, signature, &[]);
        let callee = self.module.address_of(callee);
        self.emit_call(callee, signature, AttrList::default(), arguments)
    }

    pub(super) fn emit_call(
        &mut self,
        callee: Value,
        signature: Type,
        attributes: AttrList,
        arguments: &[Value],
    ) -> Value {
        let result = self.module.types.signature(signature).map_or(Type::VOID, |it| it.result);
        let (argument_count, bundles) = (arguments.len(), Vec::new());
        let info =
            CallInfo { signature, argument_count, convention: None, tail: None, space: None, attributes, bundles };
        let op = Op::Call(self.module.calls.intern(info));
        self.emit("call", op, Flags::empty(), result, &[&[callee], arguments].concat())
    }

    pub(super) fn slot(&mut self, name: &str, allocated: Type, align: u64) -> Value {
        let op = Op::Alloca { allocated, align: Some(Align::dividing(align)), inalloca: false, swifterror: false };
        let name = Some(self.module.symbols.intern(name));
        let slot = self.frame.body.create(InstData { name, ..InstData::new(op, Type::PTR, &[], self.frame.span) });
        self.frame.body.place_before(slot, self.frame.body.terminator(self.frame.slots));
        slot.into()
    }

    /// It has no place until it is entered.
    pub(super) fn new_block(&mut self, name: &str) -> Block {
        self.frame.body.create_block(Some(self.module.symbols.intern(name)), self.frame.span)
    }

    /// Goes on in `block`, which follows the current one in the text.
    pub(super) fn enter(&mut self, block: Block) {
        self.frame.body.place_block(block, self.frame.body.next_block(self.frame.block));
        self.frame.block = block;
    }

    pub(super) fn fall_into(&mut self, block: Block) {
        self.builder().br(block);
        self.enter(block);
    }

    /// For what follows a jump.
    pub(super) fn enter_dead_code(&mut self) {
        let block = self.new_block("dead");
        self.enter(block);
    }

    /// What `read` makes is never reached, and so is dropped.
    pub(super) fn unevaluated<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let saved = (self.frame.block, std::mem::take(&mut self.frame.is_evaluated), self.frame.span);
        self.enter_dead_code();
        let outcome = read(self);
        (self.frame.block, self.frame.is_evaluated, self.frame.span) = saved;
        outcome
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.frame.block, self.frame.body.last_inst(self.frame.block))
    }

    pub(super) fn first_after(&self, Mark(block, last): Mark) -> Option<Inst> {
        last.map_or(self.frame.body.first_inst(block), |last| self.frame.body.next_inst(last))
    }

    /// Takes out the code since `mark`, if that is straight.
    pub(super) fn cut(&mut self, mark: Mark) -> Option<Vec<Inst>> {
        let body = &self.frame.body;
        let insts = (mark.0 == self.frame.block)
            .then(|| std::iter::successors(self.first_after(mark), |&it| body.next_inst(it)))?;
        let insts: Vec<_> = insts.collect();
        insts.iter().for_each(|&inst| self.frame.body.remove(inst));
        Some(insts)
    }

    /// Has what `read` makes run ahead of the code since `mark`.
    pub(super) fn ahead_of<T>(&mut self, mark: Mark, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(insts) = self.cut(mark) {
            let outcome = read(self)?;
            insts.into_iter().for_each(|inst| self.frame.body.place(inst, self.frame.block, None));
            return Ok(outcome);
        }
        let Some(first) = self.first_after(mark) else { return read(self) };
        let later = self.frame.body.split_block(first, Some(self.module.symbols.intern("assign")));
        let end = std::mem::replace(&mut self.frame.block, mark.0);
        let outcome = read(self)?;
        self.builder().br(later);
        self.frame.block = end;
        Ok(outcome)
    }
}
