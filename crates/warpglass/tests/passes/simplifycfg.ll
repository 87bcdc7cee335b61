define i32 @fires_on_a_cheap_diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %next = add i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %next, %then ], [ %x, %entry ]
  br i1 true, label %done, label %dead
dead:
  ret i32 0
done:
  ret i32 %r
}
define i32 @keeps_a_division_behind_its_test(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %quotient = udiv i32 100, %x
  br label %join
join:
  %r = phi i32 [ %quotient, %then ], [ 0, %entry ]
  ret i32 %r
}
define i32 @keeps_a_vote_among_its_threads(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %lanes = call i32 @llvm.nvvm.activemask()
  br label %join
join:
  %r = phi i32 [ %lanes, %then ], [ 0, %entry ]
  ret i32 %r
}
define i32 @fires_on_a_cleanup_block(i1 %c, ptr %p) {
entry:
  br i1 %c, label %cleanup, label %rest
rest:
  %value = load i32, ptr %p
  br label %cleanup
cleanup:
  %destination = phi i32 [ 2, %entry ], [ 0, %rest ]
  %result = phi i32 [ -1, %entry ], [ %value, %rest ]
  %goes_on = icmp eq i32 %destination, 0
  br i1 %goes_on, label %onward, label %done
onward:
  store i32 0, ptr %p
  br label %done
done:
  ret i32 %result
}
