; launch: {"block": [70], "args": [{"type": "i32", "len": 70}]}
; Recursion of a different depth in each lane, with values that live across the calls.
; both has: s_swappc_b64
; both has: .amdhsa_uses_dynamic_stack 1
define internal i32 @fibonacci(i32 %n) {
entry:
  %small = icmp ult i32 %n, 2
  br i1 %small, label %done, label %deeper
deeper:
  %one = add i32 %n, -1
  %two = add i32 %n, -2
  %first = call i32 @fibonacci(i32 %one)
  %second = call i32 @fibonacci(i32 %two)
  %sum = add i32 %first, %second
  br label %done
done:
  %result = phi i32 [ %n, %entry ], [ %sum, %deeper ]
  ret i32 %result
}

define amdgpu_kernel void @recursion(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %n = urem i32 %id, 9
  %result = call i32 @fibonacci(i32 %n)
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %own
  ret void
}

; launch: {"grid": [2, 2], "block": [8, 5], "shared_bytes": 160, "args": [{"type": "i64", "len": 160}, {"type": "f64", "value": 1.5}]}
; A function that asks about the launch, names both kinds of LDS, has a frame, and takes more than registers pass.
; both has: .amdhsa_uses_dynamic_stack 0
target triple = "nvptx64-nvidia-cuda"

@fixed = internal addrspace(3) global [40 x i32] undef
@only_in_kernel = internal addrspace(3) global [40 x i64] undef
@dynamic = external addrspace(3) global [0 x i32]

define internal i32 @thread() noinline {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %row = mul i32 %y, %width
  %thread = add i32 %row, %x
  ret i32 %thread
}

define internal i64 @many(i64 %a, double %b, i1 %c, i64 %d, ptr %p, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i, i64 %j, i64 %k,
    i64 %l, i64 %m, i64 %n, i64 %o, i64 %q, half %r, i64 %last) noinline {
  %table = alloca [4 x i64], align 32
  %thread = call i32 @thread()
  %in.fixed = getelementptr i32, ptr addrspace(3) @fixed, i32 %thread
  %in.dynamic = getelementptr i32, ptr addrspace(3) @dynamic, i32 %thread
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  store i32 %block, ptr addrspace(3) %in.fixed
  store i32 %thread, ptr addrspace(3) %in.dynamic
  %scaled = fptosi double %b to i64
  %chosen = select i1 %c, i64 %scaled, i64 %q
  %narrow = fptoui half %r to i64
  %second = getelementptr i64, ptr %table, i32 1
  %third = getelementptr i64, ptr %table, i32 2
  %fourth = getelementptr i64, ptr %table, i32 3
  store i64 %chosen, ptr %table
  store i64 %last, ptr %second
  store i64 %narrow, ptr %third
  store i64 %h, ptr %fourth
  %index = and i64 %a, 3
  %at = getelementptr i64, ptr %table, i64 %index
  %result = load i64, ptr %at
  store i64 %o, ptr %p
  ret i64 %result
}

define ptx_kernel void @context(ptr %out, double %scale) {
  %slot = alloca i64
  %thread = call i32 @thread()
  %a = zext i32 %thread to i64
  %float = uitofp i32 %thread to double
  %b = fmul double %float, %scale
  %c = icmp ugt i32 %thread, 20
  %big = shl i64 %a, 35
  %own = getelementptr i64, ptr addrspace(3) @only_in_kernel, i32 %thread
  store volatile i64 %big, ptr addrspace(3) %own
  %result = call i64 @many(i64 %a, double %b, i1 %c, i64 1, ptr %slot, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8,
      i64 9, i64 10, i64 11, i64 12, i64 13, half 14.0, i64 %big)
  %in.fixed = getelementptr i32, ptr addrspace(3) @fixed, i32 %thread
  %in.dynamic = getelementptr i32, ptr addrspace(3) @dynamic, i32 %thread
  %row = load i32, ptr addrspace(3) %in.fixed
  %again = load i32, ptr addrspace(3) %in.dynamic
  %kept = load volatile i64, ptr addrspace(3) %own
  %written = load i64, ptr %slot
  %partial = add i64 %result, %written
  %sum = add i64 %partial, %kept
  %column = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %at = getelementptr [2 x [40 x i64]], ptr %out, i32 %row, i32 %column, i32 %again
  store i64 %sum, ptr %at
  ret void
}

; launch: {"block": [64], "args": [{"type": "i32", "len": 64}]}
; A call through a pointer that differs from lane to lane.
@steps = internal addrspace(4) constant [2 x ptr] [ptr @twice, ptr @collatz]

define internal i32 @twice(i32 %n) noinline {
  %result = shl i32 %n, 1
  ret i32 %result
}

define internal i32 @collatz(i32 %n) {
entry:
  %one = icmp ule i32 %n, 1
  br i1 %one, label %done, label %more
more:
  %odd = trunc i32 %n to i1
  %triple = mul i32 %n, 3
  %up = add i32 %triple, 1
  %down = lshr i32 %n, 1
  %next = select i1 %odd, i32 %up, i32 %down
  %rest = call i32 @collatz(i32 %next)
  %count = add i32 %rest, 1
  ret i32 %count
done:
  ret i32 0
}

define amdgpu_kernel void @indirect(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %way = and i32 %id, 1
  %at = getelementptr ptr, ptr addrspace(4) @steps, i32 %way
  %step = load ptr, ptr addrspace(4) %at
  %n = and i32 %id, 15
  %result = call i32 %step(i32 %n)
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %own
  ret void
}
