//! The printer. Its layout follows LLVM's, and every line keeps the span of what it shows.

mod constants;
mod globals;
mod instructions;
mod names;

use crate::*;
use indexmap::IndexSet;
use names::LocalNames;
pub(super) use names::write_name;
use rustc_hash::{FxBuildHasher, FxHashMap};

struct Printer<'a> {
    module: &'a Module,
    out: Listing,
    /// The number of each global that has no name.
    global_numbers: FxHashMap<GlobalId, usize>,
    /// Attribute groups and metadata nodes, numbered as they are met.
    groups: IndexSet<&'a [Attribute], FxBuildHasher>,
    nodes: IndexSet<Md, FxBuildHasher>,
    /// The function that is being printed.
    locals: Option<(&'a Body, LocalNames)>,
    /// The names in other functions, for `blockaddress`.
    foreign_names: FxHashMap<GlobalId, LocalNames>,
    /// The `uselistorder` directives of each body, and those outside any.
    use_orders: FxHashMap<Option<GlobalId>, Vec<&'a use_order::UseOrder>>,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module) -> Self {
        let (out, global_numbers, groups, nodes, foreign_names, use_orders) = Default::default();
        Printer { module, out, global_numbers, groups, nodes, locals: None, foreign_names, use_orders }
    }

    fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    fn push_if(&mut self, condition: bool, text: &str) {
        self.out.push(if condition { text } else { "" });
    }

    fn symbol(&mut self, symbol: Symbol) {
        self.out.push(&self.module.symbols[symbol]);
    }

    fn quoted(&mut self, symbol: Symbol) {
        write!(self.out, "\"{}\"", &self.module.symbols[symbol]);
    }

    /// Prints the items with commas between them, and all of that between `open` and `close`.
    fn list<T>(&mut self, open: &str, items: impl IntoIterator<Item = T>, close: &str, item: impl Fn(&mut Self, T)) {
        self.push(open);
        for (index, next) in items.into_iter().enumerate() {
            self.push_if(index > 0, ", ");
            item(self, next);
        }
        self.push(close);
    }
}

/// The module as text that `llvm-as` accepts.
pub fn print(module: &Module) -> Listing {
    let mut printer = Printer::new(module);
    printer.module();
    printer.out
}

/// A type, for a message.
pub fn describe_type(module: &Module, ty: Type) -> String {
    let mut printer = Printer::new(module);
    printer.ty(ty);
    printer.out.text
}

/// `@name`, for a message.
pub fn describe_global(module: &Module, id: GlobalId) -> String {
    let mut printer = Printer::new(module);
    printer.global_name(id);
    printer.out.text
}

/// The names of a function's parameters and results, as the printer would spell them.
pub fn describe_locals(module: &Module, body: &Body) -> Vec<(Value, String)> {
    let results = body.all_insts().filter(|&inst| body[inst].ty != Type::VOID).map(Value::from);
    describe_all(module, body, (0..body.params.len()).map(Value::param).chain(results))
}

/// The same for its blocks.
pub fn describe_blocks(module: &Module, body: &Body) -> Vec<(Value, String)> {
    describe_all(module, body, body.blocks().map(Value::from))
}

fn describe_all(module: &Module, body: &Body, values: impl Iterator<Item = Value>) -> Vec<(Value, String)> {
    let mut printer = Printer::new(module);
    printer.locals = Some((body, LocalNames::new(module, body)));
    let describe = |value: Value| {
        printer.value(value);
        (value, std::mem::take(&mut printer.out.text))
    };
    values.map(describe).collect()
}

/// An operand as the printer would spell it, for a message. This numbers the whole function, so it is slow.
pub fn describe_value(module: &Module, body: &Body, value: Value) -> String {
    describe_all(module, body, [value].into_iter()).into_iter().map(|entry| entry.1).collect()
}
