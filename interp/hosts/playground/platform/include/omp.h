/* OpenMP, for one thread. */
#ifndef TSR_PLAYGROUND_OMP_H
#define TSR_PLAYGROUND_OMP_H

#define omp_get_max_threads() 1
#define omp_get_thread_num() 0
#define omp_in_parallel() 0
#define omp_get_wtime() 0.0

#endif
