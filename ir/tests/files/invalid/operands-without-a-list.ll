; error: 2:39: expected `{`, found `word`
!0 = !GenericDINode(tag: 1, operands: word)
