define i32 @fires_on_constants_and_drops_flags(i32 %a, i32 %b, i32 %c) {
  %1 = add nsw i32 %c, 4
  %2 = add nsw i32 %1, %b
  %3 = add nsw i32 %a, 5
  %4 = add nsw i32 %2, %3
  %5 = sub nsw i32 %4, %b
  ret i32 %5
}
define float @fires_on_fast_floats(float %x) {
  %1 = fmul fast float %x, 3.0
  %2 = fmul fast float %1, 5.0
  ret float %2
}
define float @keeps_strict_floats(float %x) {
  %1 = fadd contract float %x, 3.0
  %2 = fadd contract float %1, 5.0
  ret float %2
}
define i32 @keeps_an_ordered_chain(i32 %a, i32 %b) {
  %1 = add nsw i32 %a, %b
  %2 = add nsw i32 %1, 1
  ret i32 %2
}
