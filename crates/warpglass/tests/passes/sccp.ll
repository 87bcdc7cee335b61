define i32 @fires_where_a_branch_is_never_taken(i1 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %changed = icmp ne i32 %x, 1
  br i1 %changed, label %then, label %latch
then:
  br label %latch
latch:
  %y = phi i32 [ 2, %then ], [ %x, %loop ]
  br i1 %c, label %loop, label %done
done:
  ret i32 %y
}
define i32 @keeps_a_counter(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
