; Each case names the one rule that it breaks, and marks the line to blame. LLVM must agree that an `error` is
; invalid, and that a `warning` is valid.

; error linkage
@g = common global i32 1 ; <-
; error linkage
@g = appending global i32 0 ; <-
; error linkage
@g = internal hidden global i32 0 ; <-
; error alias-target
@a = alias i32, ptr @b
@b = alias i32, ptr @a ; <-
; error undefined-name
@g = global i32 0, comdat($gone) ; <-
; error attr-position
declare void @f(i32 noalias) ; <-
; error attr-position
declare nounwind i32 @f() ; <-
; error attr-conflict
declare void @f(i8 zeroext signext) ; <-
; error attr-conflict
declare void @f() optnone ; <-
; error attr-sret
declare i32 @f(ptr sret(i32)) ; <-
; error attr-value
declare void @f() "denormal-fp-math"="sometimes" ; <-
; error personality-on-declaration
declare void @f() personality ptr null ; <-
; error immarg-declaration
declare void @f(i32 immarg) ; <-
; error kernel-no-sret
declare amdgpu_kernel void @f(ptr sret(i32)) ; <-
; error amdgpu-kernel-params
declare amdgpu_kernel void @f(ptr byval(i32)) ; <-
; error kernel-not-callable
define void @f(ptr %kernel) {
  call amdgpu_kernel void %kernel() ; <-
  ret void
}
; error intrinsic-signature
define i32 @f() {
  %x = call i32 @llvm.sin.i32(i32 1) ; <-
  ret i32 %x
}
; error intrinsic-address
define ptr @f() {
  ret ptr @llvm.trap ; <-
}
declare void @llvm.trap()
; error immarg-operand
define i32 @f(i1 %flag) {
  %x = call i32 @llvm.abs.i32(i32 1, i1 %flag) ; <-
  ret i32 %x
}
; error lifetime-operand
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p) ; <-
  ret void
}
; error asm-constraints
define void @f() {
  call void asm "", "r"() ; <-
  ret void
}
; error musttail-position
define void @f() {
  musttail call void @f() ; <-
  unreachable
}
; error musttail-result
define i32 @f() {
  %x = musttail call i32 @f()
  ret i32 0 ; <-
}
; error musttail-abi-attrs
define void @f(i32 inreg %x) {
  musttail call void @f(i32 %x) ; <-
  ret void
}
; error localescape-placement
define void @f() {
  call void (...) @llvm.localescape()
  call void (...) @llvm.localescape() ; <-
  ret void
}
declare void @llvm.localescape(...)
; error localrecover-index
define void @f(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @f, ptr %frame, i32 0) ; <-
  ret void
}
; error gc-strategy
define void @f(ptr %p) {
  %x = call ptr @llvm.gcread(ptr %p, ptr %p) ; <-
  ret void
}
; error statepoint-arguments
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i8)) @f, i32 0, i32 0, i32 0, i32 0) ; <-
  ret void
}
; error gc-result
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @f, i32 0, i32 0, i32 0, i32 0)
  %r = call i32 @llvm.experimental.gc.result.i32(token %t) ; <-
  ret void
}
; error eh-personality
define void @f() {
  resume i32 0 ; <-
}
; error invoke-unwind-dest
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b ; <-
a:
  ret void
