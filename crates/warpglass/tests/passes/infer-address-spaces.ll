@tile = addrspace(3) global [8 x i32] undef
define ptx_kernel void @fires_on_shared_and_global(ptr %out, i32 %i) {
  %in_tile = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %i
  %in_out = getelementptr i32, ptr %out, i32 %i
  %value = load i32, ptr %in_tile
  store i32 %value, ptr %in_out
  ret void
}
define ptx_kernel void @keeps_a_choice_between_them(ptr %out, i1 %c) {
  %either = select i1 %c, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %out
  store i32 0, ptr %either
  ret void
}
