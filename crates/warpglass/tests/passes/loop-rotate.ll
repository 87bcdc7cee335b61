define i32 @fires_on_a_for_loop(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  store i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  br label %test
done:
  ret i32 %i
}
define i32 @keeps_a_barrier_in_one_place(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @llvm.nvvm.barrier0()
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  store i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  br label %test
done:
  ret i32 %i
}
define void @keeps_a_loop_that_tests_last(i32 %n) {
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

; The second test is the last thing in the loop already.
define void @keeps_test_before_idle_latch(ptr %p, i32 %n) {
entry:
  br label %top
top:
  %v = load volatile i32, ptr %p
  %is_last = icmp eq i32 %v, %n
  br i1 %is_last, label %found, label %bottom
bottom:
  %goes_on = icmp sgt i32 %v, 0
  br i1 %goes_on, label %latch, label %done
latch:
  br label %top
found:
  ret void
done:
  ret void
}
