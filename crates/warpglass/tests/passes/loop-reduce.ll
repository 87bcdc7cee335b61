define void @fires_on_a_column(i32 %n, i32 %column, ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %i, %n
  %index = add nsw i32 %row, %column
  %wide = sext i32 %index to i64
  %at = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_an_index_that_may_wrap(i32 %n, i32 %column, ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul i32 %i, %n
  %index = add i32 %row, %column
  %wide = sext i32 %index to i64
  %at = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @keeps_a_square(i32 %n, ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = mul nsw i32 %i, %i
  %at = getelementptr float, ptr %a, i32 %index
  store float 0.0, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
