; Thread t passes t % 8, in private memory, to one of two functions, and the block reverses the results in LDS.
target triple = "amdgcn-amd-amdhsa"

@functions = addrspace(1) global [2 x ptr] [ptr @triangle, ptr @triple]
@results = internal addrspace(3) global [128 x i32] poison

define internal i32 @triangle(ptr %p) {
  %slot = alloca i32, addrspace(5)
  %n = load i32, ptr %p
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %recurse
recurse:
  %less = sub i32 %n, 1
  store i32 %less, ptr addrspace(5) %slot
  %generic = addrspacecast ptr addrspace(5) %slot to ptr
  %rest = call i32 @triangle(ptr %generic)
  %sum = add i32 %rest, %n
  br label %end
end:
  %result = phi i32 [0, %0], [%sum, %recurse]
  ret i32 %result
}

define internal i32 @triple(ptr %p) {
  %n = load i32, ptr %p
  %result = mul i32 %n, 3
  ret i32 %result
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out) #0 {
  %slot = alloca i32, addrspace(5)
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %n = and i32 %thread, 7
  store i32 %n, ptr addrspace(5) %slot
  %generic = addrspacecast ptr addrspace(5) %slot to ptr
  %parity = and i32 %thread, 1
  %entry = getelementptr ptr, ptr addrspace(1) @functions, i32 %parity
  %function = load ptr, ptr addrspace(1) %entry
  %result = call i32 %function(ptr %generic)
  %own = getelementptr i32, ptr addrspace(3) @results, i32 %thread
  store i32 %result, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirrored = sub i32 127, %thread
  %other = getelementptr i32, ptr addrspace(3) @results, i32 %mirrored
  %value = load i32, ptr addrspace(3) %other
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %value, ptr addrspace(1) %place
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
