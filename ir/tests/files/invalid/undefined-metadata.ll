; error: 2:8: `!3` is not defined
!a = !{!3}
