; Reductions. `%list` points to the thread's values, and the compiler's callbacks move and combine them.

declare i32 @gpu.warp.shuffle(i64, i32, i32)
declare i32 @llvm.ctlz.i32(i32, i1)
declare void @gpu.happens.before(ptr)
declare void @gpu.happens.after(ptr)
; The size of a team's values, in halves of words.
declare i32 @kernel.record_halves()

; A word for each thread, where the machine cannot shuffle.
@team.lanes = internal addrspace(3) global [0 x i32] undef

; Only the callbacks call this, and the whole team does so together.
define i32 @__kmpc_shuffle_int32(i32 %value, i16 %distance, i16 %width, ptr %self) {
entry:
  %tid = call i32 @gpu.thread.id.x()
  %size = call i32 @omp_get_num_threads(ptr %self)
  %warp = call i32 @kernel.warp_size()
  %distance.word = zext i16 %distance to i32
  %width.word = zext i16 %width to i32
  %further = add i32 %tid, %distance.word
  %differing = xor i32 %further, %tid
  %is_in_group = icmp ult i32 %differing, %width.word
  %is_in_team = icmp ult i32 %further, %size
  %exists = and i1 %is_in_group, %is_in_team
  %source = select i1 %exists, i32 %further, i32 %tid
  %has_warps = call i1 @machine.has_warps()
  br i1 %has_warps, label %registers, label %memory
registers:
  %mask = sub i32 0, %warp
  %first = and i32 %tid, %mask
  %onwards = sub i32 %size, %first
  %present = call i32 @llvm.umin.i32(i32 %onwards, i32 %warp)
  %absent = sub i32 64, %present
  %absent.wide = zext i32 %absent to i64
  %members = lshr i64 -1, %absent.wide
  %lane = sub i32 %source, %first
  %moved = call i32 @gpu.warp.shuffle(i64 %members, i32 %value, i32 %lane)
  ret i32 %moved
memory:
  %own.at = getelementptr i32, ptr addrspace(3) @team.lanes, i32 %tid
  %source.at = getelementptr i32, ptr addrspace(3) @team.lanes, i32 %source
  store i32 %value, ptr addrspace(3) %own.at
  call void @team_barrier(ptr %self)
  %read = load i32, ptr addrspace(3) %source.at
  call void @team_barrier(ptr %self)
  ret i32 %read
}

define i64 @__kmpc_shuffle_int64(i64 %value, i16 %distance, i16 %width, ptr %self) {
  %low = trunc i64 %value to i32
  %shifted = lshr i64 %value, 32
  %high = trunc i64 %shifted to i32
  %low.moved = call i32 @__kmpc_shuffle_int32(i32 %low, i16 %distance, i16 %width, ptr %self)
  %high.moved = call i32 @__kmpc_shuffle_int32(i32 %high, i16 %distance, i16 %width, ptr %self)
  %low.wide = zext i32 %low.moved to i64
  %high.wide = zext i32 %high.moved to i64
  %upper = shl i64 %high.wide, 32
  %whole = or i64 %upper, %low.wide
  ret i64 %whole
}

; Leaves in each warp's first lane the total of those of its threads that are below `%count`, which is at least 2.
define void @reduce_warps(i32 %count, ptr %list, ptr %shuffle, ptr %self) {
entry:
  %tid = call i32 @gpu.thread.id.x()
  %warp = call i32 @kernel.warp_size()
  %last_lane = sub i32 %warp, 1
  %lane = and i32 %tid, %last_lane
  %last = sub i32 %count, 1
  %furthest = call i32 @llvm.umin.i32(i32 %last, i32 %last_lane)
  %zeros = call i32 @llvm.ctlz.i32(i32 %furthest, i1 false)
  %widest = lshr i32 -2147483648, %zeros
  br label %halve
halve:
  %distance = phi i32 [ %widest, %entry ], [ %half, %halve ]
  %partner = add i32 %tid, %distance
  %is_lower = icmp ult i32 %lane, %distance
  %has_partner = icmp ult i32 %partner, %count
  %combines = and i1 %is_lower, %has_partner
  ; In the callback's third way of working, a lane combines if it says that its number is even.
  %parity = select i1 %combines, i16 0, i16 1
  %distance.short = trunc i32 %distance to i16
  call void %shuffle(ptr %list, i16 %parity, i16 %distance.short, i16 2, ptr %self)
  %half = lshr i32 %distance, 1
  %is_done = icmp eq i32 %half, 0
  br i1 %is_done, label %halved, label %halve
halved:
  ret void
}

define i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr %location, i64 %bytes, ptr %list, ptr %shuffle, ptr %gather,
                                                   ptr %self) {
entry:
  %size = call i32 @omp_get_num_threads(ptr %self)
  %has_company = icmp ugt i32 %size, 1
  br i1 %has_company, label %lanes, label %done
lanes:
  call void @reduce_warps(i32 %size, ptr %list, ptr %shuffle, ptr %self)
  %warp = call i32 @kernel.warp_size()
  %last = sub i32 %size, 1
  %last_warp = udiv i32 %last, %warp
  %has_warps = icmp ne i32 %last_warp, 0
  br i1 %has_warps, label %warps, label %done
warps:
  %count = add i32 %last_warp, 1
  call void %gather(ptr %list, i32 %count, ptr %self)
  call void @reduce_warps(i32 %count, ptr %list, ptr %shuffle, ptr %self)
  br label %done
done:
  %has_total = call i32 @__kmpc_master(ptr %location, i32 0, ptr %self)
  ret i32 %has_total
}

