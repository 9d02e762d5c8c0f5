; error: 2:1: in @f: a declaration must have external linkage
declare internal void @f()
