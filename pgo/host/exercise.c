/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/exercise.h"

#include "base/strays.h"
#include "host/control.h"
#include "host/trial.h"

static gboolean count_packets(const Workload *workload, const Trial *trial, Exercise *exercise,
                              GError **error)
{
    if (!workload->packets)
        return TRUE;
    g_autofree char *output = trial_output(trial);
    exercise->packets = trial_figure(output, workload->packets);
    return exercise->packets > 0 ||
           fail(error, "it did not print a count above 0 that matches 'packets', which is %s",
                g_regex_get_pattern(workload->packets));
}

/* The clients' traffic is part of the warm-up. */
static gboolean warm_up(Trial *trial, Control *control, double seconds, GError **error)
{
    if (!trial_start_clients(trial, error) || !trial_wait(trial, seconds, error))
        return FALSE;
    if (trial_is_over(trial))
        return fail(error, "it ended within its warm-up of %g s; shorten that", seconds);
    return control_request(control, PHASE_RESET, error);
}

/* Without a warm-up, the clients wait for the reset, or it would erase their first packets. */
static gboolean leave_set_up_out(Trial *trial, Control *control, const Workload *workload,
                                 GError **error)
{
    if (!trial_await_ready(trial, error))
        return FALSE;
    if (workload->warm_up > 0)
        return warm_up(trial, control, workload->warm_up, error);
    const gboolean has_set_up = workload->ready || workload->ready_output;
    return (!has_set_up || control_request(control, PHASE_RESET, error)) &&
           trial_start_clients(trial, error);
}

static gboolean run(Invocation *invocation, Exercise *exercise, GError **error)
{
    const Workload *workload = invocation->workload;
    g_autoptr(Control) control = control_new(invocation->scratch, invocation->setenv, error);
    g_autoptr(Trial) trial = control ? trial_start(invocation, workload->train, error) : NULL;
    if (!trial)
        return FALSE;
    const double start = now();
    trial_follow(trial, control_any_alive, control);
    if (!leave_set_up_out(trial, control, workload, error) ||
        !trial_wait(trial, workload->train_for, error) ||
        !control_request(control, PHASE_WRITTEN, error))
        return FALSE;
    exercise->seconds = now() - start;
    /* The profile is safe by now; only a count of packets is worth waiting for. */
    trial_stop(trial, workload->packets ? 8 : 0.5);
    return count_packets(workload, trial, exercise, error);
}

gboolean exercise_run(Invocation *invocation, Exercise *exercise, GError **error)
{
    *exercise = (Exercise){0};
    const double cpu_before = strays_cpu_seconds();
    const gboolean done = run(invocation, exercise, error);
    invocation->host->end_strays();
    exercise->cpu_seconds = strays_cpu_seconds() - cpu_before;
    return done || invocation_fail(invocation, error);
}
