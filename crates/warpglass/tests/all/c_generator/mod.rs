//! Seeded C programs without undefined or unspecified behaviour, which print all that they compute. With `is_cpp` they
//! are C++ instead.

mod expressions;
mod records;
mod statements;

use expressions::{Number, SCALARS};
use records::Record;

/// A scalar that can be named.
#[derive(Clone)]
struct Variable {
    text: String,
    ty: Number,
    /// Of a bit-field.
    width: Option<u32>,
}

struct Generator {
    random: fastrand::Rng,
    /// Ends every global name, so that many programs can be compiled as one.
    suffix: String,
    is_cpp: bool,
    records: Vec<Record>,
    variables: Vec<Variable>,
    /// Whole structs, each with its type's position.
    objects: Vec<(String, usize)>,
    /// Those that change nothing, each with its result and parameters.
    functions: Vec<(String, Number, Vec<Number>)>,
    names: u32,
    out: String,
}

/// Defines `run_SEED`, which takes no arguments.
pub fn generate(seed: u64, is_cpp: bool) -> String {
    let (records, variables, objects, functions, names, out) = Default::default();
    let (random, suffix) = (fastrand::Rng::with_seed(seed), format!("_{seed}"));
    let mut generator = Generator { random, suffix, is_cpp, records, variables, objects, functions, names, out };
    generator.program();
    generator.out
}

impl Generator {
    fn line(&mut self, text: impl AsRef<str>) {
        self.out += text.as_ref();
        self.out.push('\n');
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}{}", self.names, self.suffix)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn scalar_type(&mut self) -> Number {
        self.pick(&SCALARS)
    }

    fn program(&mut self) {
        self.line("#include <stddef.h>\n#include <stdio.h>\n#include <stdbool.h>");
        (0..self.random.u32(1..4)).for_each(|_| self.record());
        (0..self.random.u32(2..5)).for_each(|_| self.declaration(true));
        let statics = self.objects.clone();
        (0..self.random.u32(..3)).for_each(|_| self.function());
        self.line(format!("void run{}(void) {{", self.suffix));
        self.print_layouts();
        for (name, _) in statics {
            self.line(format!(
                "for (size_t i = 0; i < sizeof {name}; i++) printf(\"%02x\", ((unsigned char *)&{name})[i]);"
            ));
        }
        (0..self.random.u32(2..5)).for_each(|_| self.declaration(false));
        (0..self.random.u32(8..20)).for_each(|_| self.statement(2, false));
        self.variables.clone().iter().take(80).for_each(|variable| self.print(&self.read(variable)));
        self.line("}");
    }

    fn function(&mut self) {
        let (name, result, outer) = (self.name("f"), self.scalar_type(), self.variables.len());
        let types: Vec<_> = (0..self.random.u32(1..4)).map(|_| self.scalar_type()).collect();
        let params: Vec<_> = types.iter().map(|&ty| Variable { text: self.name("p"), ty, width: None }).collect();
        let list: Vec<_> = params.iter().map(|param| format!("{} {}", param.ty.name, param.text)).collect();
        self.variables.extend(params);
        let value = self.expression(3);
        self.line(format!(
            "static {} {name}({}) {{ return {}; }}",
            result.name,
            list.join(", "),
            value.fit_for(result).text
        ));
        self.variables.truncate(outer);
        self.functions.push((name, result, types));
    }
}
