/* SPDX-License-Identifier: BSD-3-Clause */
/* The surroundings in which a workload's commands run against one build: the values of their
 * placeholders, a scratch folder, a log and the CPUs. */
#ifndef PGO_HOST_INVOCATION_H
#define PGO_HOST_INVOCATION_H

#include "base/process.h"
#include "plan/plan.h"

/* Training has a seed of its own, so that nothing is measured on the packets it was trained on. */
enum {
    TRAINING_SEED = 1,
    CHECKING_SEED = 2,
    FIRST_MEASURING_SEED = 100
};

typedef struct {
    const Plan *plan;
    const Workload *workload; /* NULL for the project's check */
    char *log;
    char *scratch; /* short enough for a socket's path; removed at the end */
    Section *values;
    const cpu_set_t *cpus; /* the workload's, unless changed; NULL: not pinned */
    Strings *setenv;
    Strings *prefix;   /* a tool that runs the command, such as perf; usually empty */
    double time_limit; /* of one command */
} Invocation;

Invocation *invocation_new(const Plan *plan, const Workload *workload, const char *build,
                           guint seed, const char *log, GError **error);
void invocation_free(Invocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_free)

typedef enum {
    ROLE_MAIN,   /* pinned, with the invocation's environment */
    ROLE_SERVER, /* the same, and it converses */
    ROLE_HELPER, /* on the other CPUs; if it is instrumented, its profile is thrown away */
} Role;

Process *invocation_start(const Invocation *invocation, const char *command, Role role,
                          GError **error);

/* Appends the end of the log to an error; if a program was not found, the build's programs too. */
gboolean invocation_fail(const Invocation *invocation, GError **error);

#endif
