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

G_GNUC_PRINTF(2, 3) static void add(GPtrArray *argv, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(argv, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

Child *console_start(const struct console_setup *setup, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    guint mbufs = setup->buffers + SPARE_MBUFS;
    guint64 pool_bytes = (guint64)mbufs * (setup->buffer_size + MBUF_OVERHEAD);

    add(argv, "%s", setup->program);
    /* The prompt's thread sleeps, so it can share the forwarding thread's CPU. */
    add(argv, "--lcores=0@%d,1@%d", setup->cpu, setup->cpu);
    add(argv, "-m%u", (guint)(pool_bytes >> 20) + SPARE_MEGABYTES);
    add(argv, "--no-huge");
    add(argv, "--no-pci");
    add(argv, "--no-shconf");
    add(argv, "--no-telemetry");
    add(argv, "--");
    add(argv, "--interactive");
    add(argv, "--no-mlockall");
    add(argv, "--no-flush-rx");
    add(argv, "--disable-link-check");
    add(argv, "--port-topology=loop");
    add(argv, "--total-num-mbufs=%u", mbufs);
    add(argv, "--mbuf-size=%u", setup->buffer_size + MBUF_HEADROOM);
    return child_start(setup->role, (char **)argv->pdata, setup->cpu, setup->runtime_dir, error);
}

static char *read_to_prompt(Child *testpmd, GError **error)
{
    static GRegex *prompt;

    if (!prompt)
        prompt = g_regex_new(PROMPT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return child_read_until(testpmd, prompt, error);
}

gboolean console_await_prompt(Child *testpmd, GError **error)
{
    g_autofree char *output = read_to_prompt(testpmd, error);

    return output != NULL;
}

char *console_ask(Child *testpmd, const char *command, GError **error)
{
    g_autofree char *line = g_strconcat(command, "\n", NULL);

    return child_write(testpmd, line, error) ? read_to_prompt(testpmd, error) : NULL;
}

gboolean console_run(Child *testpmd, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *answer = console_ask(testpmd, command, error);

    if (answer && (strstr(answer, "Bad arguments") || strstr(answer, "Command not found")))
        return child_fail(testpmd, "refused a command", error);
    return answer != NULL;
}

gboolean console_attach(Child *testpmd, const char *device, GError **error)
{
    g_autofree char *command = g_strconcat("port attach ", device, NULL);

    /* A back end's socket appears a moment before it accepts connections. */
    for (int attempt = 0; attempt < ATTACH_ATTEMPTS; attempt++) {
        g_autofree char *answer = console_ask(testpmd, command, error);

        if (!answer || !strstr(answer, "Failed to attach"))
            return answer != NULL;
        g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    }
    return child_fail(testpmd, "cannot attach a port; it needs the vhost and virtio drivers",
                      error);
}

gboolean console_set_queues(Child *testpmd, guint queue_pairs, guint ring_size, GError **error)
{
    return console_run(testpmd, error, "port config all rxq %u", queue_pairs) &&
           console_run(testpmd, error, "port config all txq %u", queue_pairs) &&
           console_run(testpmd, error, "port config all rxd %u", ring_size) &&
           console_run(testpmd, error, "port config all txd %u", ring_size);
}

gboolean console_start_port(Child *testpmd, guint port, GError **error)
{
    g_autofree char *command = g_strdup_printf("port start %u", port);
    g_autofree char *answer = console_ask(testpmd, command, error);

    if (answer && strstr(answer, "Fail to"))
        return child_fail(testpmd, "cannot start a port", error);
    return answer != NULL;
}

/* Adds up the numbers that follow `label`. */
static gboolean sum_field(Child *testpmd, const char *answer, const char *label, guint64 *sum,
                          GError **error)
{
    const char *field = strstr(answer, label);

    if (!field)
        return child_fail(testpmd, "printed no port statistics", error);
    for (*sum = 0; field; field = strstr(field + 1, label))
        *sum += g_ascii_strtoull(field + strlen(label), NULL, 10);
    return TRUE;
}

gboolean console_read_totals(Child *testpmd, struct console_totals *totals, GError **error)
{
    g_autofree char *answer = console_ask(testpmd, "show port stats all", error);

    return answer && sum_field(testpmd, answer, "RX-packets:", &totals->rx_packets, error) &&
           sum_field(testpmd, answer, "TX-packets:", &totals->tx_packets, error) &&
           sum_field(testpmd, answer, "RX-bytes:", &totals->rx_bytes, error) &&
           sum_field(testpmd, answer, "TX-bytes:", &totals->tx_bytes, error);
}

gboolean console_measure(Child *testpmd, guint port, guint64 microseconds, guint64 *rate,
                         GError **error)
{
    g_autofree char *command = g_strdup_printf("show port stats %u", port);

    if (!console_run(testpmd, error, "%s", command))
        return FALSE;
    g_usleep(microseconds);
    g_autofree char *answer = console_ask(testpmd, command, error);
    return answer && sum_field(testpmd, answer, "Rx-pps:", rate, error);
}
