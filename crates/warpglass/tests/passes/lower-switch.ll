define i32 @fires(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %odd  i32 2, label %even  i32 3, label %odd  i32 4, label %even  i32 -1, label %odd ]
odd:
  br label %done
even:
  br label %done
done:
  %r = phi i32 [ 0, %entry ], [ 1, %odd ], [ 2, %even ]
  ret i32 %r
}
define void @keeps_cases_too_wide_to_sort(i128 %x) {
  switch i128 %x, label %done [ i128 1, label %one ]
one:
  ret void
done:
  ret void
}
