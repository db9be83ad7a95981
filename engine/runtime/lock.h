/* The mutex that guards code memory and closures. It is unlocked in the child after a fork. */
#pragma once

void vf_lock_runtime(void);
void vf_unlock_runtime(void);
/* Returns the number of forks by this process and its ancestors. The caller must have called vf_lock_runtime. */
unsigned long vf_get_fork_count(void);
