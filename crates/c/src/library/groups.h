__cg_thread_block: struct @ { char unused; };
__cg_this_thread_block: __cg_thread_block @() { return {}; }
__cg_sync: template <class G> void @(const G &group) { return group.sync(); }
__rank_in_block: unsigned @() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__tile_mask: unsigned @(unsigned size) { return ~0u >> (32 - size) << (__rank_in_block() & 31 & ~(size - 1)); }
__method_sync: void @(const __cg_thread_block &block) { return __syncthreads(); } template <class G> void @(const G &tile) { return __syncwarp(__tile_mask(sizeof(G))); }
__method_thread_rank: unsigned @(const __cg_thread_block &block) { return __rank_in_block(); } template <class G> unsigned @(const G &tile) { return __rank_in_block() % (unsigned)sizeof(G); }
__method_size __method_num_threads: unsigned @(const __cg_thread_block &block) { return blockDim.x * blockDim.y * blockDim.z; } template <class G> unsigned @(const G &tile) { return sizeof(G); }
__method_group_index: dim3 @(const __cg_thread_block &block) { return blockIdx; }
__method_thread_index: dim3 @(const __cg_thread_block &block) { return threadIdx; }
__method_group_dim __method_dim_threads: dim3 @(const __cg_thread_block &block) { return blockDim; }
__method_meta_group_rank: template <class G> unsigned @(const G &tile) { return __rank_in_block() / (unsigned)sizeof(tile.lanes); }
__method_meta_group_size: template <class G> unsigned @(const G &tile) { return (blockDim.x * blockDim.y * blockDim.z - 1) / (unsigned)sizeof(tile.lanes) + 1; }
__method_shfl: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_sync(__tile_mask(sizeof(tile.lanes)), value, lane, sizeof(tile.lanes)); }
__method_shfl_up: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_up_sync(__tile_mask(sizeof(tile.lanes)), value, lane, sizeof(tile.lanes)); }
__method_shfl_down: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_down_sync(__tile_mask(sizeof(tile.lanes)), value, lane, sizeof(tile.lanes)); }
__method_shfl_xor: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_xor_sync(__tile_mask(sizeof(tile.lanes)), value, lane, sizeof(tile.lanes)); }
__method_any: template <class G> int @(const G &tile, bool vote) { return __any_sync(__tile_mask(sizeof(tile.lanes)), vote); }
__method_all: template <class G> int @(const G &tile, bool vote) { return __all_sync(__tile_mask(sizeof(tile.lanes)), vote); }
__method_ballot: template <class G> unsigned @(const G &tile, bool vote) { return (__ballot_sync(__tile_mask(sizeof(tile.lanes)), vote) & __tile_mask(sizeof(tile.lanes))) >> (__rank_in_block() & 31 & ~(sizeof(tile.lanes) - 1)); }
__cg_thread_group: struct @ { unsigned threads; bool is_block; };
make___cg_thread_group: __cg_thread_group @(const __cg_thread_block &block) { return {block.size(), true}; } template <class G> __cg_thread_group @(const G &tile) { return {tile.size(), false}; }
__cg_tiled_partition: template <class G> __cg_thread_group @(const G &parent, unsigned size) { return {size, false}; }
__method_sync: void @(const __cg_thread_group &group) { return group.is_block ? __syncthreads() : __syncwarp(__tile_mask(group.threads)); }
__method_thread_rank: unsigned @(const __cg_thread_group &group) { return __rank_in_block() % group.threads; }
__method_size __method_num_threads: unsigned @(const __cg_thread_group &group) { return group.threads; }
__plus __less __greater __bit_and __bit_or __bit_xor: struct @ { char unused; };
__combine: template <class T> T @(__plus, T a, T b) { return a + b; } template <class T> T @(__less, T a, T b) { return b < a ? b : a; } template <class T> T @(__greater, T a, T b) { return a < b ? b : a; }
__combine: template <class T> T @(__bit_and, T a, T b) { return a & b; } template <class T> T @(__bit_or, T a, T b) { return a | b; } template <class T> T @(__bit_xor, T a, T b) { return a ^ b; }
__butterfly: template <class G, class T, class O> T @(const G &tile, T value, const O &op, int lane) { return lane < sizeof(tile.lanes) ? __combine<__typeof__(+op.zero)>(op.kind, value, tile.shfl_xor(value, lane)) : value; }
__cg_reduce: template <class G, class T, class O> T @(const G &tile, T value, const O &op) { return __butterfly(tile, __butterfly(tile, __butterfly(tile, __butterfly(tile, __butterfly(tile, value, op, 16), op, 8), op, 4), op, 2), op, 1); }
