declare void @use(ptr)
define i32 @fires_on_a_loop_variable(i1 %c) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %old = load i32, ptr %i
  %new = add i32 %old, 1
  store i32 %new, ptr %i
  br i1 %c, label %loop, label %done
done:
  %last = load i32, ptr %i
  ret i32 %last
}
define i32 @fires_despite_optnone(i32 %x) noinline optnone {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  ret i32 %value
}
define void @keeps_what_escapes() {
  %slot = alloca i32
  call void @use(ptr %slot)
  ret void
}
