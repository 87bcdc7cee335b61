//! Instructions.

use super::Printer;
use crate::*;

impl Printer<'_> {
    pub(super) fn local_name(&mut self, value: Value) {
        if let Some((_, names)) = &self.locals {
            names.write(&mut self.out, &self.module.symbols, value);
        }
    }

    pub(super) fn value(&mut self, value: Value) {
        match value.as_const() {
            Some(constant) => self.constant(constant),
            None => self.list("%", [value], "", Self::local_name),
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.locals.as_ref().map_or(Type::VOID, |(body, _)| self.module.type_of(body, value))
    }

    pub(super) fn typed_value(&mut self, value: Value) {
        self.list("", [self.type_of(value)], " ", Self::ty);
        self.value(value);
    }

    fn typed_values(&mut self, open: &str, values: &[Value], close: &str) {
        self.list(open, values.iter().copied(), close, Self::typed_value);
    }

    /// An operand where metadata is expected: a node, or a value with its type.
    fn wrapped_value(&mut self, value: Value) {
        if self.type_of(value) == Type::METADATA { self.value(value) } else { self.typed_value(value) }
    }

    pub(super) fn instruction(&mut self, inst: Inst, data: &InstData) {
        self.push(if data.op.is_debug() { "    " } else { "  " });
        if data.ty != Type::VOID {
            self.list("", [inst.into()], " = ", Self::value);
        }
        if let Some(tail) = data.op.call().and_then(|call| self.module.calls[call].tail) {
            write!(self.out, "{} ", tail.keyword());
        }
        self.push(data.op.mnemonic());
        self.flags(data.flags);
        self.operands(data);
        self.attachments(", ", data.metadata);
        self.out.end_line(data.span);
    }

    fn operands(&mut self, data: &InstData) {
        let operands = &data.operands[..];
        match data.op {
            Op::Unreachable => {}
            Op::Ret if operands.is_empty() => self.push(" void"),
            Op::Binary(_) => self.same_typed_pair("", operands),
            Op::ICmp(predicate) => self.same_typed_pair(predicate.keyword(), operands),
            Op::FCmp(predicate) => self.same_typed_pair(predicate.keyword(), operands),
            Op::Cast(_) | Op::VaArg => {
                self.typed_values(" ", operands, if data.op == Op::VaArg { ", " } else { " to " });
                self.ty(data.ty);
            }
            Op::Phi => {
                self.list(" ", [data.ty], " ", Self::ty);
                self.list("", operands.chunks(2), "", |it, entry| it.list("[ ", entry.to_vec(), " ]", Self::value));
            }
            Op::Switch => {
                self.typed_values(" ", &operands[..2], " [");
                for case in operands[2..].chunks(2) {
                    self.out.end_line(data.span);
                    self.typed_values("    ", case, "");
                }
                self.out.end_line(data.span);
                self.push("  ]");
            }
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                self.typed_values(" ", operands, "");
                self.module.paths[path].iter().for_each(|index| write!(self.out, ", {index}"));
            }
            Op::Gep { source } => {
                self.list(" ", [source], ",", Self::ty);
                self.typed_values(" ", operands, "");
            }
            Op::Alloca { allocated, align, inalloca, swifterror } => {
                self.push_if(inalloca, " inalloca");
                self.push_if(swifterror, " swifterror");
                self.list(" ", [allocated], "", Self::ty);
                self.typed_values(if operands.is_empty() { "" } else { ", " }, operands, "");
                self.alignment(align);
                if let Some(AddressSpace(space @ 1..)) = self.module.types.address_space(data.ty) {
                    write!(self.out, ", addrspace({space})");
                }
            }
            Op::Load(access) | Op::Store(access) | Op::AtomicRmw(_, access) | Op::CmpXchg { access, .. } => {
                self.memory_access(data, access);
            }
            Op::Fence(access) => self.ordering(access),
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => self.call(data, &self.module.calls[call]),
            Op::Debug { record, argument_list } => {
                write!(self.out, "{}(", record.keyword());
                let (listed, rest) = operands.split_at(argument_list.unwrap_or(0).into());
                if argument_list.is_some() {
                    self.typed_values("!DIArgList(", listed, "), ");
                }
                self.list("", rest.iter().copied(), ")", Self::wrapped_value);
            }
            Op::IndirectBr => {
                self.typed_values(" ", &operands[..1], "");
                self.typed_values(", [", &operands[1..], "]");
            }
            Op::LandingPad { .. } | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad => {
                self.exception_handling(data)
            }
            Op::CatchRet | Op::CleanupRet => self.exception_handling(data),
            Op::Ret | Op::Br | Op::CondBr | Op::Resume | Op::FNeg | Op::Select | Op::Freeze => {
                self.typed_values(" ", operands, "");
            }
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => self.typed_values(" ", operands, ""),
        }
    }

    fn same_typed_pair(&mut self, predicate: &str, operands: &[Value]) {
        self.push_if(!predicate.is_empty(), " ");
        self.push(predicate);
        self.typed_values(" ", &operands[..1], ", ");
        self.value(operands[1]);
    }

    fn alignment(&mut self, align: Option<Align>) {
        align.into_iter().for_each(|align| write!(self.out, ", align {}", align.bytes()));
    }

    fn ordering(&mut self, access: Access) {
        access.scope.into_iter().for_each(|scope| self.list(" syncscope(", [scope], ")", Self::quoted));
        access.ordering.into_iter().for_each(|ordering| write!(self.out, " {}", ordering.keyword()));
    }

    fn memory_access(&mut self, data: &InstData, access: Access) {
        self.push_if(matches!(data.op, Op::Load(_) | Op::Store(_)) && access.ordering.is_some(), " atomic");
        self.push_if(matches!(data.op, Op::CmpXchg { weak: true, .. }), " weak");
        self.push_if(access.volatile, " volatile");
        match data.op {
            Op::Load(_) => self.list(" ", [data.ty], ",", Self::ty),
            Op::AtomicRmw(op, _) => write!(self.out, " {}", op.keyword()),
            _ => {}
        }
        self.typed_values(" ", &data.operands, "");
        self.ordering(access);
        if let Op::CmpXchg { failure, .. } = data.op {
            write!(self.out, " {}", failure.keyword());
        }
        self.alignment(access.align);
    }

    fn call(&mut self, data: &InstData, info: &CallInfo) {
        let Some(signature) = self.module.types.signature(info.signature) else { return };
        self.words(info.convention);
        self.attribute_set(info.attributes.result);
        info.space.into_iter().for_each(|space| write!(self.out, " addrspace({})", space.0));
        self.list(" ", [if signature.variadic { info.signature } else { signature.result }], " ", Self::ty);
        self.value(data.operands[0]);
        let (arguments, mut rest) = data.operands[1..].split_at(info.argument_count);
        let caller_is_variadic = signature.variadic && info.tail == Some(TailKind::MustTail);
        let close = if !caller_is_variadic {
            ")"
        } else if arguments.is_empty() {
            "...)"
        } else {
            ", ...)"
        };
        self.list("(", arguments.iter().enumerate(), close, |printer, (index, &argument)| {
            let is_metadata = signature.params.get(index) == Some(&Type::METADATA);
            printer.ty(if is_metadata { Type::METADATA } else { printer.type_of(argument) });
            printer.attribute_set(info.attributes.param(index));
            printer.list(" ", [argument], "", if is_metadata { Self::wrapped_value } else { Self::value });
        });
        self.attribute_group(info.attributes.function);
        for (index, &(tag, count)) in info.bundles.iter().enumerate() {
            self.list(if index == 0 { " [ " } else { ", " }, [tag], "", Self::quoted);
            self.typed_values("(", &rest[..count], if index + 1 == info.bundles.len() { ") ]" } else { ")" });
            rest = &rest[count..];
        }
        if let Some((normal, others)) = rest.split_first() {
            self.typed_values(" to ", &[*normal], "");
            let (open, close) = if let Op::Invoke(_) = data.op { (" unwind ", "") } else { (" [", "]") };
            self.typed_values(open, others, close);
        }
    }

    fn exception_handling(&mut self, data: &InstData) {
        if let Op::LandingPad { cleanup } = data.op {
            self.list(" ", [data.ty], if cleanup { " cleanup" } else { "" }, Self::ty);
            for &clause in &data.operands {
                let is_filter = matches!(self.module.types[self.type_of(clause)], TypeData::Array { .. });
                self.typed_values(if is_filter { " filter " } else { " catch " }, &[clause], "");
            }
            return;
        }
        let rest = &data.operands[1..];
        let keyword = if data.ty == Type::VOID { " from " } else { " within " };
        self.list(keyword, [data.operands[0]], "", Self::value);
        let unwind = match data.op {
            Op::CatchRet => return self.typed_values(" to ", rest, ""),
            Op::CleanupRet => rest,
            Op::CatchSwitch { unwinds_to_caller } => {
                let (handlers, unwind) = rest.split_at(rest.len() - usize::from(!unwinds_to_caller));
                self.typed_values(" [", handlers, "]");
                unwind
            }
            _ => return self.typed_values(" [", rest, "]"),
        };
        self.typed_values(if unwind.is_empty() { " unwind to caller" } else { " unwind " }, unwind, "");
    }
}
