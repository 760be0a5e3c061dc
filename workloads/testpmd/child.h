/* SPDX-License-Identifier: BSD-3-Clause */
/* A child process on a pseudo-terminal, which can be paused and dies with its parent. */
#ifndef TESTPMD_CHILD_H
#define TESTPMD_CHILD_H

#include <glib.h>

typedef struct Child Child;

/* Starts argv on one CPU, or on any for -1, in a process group of its own. `role` names it in
 * errors. DPDK programs keep their run-time files in `runtime_dir`. */
Child *child_start(const char *role, char **argv, int cpu, const char *runtime_dir, GError **error);

GPid child_pid(const Child *child);

gboolean child_write(Child *child, const char *text, GError **error);

/* Returns the output up to and including the next match of `marker`. */
char *child_read_until(Child *child, const GRegex *marker, GError **error);

/* Takes in pending output, so that the child never blocks on it. Fails if the child has ended. */
gboolean child_check_alive(Child *child, GError **error);

/* Sets *error to the child's role, `problem` and its last lines of output. Returns FALSE. */
gboolean child_fail(Child *child, const char *problem, GError **error);

/* How long to wait for each answer, if not half a minute. */
void child_set_patience(Child *child, int seconds);

/* Returns once the child uses no CPU. */
void child_pause(Child *child);
void child_resume(Child *child);

/* Sends SIGTERM and gives the child a few seconds to leave. Returns whether it exited with 0. */
gboolean child_terminate(Child *child);

/* Kills whatever is left of the child's process group. */
void child_free(Child *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

#endif
