target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)
define float @fires_on_fields(i32 %x) {
  %pair = alloca { i32, i32 }
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %x, ptr %second
  %punned = load float, ptr %second
  ret float %punned
}
define void @fires_on_copies_with_their_padding(ptr %from, ptr %to, float %x) {
  %copy = alloca { i16, float }
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 %from, i64 8, i1 false)
  %second = getelementptr i8, ptr %copy, i32 4
  store float %x, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %copy, i64 8, i1 false)
  ret void
}
define i64 @fires_on_a_union(i32 %x) {
  %union = alloca i64
  call void @llvm.memset.p0.i64(ptr %union, i8 1, i64 8, i1 false)
  %high = getelementptr i32, ptr %union, i32 1
  store i32 %x, ptr %high
  %whole = load i64, ptr %union
  ret i64 %whole
}
define i32 @fires_through_a_reference(i32 %x) {
  %variable = alloca i32
  %reference = alloca ptr
  store ptr %variable, ptr %reference
  %address = load ptr, ptr %reference
  store i32 %x, ptr %address
  %value = load i32, ptr %variable
  ret i32 %value
}
define void @keeps_a_variable_index(i32 %n) {
  %array = alloca [4 x i32]
  %element = getelementptr [4 x i32], ptr %array, i32 0, i32 %n
  store i32 1, ptr %element
  ret void
}
define void @keeps_volatile_and_escaping() {
  %watched = alloca i32
  %passed = alloca i32
  store volatile i32 1, ptr %watched
  call void @use(ptr %passed)
  ret void
}
define i64 @fires_on_an_address_stored_in_a_union() {
  %union = alloca i64
  %x = alloca i64
  store i64 0, ptr %union
  store i64 42, ptr %x
  store ptr %x, ptr %union
  %value = load i64, ptr %x
  ret i64 %value
}
define ptr @fires_and_leaves_a_generic_pointer_generic(ptr addrspace(1) %global, ptr %any) {
  %union = alloca ptr
  store ptr addrspace(1) %global, ptr %union
  store ptr %any, ptr %union
  %pointer = load ptr, ptr %union
  ret ptr %pointer
}
