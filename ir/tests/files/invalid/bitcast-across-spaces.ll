; error: 3:3: in @f: `bitcast` cannot turn `ptr` into `ptr addrspace(1)`: `%x = bitcast ptr null to ptr addrspace(1)`
define void @f() {
  %x = bitcast ptr null to ptr addrspace(1)
  ret void
}
