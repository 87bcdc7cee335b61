; Instructions that look like an earlier one, and are not.
%pair = type { i32, i32 }
%triple = type { i64, i64, i64 }

declare i32 @callee(i32)

define i32 @alike(ptr %p, ptr %pair, i32 %a, i32 %a$b, i32 %"a b", i32 %a.name.of.more.than.sixteen.bytes) !dbg !2 {
  %1 = load i32, ptr %p
  %2 = load i32, ptr %pair
  %3 = load i32, ptr %p
       , align 16
  %4 = call i32 @callee(i32 %1)
  %5 = call i32 @callee(i32 %2)
       cold
  %6 = call i32 @callee(i32 %3)
       [ "deopt"(i32 %a) ]
  %7 = add i32 %a, %a
  %8 = add i32 %a$b, %a
  %9 = add i32 %"a b", %a.name.of.more.than.sixteen.bytes
  %10 = add i32 %8, %9
  %11 = getelementptr %pair, ptr %pair, i32 %a
  %12 = getelementptr %triple, ptr %pair, i32 %a
  %13 = call i32 asm "mov %eax", "=r,r"(i32 %a)
  %14 = call i32 asm "mov %ebx", "=r,r"(i32 %7)
  store i32 %a, ptr %p, !own !{}
  store i32 %7, ptr %p, !own !{}
  store i32 %a, ptr %11, !own !5
  store i32 %7, ptr %12, !own !5
  store i32 %8, ptr %12, !own !5
  store i32 %a, ptr %p, !dbg !3
  store i32 %7, ptr %p, !dbg !4, !own !5
  store i32 %8, ptr %p, !own !5, !dbg !4
  store i32 %9, ptr %p, !own !5, !dbg !3
  br label %first

first:
  %early = phi i32 [ %a, %0 ], [ %late, %second ]
  %other = phi i32 [ %7, %0 ], [ %later, %second ]
  br label %second

second:
  %late = add i32 %early, %a
  %later = add i32 %other, %late
  br label %first
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "alike.c", directory: "")
!2 = distinct !DISubprogram(name: "alike", unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocation(line: 1, scope: !2)
!4 = !DILocation(line: 2, scope: !2)
!5 = !{i32 5}
!6 = !{i32 2, !"Debug Info Version", i32 3}
