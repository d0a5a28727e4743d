/* For the little state that all interpreters of a process share. */
#ifndef TSR_OPS_BASE_LOCK_H
#define TSR_OPS_BASE_LOCK_H

#include <pthread.h>

static inline pthread_mutex_t *lock_taken(pthread_mutex_t *lock) {
    if (lock) pthread_mutex_lock(lock);
    return lock;
}

static inline void unlock_at(pthread_mutex_t **lock) {
    if (*lock) pthread_mutex_unlock(*lock);
}

/* Holds a mutex, unless it is NULL, to the end of the scope. */
#define SCOPED_LOCK(lock)                                                                          \
    __attribute__((cleanup(unlock_at), unused)) pthread_mutex_t *held_lock = lock_taken(lock)

#endif
