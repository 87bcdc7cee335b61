; warpglass opt --passes mem2reg
; a loop's variable becomes a phi; one whose address escapes stays
declare void @use(ptr)
define i32 @f(i1 %c) {
entry:
  %i = alloca i32
  %escapes = alloca i32
  store i32 0, ptr %i
  call void @use(ptr %escapes)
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
; warpglass opt --passes sroa
; fields become values; a variable index and a volatile access keep their slots
define float @f(i32 %x, i32 %n) {
  %pair = alloca { i32, i32 }
  %array = alloca [4 x i32]
  %watched = alloca i32
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %x, ptr %second
  %element = getelementptr [4 x i32], ptr %array, i32 0, i32 %n
  store i32 %x, ptr %element
  store volatile i32 %x, ptr %watched
  %punned = load float, ptr %second
  ret float %punned
}
; warpglass opt --passes inline,globaldce
; two returns meet in a phi; noinline and recursion stay
define internal i32 @magnitude(i32 %x) {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %keep
flip:
  %flipped = sub i32 0, %x
  ret i32 %flipped
keep:
  ret i32 %x
}
define internal i32 @kept(i32 %x) noinline {
  %again = call i32 @kept(i32 %x)
  ret i32 %again
}
define i32 @f(i32 %x) {
  %a = call i32 @magnitude(i32 %x)
  %b = call i32 @kept(i32 %a)
  ret i32 %b
}
; warpglass opt --passes instcombine
; constants fold and identities go, but a division by zero and float arithmetic stay
define void @f(i32 %x, float %y, ptr %p) {
  %six = mul i32 2, 3
  %sum = add nsw i32 %six, %x
  %more = add nsw i32 %sum, 2
  %scaled = mul i32 %more, 8
  store i32 %scaled, ptr %p
  %undefined = udiv i32 1, 0
  store i32 %undefined, ptr %p
  %not_same = fadd float %y, 0.0
  store float %not_same, ptr %p
  ret void
}
; warpglass opt --passes simplifycfg
; a cheap diamond becomes a select; a division stays behind its test
define i32 @cheap(i1 %c, i32 %x) {
  br i1 %c, label %then, label %join
then:
  %next = add i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %next, %then ], [ %x, %0 ]
  br i1 true, label %done, label %dead
dead:
  ret i32 0
done:
  ret i32 %r
}
define i32 @guarded(i1 %c, i32 %x) {
  br i1 %c, label %then, label %join
then:
  %quotient = udiv i32 100, %x
  br label %join
join:
  %r = phi i32 [ %quotient, %then ], [ 0, %0 ]
  ret i32 %r
}
; warpglass opt --passes early-cse
; a repeat loses the flag that only one had, and a barrier keeps the reload
declare void @llvm.nvvm.barrier0()
define i32 @f(i32 %x, i32 %y, ptr addrspace(3) %p) {
  %a = add nsw i32 %x, %y
  %b = add i32 %y, %x
  store i32 %b, ptr addrspace(3) %p
  %forwarded = load i32, ptr addrspace(3) %p
  call void @llvm.nvvm.barrier0()
  %reloaded = load i32, ptr addrspace(3) %p
  %sum = add i32 %forwarded, %reloaded
  ret i32 %sum
}
; warpglass opt --passes dce
; a cycle that feeds only itself goes; a volatile load and an unknown call stay
declare i32 @unknown()
define void @f(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %plain = load i32, ptr %p
  %watched = load volatile i32, ptr %p
  %called = call i32 @unknown()
  br i1 %c, label %loop, label %done
done:
  ret void
}
; warpglass opt --passes infer-address-spaces
; shared and global pointers are told apart, and a choice between them stays generic
@tile = addrspace(3) global [8 x i32] undef
define ptx_kernel void @k(ptr %out, i32 %i, i1 %c) {
  %in_tile = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %i
  %in_out = getelementptr i32, ptr %out, i32 %i
  %value = load i32, ptr %in_tile
  store i32 %value, ptr %in_out
  %either = select i1 %c, ptr %in_tile, ptr %in_out
  store i32 0, ptr %either
  ret void
}
