//! The builder's structural promises, with a client that is no front end.

mod loops;
mod regions;

use warpglass_ir::*;
use warpglass_openmp::builder::{Client, OpenMp};

/// Builds `void @f(i32 %n, ptr %p)`.
pub struct Fixture {
    module: Module,
    body: Body,
    id: GlobalId,
    block: Block,
    slots: Block,
    openmp: OpenMp,
}

impl Client for Fixture {
    fn builder(&mut self) -> Builder<'_> {
        Builder::at_end(&mut self.module, &mut self.body, self.block, Span::NONE)
    }

    fn move_to(&mut self, block: Block) {
        self.block = block;
    }

    fn set_span(&mut self, _: Span) {}

    fn slots(&mut self) -> &mut Block {
        &mut self.slots
    }

    fn function(&self) -> GlobalId {
        self.id
    }

    fn is_device(&self) -> bool {
        false
    }

    fn openmp(&mut self) -> &mut OpenMp {
        &mut self.openmp
    }
}

impl Fixture {
    fn new() -> Fixture {
        let source = "define void @f(i32 %n, ptr %p) {\nentry:\n  br label %code\ncode:\n  ret void\n}";
        let mut module = text::parse(source, text::Strictness::LikeLlvm).unwrap().module;
        let id = module.find_global("f").unwrap();
        let mut body = module.take_body(id);
        let (slots, block) = (body.entry(), body.blocks().last().unwrap());
        body.remove(body.terminator(block));
        Fixture { module, body, id, block, slots, openmp: OpenMp::default() }
    }

    fn number(&mut self, value: u32) -> Value {
        self.builder().i32(value)
    }

    /// Calls a function of this name, to find the place by later.
    fn mark(&mut self, name: &str, arguments: &[Value]) -> Result<()> {
        let types: Vec<_> = arguments.iter().map(|&argument| self.builder().type_of(argument)).collect();
        let signature = self.module.types.function(Type::VOID, &types);
        let callee = self.module.declare(name, signature, &[]);
        self.builder().call(callee, arguments);
        Ok(())
    }

    fn finish(mut self) -> Finished {
        self.builder().inst(Op::Ret, Type::VOID, &[]);
        self.module.return_body(self.id, self.body);
        self.openmp.finalize(&mut self.module);
        let text = text::print(&self.module).text;
        assert_eq!(verify(&self.module), [], "{text}");
        Finished { module: self.module, text }
    }
}

struct Finished {
    module: Module,
    text: String,
}

impl Finished {
    /// Each call of a function: who makes it, and with what.
    fn calls(&self, name: &str) -> Vec<(GlobalId, Vec<Value>)> {
        let module = &self.module;
        let all = module.definitions().into_iter().flat_map(|id| {
            module[id].body().into_iter().flat_map(move |body| body.all_insts().map(move |inst| (id, &body[inst])))
        });
        all.filter(|(_, data)| module.callee(data).is_some_and(|callee| module.name(callee) == name))
            .map(|(id, data)| (id, module.arguments(data).to_vec()))
            .collect()
    }

    fn only_call(&self, name: &str) -> (GlobalId, Vec<Value>) {
        let mut calls = self.calls(name);
        assert_eq!(calls.len(), 1, "{name} in {}", self.text);
        calls.remove(0)
    }

    fn assert_in_order(&self, parts: &[&str]) {
        parts.iter().fold(&self.text[..], |rest, part| {
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place in {}", self.text)).1
        });
    }
}
