define void @fires_on_two_latches_and_a_shared_exit(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %rest ]
  br i1 %b, label %loop, label %rest
rest:
  br i1 %c, label %loop, label %done
done:
  ret void
}
define void @keeps_a_simple_loop(i32 %n) {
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
