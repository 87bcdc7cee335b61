dim3: struct @ { unsigned x, y, z; };
make_dim3: dim3 @(unsigned x = 1, unsigned y = 1, unsigned z = 1) { return {x, y, z}; } dim3 @(uint3 v) { return {v.x, v.y, v.z}; }
cudaLaunchKernel: __host__ int @_(const void *, ulong, unsigned, ulong, unsigned, void **, size_t, cudaStream_t) asm("@");
cudaLaunchKernel: int @(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, cudaStream_t stream = 0) { return @_(kernel, grid.x | (ulong)grid.y << 32, grid.z, block.x | (ulong)block.y << 32, block.z, arguments, shared, stream); }
__launch: void @(void *kernel, void **arguments, dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0) { return (void)cudaLaunchKernel(kernel, grid, block, arguments, shared, stream); }
cudaError_t cudaError cudaMemcpyKind: typedef int @;
cudaSuccess cudaMemcpyHostToHost cudaHostAllocDefault cudaStreamDefault cudaEventDefault: enum { @ = 0 };
cudaErrorInvalidValue cudaMemcpyHostToDevice cudaMemAttachGlobal cudaStreamNonBlocking cudaEventBlockingSync cudaHostAllocPortable: enum { @ = 1 };
cudaErrorMemoryAllocation cudaMemcpyDeviceToHost cudaHostAllocMapped cudaEventDisableTiming: enum { @ = 2 };
cudaMemcpyDeviceToDevice: enum { @ = 3 };
cudaMemcpyDefault: enum { @ = 4 };
cudaFuncAttributeMaxDynamicSharedMemorySize: enum { @ = 8 };
cudaErrorInvalidConfiguration: enum { @ = 9 };
cudaErrorNotReady: enum { @ = 600 };
cudaCpuDeviceId: enum { @ = -1 };
cudaStream_t: typedef struct CUstream_st *@;
cudaEvent_t: typedef struct CUevent_st *@;
cudaMalloc cudaMallocHost: __host__ int @(void *, size_t);
cudaMallocAsync: __host__ int @(void *, size_t, cudaStream_t);
cudaMallocManaged cudaHostAlloc cudaHostMalloc: __host__ int @(void *, size_t, unsigned flags = 1);
cudaMallocPitch: __host__ int @(void *, size_t *, size_t, size_t);
cudaHostGetDevicePointer: __host__ int @(void *, void *, unsigned);
cudaFree cudaFreeHost cudaHostFree: __host__ int @(void *);
cudaFreeAsync: __host__ int @(void *, cudaStream_t);
cudaMemcpy: __host__ int @(void *, const void *, size_t, cudaMemcpyKind);
cudaMemcpyAsync: __host__ int @(void *, const void *, size_t, cudaMemcpyKind, cudaStream_t stream = 0);
cudaMemcpyHtoD cudaMemcpyDtoH: __host__ int @(void *, const void *, size_t);
cudaMemcpy2D: __host__ int @(void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind);
cudaMemset: __host__ int @(void *, int, size_t);
cudaMemsetAsync: __host__ int @(void *, int, size_t, cudaStream_t stream = 0);
cudaMemPrefetchAsync: __host__ int @(const void *, size_t, int, cudaStream_t stream = 0);
cudaMemGetInfo: __host__ int @(size_t *, size_t *);
cudaMemcpyToSymbol: __host__ int @_(const void *, const void *, size_t, size_t, int) asm("@");
cudaMemcpyToSymbol: template <class T> __host__ int @(const T &symbol, const void *from, size_t size, size_t offset = 0, int kind = 1) { return @_(&symbol, from, size, offset, kind); }
cudaMemcpyFromSymbol: __host__ int @_(void *, const void *, size_t, size_t, int) asm("@");
cudaMemcpyFromSymbol: template <class T> __host__ int @(void *to, const T &symbol, size_t size, size_t offset = 0, int kind = 2) { return @_(to, &symbol, size, offset, kind); }
cudaGetSymbolAddress cudaGetSymbolSize: __host__ int @_(void *, const void *) asm("@"); template <class T> __host__ int @(void *result, const T &symbol) { return @_(result, &symbol); }
cudaDeviceSynchronize cudaThreadSynchronize cudaDeviceReset cudaGetLastError cudaPeekAtLastError: __host__ int @();
cudaGetErrorString cudaGetErrorName: __host__ const char *@(cudaError_t);
cudaGetDeviceCount cudaGetDevice: __host__ int @(int *);
cudaSetDevice: __host__ int @(int);
cudaFuncSetAttribute: __host__ int @(const void *, int, int);
cudaStreamCreate: __host__ int @(cudaStream_t *);
cudaStreamCreateWithFlags: __host__ int @(cudaStream_t *, unsigned);
cudaStreamDestroy cudaStreamSynchronize cudaStreamQuery: __host__ int @(cudaStream_t);
cudaStreamWaitEvent: __host__ int @(cudaStream_t, cudaEvent_t, unsigned flags = 0);
cudaEventCreate: __host__ int @(cudaEvent_t *);
cudaEventCreateWithFlags: __host__ int @(cudaEvent_t *, unsigned);
cudaEventRecord: __host__ int @(cudaEvent_t, cudaStream_t stream = 0);
cudaEventDestroy cudaEventSynchronize cudaEventQuery: __host__ int @(cudaEvent_t);
cudaEventElapsedTime: __host__ int @(float *, cudaEvent_t, cudaEvent_t);
cudaHostMallocDefault cudaHostRegisterDefault cudaFuncCachePreferNone cudaDeviceScheduleAuto cudaLimitStackSize: enum { @ = 0 };
cudaFuncCachePreferShared cudaDeviceScheduleSpin cudaLimitPrintfFifoSize cudaMemAdviseSetReadMostly cudaHostRegisterPortable: enum { @ = 1 };
cudaFuncCachePreferL1 cudaDeviceScheduleYield cudaLimitMallocHeapSize cudaMemAttachHost cudaHostRegisterMapped: enum { @ = 2 };
cudaFuncCachePreferEqual cudaMemAdviseSetPreferredLocation: enum { @ = 3 };
cudaDeviceScheduleBlockingSync cudaHostAllocWriteCombined: enum { @ = 4 };
cudaMemAdviseSetAccessedBy: enum { @ = 5 };
cudaDeviceMapHost: enum { @ = 8 };
cudaFuncAttributePreferredSharedMemoryCarveout: enum { @ = 9 };
cudaSharedmemCarveoutMaxShared: enum { @ = 100 };
cudaSetDeviceFlags cudaDeviceSetCacheConfig: __host__ int @(int);
cudaFuncSetCacheConfig: __host__ int @(const void *, int);
cudaDeviceSetLimit: __host__ int @(int, size_t);
cudaMemAdvise: __host__ int @(const void *, size_t, int, int);
cudaProfilerStart cudaProfilerStop: __host__ int @();
cudaStreamCreateWithPriority: __host__ int @(cudaStream_t *, unsigned, int);
cudaMemcpy2DAsync: __host__ int @(void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind, cudaStream_t stream = 0);
checkCudaErrors HANDLE_ERROR: __host__ void @(cudaError_t code) { return code ? (fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(code)), exit(1)) : (void)0; }
getLastCudaError: __host__ void @(const char *message) { return cudaPeekAtLastError() ? (fprintf(stderr, "%s: ", message), checkCudaErrors(cudaGetLastError())) : (void)0; }
