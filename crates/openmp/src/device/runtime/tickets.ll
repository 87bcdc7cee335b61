; What the loops of every width share.

@team.tickets = internal addrspace(3) global i32 undef

define i32 @from_word.i32(i32 %word) {
  ret i32 %word
}

define i64 @from_word.i64(i32 %word) {
  %wide = zext i32 %word to i64
  ret i64 %wide
}

define i32 @to_word.i32(i32 %word) {
  ret i32 %word
}

define i32 @to_word.i64(i64 %wide) {
  %word = trunc i64 %wide to i32
  ret i32 %word
}

; A thread's next chunk is -1 if it draws from the team's counter.
define void @open_tickets(i32 %kind, i32 %chunks, ptr %self) {
entry:
  %next.at = getelementptr %Thread, ptr %self, i32 0, i32 9
  %chunks.at = getelementptr %Thread, ptr %self, i32 0, i32 10
  %number = call i32 @omp_get_thread_num(ptr %self)
  %size = call i32 @omp_get_num_threads(ptr %self)
  store i32 %number, ptr %next.at
  store i32 %chunks, ptr %chunks.at
  %from_dynamic = sub i32 %kind, 35
  %is_dynamic = icmp ult i32 %from_dynamic, 2
  %has_company = icmp ugt i32 %size, 1
  %draws = and i1 %is_dynamic, %has_company
  br i1 %draws, label %open, label %done
open:
  store i32 -1, ptr %next.at
  ; Some threads may still be drawing for an earlier loop.
  call void @team_barrier(ptr %self)
  %is_first = icmp eq i32 %number, 0
  br i1 %is_first, label %reset, label %wait
reset:
  store i32 0, ptr addrspace(3) @team.tickets
  br label %wait
wait:
  call void @team_barrier(ptr %self)
  br label %done
done:
  ret void
}

; Gives -1 once there are no more.
define i32 @draw_ticket(ptr %self) {
entry:
  %next.at = getelementptr %Thread, ptr %self, i32 0, i32 9
  %chunks.at = getelementptr %Thread, ptr %self, i32 0, i32 10
  %next = load i32, ptr %next.at
  %draws = icmp eq i32 %next, -1
  br i1 %draws, label %draw, label %take_turn
draw:
  %drawn = atomicrmw add ptr addrspace(3) @team.tickets, i32 1 syncscope("workgroup") monotonic, align 4
  br label %check
take_turn:
  %size = call i32 @omp_get_num_threads(ptr %self)
  %later = add i32 %next, %size
  store i32 %later, ptr %next.at
  br label %check
check:
  %ticket = phi i32 [ %drawn, %draw ], [ %next, %take_turn ]
  %chunks = load i32, ptr %chunks.at
  %is_valid = icmp ult i32 %ticket, %chunks
  %answer = select i1 %is_valid, i32 %ticket, i32 -1
  ret i32 %answer
}
