//! Random affine loop nests in C. All arithmetic on data is unsigned, so any order of evaluation gives the same bits.

use fastrand::Rng;

const SIZES: [&str; 3] = ["n", "m", "p"];
/// The first two have rows.
const ARRAYS: [(&str, &str, &str); 6] = [
    ("a", "unsigned", "u32"),
    ("b", "unsigned", "u32"),
    ("x", "unsigned", "u32"),
    ("y", "unsigned", "u32"),
    ("z", "unsigned long", "u64"),
    ("c", "unsigned char", "u8"),
];

pub struct Nest {
    pub source: String,
    pub launch: String,
    /// The pass, with options.
    pub pass: String,
}

/// An integer expression, with limits for its values.
#[derive(Clone)]
struct Index {
    text: String,
    low: i64,
    high: i64,
}

struct Writer {
    random: Rng,
    sizes: [i64; 3],
    is_flat: bool,
    counters: Vec<Index>,
    scalars: Vec<String>,
    /// The largest row and column of each array.
    largest: [[i64; 2]; 6],
    /// Most reads avoid the arrays that the nest writes, or little would be parallel.
    targets: Vec<usize>,
    names: usize,
}

impl Writer {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn size(&mut self) -> Index {
        let which = self.random.usize(..3);
        Index { text: SIZES[which].to_owned(), low: self.sizes[which], high: self.sizes[which] }
    }

    fn constant(value: i64) -> Index {
        Index { text: value.to_string(), low: value, high: value }
    }

    fn counter(&mut self) -> Index {
        if self.counters.is_empty() { Writer::constant(1) } else { self.pick(&self.counters.clone()) }
    }

    fn sum(left: Index, scale: i64, right: Index) -> Index {
        let (text, ends) =
            (format!("{} + {scale} * ({})", left.text, right.text), [right.low * scale, right.high * scale]);
        Index { text, low: left.low + ends[0].min(ends[1]), high: left.high + ends[0].max(ends[1]) }
    }

    /// Never negative. Most often it is the counter of the loop `outward` steps from the innermost.
    fn subscript(&mut self, outward: usize) -> Index {
        let own = self.counters.iter().rev().nth(outward).cloned().filter(|_| self.random.u8(..4) > 0);
        let first = own.unwrap_or_else(|| self.counter());
        let index = match self.random.u8(..24) {
            0..=3 => Writer::sum(first, 1, Writer::constant(self.random.i64(-1..3))),
            4 => Writer::sum(first, self.pick(&[-1, 1, 2]), self.counter()),
            5 => Writer::sum(self.size(), -1, first),
            6 => Writer::sum(Writer::constant(self.random.i64(0..2)), 2, first),
            7 => Writer::constant(self.random.i64(0..3)),
            8 => {
                let text = format!("({}) {}", first.text, self.pick(&["/ 2", "% 3", ">> 1", "& 3"]));
                Index { text, low: first.low.min(0), high: first.high.max(3) }
            }
            _ => first,
        };
        if index.low < 0 { Writer::sum(index.clone(), 1, Writer::constant(-index.low)) } else { index }
    }

    fn element(&mut self, array: usize) -> String {
        let (name, (row, column)) = (ARRAYS[array].0, (self.subscript(1), self.subscript(0)));
        let [rows, columns] = self.largest[array];
        self.largest[array] = [rows.max(row.high), columns.max(column.high)];
        match array {
            2.. => format!("{name}[{}]", column.text),
            _ if self.is_flat => format!("{name}[({}) * w + {}]", row.text, column.text),
            _ => format!("{name}[{}][{}]", row.text, column.text),
        }
    }

    fn value(&mut self, depth: u32) -> String {
        match self.random.u8(if depth == 0 { 0..8 } else { 0..16 }) {
            0 if !self.scalars.is_empty() => self.pick(&self.scalars.clone()),
            1 => format!("(unsigned)({})", self.counter().text),
            2 if self.random.bool() => "seed".to_owned(),
            0..=3 if !self.scalars.is_empty() && self.random.bool() => self.scalars[self.scalars.len() - 1].clone(),
            0..8 => {
                let array = std::iter::repeat_with(|| self.random.usize(..6)).take(3).collect::<Vec<_>>();
                let array = array.iter().find(|it| !self.targets.contains(it)).unwrap_or(&array[0]);
                let array = if self.random.u8(..6) == 0 { self.pick(&self.targets.clone()) } else { *array };
                format!("(unsigned){}", self.element(array))
            }
            8 => format!("({} ? {} : {})", self.condition(), self.value(depth - 1), self.value(depth - 1)),
            _ => format!("({} {} {})", self.value(depth - 1), self.pick(&["+", "*", "^", "-"]), self.value(depth - 1)),
        }
    }

