/* SPDX-License-Identifier: BSD-3-Clause */
/* The runtime of instrumented programs. Each program and library carries module.c, since each has
 * counters of its own; process.c is loaded once, and acts on all of them. */
#ifndef PKTPGO_RUNTIME_H
#define PKTPGO_RUNTIME_H

typedef struct ProfileModule {
    void (*reset)(void);
    void (*write)(void);
    struct ProfileModule *next;
} ProfileModule;

void pktpgo_runtime_add(ProfileModule *module);
void pktpgo_runtime_remove(ProfileModule *module);

/* Writes the profile when the process is about to end. Safe in a signal handler. */
void pktpgo_runtime_rescue(void);

/* Starts counting again after a rescue, because the process lives on after all. */
void pktpgo_runtime_resume(void);

/* The handler that stands in for the default action of a fatal signal; else SIG_DFL. */
void (*pktpgo_runtime_default_action(int number))(int);

#endif
