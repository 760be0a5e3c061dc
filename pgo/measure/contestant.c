/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/contestant.h"

#include "base/strays.h"
#include "host/trial.h"

#include <math.h>

enum {
    FAREWELL_SECONDS = 5
};

Contestant *contestant_start(Invocation *invocation, const char *command, GError **error)
{
    Contestant *contestant = g_new(Contestant, 1);
    *contestant = (Contestant){.invocation = invocation, .command = command};
    if (!invocation->workload->serve)
        return contestant;
    contestant->server = invocation_start(invocation, command, ROLE_SERVER, error);
    if (!contestant->server)
        g_clear_pointer(&contestant, contestant_free);
    return contestant;
}

void contestant_free(Contestant *contestant)
{
    if (contestant->server) {
        process_hang_up(contestant->server);
        process_ended(contestant->server, FAREWELL_SECONDS);
        process_free(contestant->server);
    }
    invocation_free(contestant->invocation);
    g_free(contestant->note);
    g_free(contestant);
}

gboolean contestant_await_ready(Contestant *contestant, GError **error)
{
    const Invocation *invocation = contestant->invocation;
    if (!contestant->server)
        return TRUE;
    contestant->note = process_hear(contestant->server, "ready", invocation->time_limit, error);
    return contestant->note || invocation_fail(invocation, error);
}

gboolean server_run_slice(Process *server, double limit, double seconds, double *figure,
                          GError **error)
{
    g_autofree char *request = g_strdup_printf("run %.0f", seconds * G_USEC_PER_SEC);
    process_tell(server, request);
    g_autofree char *answer = process_hear(server, "figure", limit, error);
    if (answer)
        *figure = g_ascii_strtod(answer, NULL);
    return answer != NULL;
}

static gboolean run_slice(const Contestant *contestant, double *figure, GError **error)
{
    const Workload *workload = contestant->invocation->workload;
    return server_run_slice(contestant->server, contestant->invocation->time_limit, workload->slice,
                            figure, error) ||
           invocation_fail(contestant->invocation, error);
}

static gboolean run_command(const Contestant *contestant, double *figure, GError **error)
{
    const GRegex *metric = contestant->invocation->workload->metric;
    g_autofree char *output = trial_run(contestant->invocation, contestant->command, error);
    strays_end();
    if (!output)
        return FALSE;
    *figure = trial_figure(output, metric);
    if (!isnan(*figure))
        return TRUE;
    (void)fail(error, "the metric '%s' does not match a number in its output; mend --metric",
               g_regex_get_pattern(metric));
    return invocation_fail(contestant->invocation, error);
}

gboolean contestant_measure(Contestant *contestant, double *figure, GError **error)
{
    if (!(contestant->server ? run_slice : run_command)(contestant, figure, error))
        return FALSE;
    if (*figure > 0 && isfinite(*figure))
        return TRUE;
    (void)fail(error, "its figure is %g, and a ratio needs figures above 0", *figure);
    return invocation_fail(contestant->invocation, error);
}
