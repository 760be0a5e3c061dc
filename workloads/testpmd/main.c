/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-testpmd: makes dpdk-testpmd's vhost and virtio-user loop a workload. */
#include "base/common.h"
#include "options.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>

enum {
    EXIT_USAGE = 2,
    WARM_UP_MICROSECONDS = 20000,
    REWARM_MICROSECONDS = 3000,
    CHECK_MICROSECONDS = 30000,
};

#define LONGEST_SLICE G_TIME_SPAN_HOUR

typedef gboolean (*mode_function)(Loop *loop, const struct loop_setup *setup, GError **error);

static sigset_t stop_signals(void)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    return signals;
}

static gboolean run_slice(Loop *loop, char *request, GError **error)
{
    guint64 microseconds, rate;

    if (!g_str_has_prefix(request, "run ") ||
        !g_ascii_string_to_unsigned(g_strchug(request + strlen("run ")), 10, 1, LONGEST_SLICE,
                                    &microseconds, NULL))
        return fail(error, "expected \"run MICROSECONDS\", up to an hour, not \"%s\"", request);
    loop_resume(loop);
    g_usleep(REWARM_MICROSECONDS);
    if (!loop_measure(loop, microseconds, &rate, error))
        return FALSE;
    loop_pause(loop);
    printf("figure %.6f\n", rate / 1e6);
    return TRUE;
}

static gboolean serve(Loop *loop, const struct loop_setup *setup, GError **error)
{
    sigset_t signals = stop_signals();
    char line[128];

    if (!setup->one_core && setup->front_cpu == setup->back_cpu)
        return fail(error, "two cores cannot be measured on one CPU; allow two, or use --cores 1");
    /* No file is left by now, and the children die with us. */
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    g_usleep(WARM_UP_MICROSECONDS);
    loop_pause(loop);
    printf("ready%s\n", setup->back_end ? "" : " testpmd's net_vhost port with io forwarding");
    while (fgets(line, sizeof line, stdin))
        if (*g_strstrip(line) != '\0' && !run_slice(loop, line, error))
            return FALSE;
    return TRUE;
}

static gboolean train(Loop *loop, const struct loop_setup *setup G_GNUC_UNUSED, GError **error)
{
    const struct timespec tick = {.tv_nsec = 100L * 1000 * 1000};
    sigset_t signals = stop_signals();
    guint64 before, after;

    if (!loop_count(loop, &before, error))
        return FALSE;
    puts("forwarding");
    while (sigtimedwait(&signals, NULL, &tick) < 0)
        if (!loop_check_alive(loop, error))
            return FALSE;
    if (!loop_count(loop, &after, error))
        return FALSE;
    printf("packets %" G_GUINT64_FORMAT "\n", after - before);
    loop_terminate(loop);
    return TRUE;
}

static gboolean check(Loop *loop, const struct loop_setup *setup G_GNUC_UNUSED, GError **error)
{
    guint64 rate, packets;

    if (!loop_measure(loop, CHECK_MICROSECONDS, &rate, error) || !loop_drain(loop, error) ||
        !loop_count(loop, &packets, error))
        return FALSE;
    printf("%" G_GUINT64_FORMAT " packets came back, and none was lost\n", packets);
    return TRUE;
}

static mode_function find_mode(const char *name, GError **error)
{
    if (g_str_equal(name, "serve"))
        return serve;
    if (g_str_equal(name, "train"))
        return train;
    if (g_str_equal(name, "check"))
        return check;
    (void)fail(error, "the mode is serve, train or check, not \"%s\"", name);
    return NULL;
}

int main(int argc, char **argv)
{
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    sigset_t signals = stop_signals();
    mode_function mode = NULL;

    setlocale(LC_CTYPE, "");
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (options_parse(&options, argc, argv, &error))
        mode = find_mode(options.mode, &error);
    if (!mode) {
        fprintf(stderr, "pktpgo-testpmd: %s\nSee pktpgo-testpmd --help.\n", error->message);
        return EXIT_USAGE;
    }
    /* Held back while the socket's folder exists. */
    sigprocmask(SIG_BLOCK, &signals, NULL);
    g_autoptr(Loop) loop = loop_start(&options.loop, &error);
    if (!loop || !mode(loop, &options.loop, &error)) {
        fprintf(stderr, "pktpgo-testpmd: %s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