b:
  ret void
}
; error landingpad-type
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad i32 cleanup
  resume i64 0 ; <-
}
; error pad-predecessors
define void @f() personality ptr null {
  br label %a ; <-
a:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
; error unwind-nesting
define void @f() personality ptr null {
  ret void
stray:
  invoke void @f() to label %done unwind label %inner ; <-
outer:
  %o = cleanuppad within none []
  unreachable
inner:
  %i = cleanuppad within %o []
  unreachable
done:
  ret void
}
; error funclet-unwind-agreement
define void @f(i1 %c) personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  br i1 %c, label %a, label %b
a:
  cleanupret from %p unwind to caller
b:
  cleanupret from %p unwind label %other ; <-
other:
  %q = cleanuppad within none []
  unreachable
}
; error sibling-unwind-cycle
define void @f() personality ptr null {
  ret void
a:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %b
b:
  %q = cleanuppad within none []
  cleanupret from %q unwind label %a ; <-
}
; error convergence-nesting
define void @f() convergent {
  %older = call token @llvm.experimental.convergence.anchor()
  %newer = call token @llvm.experimental.convergence.anchor()
  call void @f() [ "convergencectrl"(token %older) ]
  call void @f() [ "convergencectrl"(token %newer) ] ; <-
  ret void
}
; error convergence-cycle
define void @f() convergent {
  %t = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  call void @f() [ "convergencectrl"(token %t) ] ; <-
  br label %loop
}
; error md-range
define void @f(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 0, i8 5, i8 5, i8 9} ; <-
  ret void
}
; error md-pointer-facts
define void @f(ptr %p) {
  %x = load i8, ptr %p, !nonnull !{} ; <-
  ret void
}
; error module-flags
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"key", i32 1}
!1 = !{i32 1, !"key", i32 2} ; <-
; error dbg-node
!0 = !DIFile(filename: "a") ; <-
; error atomic-ordering
define void @f(ptr %p) {
  %x = load atomic i32, ptr %p release, align 4 ; <-
  ret void
}
; error cast-types
@g = global i32 trunc (i8 1 to i32) ; <-
; warning dbg-function-match
define void @f() !dbg !0 {
  ret void, !dbg !DILocation(scope: !1) ; <-
}
!0 = distinct !DISubprogram(name: "f")
!1 = distinct !DISubprogram(name: "g")
; warning shared-initializer
@tile = addrspace(3) global i32 1 ; <-
; warning kernel-result
declare ptx_kernel i32 @k() ; <-
; warning work-group-size
declare void @k() "amdgpu-flat-work-group-size"="64" ; <-
; warning call-mismatch
define void @f() {
  call void @f(i32 1) ; <-
  ret void
}
; warning constant-store
define void @f(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p ; <-
  ret void
}
; warning unknown-scope
define void @f() {
  fence syncscope("workgrup") acquire ; <-
  ret void
}
; error dbg-node
!0 = !DIBasicType(nmae: "int") ; <-
; error dbg-node
!0 = !DIBasicType(size: 8,
  size: 16) ; <-
; error dbg-node
!0 = !DIBasicType(name: 3) ; <-
; error dbg-node
!0 = !DIBasicType(encoding: DW_ATE_singed) ; <-
; error dbg-node
!0 = !DILocation(column: 65536, scope: !0) ; <-
; error dbg-node
!0 = !DILocation(scope: null) ; <-
; error dbg-node
!0 = !DISubroutineType(flags: DIFlagPublic | DIFlagQuick, types: null) ; <-
; error dbg-node
!0 = !DISubprogram(spFlags: DISPFlagDefinition) ; <-
; error dbg-node
!0 = !DIExpression(DW_OP_derf) ; <-
; error use-list-order
define void @f(ptr %p, i32 %i, i1 %c) {
  %x = add i32 %i, %i
  ret void
  uselistorder i32 %i, { 2, 0, 1 } ; <-
}
; error use-list-order
@g = global [2 x ptr] [ptr @g, ptr @g]
uselistorder ptr @g, { 0, 1 } ; <-
; error use-list-order
@g = global ptr @g
uselistorder ptr @g, { 1, 0 } ; <-
; error convergence-cycle
define void @f(ptr %p, i32 %i, i1 %c) {
  %outer = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ] ; <-
  br i1 %c, label %a, label %end
