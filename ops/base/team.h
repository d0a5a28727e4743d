/* How many threads OpenMP can be asked for. It ends the process if it cannot start one. */
#ifndef TSR_OPS_BASE_TEAM_H
#define TSR_OPS_BASE_TEAM_H

/* The size for the calling thread's next team, itself included: `wanted`, or less if the system has
 * no room for so many threads. */
int team_size(int wanted);

/* How many threads the container's share of the processors keeps busy, or INT_MAX. */
int team_quota(void);

#endif
