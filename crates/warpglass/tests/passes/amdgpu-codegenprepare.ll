target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [4 x i32] poison

define amdgpu_kernel void @fires_on_uniform_narrow_operations(ptr addrspace(1) %out, i16 %a, i16 %b, i8 %c) {
  %sum = add i16 %a, %b
  %product = mul nuw i16 %sum, %b
  %shifted = ashr exact i16 %product, 2
  %less = icmp slt i16 %shifted, %a
  %chosen = select i1 %less, i16 %a, i16 %b
  store i16 %chosen, ptr addrspace(1) %out
  %reversed = call i8 @llvm.bitreverse.i8(i8 %c)
  store i8 %reversed, ptr addrspace(1) %out
  ret void
}

define i16 @keeps_a_divergent_narrow_product(i16 %a, i16 %b) {
  %product = mul i16 %a, %b
  ret i16 %product
}

define amdgpu_kernel void @keeps_a_uniform_product_and_packed_lanes(ptr addrspace(1) %out, i16 %a, <2 x i16> %b) {
  %wide = zext i16 %a to i32
  %square = mul i32 %wide, %wide
  store i32 %square, ptr addrspace(1) %out
  %doubled = add <2 x i16> %b, %b
  store <2 x i16> %doubled, ptr addrspace(1) %out
  ret void
}

define i64 @fires_on_24_bit_factors(i32 %a, i16 %b, <2 x i8> %c, ptr %out) {
  %low = lshr i32 %a, 8
  %square = mul i32 %low, %low
  store i32 %square, ptr %out
  %lanes = zext <2 x i8> %c to <2 x i32>
  %tripled = mul <2 x i32> %lanes, splat (i32 3)
  store <2 x i32> %tripled, ptr %out
  %signed = sext i16 %b to i64
  %wide = mul i64 %signed, -70000
  ret i64 %wide
}

define i32 @keeps_a_25_bit_factor(i32 %a) {
  %low = lshr i32 %a, 7
  %product = mul i32 %low, 5
  ret i32 %product
}

define float @fires_on_selects_of_constants(i1 %c, ptr %out) {
  %divisor = select i1 %c, i8 5, i8 -8
  %wide = sext i8 %divisor to i32
  %quotient = sdiv i32 1000, %wide
  store i32 %quotient, ptr %out
  %factor = select i1 %c, float 1.5, float 4.0
  %scaled = fmul nnan float %factor, 2.0
  ret float %scaled
}

define i32 @keeps_a_select_with_two_uses(i1 %c) {
  %chosen = select i1 %c, i32 5, i32 8
  %more = add i32 %chosen, 100
  %both = xor i32 %more, %chosen
  ret i32 %both
}

define i16 @fires_on_a_small_division(i16 %a, i16 %b) {
  %quotient = sdiv i16 %a, %b
  ret i16 %quotient
}

define i64 @fires_on_a_division_that_shrinks(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %remainder = urem i64 %x, %y
  ret i64 %remainder
}

define i64 @keeps_a_quotient_that_may_need_33_bits(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %quotient = sdiv i64 %x, %y
  ret i64 %quotient
}

define i32 @keeps_divisors_with_a_cheaper_form(i32 %a, i32 %n) {
  %power = shl i32 4, %n
  %first = udiv i32 %a, %power
  %second = srem i32 %first, 7
  ret i32 %second
}

define float @fires_where_denormals_are_flushed(float %a, float %b) #0 {
  %inverse = fdiv float -1.0, %a, !fpmath !1
  %quotient = fdiv float %inverse, %b, !fpmath !3
  %product = fdiv arcp float %quotient, %a, !fpmath !1
  %root = call float @llvm.sqrt.f32(float %product), !fpmath !1
  %second = call contract float @llvm.sqrt.f32(float %root), !fpmath !1
  %result = fdiv contract float 1.0, %second, !fpmath !1
  ret float %result
}

define float @fires_where_denormals_are_kept(float %a, float %b) {
  %inverse = fdiv float 1.0, %a, !fpmath !1
  %quotient = fdiv float %inverse, %b, !fpmath !3
  %root = call float @llvm.sqrt.f32(float %quotient), !fpmath !2
  %sum = fadd float %root, %a
  %second = call contract float @llvm.sqrt.f32(float %sum), !fpmath !1
  %result = fdiv contract float -1.0, %second, !fpmath !1
  ret float %result
}

