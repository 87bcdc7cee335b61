; Functions pass structs, call each other, return from inside a loop, and decide how often a barrier is met.
; launch: {"block": 64, "args": [{"name": "rounds", "type": "i32", "value": 3}, {"name": "bias", "type": "i32", "value": -9}, {"name": "out", "type": "i32", "len": 64}, {"name": "halves", "type": "f32", "len": 64}]}
; remarks: kept-function
%pair = type { i32, i32 }
%found = type { i1, float, i32 }

define %pair @multiply(%pair %factors, i1 %swap) noinline {
  %left = extractvalue %pair %factors, 0
  %right = extractvalue %pair %factors, 1
  %a = sext i32 %left to i64
  %b = zext i32 %right to i64
  %product = mul i64 %a, %b
  %words = bitcast i64 %product to <2 x i32>
  %low = extractelement <2 x i32> %words, i32 0
  %high = extractelement <2 x i32> %words, i32 1
  %half = insertvalue %pair poison, i32 %low, 0
  %whole = insertvalue %pair %half, i32 %high, 1
  %chosen = select i1 %swap, %pair %factors, %pair %whole
  ret %pair %chosen
}

define i1 @is_odd(i32 %x) {
  %odd = trunc i32 %x to i1
  ret i1 %odd
}

define %found @search(i32 %start) noinline {
entry:
  %is.zero = icmp eq i32 %start, 0
  br i1 %is.zero, label %none, label %again
none:
  ret %found { i1 false, float -0.0, i32 77 }
again:
  %x = phi i32 [%start, %entry], [%next, %on]
  %factors = insertvalue %pair { i32 poison, i32 -1640531527 }, i32 %x, 0
  %product = call %pair @multiply(%pair %factors, i1 false)
  %high = extractvalue %pair %product, 1
  %odd = call i1 @is_odd(i32 %high)
  br i1 %odd, label %hit, label %on
hit:
  %float = uitofp i32 %x to float
  %halved = fmul float %float, 0.5
  %some = insertvalue %found { i1 true, float 0.0, i32 0 }, float %halved, 1
  %all = insertvalue %found %some, i32 %high, 2
  ret %found %all
on:
  %next = add i32 %x, 5
  %ends = icmp ugt i32 %next, 60
  br i1 %ends, label %missed, label %again
missed:
  ret %found zeroinitializer
}

define i32 @loop(i32 %x) noinline {
  %least = call i32 @llvm.umin.i32(i32 %x, i32 2)
  ret i32 %least
}

; This one needs its kernel, so it is inlined.
define i32 @thread() noinline {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %id
}

define ptx_kernel void @functions(i32 %rounds, i32 %bias, ptr %out, ptr %halves) {
entry:
  %id = call i32 @thread()
  %count = call i32 @loop(i32 %rounds)
  br label %round
round:
  %index = phi i32 [0, %entry], [%next, %round]
  %start = add i32 %id, %index
  %result = call %found @search(i32 %id)
  call void @llvm.nvvm.barrier0()
  %next = add i32 %index, 1
  %ends = icmp uge i32 %next, %count
  br i1 %ends, label %done, label %round
done:
  %is.hit = extractvalue %found %result, 0
  %half = extractvalue %found %result, 1
  %high = extractvalue %found %result, 2
  %some = insertvalue %pair poison, i32 %bias, 0
  %factors = insertvalue %pair %some, i32 %start, 1
  %product = call %pair @multiply(%pair %factors, i1 %is.hit)
  %word = extractvalue %pair %product, 1
  %sum = add i32 %word, %high
  %out.at = getelementptr i32, ptr %out, i32 %id
  store i32 %sum, ptr %out.at
  %halves.at = getelementptr float, ptr %halves, i32 %id
  store float %half, ptr %halves.at
  ret void
}
