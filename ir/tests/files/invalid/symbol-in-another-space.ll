; error: 2:17: `@lds` has type `ptr addrspace(3)`, but is used as `ptr`
@p = global ptr @lds
@lds = addrspace(3) global i32 poison
