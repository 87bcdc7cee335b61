define internal void @fires_on_an_unused_cycle() {
  call void @fires_on_an_unused_cycle()
  ret void
}
define internal void @keeps_what_is_called() {
  ret void
}
define void @keeps_what_is_visible() {
  call void @keeps_what_is_called()
  ret void
}
