/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/under_tool.h"

#include "base/files.h"
#include "base/interrupt.h"

#include "host/benchmark.h"
#include "host/trial.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SLICE_SECONDS 0.1
#define LONGEST_ENDLESS_SECONDS 1.0
#define PATIENCE_SECONDS 10.0

/* Stopping the program must leave the tool alive to write what it saw. */
static void set_tool(Invocation *invocation, const char *const *tool, const char *const *more)
{
    strings_add_all(invocation->prefix, WORDS("env", "--ignore-signal=TERM"));
    strings_add_all(invocation->prefix, tool);
    strings_add_all(invocation->prefix, more);
    strings_add_all(invocation->prefix, WORDS("--", "env", "--default-signal=TERM"));
}

const char *watched_command(const Workload *workload)
{
    return workload->bench && !(workload->train && workload->packets) ? workload->bench
                                                                      : workload->train;
}

static gboolean run_command(const Invocation *invocation, Work *work, GError **error)
{
    const Workload *workload = invocation->workload;
    const char *command = watched_command(workload);
    const gboolean trains = command == workload->train;
    const double seconds =
        trains && workload->train_for > 0
            ? workload->warm_up + MIN(workload->train_for, LONGEST_ENDLESS_SECONDS)
        : trains ? 0
                 : workload->bench_for;
    g_autoptr(Trial) trial = trial_start(invocation, command, error);
    if (!trial || !trial_run_for(trial, seconds, error))
        return FALSE;
    trial_stop(trial, PATIENCE_SECONDS);
    g_autofree char *output = trial_output(trial);
    const double packets =
        trains && workload->packets ? trial_figure(output, workload->packets) : 0;
    *work = packets > 0 ? (Work){packets, "packet", TRUE} : (Work){1, "run", TRUE};
    return TRUE;
}

gboolean watch_command(Invocation *invocation, const char *const *tool, Work *work, GError **error)
{
    set_tool(invocation, tool, NULL);
    const gboolean done = run_command(invocation, work, error);
    invocation->host->end_strays();
    return done || fail_with_log(error, invocation->log);
}

/* The pipes through which perf is told to start and stop, and answers. */
typedef struct {
    int commands, answers;
} Remote;

static int open_pipe(const char *path)
{
    return mkfifo(path, 0600) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
}

static gboolean tell_perf(Remote remote, const char *line, GError **error)
{
    char answer[16];
    return (write(remote.commands, line, strlen(line)) > 0 &&
            interrupt_wait(remote.answers, PATIENCE_SECONDS) &&
            read(remote.answers, answer, sizeof answer) > 0) ||
           fail(error, "perf does not answer; pktpgo needs perf 5.10 or later");
}

/* 0 unless the unit is a rate of packets. */
static double packets_per_second(const char *unit)
{
    const char *const *units = WORDS("pps", "kpps", "mpps", "gpps");
    for (double scale = 1; unit && *units; units++, scale *= 1000) // NOLINT(cert-flp30-c)
        if (g_ascii_strcasecmp(unit, *units) == 0)
            return scale;
    return 0;
}

static gboolean run_slice(const Invocation *invocation, Remote remote, Work *work, GError **error)
{
    const Workload *workload = invocation->workload;
    g_autoptr(Process) server = invocation_start(invocation, workload->serve, ROLE_SERVER, error);
    g_autofree char *note = server ? process_hear(server, "ready", workload->timeout, error) : NULL;
    double figure = 0;
    if (!note ||
        !server_run_slice(server, workload->timeout, workload->slice, -1, &figure, error) ||
        !tell_perf(remote, "enable\n", error))
        return FALSE;
    const double start = now();
    if (!server_run_slice(server, workload->timeout, SLICE_SECONDS, -1, &figure, error))
        return FALSE;
    const double seconds = now() - start, rate = figure * packets_per_second(workload->unit);
    *work = rate > 0 ? (Work){rate * seconds, "packet", FALSE} : (Work){seconds, "second", FALSE};
    if (!tell_perf(remote, "disable\n", error))
        return FALSE;
    process_hang_up(server);
    if (!process_ended(server, PATIENCE_SECONDS))
        process_stop(server, PATIENCE_SECONDS);
    return TRUE;
}

gboolean watch_with_perf(Invocation *invocation, const char *const *perf, Work *work,
                         GError **error)
{
    if (!invocation->workload->serve)
        return watch_command(invocation, perf, work, error);
    g_autofree char *commands = path_join(invocation->scratch, "perf-commands");
    g_autofree char *answers = path_join(invocation->scratch, "perf-answers");
    g_autofree char *control = g_strdup_printf("--control=fifo:%s,%s", commands, answers);
    set_tool(invocation, perf, WORDS("--delay=-1", control));
    const Remote remote = {open_pipe(commands), open_pipe(answers)};
    const gboolean done = MIN(remote.commands, remote.answers) < 0
                              ? fail_on_path(error, "make a pipe in", invocation->scratch)
                              : run_slice(invocation, remote, work, error);
    if (remote.commands >= 0)
        close(remote.commands);
    if (remote.answers >= 0)
        close(remote.answers);
    invocation->host->end_strays();
    return done || fail_with_log(error, invocation->log);
}
