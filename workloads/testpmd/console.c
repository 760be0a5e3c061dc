/* SPDX-License-Identifier: BSD-3-Clause */
/* testpmd's command line, commands and answers. */
#include "console.h"

/* The prompt is written a letter at a time, so another thread's log line can cut it in two. */
#define PROMPT "(testpmd|^(estpmd|stpmd|tpmd|pmd|md|d|))>"

enum {
    MBUF_HEADROOM = 128,
    MBUF_OVERHEAD = 512,
    SPARE_MBUFS = 2048,
    SPARE_MEGABYTES = 96,
    ATTACH_ATTEMPTS = 3,
};

Process *console_start_program(const char *role, char **argv, int cpu, const char *runtime_dir,
                               GError **error)
{
    g_autoptr(Strings) setenv = strings_new();
    cpu_set_t cpus;

    strings_addf(setenv, "RUNTIME_DIRECTORY=%s", runtime_dir);
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    return process_start_on_terminal(
        &(ProcessSpec){.argv = (const char *const *)argv, .setenv = setenv, .cpus = &cpus}, role,
        error);
}

Process *console_start(const struct console_setup *setup, GError **error)
{
    g_autoptr(Strings) argv = strings_new();
    guint mbufs = setup->buffers + SPARE_MBUFS;
    guint64 pool_bytes = (guint64)mbufs * (setup->buffer_size + MBUF_OVERHEAD);

    strings_add(argv, setup->program);
    /* The prompt's thread sleeps, so it can share the forwarding thread's CPU. */
    strings_addf(argv, "--lcores=0@%d,1@%d", setup->cpu, setup->cpu);
    strings_addf(argv, "-m%u", (guint)(pool_bytes >> 20) + SPARE_MEGABYTES);
    strings_add_all(argv, WORDS("--no-huge", "--no-pci", "--no-shconf", "--no-telemetry", "--"));
    strings_add_all(argv, WORDS("--interactive", "--no-mlockall", "--no-flush-rx",
                                "--disable-link-check", "--port-topology=loop"));
    strings_addf(argv, "--total-num-mbufs=%u", mbufs);
    strings_addf(argv, "--mbuf-size=%u", setup->buffer_size + MBUF_HEADROOM);
    return console_start_program(setup->role, (char **)argv->pdata, setup->cpu, setup->runtime_dir,
                                 error);
}

static char *read_to_prompt(Process *testpmd, GError **error)
{
    static GRegex *prompt;

    if (!prompt)
        prompt = g_regex_new(PROMPT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *output = process_hear_until(testpmd, prompt, ANSWER_SECONDS, error);
    if (!output)
        process_blame(testpmd, error);
    return output;
}

gboolean console_await_prompt(Process *testpmd, GError **error)
{
    g_autofree char *output = read_to_prompt(testpmd, error);

    return output != NULL;
}

char *console_ask(Process *testpmd, const char *command, GError **error)
{
    process_tell(testpmd, command); /* if that fails, so does the reading, and says why */
    return read_to_prompt(testpmd, error);
}

gboolean console_run(Process *testpmd, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *answer = console_ask(testpmd, command, error);

    if (answer && (strstr(answer, "Bad arguments") || strstr(answer, "Command not found")))
        return fail_of(testpmd, error, "it refused a command");
    return answer != NULL;
}

gboolean console_attach(Process *testpmd, const char *device, GError **error)
{
    g_autofree char *command = g_strconcat("port attach ", device, NULL);

    /* A back end's socket appears a moment before it accepts connections. */
    for (int attempt = 0; attempt < ATTACH_ATTEMPTS; attempt++) {
        g_autofree char *answer = console_ask(testpmd, command, error);

        if (!answer || !strstr(answer, "Failed to attach"))
            return answer != NULL;
        g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    }
    return fail_of(testpmd, error,
                   "it cannot attach a port; it needs the vhost and virtio drivers");
}

gboolean console_set_queues(Process *testpmd, guint queue_pairs, guint ring_size, GError **error)
{
    return console_run(testpmd, error, "port config all rxq %u", queue_pairs) &&
           console_run(testpmd, error, "port config all txq %u", queue_pairs) &&
           console_run(testpmd, error, "port config all rxd %u", ring_size) &&
           console_run(testpmd, error, "port config all txd %u", ring_size);
}

gboolean console_start_port(Process *testpmd, guint port, GError **error)
{
    g_autofree char *command = g_strdup_printf("port start %u", port);
    g_autofree char *answer = console_ask(testpmd, command, error);

    if (answer && strstr(answer, "Fail to"))
        return fail_of(testpmd, error, "it cannot start a port");
    return answer != NULL;
}

/* Adds up the numbers that follow `label`. */
static gboolean sum_field(Process *testpmd, const char *answer, const char *label, guint64 *sum,
                          GError **error)
{
    const char *field = strstr(answer, label);

    if (!field)
        return fail_of(testpmd, error, "it printed no port statistics");
    for (*sum = 0; field; field = strstr(field + 1, label))
        *sum += g_ascii_strtoull(field + strlen(label), NULL, 10);
    return TRUE;
}

gboolean console_read_totals(Process *testpmd, struct console_totals *totals, GError **error)
{
    g_autofree char *answer = console_ask(testpmd, "show port stats all", error);

    return answer && sum_field(testpmd, answer, "RX-packets:", &totals->rx_packets, error) &&
           sum_field(testpmd, answer, "TX-packets:", &totals->tx_packets, error) &&
           sum_field(testpmd, answer, "RX-bytes:", &totals->rx_bytes, error) &&
           sum_field(testpmd, answer, "TX-bytes:", &totals->tx_bytes, error);
}

gboolean console_measure(Process *testpmd, guint port, guint64 microseconds, guint64 *rate,
                         GError **error)
{
    g_autofree char *command = g_strdup_printf("show port stats %u", port);

    if (!console_run(testpmd, error, "%s", command))
        return FALSE;
    g_usleep(microseconds);
    g_autofree char *answer = console_ask(testpmd, command, error);
    return answer && sum_field(testpmd, answer, "Rx-pps:", rate, error);
}