    fn condition(&mut self) -> String {
        let (left, comparison) = (self.counter().text, self.pick(&["<", "<=", "==", "!=", ">"]));
        match self.random.u8(..8) {
            0 | 1 => format!("({} & 2)", self.value(0)),
            2 => format!("({} {} {})", self.condition(), self.pick(&["&&", "||"]), self.condition()),
            3 => format!("({left} % 2 == 0)"),
            4 => format!("({left} + 2 {comparison} {})", self.size().text),
            5 => format!("({left} {comparison} {})", self.random.u8(..4)),
            _ => format!("({left} {comparison} {})", self.counter().text),
        }
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn repetition(&mut self, depth: usize) -> String {
        let (name, size, outer) = (self.name("i"), self.size(), self.counter());
        let (low, high) = match self.random.u8(..14) {
            0 => (outer, size),
            1 => (Writer::constant(0), outer),
            2 => (Writer::constant(1), Writer::sum(size, 1, Writer::constant(-1))),
            3 => (Writer::constant(0), Writer::constant(self.random.i64(1..5))),
            4 => (outer.clone(), Index { text: format!("MIN({}, {} + 3)", size.text, outer.text), ..size }),
            5 => (Index { text: format!("MAX(0, {} - 2)", outer.text), low: 0, ..outer }, size),
            6 => (Writer::constant(0), Index { text: format!("{} / 2", size.text), ..size }),
            7 => (Writer::constant(1), size),
            _ => (Writer::constant(0), size),
        };
        let (from, to, ty) = (&low.text, &high.text, self.pick(&["int", "int", "int", "long"]));
        let head = match self.random.u8(..10) {
            0 => format!("{ty} {name} = {to} - 1; {name} >= {from}; {name}--"),
            1 => format!("{ty} {name} = {from}; {name} < {to}; {name} += {}", self.random.u8(2..4)),
            2 => format!("{ty} {name} = {from}; {name} <= {to} - 1; ++{name}"),
            _ => format!("{ty} {name} = {from}; {name} < {to}; {name}++"),
        };
        self.counters.push(Index { text: name, low: low.low, high: (high.high - 1).max(low.low) });
        let body = self.block(depth - 1);
        self.counters.pop();
        format!("for ({head}) {body}")
    }

    fn block(&mut self, depth: usize) -> String {
        let (known, count) = (self.scalars.len(), self.pick(&[1, 1, 1, 2, 2, 3]));
        let mut lines: Vec<_> = (0..count).map(|_| self.statement(depth)).collect();
        for scalar in self.scalars.split_off(known) {
            let target = self.pick(&self.targets.clone());
            lines.push(format!("{} ^= {scalar};", self.element(target)));
        }
        format!("{{\n{}\n}}", lines.join("\n"))
    }

    fn statement(&mut self, depth: usize) -> String {
        let (target, operator) =
            (self.pick(&self.targets.clone()), self.pick(&["=", "=", "+=", "+=", "^=", "*=", "-="]));
        // The innermost variable is the likeliest.
        let scalar = self.scalars[self.random.usize(..2 * self.scalars.len()).min(self.scalars.len() - 1)].clone();
        match self.random.u8(if depth == 0 { 0..14 } else { 0..30 }) {
            14.. => self.repetition(depth),
            0 | 1 => {
                let (name, value) = (self.name("t"), self.value(1));
                self.scalars.push(name.clone());
                format!("unsigned {name} = {value};")
            }
            2 | 3 => format!("{scalar} {operator} {};", self.value(1)),
            4 => format!("{scalar} = MAX({scalar}, {});", self.value(0)),
            5 => format!("if {} {}", self.condition(), self.block(depth.saturating_sub(1))),
            6 => format!("if {} {} else {}", self.condition(), self.block(0), self.block(0)),
            8 if self.random.bool() => {
                let (tested, other) = (if self.random.bool() { scalar } else { self.element(target) }, self.block(0));
                format!("if ({tested} & 2) {{\n{tested} {operator} {};\n}} else {other}", self.value(1))
            }
            9 => {
                let (other, kept, value) = (self.pick(&self.scalars.clone()), self.name("t"), self.value(0));
                let exchange =
                    format!("{{ unsigned {kept} = {scalar} + {value}; {scalar} = {other}; {other} = {kept}; }}");
                if self.random.bool() { exchange } else { format!("if ({} > {scalar}) {exchange}", self.value(0)) }
            }
            7 if depth == 0 => {
                format!("{} = {} + {};", self.element(target), self.element(target), self.element(target))
            }
            _ => format!("{} {operator} {};", self.element(target), self.value(2)),
        }
    }
}

pub fn generate_nest(seed: u64) -> Nest {
    let mut random = Rng::with_seed(seed);
    let mut sizes = [(); 3].map(|()| [0, 1, 2, 3, 5, 6, 7, 9, 10][random.usize(..9)]);
    sizes[random.usize(..3)] += if random.u8(..8) == 0 { 30 } else { 0 };
    let (is_flat, scalars) = (random.bool(), vec!["s".to_owned(), "r".to_owned()]);
    let mut writer = Writer {
        random,
        sizes,
        is_flat,
        counters: Vec::new(),
        scalars,
        largest: [[0; 2]; 6],
        targets: Vec::new(),
        names: 0,
    };
    let mut nests = Vec::new();
    for _ in 0..writer.pick(&[1, 1, 2]) {
        writer.targets = (0..2).map(|_| writer.pick(&[0, 0, 0, 1, 1, 2, 3, 4, 5])).collect();
        let depth = writer.random.usize(1..4);
        nests.push(writer.repetition(depth));
    }
    // Now and then the rows run into each other, or `y` lies within `x`.
    let columns = 1 + writer.largest[0][1].max(writer.largest[1][1]);
    let width = if is_flat && writer.random.u8(..12) == 0 { columns / 2 } else { columns + writer.random.i64(0..3) };
    let overlap = (writer.random.u8(..10) == 0).then(|| writer.random.i64(0..8));
    writer.largest[2][1] = writer.largest[2][1].max(overlap.map_or(0, |offset| offset + writer.largest[3][1]));
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for (name, value) in SIZES.into_iter().zip(sizes).chain([("w", width)]) {
        parameters.push(format!("int {name}"));
        arguments.push(format!(r#"{{"type": "i32", "value": {value}}}"#));
    }
    for (array, (name, ty, element)) in ARRAYS.into_iter().enumerate() {
        let (is_matrix, [rows, columns]) = (array < 2, writer.largest[array]);
        let promise = if overlap.is_none() && seed.is_multiple_of(2) { "restrict " } else { "" };
        parameters.push(if is_matrix && !is_flat {
            format!("{ty} {name}[{promise}][w]")
        } else {
            format!("{ty} *{promise}{name}")
        });
        let data: Vec<_> = (0..=columns + i64::from(is_matrix) * rows * width).map(|_| writer.random.u8(..)).collect();
        arguments.push(match overlap.filter(|_| name == "y") {
            Some(offset) => format!(r#"{{"name": "y", "alias": "x", "offset": {offset}}}"#),
            None => format!(r#"{{"name": "{name}", "type": "{element}", "data": {data:?}}}"#),
        });
    }
    let (parameters, arguments, nests) = (parameters.join(", "), arguments.join(", "), nests.join("\n"));
    let options =
        writer.pick(&["", "", "<tile=4x2x2;depth=2>", "<tile=2x4>", "<no-shared;no-registers>", "<tile=128x4>"]);
    Nest {
        source: format!(
            "#define MIN(a, b) ((a) < (b) ? (a) : (b))\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n\
             void nest({parameters}, unsigned seed, unsigned *out) {{\nunsigned s = 5, r = seed;\n{nests}\nout[0] = s;\n{}}}\n",
            writer.pick(&["", "out[1] = r;\n"])
        ),
        launch: format!(
            r#"{{"function": "nest", "args": [{arguments}, {{"type": "u32", "value": 4000000007}}, {{"name": "out", "type": "u32", "data": [0, 0]}}]}}"#
        ),
        pass: format!("gpu-offload{options}"),
    }
}