define float @fires_on_a_root_of_what_is_never_denormal(i32 %n) {
  %x = uitofp i32 %n to float
  %root = call float @llvm.sqrt.f32(float %x), !fpmath !1
  ret float %root
}

define double @fires_on_a_rough_reciprocal_root_of_a_double(double %x) {
  %root = call contract afn double @llvm.sqrt.f64(double %x)
  %result = fdiv contract afn double 1.0, %root
  ret double %result
}

define float @keeps_what_has_to_be_more_exact_or_may_be_rougher(float %a, float %b) {
  %exact = fdiv float %a, %b
  %close = fdiv float %exact, %b, !fpmath !1
  %rough = fdiv afn float %close, %b, !fpmath !3
  %root = call float @llvm.sqrt.f32(float %rough), !fpmath !1
  ret float %root
}

define float @fires_on_fract_as_libraries_write_it(float %x) {
  %floor = call float @llvm.floor.f32(float %x)
  %rest = fsub float %x, %floor
  %below = call float @llvm.minnum.f32(float %rest, float 0x3FEFFFFFE0000000)
  %nan = fcmp uno float %x, 0.0
  %fraction = select i1 %nan, float %x, float %below
  %size = call float @llvm.fabs.f32(float %x)
  %infinite = fcmp oeq float %size, 0x7FF0000000000000
  %result = select i1 %infinite, float 0.0, float %fraction
  ret float %result
}

define double @fires_on_fract_of_what_may_be_infinite(double nofpclass(nan) %x) {
  %floor = call double @llvm.floor.f64(double %x)
  %rest = fsub double %x, %floor
  %below = call double @llvm.minnum.f64(double %rest, double 0x3FEFFFFFFFFFFFFF)
  ret double %below
}

define float @keeps_fract_of_what_may_be_nan(float %x) {
  %floor = call float @llvm.floor.f32(float %x)
  %rest = fsub float %x, %floor
  %below = call float @llvm.minnum.f32(float %rest, float 0x3FEFFFFFE0000000)
  ret float %below
}

define amdgpu_kernel void @fires_on_a_narrow_constant_load(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %half = load half, ptr addrspace(4) %in, align 4, !invariant.load !0
  store half %half, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @keeps_loads_that_are_misaligned_or_volatile(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %first = load i8, ptr addrspace(4) %in, align 2
  %second = load volatile i8, ptr addrspace(4) %in, align 4
  store i8 %first, ptr addrspace(1) %out
  ret void
}

define <5 x i16> @fires_on_a_phi_of_built_vectors(i32 %way, <5 x i16> %v, i16 %x) {
entry:
  switch i32 %way, label %other [ i32 0, label %join  i32 1, label %join ]
other:
  br label %join
join:
  %r = phi <5 x i16> [ %v, %entry ], [ %v, %entry ], [ zeroinitializer, %other ]
  ret <5 x i16> %r
}

define <4 x float> @keeps_a_phi_of_opaque_vectors(i1 %c, <4 x float> %a, <4 x float> %b) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %r = phi <4 x float> [ %a, %entry ], [ %b, %other ]
  ret <4 x float> %r
}

define ptr @fires_on_casts_of_objects(i1 %c, i32 %i, ptr nonnull %p) {
  %local = addrspacecast ptr %p to ptr addrspace(3)
  %element = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %either = select i1 %c, ptr addrspace(3) %local, ptr addrspace(3) %element
  %flat = addrspacecast ptr addrspace(3) %either to ptr
  ret ptr %flat
}

define ptr @keeps_a_cast_of_what_may_be_null(i1 %c, ptr addrspace(3) %p) {
  %either = select i1 %c, ptr addrspace(3) %p, ptr addrspace(3) @tile
  %flat = addrspacecast ptr addrspace(3) %either to ptr
  ret ptr %flat
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

!0 = !{}
!1 = !{float 1.0}
!2 = !{float 2.0}
!3 = !{float 2.5}
