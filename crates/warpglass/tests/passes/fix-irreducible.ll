define i32 @fires_on_two_ways_in(i1 %c, ptr %p) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = phi i32 [ 1, %entry ], [ %y, %b ]
  br label %b
b:
  %y = phi i32 [ 2, %entry ], [ %x, %a ]
  %again = load volatile i1, ptr %p
  br i1 %again, label %a, label %done
done:
  ret i32 %y
}
define void @keeps_a_natural_loop(i32 %n) {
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
