define i32 @fires_with_two_exits(i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %early, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %late
early:
  br label %done
late:
  br label %done
done:
  ret i32 %i
}
define void @keeps_a_loop_that_nothing_leaves(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_slot_that_a_marker_names(i1 %c) {
entry:
  br label %loop
loop:
  %slot = alloca i32
  br i1 %c, label %loop, label %done
done:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}
