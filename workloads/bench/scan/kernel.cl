// A prefix sum in LDS, with two barriers in each of its steps.
__kernel void scan(__global uint *data) {
  __local uint row[256];
  uint id = get_local_id(0);
  row[id] = data[get_global_id(0)];
  for (uint step = 1; step < get_local_size(0); step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint left = id >= step ? row[id - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    row[id] += left;
  }
  data[get_global_id(0)] = row[id];
}
