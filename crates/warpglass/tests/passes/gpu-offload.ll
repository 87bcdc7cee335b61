define float @fires_on_a_sum_that_may_be_reordered(ptr %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr float, ptr %x, i64 %i
  %value = load float, ptr %at
  %more = fadd reassoc float %sum, %value
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret float %more
}

define float @keeps_a_strict_sum(ptr %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr float, ptr %x, i64 %i
  %value = load float, ptr %at
  %more = fadd float %sum, %value
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret float %more
}

declare void @log(i64)

define void @keeps_a_call() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @log(i64 %i)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret void
}

define void @keeps_a_volatile_store(ptr %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %x, i64 %i
  store volatile i64 %i, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret void
}

define ptx_kernel void @keeps_a_kernel(ptr %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %x, i64 %i
  store i64 %i, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret void
}
