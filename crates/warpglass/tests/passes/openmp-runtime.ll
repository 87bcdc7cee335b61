@environment = constant { { i8, i8, i8 } } { { i8, i8, i8 } { i8 0, i8 1, i8 2 } }

declare i32 @__kmpc_target_init(ptr, ptr)
declare void @__kmpc_target_deinit()
declare i32 @omp_get_team_num()

define i32 @team() {
  %team = call i32 @omp_get_team_num()
  ret i32 %team
}
define i32 @keeps_the_host_on_its_own_runtime() {
  %team = call i32 @team()
  ret i32 %team
}
define ptx_kernel void @fires_with_a_copy_of_what_both_call(ptr %out) {
  %role = call i32 @__kmpc_target_init(ptr @environment, ptr null)
  %team = call i32 @team()
  store i32 %team, ptr %out
  call void @__kmpc_target_deinit()
  ret void
}