end:
  ret void
}
; error convergence-cycle
define void @f(ptr %p, i32 %i, i1 %c) {
  %outer = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %a, label %b
a:
  call void %p() convergent [ "convergencectrl"(token %outer) ] ; <-
  br label %b
b:
  br i1 %c, label %a, label %end
end:
  ret void
}
; error convergence-no-mixing
define void @f(ptr %p, i32 %i, i1 %c) {
  %token = call token @llvm.experimental.convergence.anchor()
  call void @llvm.amdgcn.s.barrier() ; <-
  ret void
}
; error intrinsic-signature
declare float @llvm.powi.f32.i32(float, float) ; <-
define void @f(ptr %p, i32 %i, i1 %c) {
  call float @llvm.powi.f32.i32(float 1.0, float 2.0)
  ret void
}
; error intrinsic-signature
define void @f(ptr %p, i32 %i, i1 %c) {
  call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %i, i32 1) ; <-
  ret void
}
; error intrinsic-signature
define void @f(ptr %p, i32 %i, i1 %c) {
  call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <2 x i1> undef, <4 x i32> undef) ; <-
  ret void
}
; error intrinsic-signature
define void @f(ptr %p, i32 %i, i1 %c) {
  call i32 @llvm.amdgcn.readlane.i32(i64 0, i32 %i) ; <-
  ret void
}
; error immarg-operand
define void @f(ptr %p, i32 %i, i1 %c) {
  call i32 @llvm.amdgcn.ds.swizzle(i32 %i, i32 %i) ; <-
  ret void
}
; error immarg-range
define void @f(ptr %p, i32 %i, i1 %c) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 4, i32 1) ; <-
  ret void
}
; error intrinsic-operand
define void @f(ptr %p, i32 %i, i1 %c) {
  call void @llvm.va_start.p0(ptr %p) ; <-
  ret void
}
; error undefined-name
define void @f(ptr %p, i32 %i, i1 %c) {
  call float @llvm.sqtr.f32(float 1.0) ; <-
  ret void
}
; error syntax
declare ptx_kernal void @f() ; <-
; error syntax
@g = global i8 0
target triple = "nvptx64" ; <-
; error invalid-type
declare void @f(void*) ; <-
; error numbering
@2 = global i8 0
@0 = global i8 0 ; <-
; error redefined-name
declare void @f(i32 %a, i32 %a) ; <-
; error data-layout
target datalayout = "e-n32:x" ; <-
; error attr-value
declare void @f() memory(argmem: reed) ; <-
; error attr-value
declare void @f(i8 range(i8 0, 256)) ; <-
; error attr-position
declare void @f(i32 range(i8 0, 9)) ; <-
; error attr-position
define void @f(ptr %p, i32 %i, i1 %c) {
  call void %p() speculatable ; <-
  ret void
}
; error flags
define void @f(ptr %p, i32 %i, i1 %c) {
  %x = select fast i1 %c, i32 1, i32 2 ; <-
  ret void
}
; error linkage
@g = dllimport global i8 0 ; <-
; error alias-target
@g = ifunc void (), ptr @f ; <-
declare ptr @f()
; error global-initializer
@llvm.used = global [1 x ptr] [ptr @llvm.used] ; <-
; error asm-constraints
define void @f(ptr %p, i32 %i, i1 %c) {
  call void asm "", "*m"(ptr %p) ; <-
  ret void
}
; error asm-constraints
define void @f(ptr %p, i32 %i, i1 %c) {
  call i32 asm "", "r,=r"(i32 %i) ; <-
  ret void
}
; error entry-no-predecessors
define void @f(ptr %p, i32 %i, i1 %c) {
entry:
  store ptr blockaddress(@f, %entry), ptr %p ; <-
  ret void
}
; error md-tbaa
define void @f(ptr %p, i32 %i, i1 %c) {
  store i32 0, ptr %p, !tbaa !{!0, !0, i64 4} ; <-
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
; error md-alias-scope
define void @f(ptr %p, i32 %i, i1 %c) {
  store i32 0, ptr %p, !noalias !{!{}} ; <-
  ret void
}
; error md-weights
define void @f(ptr %p, i32 %i, i1 %c) {
  %x = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", i32 1} ; <-
  ret void
}
; error md-named
!llvm.ident = !{!0}
!0 = !{i32 1} ; <-
; warning dbg-location
define void @f(ptr %p, i32 %i, i1 %c) {
  call void @llvm.dbg.value(metadata i32 %i, metadata !{}, metadata !DIExpression()) ; <-
  ret void
}
; error type-mismatch
define void @f() {
  store i32 1, ptr %0 ; <-
  ret void
}
