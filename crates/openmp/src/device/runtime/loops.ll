; Sharing out a loop's iterations. This text is read once for each type of counter: `iN` is the type, `_X` the suffix of
; its functions, and `gtN` its "greater than". Bounds are inclusive, and the step is 1.

define void @static_chunks_X(iN %who, iN %among, iN %wanted, ptr %last.out, ptr %lower.at, ptr %upper.at, ptr %stride.out) {
  %lower = load iN, ptr %lower.at
  %upper = load iN, ptr %upper.at
  %final = sub iN %upper, %lower
  ; No chunk needs to be longer than the loop, and a much longer one would overflow.
  %wanted.rest = sub iN %wanted, 1
  %is_long = icmp ugt iN %wanted.rest, %final
  %rest = select i1 %is_long, iN %final, iN %wanted.rest
  %chunk = add iN %rest, 1
  %final.chunk = udiv iN %final, %chunk
  ; Nor does anyone skip more than the loop, which could overflow as well.
  %count = add iN %final, 1
  %can_wrap = icmp ne iN %rest, 0
  %is_beyond = icmp ugt iN %who, %final.chunk
  %is_idle = and i1 %can_wrap, %is_beyond
  %before = mul iN %who, %chunk
  %skipped = select i1 %is_idle, iN %count, iN %before
  %first = add iN %lower, %skipped
  %end = add iN %first, %rest
  %is_enough = icmp ugt iN %among, %final.chunk
  %is_one_round = and i1 %can_wrap, %is_enough
  %round = mul iN %among, %chunk
  %stride = select i1 %is_one_round, iN %count, iN %round
  %final.owner = urem iN %final.chunk, %among
  %is_last = icmp eq iN %final.owner, %who
  %last = zext i1 %is_last to i32
  store i32 %last, ptr %last.out
  store iN %first, ptr %lower.at
  store iN %end, ptr %upper.at
  store iN %stride, ptr %stride.out
  ret void
}

define void @static_blocks_X(iN %who, iN %among, ptr %last.out, ptr %lower.at, ptr %upper.at, ptr %stride.out) {
  %lower = load iN, ptr %lower.at
  %upper = load iN, ptr %upper.at
  %final = sub iN %upper, %lower
  %count = add iN %final, 1
  %share = udiv iN %count, %among
  %shared = mul iN %share, %among
  %left = sub iN %count, %shared
  %gets_more = icmp ult iN %who, %left
  %extras = select i1 %gets_more, iN %who, iN %left
  %shares = mul iN %who, %share
  %skipped = add iN %shares, %extras
  %first = add iN %lower, %skipped
  %extra = zext i1 %gets_more to iN
  %size = add iN %share, %extra
  %beyond = add iN %first, %size
  %end = sub iN %beyond, 1
  %has_some = icmp ne iN %size, 0
  %reaches_end = icmp eq iN %end, %upper
  %is_last = and i1 %has_some, %reaches_end
  %last = zext i1 %is_last to i32
  store i32 %last, ptr %last.out
  store iN %first, ptr %lower.at
  store iN %end, ptr %upper.at
  store iN %count, ptr %stride.out
  ret void
}

define void @__kmpc_for_static_init_X(ptr %location, i32 %gtid, i32 %schedule, ptr %last, ptr %lower, ptr %upper,
                                      ptr %stride, iN %step, iN %chunk, ptr %self) {
entry:
  %kind = and i32 %schedule, 536870911
  %is_for_teams = icmp uge i32 %kind, 91
  %team = call i32 @gpu.block.id.x()
  %teams = call i32 @gpu.grid.dim.x()
  %thread = call i32 @omp_get_thread_num(ptr %self)
  %threads = call i32 @omp_get_num_threads(ptr %self)
  %who.word = select i1 %is_for_teams, i32 %team, i32 %thread
  %among.word = select i1 %is_for_teams, i32 %teams, i32 %threads
  %who = call iN @from_word.iN(i32 %who.word)
  %among = call iN @from_word.iN(i32 %among.word)
  %unchunked = select i1 %is_for_teams, i32 92, i32 34
  %is_chunked = icmp ne i32 %kind, %unchunked
  %has_chunk = icmp sgt iN %chunk, 0
  %takes_chunks = and i1 %is_chunked, %has_chunk
  br i1 %takes_chunks, label %chunks, label %blocks
chunks:
  call void @static_chunks_X(iN %who, iN %among, iN %chunk, ptr %last, ptr %lower, ptr %upper, ptr %stride)
  ret void
blocks:
  call void @static_blocks_X(iN %who, iN %among, ptr %last, ptr %lower, ptr %upper, ptr %stride)
  ret void
}

define void @__kmpc_distribute_static_init_X(ptr %location, i32 %gtid, i32 %schedule, ptr %last, ptr %lower, ptr %upper,
                                             ptr %stride, iN %step, iN %chunk, ptr %self) {
  call void @__kmpc_for_static_init_X(ptr %location, i32 %gtid, i32 %schedule, ptr %last, ptr %lower, ptr %upper,
                                      ptr %stride, iN %step, iN %chunk, ptr %self)
  ret void
}

