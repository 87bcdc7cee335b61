; warpglass verify
; a value from one arm only
define i32 @f(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  ret i32 %x
}
; warpglass verify
; a phi that misses an edge
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ 1, %then ]
  ret i32 %x
}
; warpglass verify
; two faults of type
define i32 @f(float %x) {
  %sum = add float %x, %x
  ret float %sum
}
; warpglass verify
; a block without an end
define void @f() {
  %x = add i32 1, 2
next:
  ret void
}
; warpglass verify
; a name that is never defined, after text that is not ASCII
define i32 @f(i32 %"é") {
  %y = add i32 %"é", %z
  ret i32 %y
}
; warpglass verify
; a float that is not exact
@g = global float 0.1
; warpglass verify
; a struct inside itself
%list = type { i32, %list }
; warpglass verify
; the input stops early
define void @f(
; warpglass compile --target ptx
; no kernel
define void @helper() {
  ret void
}
; warpglass compile --target ptx
; quadruple precision
define ptx_kernel void @k(ptr %p) {
  store fp128 0xL00000000000000003FFF000000000000, ptr %p
  ret void
}
; warpglass compile --target amdgcn
; a function that is not defined
declare float @elsewhere(float)
define ptx_kernel void @k(ptr %p, float %x) {
  %y = call float @elsewhere(float %x)
  store float %y, ptr %p
  ret void
}
; warpglass compile --target wgsl
; recursion
define ptx_kernel void @k() {
  call void @again()
  ret void
}
define void @again() {
  call void @again()
  ret void
}
; warpglass compile --target wgsl
; a pointer from memory
define ptx_kernel void @k(ptr %table) {
  %row = load ptr, ptr %table
  store i32 1, ptr %row
  ret void
}
; warpglass compile --target wgsl
; a fence
define ptx_kernel void @k() {
  fence syncscope("device") seq_cst
  ret void
}
; warpglass compile --target amdgcn --arch gfx900
; an architecture that we lack
; warpglass opt --passes mem2reg,loop-vectorize
; a pass that we lack
