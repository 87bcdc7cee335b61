define void @fires_on_a_loop_without_effect(i32 %n) {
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
define void @fires_on_a_branch(i1 %c, i32 %x) {
  br i1 %c, label %then, label %join
then:
  %unused = sdiv i32 1, %x
  br label %join
join:
  ret void
}
define void @keeps_a_loop_that_may_not_end(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_the_branch_before_a_barrier(i1 %c) {
  br i1 %c, label %then, label %join
then:
  call void @llvm.nvvm.barrier0()
  br label %join
join:
  ret void
}
