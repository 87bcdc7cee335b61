; warpglass analyze
; threads leave a loop at different times, so its uniform counter varies after it
target triple = "nvptx64-nvidia-cuda"
@tile = addrspace(3) global [64 x i32] undef
define ptx_kernel void @k(ptr %in, ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %even = shl i32 %id, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %in, i32 %i
  %value = load i32, ptr %from
  %found = icmp eq i32 %value, %even
  br i1 %found, label %done, label %latch
latch:
  %next = add nsw i32 %i, 4
  %more = icmp slt i32 %next, 64
  br i1 %more, label %loop, label %done
done:
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %i, ptr %to
  %again = load i32, ptr %to
  %after = add i32 %i, 1
  store i32 %after, ptr addrspace(3) @tile
  ret void
}
; warpglass analyze
; a phi varies only where the paths of a branch that varies first meet
define ptx_kernel void @k(i1 %uniform) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %then, label %join
then:
  br i1 %uniform, label %inner, label %inner.join
inner:
  br label %inner.join
inner.join:
  %same = phi i8 [ 1, %then ], [ 3, %inner ]
  br label %join
join:
  %differs = phi i8 [ %same, %inner.join ], [ 5, %entry ]
  ret void
}
; warpglass run --launch launch.json --check-passes
; every pass of -O2 keeps the result
; launch: {"args": [{"name": "x", "type": "i32", "value": 7}, {"name": "out", "type": "i32", "len": 1}]}
define ptx_kernel void @k(i32 %x, ptr %out) {
  %next = add nsw i32 %x, 1
  %double = mul i32 %next, 2
  store i32 %double, ptr %out
  ret void
}
; warpglass run --launch launch.json --check-passes --passes instcombine,gvn,reassociate,dce
; fast-math lets one pass change the result
; launch: {"args": [{"name": "x", "type": "f32", "value": 1}, {"name": "out", "type": "f32", "len": 1}]}
define ptx_kernel void @k(float %x, ptr %out) {
  %large = fadd fast float %x, 0x41D0000000000000
  %small = fadd fast float %large, 0xC1D0000000000000
  store float %small, ptr %out
  ret void
}
; warpglass analyze
; a uniform exit under a branch that varies is taken at different times
define ptx_kernel void @k(i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %id
  br i1 %mine, label %test, label %latch
test:
  br i1 %u, label %done, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
done:
  %last = phi i32 [ %i, %test ]
  ret void
}
