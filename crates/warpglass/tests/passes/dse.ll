define void @fires_where_every_path_overwrites(i1 %c, ptr %p) {
  store i32 0, ptr %p
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  ret void
else:
  store i32 2, ptr %p
  ret void
}
define void @fires_on_the_unread_and_the_unchanged(ptr %p, i32 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  store i32 1, ptr %element
  %old = load i32, ptr %p
  store i32 %old, ptr %p
  ret void
}
define void @keeps_a_store_before_a_load(ptr %p, ptr %other) {
  store i32 1, ptr %p
  %seen = load i32, ptr %other
  store i32 2, ptr %p
  ret void
}
define void @keeps_a_store_before_a_barrier(ptr %p, ptr %other) {
  store i32 1, ptr %p
  call void @llvm.nvvm.barrier0()
  store i32 2, ptr %p
  ret void
}
define void @keeps_a_store_before_a_release(ptr %p, ptr %other) {
  store i32 1, ptr %p
  store atomic i32 1, ptr %other release, align 4
  store i32 2, ptr %p
  ret void
}
define void @keeps_a_wider_store(ptr %p) {
  store i64 1, ptr %p
  store i32 2, ptr %p
  ret void
}