; Teams pass their values on without a fence, which WebGPU lacks: each word of a mailbox holds 16 bits of a value, and 16
; that say which round they belong to. A team draws a ticket, adds in what the team 32 tickets before it left in its
; mailbox, and leaves the sum there. The team with the last ticket collects all that is left, and tidies up for the next
; launch. Nobody waits for a team that has not drawn a ticket.
@device.tickets = internal addrspace(1) global i32 0
@device.mailboxes = internal addrspace(1) global [0 x i32] zeroinitializer

define ptr addrspace(1) @mailbox(i32 %ticket) {
  %number = and i32 %ticket, 31
  %halves = call i32 @kernel.record_halves()
  %start = mul i32 %number, %halves
  %box = getelementptr i32, ptr addrspace(1) @device.mailboxes, i32 %start
  ret ptr addrspace(1) %box
}

define i32 @postmark(i32 %ticket) {
  %round = lshr i32 %ticket, 5
  %from_one = add i32 %round, 1
  %mark = shl i32 %from_one, 16
  ret i32 %mark
}

define void @post(i32 %ticket, ptr %record) {
entry:
  %box = call ptr addrspace(1) @mailbox(i32 %ticket)
  %mark = call i32 @postmark(i32 %ticket)
  %halves = call i32 @kernel.record_halves()
  br label %post
post:
  %index = phi i32 [ 0, %entry ], [ %next, %post ]
  %half.at = getelementptr i16, ptr %record, i32 %index
  %half = load i16, ptr %half.at
  %low = zext i16 %half to i32
  %word = or i32 %mark, %low
  %word.at = getelementptr i32, ptr addrspace(1) %box, i32 %index
  store atomic i32 %word, ptr addrspace(1) %word.at syncscope("agent") monotonic, align 4
  %next = add i32 %index, 1
  %is_done = icmp eq i32 %next, %halves
  br i1 %is_done, label %posted, label %post
posted:
  ret void
}

define void @collect(i32 %ticket, ptr %record) {
entry:
  %box = call ptr addrspace(1) @mailbox(i32 %ticket)
  %mark = call i32 @postmark(i32 %ticket)
  %halves = call i32 @kernel.record_halves()
  br label %collect
collect:
  %index = phi i32 [ 0, %entry ], [ %index, %collect ], [ %next, %take ]
  %word.at = getelementptr i32, ptr addrspace(1) %box, i32 %index
  %word = load atomic i32, ptr addrspace(1) %word.at syncscope("agent") monotonic, align 4
  %word.mark = and i32 %word, -65536
  %has_come = icmp eq i32 %word.mark, %mark
  br i1 %has_come, label %take, label %collect
take:
  store atomic i32 0, ptr addrspace(1) %word.at syncscope("agent") monotonic, align 4
  %half = trunc i32 %word to i16
  %half.at = getelementptr i16, ptr %record, i32 %index
  store i16 %half, ptr %half.at
  %next = add i32 %index, 1
  %is_done = icmp eq i32 %next, %halves
  br i1 %is_done, label %collected, label %collect
collected:
  ret void
}

; The callbacks get a private record in this one's place.
define ptr @__kmpc_reduction_get_fixed_buffer(ptr %self) {
  ret ptr null
}

define i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr %location, ptr %buffer, i32 %records, i64 %bytes, ptr %list,
                                                ptr %shuffle, ptr %gather, ptr %put, ptr %put_reduce, ptr %get,
                                                ptr %get_reduce, ptr %self) {
entry:
  %record = alloca [0 x i16], align 16
  %is_initial = call i1 @is_initial_thread()
  br i1 %is_initial, label %arrive, label %leave
arrive:
  call void @gpu.happens.before(ptr addrspacecast (ptr addrspace(1) @device.tickets to ptr))
  %ticket = atomicrmw add ptr addrspace(1) @device.tickets, i32 1 syncscope("agent") monotonic, align 4
  %teams = call i32 @gpu.grid.dim.x()
  %arrived = add i32 %ticket, 1
  %is_last = icmp eq i32 %arrived, %teams
  %round_before = sub i32 %ticket, 32
  %from = call i32 @llvm.smax.i32(i32 %round_before, i32 0)
  %only = add i32 %round_before, 1
  %until = select i1 %is_last, i32 %ticket, i32 %only
  br label %earlier
earlier:
  %other = phi i32 [ %from, %arrive ], [ %next, %add ]
  %is_due = icmp slt i32 %other, %until
  br i1 %is_due, label %add, label %added
add:
  call void @collect(i32 %other, ptr %record)
  call void %get_reduce(ptr %record, i32 0, ptr %list, ptr %self)
  %next = add i32 %other, 1
  br label %earlier
added:
  br i1 %is_last, label %finish, label %pass_on
finish:
  store atomic i32 0, ptr addrspace(1) @device.tickets syncscope("agent") monotonic, align 4
  call void @gpu.happens.after(ptr addrspacecast (ptr addrspace(1) @device.tickets to ptr))
  ret i32 1
pass_on:
  ; Padding would be undefined.
  %halves = call i32 @kernel.record_halves()
  %size = shl i32 %halves, 1
  call void @llvm.memset.p0.i32(ptr align 16 %record, i8 0, i32 %size, i1 false)
  call void %put(ptr %record, i32 0, ptr %list, ptr %self)
  call void @post(i32 %ticket, ptr %record)
  br label %leave
leave:
  ret i32 0
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
