; error: 2:1: in @f: a kernel must return `void`
declare amdgpu_kernel i32 @f()
