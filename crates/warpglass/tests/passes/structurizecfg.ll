define i32 @fires_on_a_return_from_a_loop(i32 %n, i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, %wanted
  br i1 %found, label %early, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
early:
  ret i32 %i
done:
  ret i32 -1
}
define void @keeps_one_block() {
  ret void
}
define void @keeps_a_computed_jump(ptr %target) {
  indirectbr ptr %target, [label %a, label %b]
a:
  ret void
b:
  ret void
}
