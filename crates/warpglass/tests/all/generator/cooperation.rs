//! Warp operations, votes, and atomic operations of other widths than 32 bits.

use super::Generator;

impl Generator {
    /// For all threads that are left, or only for the warps or the lanes that a condition picks.
    pub(super) fn warp_operation(&mut self) {
        let (inside, after) = (self.name("warp"), self.name("after"));
        let (condition, members) = match self.random.u32(..3) {
            0 => ("true".to_owned(), "-1".to_owned()),
            1 => {
                let (warp, chosen) = (self.value("lshr i32 %id, 5"), self.random.u32(..3));
                (self.value(format!("icmp ne i32 {warp}, {chosen}")), "-1".to_owned())
            }
            _ => {
                let condition = self.condition(1);
                (condition.clone(), self.ballot("-1", &condition))
            }
        };
        self.line(format!("br i1 {condition}, label %{inside}, label %{after}"));
        self.label(&inside);
        let value = self.expression(32, 1);
        let theirs = match self.random.u32(..4) {
            0 => {
                let operation = self.pick(&["add", "xor", "and", "min", "umax"]);
                self.value(format!("call i32 @llvm.nvvm.redux.sync.{operation}(i32 {value}, i32 {members})"))
            }
            1 => self.value(format!("call i32 @llvm.nvvm.match.any.sync.i32(i32 {members}, i32 {value})")),
            _ => self.shuffle(&members, &value),
        };
        self.mix_into_first_variable(&theirs);
        self.line(format!("br label %{after}"));
        self.label(&after);
    }

    fn ballot(&mut self, members: &str, vote: &str) -> String {
        self.value(format!("call i32 @llvm.nvvm.vote.ballot.sync(i32 {members}, i1 {vote})"))
    }

    /// What comes from a lane that takes no part is undefined, and so is dropped.
    fn shuffle(&mut self, members: &str, value: &str) -> String {
        let (mode, op, bound) =
            self.pick(&[("bfly", "xor", 31), ("down", "add", 31), ("up", "sub", 0), ("idx", "or", 31)]);
        let (present, distance) = (self.ballot(members, "true"), self.random.u32(..32));
        let lane =
            if mode == "idx" { "0".to_owned() } else { self.value("call i32 @llvm.nvvm.read.ptx.sreg.laneid()") };
        let moved = self.value(format!(
            "call i32 @llvm.nvvm.shfl.sync.{mode}.i32(i32 {members}, i32 {value}, i32 {distance}, i32 {bound})"
        ));
        let source = self.value(format!("{op} i32 {lane}, {distance}"));
        let is_inside = self.value(format!("icmp ult i32 {source}, 32"));
        let source = self.value(format!("select i1 {is_inside}, i32 {source}, i32 {lane}"));
        let shifted = self.value(format!("lshr i32 {present}, {source}"));
        let is_there = self.value(format!("trunc i32 {shifted} to i1"));
        self.value(format!("select i1 {is_there}, i32 {moved}, i32 {present}"))
    }

    pub(super) fn block_vote(&mut self) {
        let (vote, operation) = (self.expression(32, 1), self.pick(&["popc", "and", "or"]));
        let outcome = self.value(format!("call i32 @llvm.nvvm.barrier0.{operation}(i32 {vote})"));
        self.mix_into_first_variable(&outcome);
    }

    pub(super) fn mix_into_first_variable(&mut self, value: &str) {
        let old = self.value("load i32, ptr %v0");
        let sum = self.value(format!("add i32 {value}, {old}"));
        self.line(format!("store i32 {sum}, ptr %v0"));
    }

    /// Past the eight words of `%totals`. Again each place has one kind of operation, and the floats stay whole.
    pub(super) fn unusual_atomic(&mut self) {
        let places = [
            (32, "add", "i64"),
            (40, "max", "i64"),
            (48, "fadd", "double"),
            (56, "fadd", "float"),
            (60, "add", "i16"),
            (62, "umax", "i8"),
            (63, "xor", "i8"),
        ];
        let (offset, operation, ty) = self.pick(&places);
        let value = match ty.strip_prefix('i') {
            Some(width) => self.expression(width.parse().unwrap(), 1),
            None => {
                let small = self.expression(1, 1);
                self.value(format!("uitofp i1 {small} to {ty}"))
            }
        };
        let place = self.value(format!("getelementptr i8, ptr %totals, i32 {offset}"));
        self.value(format!("atomicrmw {operation} ptr {place}, {ty} {value} monotonic"));
    }
}
