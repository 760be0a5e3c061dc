/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/cost.h"

#include "base/files.h"
#include "base/jobs.h"
#include "base/process.h"

#include <math.h>

enum {
    ACTUAL,
    EXPECTED,
    CONTROL,
    RUNNERS
};

enum {
    PATIENCE_SECONDS = 20,
    PADDING_STEP = 16,
    PADDING_STEPS = 64
};

typedef struct {
    char name[32];
    const char *assembly;
    int padding[2];
    double times[COST_ROUNDS];
} Runner;

/* Padding moves main() and copy(), whichever sections the profile has put them in. */
static gboolean link_runner(void *item, const void *context, GError **error)
{
    const Runner *runner = item;
    const ProbeResult *result = context;
    g_autofree char *path = g_strdup_printf("%s/%s.s", result->folder, runner->name);
    g_autofree char *log = path_join(result->folder, "cost.log");
    g_autofree char *text =
        g_strdup_printf(".section .text.startup,\"ax\"\n.fill %d\n"
                        ".section .text.hot,\"ax\"\n.fill %d\n"
                        ".text\n.include \"%s\"\n",
                        runner->padding[0], runner->padding[1], runner->assembly);
    g_autoptr(Strings) command = compiler_command(result->probed->compiler);
    strings_add_all(command, WORDS(path, "-o", runner->name));
    const ProcessSpec spec = {strings_vector(command), log, .folder = result->folder};
    return file_write(path, text, -1, error) && process_run(&spec, error);
}

static gboolean link_all(const ProbeResult *result, Runner runners[][RUNNERS], GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = 0; i < COST_LAYOUTS * RUNNERS; i++) {
        Runner *runner = &runners[i / RUNNERS][i % RUNNERS];
        g_snprintf(runner->name, sizeof runner->name, "./layout-%u", i);
        runner->assembly = i % RUNNERS == EXPECTED ? "expected.s" : "actual.s";
        for (gsize k = 0; k < G_N_ELEMENTS(runner->padding); k++)
            runner->padding[k] = PADDING_STEP * g_random_int_range(0, PADDING_STEPS);
        g_ptr_array_add(links, runner);
    }
    return jobs_run(links, link_runner, result, error);
}

static gboolean time_once(const ProcessSpec *spec, double *nanoseconds, GError **error)
{
    g_autoptr(Process) process = process_start(spec, error);
    g_autofree char *figure =
        process ? process_hear(process, "ns/copy", PATIENCE_SECONDS, error) : NULL;
    if (!figure)
        return FALSE;
    *nanoseconds = g_ascii_strtod(figure, NULL);
    return *nanoseconds > 0 || fail(error, "the test printed the time '%s'", figure);
}

/* Each runner takes each place in the order once. Seed 1 was trained on, and is not used. */
static gboolean time_layout(const ProbeResult *result, Runner *runners, guint layout,
                            GError **error)
{
    cpu_set_t cpu;
    CPU_ZERO(&cpu);
    CPU_SET(MAX(sched_getcpu(), 0), &cpu);
    g_autofree char *log = path_join(result->folder, "cost.log");
    for (guint turn = 0; turn < COST_ROUNDS * RUNNERS; turn++) {
        const guint round = turn / RUNNERS;
        Runner *runner = &runners[(turn + round + layout) % RUNNERS];
        g_autofree char *seed = g_strdup_printf("%u", 2 + layout * COST_ROUNDS + round);
        const ProcessSpec spec = {WORDS(runner->name, seed), log, result->folder, .cpus = &cpu,
                                  .converses = TRUE};
        if (!time_once(&spec, &runner->times[round], error))
            return FALSE;
    }
    return TRUE;
}

static Estimate actual_over(Runner runners[][RUNNERS], guint other, guint comparisons)
{
    double layouts[COST_LAYOUTS], rounds[COST_ROUNDS];
    for (guint i = 0; i < COST_LAYOUTS; i++) {
        for (guint k = 0; k < COST_ROUNDS; k++)
            rounds[k] = log(runners[i][ACTUAL].times[k] / runners[i][other].times[k]);
        layouts[i] = statistics_median(rounds, COST_ROUNDS);
    }
    return statistics_estimate(layouts, COST_LAYOUTS, comparisons);
}

static double typical_time(Runner runners[][RUNNERS], guint which)
{
    double layouts[COST_LAYOUTS];
    for (guint i = 0; i < COST_LAYOUTS; i++)
        layouts[i] = statistics_median(runners[i][which].times, COST_ROUNDS);
    return statistics_median(layouts, COST_LAYOUTS);
}

gboolean cost_measure(const ProbeResult *result, guint comparisons, Cost *cost, GError **error)
{
    Runner runners[COST_LAYOUTS][RUNNERS];
    if (!link_all(result, runners, error))
        return FALSE;
    for (guint i = 0; i < COST_LAYOUTS; i++)
        if (!time_layout(result, runners[i], i, error))
            return FALSE;
    *cost = (Cost){
        .actual = typical_time(runners, ACTUAL),
        .expected = typical_time(runners, EXPECTED),
        .slowdown = actual_over(runners, EXPECTED, comparisons),
        .control = actual_over(runners, CONTROL, comparisons),
    };
    return TRUE;
}

gboolean cost_is_real(const Cost *cost)
{
    return !cost->unmeasured && cost->slowdown.verdict == VERDICT_FASTER;
}

char *cost_brief(const Cost *cost)
{
    static const char *const REMARKS[] = {[VERDICT_UNCLEAR] = ", unclear",
                                          [VERDICT_SAME] = ", nil",
                                          [VERDICT_FASTER] = "",
                                          [VERDICT_SLOWER] = ", a gain"};
    const Estimate *slowdown = &cost->slowdown;
    return cost->unmeasured ? g_strdup("not measured")
                            : g_strdup_printf("%.2f (%.2f-%.2f)%s", slowdown->ratio, slowdown->low,
                                              slowdown->high, REMARKS[slowdown->verdict]);
}

char *cost_in_full(const Cost *cost, const char *cpu)
{
    static const char *const VERDICTS[] = {
        [VERDICT_UNCLEAR] = "No cost could be shown on this CPU.",
        [VERDICT_SAME] = "The cost is nil on this CPU.",
        [VERDICT_FASTER] = "The actual code is slower on this CPU.",
        [VERDICT_SLOWER] = "There is no cost on this CPU: the actual code is the faster one.",
    };
    if (cost->unmeasured)
        return g_strdup_printf("Not measured: %s.", cost->unmeasured);
    const Estimate *slowdown = &cost->slowdown, *control = &cost->control;
    return g_strdup_printf(
        "%s It takes %.2f times as long as the expected code (95%% interval %.2f to %.2f), by "
        "paired turns; the medians, each on its own, are %.2f and %.2f ns for one call of copy(). "
        "CPU: %s. Both ran in turns, in %d "
        "random code layouts; against itself the actual code gave %.2f (%.2f to %.2f). This is a "
        "microbenchmark on cached, aligned buffers, and other CPUs are unmeasured.",
        VERDICTS[slowdown->verdict], slowdown->ratio, slowdown->low, slowdown->high, cost->actual,
        cost->expected, cpu, COST_LAYOUTS, control->ratio, control->low, control->high);
}
