; One of nearly everything that the text format has beyond what kernels use.
source_filename = "näme\22.c"
target datalayout = "e-p3:32:32-i64:64"
target triple = "x86_64-unknown-linux-gnu"
module asm "\09.text"

%pair = type { i32, %"odd name" }
%"odd name" = type <{ i8, [2 x half] }>
%0 = type opaque

$group = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\00\FF\\", align 1
@pair = weak_odr hidden global %pair { i32 -1, %"odd name" <{ i8 u0xFF, [2 x half] [half 0xH3C00, half 1.5] }> }, comdat($group)
@floats = global { float, double, bfloat, x86_fp80, i128 } { float 0x7FF8000020000000, double 1.0e-300, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, i128 170141183460469231731687303715884105727 }
@local = thread_local(initialexec) global ptr getelementptr inbounds (%pair, ptr @pair, i64 0, i32 1), section ".tdata"
@outside = external addrspace(3) global %0
@jump = constant ptr blockaddress(@control, %far)
@distance = global i64 sub (i64 ptrtoint (ptr @pair to i64), i64 ptrtoint (ptr @floats to i64))
@second = alias i8, getelementptr (i8, ptr @pair, i64 4)
@chosen = ifunc void (), ptr @resolver

declare i32 @printf(ptr noalias readonly captures(none), ...) nounwind
declare i32 @personality(...)
declare fastcc range(i32 0, 8) i32 @may_throw(ptr byval(%pair) align 8) memory(argmem: read) "key"="value"

define internal ptr @resolver() comdat($group) {
  ret ptr null
}

define <4 x float> @vectors(<4 x float> %v, <4 x ptr> %bases, <vscale x 2 x i8> %scalable, i32 %lane) #0 {
  %element = extractelement <4 x float> %v, i32 %lane
  %negated = fneg nnan ninf float %element
  %inserted = insertelement <4 x float> splat (float 2.0), float %negated, i64 0
  %mixed = shufflevector <4 x float> %inserted, <4 x float> %v, <4 x i32> <i32 0, i32 poison, i32 7, i32 2>
  %places = getelementptr nusw nuw i32, <4 x ptr> %bases, i32 %lane
  %is_null = icmp eq <4 x ptr> %places, zeroinitializer
  %doubled = shl nuw <vscale x 2 x i8> %scalable, splat (i8 1)
  %result = select fast <4 x i1> %is_null, <4 x float> %mixed, <4 x float> %v
  ret <4 x float> %result
}

define i32 @memory(ptr %0, i64 %count, ...) align 16 {
  %3 = alloca i32, i64 %count, align 8
  %list = alloca ptr
  %argument = va_arg ptr %list, i32
  store atomic volatile i32 %argument, ptr %3 syncscope("singlethread") release, align 4
  fence acq_rel
  %pair = cmpxchg weak ptr %0, i32 0, i32 1 acq_rel monotonic, align 4
  %old = extractvalue { i32, i1 } %pair, 0
  %nested = insertvalue %pair poison, half 0xH0001, 1, 1, 0
  %wrapped = atomicrmw uinc_wrap ptr %0, i32 %old seq_cst, align 4
  %loaded = load i32, ptr %0, !range !{i32 0, i32 9}, !noundef !{}
  call void @llvm.assume(i1 true) [ "align"(ptr %0, i64 4), "nonnull"(ptr %0) ]
  %printed = notail call i32 (ptr, ...) @printf(ptr @0, i32 %loaded)
  %echoed = call i32 asm sideeffect "mov $1, $0", "=r,r"(i32 %printed)
  ret i32 %echoed
}

define i32 @control(ptr %target, i8 %choice) personality ptr @personality {
entry:
  switch i8 %choice, label %"a label" [ i8 1, label %far  i8 -1, label %far ]
"a label":
  %value = invoke fastcc i32 @may_throw(ptr byval(%pair) align 8 @pair) to label %computed unwind label %caught
computed:
  indirectbr ptr %target, [label %far]
caught:
  %exception = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %exception
far:
  %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ %value, %computed ]
  ret i32 %result
}

define void @funclets() personality ptr @personality {
  invoke void @chosen() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define internal i32 @twice(i32 %x) !dbg !4 {
  %sum = add i32 %x, %x, !dbg !DILocation(line: 1, scope: !4)
  ret i32 %sum
}

define i32 @debugged(i32 %x) !dbg !5 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !6, !DIExpression(), !7)
  store i32 %x, ptr %slot
  %loaded = load i32, ptr %slot
    #dbg_value(!DIArgList(i32 %x, i32 %loaded), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
  %result = call i32 @twice(i32 %loaded), !dbg !7
  ret i32 %result
}

define i32 @ordered(i32 %x, i1 %again) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  %narrow = call i8 @llvm.umax(i8 1, i8 2)
  %wide = call i32 @llvm.umax(i32 %x, i32 %x)
  br i1 %again, label %loop, label %done
done:
  ret i32 %x
  uselistorder i32 %x, { 2, 0, 1 }
}

declare void @llvm.assume(i1)
; An intrinsic that is never called may have any type.
declare i8 @llvm.debugtrap(i8)

uselistorder ptr @personality, { 1, 0 }
uselistorder_bb @ordered, %loop, { 1, 0 }

attributes #0 = { alignstack=16 uwtable(sync) "no-trapping-math"="true" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "twice", file: !1, type: !3, flags: DIFlagPrototyped | DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "debugged", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocalVariable(name: "slot", scope: !5, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!7 = !DILocation(line: 3, column: 1, scope: !5)
