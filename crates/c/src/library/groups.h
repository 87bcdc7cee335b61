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
__method_meta_group_rank: template <class G> unsigned @(const G &tile) { return __rank_in_block() / (unsigned)sizeof(G); }
__method_meta_group_size: template <class G> unsigned @(const G &tile) { return (blockDim.x * blockDim.y * blockDim.z - 1) / (unsigned)sizeof(G) + 1; }
__method_shfl: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_sync(__tile_mask(sizeof(G)), value, lane, sizeof(G)); }
__method_shfl_up: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_up_sync(__tile_mask(sizeof(G)), value, lane, sizeof(G)); }
__method_shfl_down: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_down_sync(__tile_mask(sizeof(G)), value, lane, sizeof(G)); }
__method_shfl_xor: template <class G, class T> T @(const G &tile, T value, int lane) { return __shfl_xor_sync(__tile_mask(sizeof(G)), value, lane, sizeof(G)); }
__method_any: template <class G> int @(const G &tile, bool vote) { return __any_sync(__tile_mask(sizeof(G)), vote); }
__method_all: template <class G> int @(const G &tile, bool vote) { return __all_sync(__tile_mask(sizeof(G)), vote); }
__method_ballot: template <class G> unsigned @(const G &tile, bool vote) { return (__ballot_sync(__tile_mask(sizeof(G)), vote) & __tile_mask(sizeof(G))) >> (__rank_in_block() & 31 & ~(sizeof(G) - 1)); }
