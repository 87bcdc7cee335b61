define internal i32 @magnitude(i32 %x) noinline optnone {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %keep
flip:
  %flipped = sub i32 0, %x
  ret i32 %flipped
keep:
  ret i32 %x
}
define i32 @fires_with_two_returns(i32 %x) {
  %a = call i32 @magnitude(i32 %x)
  ret i32 %a
}
define i32 @apart(i32 %x) noinline {
  ret i32 %x
}
define weak i32 @replaceable(i32 %x) {
  ret i32 %x
}
define i32 @keeps_noinline_weak_and_recursion(i32 %x) {
  %a = call i32 @apart(i32 %x)
  %b = call i32 @replaceable(i32 %a)
  %c = call i32 @keeps_noinline_weak_and_recursion(i32 %b)
  ret i32 %c
}
define internal void @spin(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}
define void @fires_and_no_longer_promises_progress(i1 %c) mustprogress {
  call void @spin(i1 %c)
  ret void
}