; The two halves of `distribute parallel for` as one grid-stride loop. A team gets all from its first chunk on, and its
; threads step over the other teams' chunks.
define void @grid_stride.team_X(ptr %location, i32 %gtid, i32 %schedule, ptr %last.out, ptr %lower.at, ptr %upper.at,
                                ptr %stride.out, iN %step, iN %threads, ptr %self) {
  %team.word = call i32 @gpu.block.id.x()
  %teams.word = call i32 @gpu.grid.dim.x()
  %team = call iN @from_word.iN(i32 %team.word)
  %teams = call iN @from_word.iN(i32 %teams.word)
  %lower = load iN, ptr %lower.at
  %upper = load iN, ptr %upper.at
  %final = sub iN %upper, %lower
  %final.chunk = udiv iN %final, %threads
  %final.owner = urem iN %final.chunk, %teams
  %is_last = icmp eq iN %final.owner, %team
  %last = zext i1 %is_last to i32
  %skipped = mul iN %team, %threads
  %first = add iN %lower, %skipped
  store i32 %last, ptr %last.out
  store iN %first, ptr %lower.at
  ret void
}

define void @grid_stride.thread_X(ptr %location, i32 %gtid, i32 %schedule, ptr %last, ptr %lower, ptr %upper,
                                  ptr %stride, iN %step, iN %chunk, ptr %self) {
  %tid.word = call i32 @gpu.thread.id.x()
  %threads.word = call i32 @gpu.block.dim.x()
  %teams.word = call i32 @gpu.grid.dim.x()
  %tid = call iN @from_word.iN(i32 %tid.word)
  %threads = call iN @from_word.iN(i32 %threads.word)
  %teams = call iN @from_word.iN(i32 %teams.word)
  %all = mul iN %threads, %teams
  call void @static_chunks_X(iN %tid, iN %all, iN 1, ptr %last, ptr %lower, ptr %upper, ptr %stride)
  ret void
}

; Dynamic and guided loops draw tickets. The others take chunks in turn, and an ordered one is a single chunk.
define void @__kmpc_dispatch_init_X(ptr %location, i32 %gtid, i32 %schedule, iN %lower, iN %upper, iN %step, iN %wanted,
                                    ptr %self) {
  %kind = and i32 %schedule, 536870911
  %final = sub iN %upper, %lower
  %count = add iN %final, 1
  %has_chunk = icmp sgt iN %wanted, 0
  %some = select i1 %has_chunk, iN %wanted, iN 1
  %is_ordered = icmp uge i32 %kind, 65
  %chunk = select i1 %is_ordered, iN %count, iN %some
  %is_empty = icmp gtN iN %lower, %upper
  %divisor = select i1 %is_empty, iN 1, iN %chunk
  %final.chunk = udiv iN %final, %divisor
  %final.ticket = call i32 @to_word.iN(iN %final.chunk)
  %tickets = add i32 %final.ticket, 1
  %chunks = select i1 %is_empty, i32 0, i32 %tickets
  %lower.at = getelementptr %Thread, ptr %self, i32 0, i32 6
  %final.at = getelementptr %Thread, ptr %self, i32 0, i32 7
  %chunk.at = getelementptr %Thread, ptr %self, i32 0, i32 8
  store iN %lower, ptr %lower.at
  store iN %final, ptr %final.at
  store iN %chunk, ptr %chunk.at
  call void @open_tickets(i32 %kind, i32 %chunks, ptr %self)
  ret void
}

define i32 @__kmpc_dispatch_next_X(ptr %location, i32 %gtid, ptr %last.out, ptr %lower.out, ptr %upper.out,
                                   ptr %stride.out, ptr %self) {
entry:
  %ticket.word = call i32 @draw_ticket(ptr %self)
  %is_over = icmp eq i32 %ticket.word, -1
  br i1 %is_over, label %over, label %hand_out
over:
  ret i32 0
hand_out:
  %lower.at = getelementptr %Thread, ptr %self, i32 0, i32 6
  %final.at = getelementptr %Thread, ptr %self, i32 0, i32 7
  %chunk.at = getelementptr %Thread, ptr %self, i32 0, i32 8
  %lower = load iN, ptr %lower.at
  %final = load iN, ptr %final.at
  %chunk = load iN, ptr %chunk.at
  %ticket = call iN @from_word.iN(i32 %ticket.word)
  %skipped = mul iN %ticket, %chunk
  %left = sub iN %final, %skipped
  %is_last = icmp ult iN %left, %chunk
  %chunk.rest = sub iN %chunk, 1
  %rest = select i1 %is_last, iN %left, iN %chunk.rest
  %first = add iN %lower, %skipped
  %end = add iN %first, %rest
  %last = zext i1 %is_last to i32
  store i32 %last, ptr %last.out
  store iN %first, ptr %lower.out
  store iN %end, ptr %upper.out
  store iN 1, ptr %stride.out
  ret i32 1
}
