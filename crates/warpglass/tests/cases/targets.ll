; warpglass compile --target ptx
; a guarded update, under a name that no assembler takes
define ptx_kernel void @"scale\0A.x"(i32 %n, float %factor, ptr %data) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %update, label %done
update:
  %slot = getelementptr inbounds float, ptr %data, i32 %id
  %old = load float, ptr %slot
  %new = fmul float %old, %factor
  store float %new, ptr %slot
  br label %done
done:
  ret void
}
; warpglass compile --target amdgcn
; a guarded update, under a name that no assembler takes
define ptx_kernel void @"scale\0A.x"(i32 %n, float %factor, ptr %data) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %update, label %done
update:
  %slot = getelementptr inbounds float, ptr %data, i32 %id
  %old = load float, ptr %slot
  %new = fmul float %old, %factor
  store float %new, ptr %slot
  br label %done
done:
  ret void
}
; warpglass compile --target spirv
; a guarded update, under a name that no assembler takes
define ptx_kernel void @"scale\0A.x"(i32 %n, float %factor, ptr %data) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %update, label %done
update:
  %slot = getelementptr inbounds float, ptr %data, i32 %id
  %old = load float, ptr %slot
  %new = fmul float %old, %factor
  store float %new, ptr %slot
  br label %done
done:
  ret void
}
; warpglass compile --target wgsl
; a guarded update, under a name that no assembler takes
define ptx_kernel void @"scale\0A.x"(i32 %n, float %factor, ptr %data) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %update, label %done
update:
  %slot = getelementptr inbounds float, ptr %data, i32 %id
  %old = load float, ptr %slot
  %new = fmul float %old, %factor
  store float %new, ptr %slot
  br label %done
done:
  ret void
}
