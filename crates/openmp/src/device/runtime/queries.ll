; What a thread can ask about its place.

define i32 @omp_get_level(ptr %self) {
  %level = load i32, ptr %self
  ret i32 %level
}

define i16 @__kmpc_parallel_level(ptr %location, i32 %gtid, ptr %self) {
  %level = load i32, ptr %self
  %short = trunc i32 %level to i16
  ret i16 %short
}

define i32 @omp_get_ancestor_thread_num(i32 %asked, ptr %self) {
  %level = load i32, ptr %self
  %number.at = getelementptr %Thread, ptr %self, i32 0, i32 1
  %number = load i32, ptr %number.at
  %is_outermost = icmp eq i32 %asked, 1
  %there = select i1 %is_outermost, i32 %number, i32 0
  %exists = icmp ule i32 %asked, %level
  %answer = select i1 %exists, i32 %there, i32 -1
  ret i32 %answer
}

define i32 @omp_get_team_size(i32 %asked, ptr %self) {
  %level = load i32, ptr %self
  %size.at = getelementptr %Thread, ptr %self, i32 0, i32 2
  %size = load i32, ptr %size.at
  %is_outermost = icmp eq i32 %asked, 1
  %there = select i1 %is_outermost, i32 %size, i32 1
  %exists = icmp ule i32 %asked, %level
  %answer = select i1 %exists, i32 %there, i32 -1
  ret i32 %answer
}

define i32 @omp_get_thread_num(ptr %self) {
  %level = load i32, ptr %self
  %number = call i32 @omp_get_ancestor_thread_num(i32 %level, ptr %self)
  ret i32 %number
}

define i32 @__kmpc_global_thread_num(ptr %location, ptr %self) {
  %number = call i32 @omp_get_thread_num(ptr %self)
  ret i32 %number
}

define i32 @omp_get_num_threads(ptr %self) {
  %level = load i32, ptr %self
  %size = call i32 @omp_get_team_size(i32 %level, ptr %self)
  ret i32 %size
}

define i32 @omp_get_active_level(ptr %self) {
  %size.at = getelementptr %Thread, ptr %self, i32 0, i32 2
  %size = load i32, ptr %size.at
  %is_active = icmp ugt i32 %size, 1
  %levels = zext i1 %is_active to i32
  ret i32 %levels
}

define i32 @omp_in_parallel(ptr %self) {
  %levels = call i32 @omp_get_active_level(ptr %self)
  ret i32 %levels
}

define i32 @omp_get_max_threads(ptr %self) {
  %level = load i32, ptr %self
  %is_outside = icmp eq i32 %level, 0
  %largest = call i32 @largest_team()
  %most = select i1 %is_outside, i32 %largest, i32 1
  ret i32 %most
}

define i32 @omp_get_thread_limit(ptr %self) {
  %largest = call i32 @largest_team()
  ret i32 %largest
}

define i32 @omp_get_max_active_levels(ptr %self) {
  ret i32 1
}

define i32 @omp_get_team_num(ptr %self) {
  %team = call i32 @gpu.block.id.x()
  ret i32 %team
}

define i32 @omp_get_num_teams(ptr %self) {
  %teams = call i32 @gpu.grid.dim.x()
  ret i32 %teams
}

define i32 @__kmpc_get_hardware_num_blocks(ptr %self) {
  %teams = call i32 @gpu.grid.dim.x()
  ret i32 %teams
}

define i32 @omp_get_num_procs(ptr %self) {
  %threads = call i32 @gpu.block.dim.x()
  ret i32 %threads
}

define i32 @__kmpc_get_hardware_num_threads_in_block(ptr %self) {
  %threads = call i32 @gpu.block.dim.x()
  ret i32 %threads
}

define i32 @__kmpc_get_hardware_thread_id_in_block(ptr %self) {
  %tid = call i32 @gpu.thread.id.x()
  ret i32 %tid
}

define i32 @__kmpc_get_warp_size(ptr %self) {
  %warp = call i32 @kernel.warp_size()
  ret i32 %warp
}

define i8 @__kmpc_is_spmd_exec_mode(ptr %self) {
  %is_spmd = call i1 @kernel.is_spmd()
  %answer = zext i1 %is_spmd to i8
  ret i8 %answer
}
