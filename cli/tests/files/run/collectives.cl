// Every work-group collective, on each type. `out` has room for 12 results of each work-item.
#define KERNEL(T)                                                              \
  kernel void of_##T(global const short *in, global T *out) {                  \
    int me = get_global_id(1) * get_global_size(0) + get_global_id(0);         \
    T value = in[me];                                                          \
    out += 12 * me;                                                            \
    out[0] = work_group_reduce_add(value);                                     \
    out[1] = work_group_reduce_min(value);                                     \
    out[2] = work_group_reduce_max(value);                                     \
    out[3] = work_group_scan_inclusive_add(value);                             \
    out[4] = work_group_scan_inclusive_min(value);                             \
    out[5] = work_group_scan_inclusive_max(value);                             \
    out[6] = work_group_scan_exclusive_add(value);                             \
    out[7] = work_group_scan_exclusive_min(value);                             \
    out[8] = work_group_scan_exclusive_max(value);                             \
    out[9] = work_group_broadcast(value, 3, 5);                                \
    out[10] = work_group_any(me == 7) != 0;                                    \
    out[11] = work_group_all(me != 7) != 0;                                    \
  }

KERNEL(int)
KERNEL(uint)
KERNEL(long)
KERNEL(ulong)
KERNEL(float)
KERNEL(double)
