declare i32 @unknown()
define void @fires_on_a_cycle_that_feeds_itself(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %plain = load i32, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret void
}
define void @keeps_effects(ptr %p) {
  %watched = load volatile i32, ptr %p
  %called = call i32 @unknown()
  ret void
}
