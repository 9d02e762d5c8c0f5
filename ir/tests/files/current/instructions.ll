; prints: %2 = add nuw nsw i32 %0, 1
; prints: declare i32 @llvm.ctpop.i32(i32)
target datalayout = "e-p5:32:32-A5"

%pair = type { i32, [2 x float] }

define float @arithmetic(i32, float %"x y", <2 x i64> %v) {
  %5 = add nsw nuw i32 %0, 1 /* numbers may skip */
  udiv exact i32 %5, 3
  %or = or disjoint i32 %6, 8
  %narrow = trunc nuw nsw i32 %or to i8
  %wide = zext nneg i8 %narrow to i64
  %f = uitofp nneg i64 %wide to float
  %g = fmul fast float %f, %"x y"
  %h = fneg nnan ninf contract float %g
  %c = fcmp nsz ueq float %h, 0.0
  %d = icmp samesign ult <2 x i64> %v, splat (i64 3)
  %s = select <2 x i1> %d, <2 x i64> %v, <2 x i64> zeroinitializer
  %i = insertelement <2 x i64> %s, i64 1, i8 0
  %m = shufflevector <2 x i64> %i, <2 x i64> poison, <3 x i32> <i32 3, i32 undef, i32 0>
  %z = shufflevector <3 x i64> %m, <3 x i64> %m, <2x i32> zeroinitializer
  %e = extractelement <2 x i64> %z, i32 %0
  %a = insertvalue %pair poison, float %h, 1, 1, !note !0
  %b = extractvalue %pair %a, 1, 0
  %frozen = freeze float %b
  %r = select afn i1 %c, float %frozen, float %h
  ret float %r
}

define void @memory(ptr addrspace(1) %p, <2 x ptr> %many, i32 %n) {
  %one = alloca %pair, addrspace(5)
  %some = alloca i8, i32 %n, align 4, addrspace("A"), !note !0
  %field = getelementptr inbounds nusw %pair, ptr addrspace(5) %one, i32 0, i32 1, i64 1
  %fields = getelementptr nusw nuw %pair, <2 x ptr> %many, i32 0, <2 x i32> splat (i32 1), !note !0
  %spread = getelementptr i8, ptr addrspace(1) %p, <2 x i32> <i32 0, i32 1>
  %same = getelementptr i8, ptr addrspace(1) %p
  %v = load atomic volatile i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  store volatile float 1.0, ptr addrspace(5) %field, !nontemporal !{i32 1}
  store atomic i32 %v, ptr addrspace(1) %p syncscope("") release, align 8
  %old = atomicrmw volatile uinc_wrap ptr addrspace(1) %p, i32 9 seq_cst
  %sum = atomicrmw fadd ptr addrspace(1) %p, <2 x half> zeroinitializer monotonic, align 4
  %swap = cmpxchg weak volatile ptr addrspace(1) %p, i32 %old, i32 0 syncscope("workgroup") acq_rel monotonic, align 4
  fence syncscope("wavefront") acq_rel
  ret void
}

define i32 @control(i32 %n, ptr addrspace(1) %callee, ptr %list) convergent {
entry:
  %token = call token @llvm.experimental.convergence.anchor()
  switch i32 %n, label %"1st" [ i32 1, label %join
                                i32 2, label %join ]
"1st":
  %a = notail call fastcc noundef addrspace(1) i32 %callee(i32 inreg %n) nounwind
  %b = tail call i32 (i32, ...) @variadic(i32 1, double 2.0) convergent [ "convergencectrl"(token %token) ]
  %c = call i32 asm sideeffect alignstack "v_mov_b32 $0, $1\0A", "=v,v"(i32 %b)
  %d = call i32 @llvm.ctpop.i32(i32 %c)
  %e = va_arg ptr %list, i32
  call void @variadic()
  br label %join
join:
  %i = phi i32 [ 0, %entry ], [ 0, %entry ], [ %d, %"1st" ], [ %next, %join ], !note !0
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %-exit, label %join
-exit:
  ret i32 %i
  %self = add i32 %self, %next
  unreachable

  uselistorder i32 %next, { 1, 0, 2 }
}

declare i32 @variadic(i32, ...)

!0 = !{}
