define void @fires_on_a_load(i32 %n, ptr noalias %in, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scale = load i32, ptr %in
  %at = getelementptr i32, ptr %out, i32 %i
  store i32 %scale, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @fires_on_an_accumulator(i32 %n, ptr noalias %total, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %out, i32 %i
  %term = load i32, ptr %at
  %old = load i32, ptr %total
  %new = add i32 %old, %term
  store i32 %new, ptr %total
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_load_that_a_store_may_change(i32 %n, ptr %in, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scale = load i32, ptr %in
  %at = getelementptr i32, ptr %out, i32 %i
  store i32 %scale, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_load_beside_a_barrier(i32 %n, ptr noalias %in, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scale = load i32, ptr %in
  %at = getelementptr i32, ptr %out, i32 %i
  store i32 %scale, ptr %at
  call void @llvm.nvvm.barrier0()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_an_accumulator_that_may_be_read(i32 %n, ptr %total, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %out, i32 %i
  %term = load i32, ptr %at
  %old = load i32, ptr %total
  %new = add i32 %old, %term
  store i32 %new, ptr %total
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_what_may_not_run(i32 %n, i32 %d, ptr noalias %p, ptr noalias %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wanted = icmp eq i32 %i, %d
  br i1 %wanted, label %then, label %latch
then:
  %quotient = sdiv i32 %n, %d
  %guarded = load i32, ptr %p
  store i32 1, ptr %out
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_convergent_call(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %lanes = call i32 @llvm.nvvm.activemask()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_division_after_a_wait(i32 %d, ptr %flag) mustprogress {
entry:
  br label %outer
outer:
  br label %wait
wait:
  %busy = load volatile i1, ptr %flag
  br i1 %busy, label %wait, label %work
work:
  %quotient = sdiv i32 100, %d
  store volatile i32 %quotient, ptr %flag
  br label %outer
}
