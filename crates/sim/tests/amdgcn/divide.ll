; Replaces the first of each thread's pair of floats, and of doubles, with their quotient.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @divide(ptr addrspace(1) %singles, ptr addrspace(1) %doubles) #0 {
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = shl i32 %block, 6
  %thread = add i32 %first, %lane

  %p = getelementptr <2 x float>, ptr addrspace(1) %singles, i32 %thread
  %ab = load <2 x float>, ptr addrspace(1) %p
  %a = extractelement <2 x float> %ab, i32 0
  %b = extractelement <2 x float> %ab, i32 1
  %single = fdiv float %a, %b
  store float %single, ptr addrspace(1) %p

  %q = getelementptr <2 x double>, ptr addrspace(1) %doubles, i32 %thread
  %cd = load <2 x double>, ptr addrspace(1) %q
  %c = extractelement <2 x double> %cd, i32 0
  %d = extractelement <2 x double> %cd, i32 1
  %double = fdiv double %c, %d
  store double %double, ptr addrspace(1) %q
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
