/* SPDX-License-Identifier: BSD-3-Clause */
#include "measure/launch.h"

#include "base/console.h"
#include "base/interrupt.h"
#include "base/strays.h"
#include "measure/contestant.h"

/* Servers run a set number of rounds after one to warm up. Commands run once, or a few times if
 * they are so short that one disturbance would spoil the launch. */
enum {
    SERVED_ROUNDS = 9,
    MOST_COMMAND_ROUNDS = 5
};
#define COMMAND_SECONDS_PER_LANE 0.25

typedef struct {
    Lane *lane;
    Contestant *contestant;
} Runner;

static gboolean retire(const Race *race, Lane *lane, const GError *cause, GError **error)
{
    if (!interrupt_check(error))
        return FALSE;
    const char *name = race->workload->name;
    lane->is_out = TRUE;
    if (lane->kind == LANE_PEER) {
        warn("the peer %s is left out of workload '%s': %s", lane->peer->key, name, cause->message);
        return TRUE;
    }
    if (lane->variant->baseline == lane->variant)
        return fail(error, "measuring %s on workload '%s' failed: %s", lane->variant->id, name,
                    cause->message);
    g_autofree char *reason =
        g_strdup_printf("it failed on workload '%s': %s", name, cause->message);
    variant_drop(lane->variant, reason);
    return TRUE;
}

static Contestant *start(const Plan *plan, const Race *race, const Lane *lane, guint seed,
                         GError **error)
{
    const Workload *workload = race->workload;
    g_autofree char *subject =
        g_strdup_printf("%s%s-%s", lane->peer ? lane->peer->key : lane->variant->id,
                        lane->kind == LANE_CONTROL ? "-control" : "", workload->name);
    g_autofree char *log = out_new_log(plan->out, "measure", g_strdelimit(subject, "/", '_'));
    Invocation *invocation = invocation_new(plan, workload, lane->layout->folder, seed, log, error);
    const char *own = workload->serve ? workload->serve : workload->bench;
    return invocation ? contestant_start(invocation, lane->peer ? lane->peer->value : own, error)
                      : NULL;
}

static void runner_free(void *data)
{
    Runner *runner = data;
    contestant_free(runner->contestant);
    g_free(runner);
}

static gboolean start_all(const Plan *plan, const Race *race, guint seed, GPtrArray *runners,
                          GError **error)
{
    FOR_EACH(Lane *, lane, race->lanes) {
        if (!lane_is_running(lane))
            continue;
        const Runner runner = {lane, start(plan, race, lane, seed, error)};
        if (!runner.contestant)
            return FALSE;
        g_ptr_array_add(runners, g_memdup2(&runner, sizeof runner));
        g_ptr_array_add(lane->launches, g_array_new(FALSE, FALSE, sizeof(double)));
    }
    FOR_EACH(const Runner *, runner, runners) {
        g_autoptr(GError) cause = NULL;
        if (!contestant_await_ready(runner->contestant, &cause) &&
            !retire(race, runner->lane, cause, error))
            return FALSE;
        if (!runner->lane->note)
            runner->lane->note = g_strdup(runner->contestant->note);
    }
    return TRUE;
}

static void shuffle(GPtrArray *items, GRand *random)
{
    for (guint i = items->len; i > 1; i--) {
        const gint32 other = g_rand_int_range(random, 0, (gint32)i);
        void *item = items->pdata[other];
        items->pdata[other] = items->pdata[i - 1];
        items->pdata[i - 1] = item;
    }
}

static gboolean run_round(const Race *race, const GPtrArray *runners, gboolean counts,
                          GError **error)
{
    FOR_EACH(const Runner *, runner, runners) {
        g_autoptr(GError) cause = NULL;
        double figure = 0;
        if (!lane_is_running(runner->lane))
            continue;
        if (!contestant_measure(runner->contestant, &figure, &cause) &&
            !retire(race, runner->lane, cause, error))
            return FALSE;
        if (counts)
            g_array_append_val(runner->lane->launches->pdata[race->launches], figure);
    }
    progress_tick();
    return TRUE;
}

static gboolean run_rounds(const Race *race, GPtrArray *runners, GRand *random, GError **error)
{
    const gboolean served = race->workload->serve != NULL;
    if (served && !run_round(race, runners, FALSE, error))
        return FALSE;
    const double enough = now() + COMMAND_SECONDS_PER_LANE * runners->len;
    for (guint round = 0;
         served ? round < SERVED_ROUNDS : round < MOST_COMMAND_ROUNDS && now() < enough; round++) {
        /* The very first round is in order, so that a fault of the workload shows on a baseline. */
        if (served || round > 0 || race->launches > 0)
            shuffle(runners, random);
        if (!run_round(race, runners, TRUE, error))
            return FALSE;
    }
    return TRUE;
}

gboolean launch_race(const Plan *plan, Race *race, guint seed, GRand *random, GError **error)
{
    GPtrArray *runners = g_ptr_array_new_with_free_func(runner_free);
    const gboolean done =
        start_all(plan, race, seed, runners, error) && run_rounds(race, runners, random, error);
    FOR_EACH(const Runner *, runner, runners)
        if (runner->contestant->server)
            process_hang_up(runner->contestant->server);
    g_ptr_array_unref(runners);
    strays_end();
    race->launches += done;
    return done;
}
