//! Memory that only one thread uses, reached by pointers that may or may not overlap: a row of each of two buffers, and a
//! record on the stack that is copied, filled and seen as several types.

use super::Generator;

/// Words in a row. An index into it stays below 24, and a pointer may start up to 2 further on.
pub(super) const ROW: u32 = 32;

pub(super) const HELPERS: &str = "\
define internal i32 @mix(i32 %a, i32 %b) noinline convergent {
  %product = mul i32 %a, 33
  %mixed = xor i32 %product, %b
  ret i32 %mixed
}
define internal i32 @peek(ptr %place) noinline convergent {
  %value = load i32, ptr %place
  ret i32 %value
}
define internal void @bump(ptr %place, i32 %amount) noinline {
  %old = load i32, ptr %place
  %new = add i32 %old, %amount
  store i32 %new, ptr %place
  ret void
}
define internal i32 @spend(ptr byval({ i32, i16, [2 x i32] }) align 4 %copy) {
  call void @bump(ptr %copy, i32 7)
  %value = load i32, ptr %copy
  ret i32 %value
}
";

impl Generator {
    pub(super) fn set_up_memory(&mut self) {
        self.slots += "  %record = alloca { i32, i16, [2 x i32] }, align 8\n";
        self.line("call void @llvm.memcpy.p0.p0.i64(ptr align 4 %record, ptr align 4 %in, i64 16, i1 false)");
        self.line(format!("%row = getelementptr inbounds [{ROW} x i32], ptr %scratch, i32 %thread"));
        self.line(format!("%apart = getelementptr inbounds [{ROW} x i32], ptr %own, i32 %thread"));
        self.line("%skew = urem i32 %id, 3\n  %near = getelementptr inbounds i32, ptr %row, i32 %skew");
    }

    pub(super) fn publish_record(&mut self) {
        let end = self.value(format!("getelementptr i32, ptr %row, i32 {}", ROW - 4));
        self.line(format!(
            "call void @llvm.memcpy.p0.p0.i64(ptr align 4 {end}, ptr align 4 %record, i64 16, i1 false)"
        ));
    }

    /// A pointer to at least eight bytes, aligned to four.
    fn word(&mut self) -> String {
        let (base, offset) = (self.pick(&["%row", "%row", "%near", "%apart", "%record"]), self.random.u32(..3));
        let counter =
            self.random.choice(self.counters.clone()).filter(|_| base != "%record" && self.random.u32(..3) != 0);
        let Some(counter) = counter else {
            return self.value(format!("getelementptr inbounds i32, ptr {base}, i32 {offset}"));
        };
        let (count, factor) =
            (self.value(format!("load i32, ptr {}", counter.slot)), self.pick(&["1", "1", "2", "%skew"]));
        let (flag, extension) =
            if counter.is_exact { ("nsw", "sext") } else { (self.pick(&["", "nuw"]), self.pick(&["sext", "zext"])) };
        let scaled = self.value(format!("mul {flag} i32 {count}, {factor}"));
        let index = match self.random.u32(..4) {
            0 => self.value(format!("sub {flag} i32 20, {scaled}")),
            _ => self.value(format!("add {flag} i32 {scaled}, {offset}")),
        };
        let index = self.value(format!("{extension} i32 {index} to i64"));
        self.value(format!("getelementptr inbounds i32, ptr {base}, i64 {index}"))
    }

    /// A pointer, the width of what is there, and its alignment.
    fn place(&mut self) -> (String, u32, u32) {
        let word = self.word();
        match self.pick(&[32, 32, 32, 32, 32, 64, 16, 8]) {
            width @ (32 | 64) => (word, width, 4),
            width => (self.value(format!("getelementptr i{width}, ptr {word}, i32 1")), width, width / 8),
        }
    }

    pub(super) fn read_memory(&mut self) -> (String, u32) {
        let (place, width, align) = self.place();
        let text = match self.random.u32(..16) {
            0 if width == 32 => format!("call i32 @peek(ptr {place})"),
            1 if width == 32 => format!("call i32 @mix(i32 %n, i32 {})", self.expression(32, 0)),
            2 if width == 32 => "call i32 @spend(ptr byval({ i32, i16, [2 x i32] }) align 4 %record)".to_owned(),
            3 if width == 64 => {
                let pair = self.value(format!("load {{ i32, i32 }}, ptr {place}, align 4"));
                return (self.value(format!("extractvalue {{ i32, i32 }} {pair}, 1")), 32);
            }
            _ => format!("load i{width}, ptr {place}, align {align}"),
        };
        (self.value(text), width)
    }

    pub(super) fn write_memory(&mut self) {
        let (place, width, align) = self.place();
        match self.random.u32(..12) {
            0 if width >= 32 => {
                let (from, length) = (self.word(), self.pick(&[2, 4, 6, 8]));
                self.line(format!(
                    "call void @llvm.memmove.p0.p0.i64(ptr align 4 {place}, ptr align 4 {from}, i64 {length}, i1 false)"
                ));
            }
            1 if width >= 32 => {
                let (byte, length) = (self.expression(8, 0), self.pick(&[3, 4, 8]));
                self.line(format!(
                    "call void @llvm.memset.p0.i64(ptr align 4 {place}, i8 {byte}, i64 {length}, i1 false)"
                ));
            }
            4 if let Some(counter) = self.counters.last().cloned() => {
                // A small stencil, whose addresses are constant distances apart.
                let (count, base, flag) = (
                    self.value(format!("load i32, ptr {}", counter.slot)),
                    self.pick(&["%row", "%near"]),
                    self.pick(&["nsw", "nsw", ""]),
                );
                let [first, second, third] = [(); 3].map(|()| {
                    let offset = self.random.u32(..4);
                    let index = self.value(format!("add {flag} i32 {count}, {offset}"));
                    self.value(format!("getelementptr inbounds i32, ptr {base}, i32 {index}"))
                });
                let [a, b] = [first, second].map(|from| self.value(format!("load i32, ptr {from}")));
                let difference = self.value(format!("sub i32 {a}, {b}"));
                self.line(format!("store i32 {difference}, ptr {third}"));
            }
            2 if width == 32 => self.line(format!("call void @bump(ptr {place}, i32 3)")),
            3 if width == 32 => {
                // Every row is aligned to 16, so these can be joined.
                let (from, to) = (self.pick(&["%row", "%apart"]), self.pick(&["%row", "%apart"]));
                let shift = self.pick(&[0, 4]);
                for lane in [0, 1, 3, 2] {
                    let [from, to] = [(from, lane), (to, lane + shift)]
                        .map(|(base, at)| self.value(format!("getelementptr i32, ptr {base}, i32 {at}")));
                    let value = self.value(format!("load i32, ptr {from}, align {}", if lane == 0 { 16 } else { 4 }));
                    let value = self.value(format!("add i32 {value}, %id"));
                    self.line(format!("store i32 {value}, ptr {to}, align {}", if lane == 0 { 16 } else { 4 }));
                }
            }
            choice => {
                let (mut value, from) =
                    if choice < 8 { self.read_memory() } else { (self.expression(width, 1), width) };
                value = self.resize(value, from, width);
                if self.random.bool() {
                    let old = self.value(format!("load i{width}, ptr {place}, align {align}"));
                    value = self.value(format!("add i{width} {value}, {old}"));
                }
                self.line(format!("store i{width} {value}, ptr {place}, align {align}"));
            }
        }
    }
}
