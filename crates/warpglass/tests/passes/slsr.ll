define void @fires_on_a_neighbour(ptr %a, i32 %i) {
  %here = getelementptr float, ptr %a, i32 %i
  %value = load float, ptr %here
  %j = add nsw i32 %i, 3
  %there = getelementptr float, ptr %a, i32 %j
  store float %value, ptr %there
  ret void
}
define void @keeps_an_index_that_may_wrap(ptr %a, i32 %i) {
  %here = getelementptr float, ptr %a, i32 %i
  %value = load float, ptr %here
  %j = add i32 %i, 3
  %there = getelementptr float, ptr %a, i32 %j
  store float %value, ptr %there
  ret void
}
