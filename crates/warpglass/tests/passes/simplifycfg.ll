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
define i32 @fires_on_two_cleanup_blocks_that_share_a_value(i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %c, label %first, label %rest
rest:
  %value = load volatile i32, ptr %p
  br label %first
first:
  %leaves = phi i1 [ true, %entry ], [ %d, %rest ]
  %kept = phi i32 [ 7, %entry ], [ %value, %rest ]
  br i1 %leaves, label %between, label %out
between:
  store volatile i32 1, ptr %p
  br i1 %d, label %left, label %right
left:
  store volatile i32 2, ptr %p
  br label %second
right:
  store volatile i32 3, ptr %p
  br label %second
second:
  %changes = phi i1 [ true, %left ], [ false, %right ]
  br i1 %changes, label %change, label %done
change:
  %other = load volatile i32, ptr %p
  br label %done
done:
  %result = phi i32 [ %kept, %second ], [ %other, %change ]
  ret i32 %result
out:
  ret i32 0
}
