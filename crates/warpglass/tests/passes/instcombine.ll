@table = constant [2 x i32] [i32 5, i32 6]
@filled = externally_initialized constant i32 1
define i32 @fires_on_constants_and_keeps_only_true_flags(i32 %x) {
  %six = mul i32 2, 3
  %sum = add nsw i32 %six, %x
  %more = add nsw i32 %sum, 2147483647
  %scaled = mul nsw i32 %more, 8
  ret i32 %scaled
}
define i32 @fires_on_ranges() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = srem i32 %id, 32
  %small = icmp slt i32 %lane, 32
  %kept = select i1 %small, i32 %lane, i32 0
  %next = add i32 %kept, 1
  ret i32 %next
}
define i32 @fires_on_idioms(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %min = select i1 %less, i32 %a, i32 %b
  %up = shl i32 %min, 5
  %down = lshr i32 %min, 27
  %turned = or i32 %up, %down
  %entry = load i32, ptr getelementptr (i32, ptr @table, i32 1)
  %sum = add i32 %turned, %entry
  ret i32 %sum
}
define float @fires_on_floats_as_the_flags_allow(float %x) {
  %same = fadd nsz float %x, 0.0
  %exact = fdiv float %same, 4.0
  %near = fdiv arcp float %exact, 10.0
  ret float %near
}
define float @keeps_strict_floats(float %x) {
  %signed = fadd float %x, 0.0
  %rounded = fdiv float %signed, 10.0
  %nan = fmul float %rounded, 0.0
  %infinite = fsub float %nan, %nan
  ret float %infinite
}
define i32 @keeps_what_it_cannot_know(i32 %x) {
  %undefined = udiv i32 1, 0
  %signed = sdiv i32 %x, 4
  %given = load i32, ptr @filled
  %a = xor i32 %undefined, %signed
  %b = xor i32 %a, %given
  ret i32 %b
}
define i32 @keeps_undef_from_becoming_poison(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %r = phi i32 [ %x, %then ], [ undef, %entry ]
  ret i32 %r
}
define i32 @fires_on_a_word_that_was_passed_as_a_pointer(i64 %x, i64 %upper) {
  %low = and i64 %x, 4294967295
  %high = shl i64 %upper, 32
  %both = or i64 %high, %low
  %slot = inttoptr i64 %both to ptr
  %back = ptrtoint ptr %slot to i64
  %word = trunc i64 %back to i32
  ret i32 %word
}
define i32 @keeps_an_or_that_reaches_the_lower_word(i64 %x, i64 %upper) {
  %high = shl i64 %upper, 31
  %both = or i64 %high, %x
  %word = trunc i64 %both to i32
  ret i32 %word
}
