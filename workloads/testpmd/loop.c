/* SPDX-License-Identifier: BSD-3-Clause */
/* Starts both ends of the loop, connects them and puts the packets in. */
#include "loop.h"

#include "base/files.h"
#include "console.h"
#include "size_mix.h"

#include <errno.h>
#include <signal.h>
#include <sys/un.h>

enum {
    BURST = 32,
    SMALLEST_RING = 256,
    LARGEST_RING = 1024,
    MOST_PACKETS = 4 * BURST, /* for each queue pair: a burst at each end, and one on each ring */
    PROVING_LAPS = 3,
    SOCKET_SECONDS = 30,
    FLOW_SECONDS = 5,
    EXIT_SECONDS = 3,
};

struct Loop {
    Process *front;
    Process *back;     /* NULL on one core */
    guint virtio_port; /* also the number of ports before it */
    guint ring_size;
    guint packets; /* in flight on each queue pair */
};

static gint64 seconds_from_now(int seconds)
{
    return g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
}

static guint count_segments(const struct loop_setup *setup)
{
    return (size_mix_largest(setup->sizes) - 1) / setup->segment_size + 1;
}

/* Nothing is dropped as long as all packets fit in half of either ring. */
static void size_rings(Loop *loop, const struct loop_setup *setup)
{
    guint segments = count_segments(setup);
    guint descriptors = segments == 1 ? 1 : segments + 1; /* the header may take its own */

    loop->ring_size = segments == 1 ? SMALLEST_RING : LARGEST_RING;
    loop->packets = CLAMP(loop->ring_size / 2 / descriptors, 1, MOST_PACKETS);
}

static Process *start_testpmd(const Loop *loop, const struct loop_setup *setup, const char *role,
                              int cpu, const char *folder, GError **error)
{
    /* A receive slot holds one buffer, and a transmit slot a whole packet until it is reused. */
    guint slots = loop->ring_size * setup->queue_pairs;
    struct console_setup console = {.role = role,
                                    .program = setup->testpmd,
                                    .runtime_dir = folder,
                                    .cpu = cpu,
                                    .buffers = slots * (1 + count_segments(setup)),
                                    .buffer_size = setup->segment_size};

    return console_start(&console, error);
}

static Process *start_command(const struct loop_setup *setup, const char *folder,
                              const char *socket, GError **error)
{
    g_auto(GStrv) argv = g_strdupv(setup->back_end);
    g_autofree char *cpu = g_strdup_printf("%d", setup->back_cpu);

    for (char **word = argv + 1; *word; word++) {
        GString *text = g_string_new(*word);

        g_string_replace(text, "$CPU", cpu, 0);
        g_string_replace(text, "$SOCKET", socket, 0);
        g_free(*word);
        *word = g_string_free(text, FALSE);
    }
    return console_start_program("back end", argv, setup->back_cpu, folder, error);
}

static gboolean lives(Process *end, GError **error)
{
    return !end || process_lives(end, error) || process_blame(end, error);
}

static gboolean await_socket(Process *back, const char *socket, GError **error)
{
    gint64 deadline = seconds_from_now(SOCKET_SECONDS);

    while (!g_file_test(socket, G_FILE_TEST_EXISTS)) {
        if (!lives(back, error))
            return FALSE;
        if (g_get_monotonic_time() > deadline)
            return fail_of(back, error, "it made no socket; it must listen on $SOCKET");
        g_usleep(2 * G_TIME_SPAN_MILLISECOND);
    }
    return TRUE;
}

static gboolean add_vhost_port(const Loop *loop, Process *testpmd, const struct loop_setup *setup,
                               const char *socket, GError **error)
{
    g_autofree char *device =
        g_strdup_printf("net_vhost0,iface=%s,queues=%u", socket, setup->queue_pairs);

    return console_attach(testpmd, device, error) &&
           console_set_queues(testpmd, setup->queue_pairs, loop->ring_size, error) &&
           console_start_port(testpmd, 0, error);
}

static gboolean add_virtio_port(const Loop *loop, const struct loop_setup *setup,
                                const char *socket, GError **error)
{
    g_autofree char *device = g_strdup_printf(
        "net_virtio_user0,path=%s,queues=%u,queue_size=%u,packed_vq=%d,mrg_rxbuf=%d,in_order=%d",
        socket, setup->queue_pairs, loop->ring_size, setup->packed, setup->mergeable,
        setup->in_order);
    guint port = loop->virtio_port;

    if (!console_attach(loop->front, device, error))
        return FALSE;
    if (port == 0 && !console_set_queues(loop->front, setup->queue_pairs, loop->ring_size, error))
        return FALSE;
    if (count_segments(setup) > 1 &&
        !(console_run(loop->front, error, "port config %u rx_offload scatter on", port) &&
          console_run(loop->front, error, "port config %u tx_offload multi_segs on", port)))
        return FALSE;
    return console_start_port(loop->front, port, error);
}

static gboolean start_back_end(Loop *loop, const struct loop_setup *setup, const char *folder,
                               const char *socket, GError **error)
{
    if (setup->back_end) {
        loop->back = start_command(setup, folder, socket, error);
        return loop->back && await_socket(loop->back, socket, error);
    }
    loop->back = start_testpmd(loop, setup, "back end", setup->back_cpu, folder, error);
    return loop->back && console_await_prompt(loop->back, error) &&
           add_vhost_port(loop, loop->back, setup, socket, error) &&
           console_run(loop->back, error, "set portlist 0") &&
           console_run(loop->back, error, "start");
}

static gboolean connect_ends(Loop *loop, const struct loop_setup *setup, const char *folder,
                             GError **error)
{
    g_autofree char *socket = g_build_filename(folder, "vhost", NULL);

    if (strlen(socket) >= sizeof((struct sockaddr_un){0}.sun_path) || strpbrk(socket, " \t\n,=#"))
        return fail(error,
                    "testpmd cannot use the socket %s; give --scratch a short path without "
                    "spaces, commas, = or #",
                    socket);
    loop->front = start_testpmd(loop, setup, "front end", setup->front_cpu, folder, error);
    if (!loop->front)
        return FALSE;
    if (!setup->one_core && !start_back_end(loop, setup, folder, socket, error))
        return FALSE;
    if (!console_await_prompt(loop->front, error))
        return FALSE;
    if (setup->one_core && !add_vhost_port(loop, loop->front, setup, socket, error))
        return FALSE;
    return add_virtio_port(loop, setup, socket, error);
}

static gboolean send_packets(Process *front, struct size_share share, guint segment_size,
                             GError **error)
{
    g_autoptr(GString) segments = g_string_new(NULL);
    guint left = share.size;

    for (; left > segment_size; left -= segment_size)
        g_string_append_printf(segments, "%u,", segment_size);
    return console_run(front, error, "set txpkts %s%u", segments->str, left) &&
           console_run(front, error, "set burst %u", (guint)share.count) &&
           console_run(front, error, "start tx_first") && console_run(front, error, "stop");
}

/* `stop` leaves packets on the rings, so each size can join those that already circle. */
static gboolean fill(const Loop *loop, const struct loop_setup *setup, GError **error)
{
    g_autoptr(GArray) shares = size_mix_scale(setup->sizes, loop->packets, setup->seed);

    if (!console_run(loop->front, error, "set portlist %u", loop->virtio_port))
        return FALSE;
    for (guint i = 0; i < shares->len; i++)
        if (!send_packets(loop->front, g_array_index(shares, struct size_share, i),
                          setup->segment_size, error))
            return FALSE;
    return console_run(loop->front, error, "set burst %d", BURST) &&
           console_run(loop->front, error, "set portlist %s", setup->one_core ? "0,1" : "0") &&
           console_run(loop->front, error, "start");
}

static gboolean blame_back_end(Loop *loop, const char *problem, GError **error)
{
    return loop_check_alive(loop, error) &&
           fail_of(loop->back ? loop->back : loop->front, error, "it %s", problem);
}

static gboolean await_flow(Loop *loop, guint queue_pairs, GError **error)
{
    gint64 deadline = seconds_from_now(FLOW_SECONDS);
    guint64 packets;

    while (loop_count(loop, &packets, error)) {
        if (packets >= (guint64)PROVING_LAPS * loop->packets * queue_pairs)
            return TRUE;
        if (g_get_monotonic_time() > deadline)
            return blame_back_end(loop, "does not send the packets back on the same socket", error);
        g_usleep(2 * G_TIME_SPAN_MILLISECOND);
    }
    return FALSE;
}

Loop *loop_start(const struct loop_setup *setup, GError **error)
{
    g_autofree char *folder = g_build_filename(setup->scratch, "testpmd-XXXXXX", NULL);

    if (!g_mkdtemp(folder)) {
        (void)fail(error, "cannot make a folder in %s: %s; choose another with --scratch",
                   setup->scratch, g_strerror(errno));
        return NULL;
    }
    Loop *loop = g_new0(Loop, 1);
    loop->virtio_port = setup->one_core ? 1 : 0;
    size_rings(loop, setup);
    if (!connect_ends(loop, setup, folder, error) || !fill(loop, setup, error) ||
        !await_flow(loop, setup->queue_pairs, error))
        g_clear_pointer(&loop, loop_free);
    /* Removed this early, the files cannot outlive us even if we are killed. */
    folder_remove(folder, NULL);
    return loop;
}

gboolean loop_check_alive(Loop *loop, GError **error)
{
    return lives(loop->back, error) && lives(loop->front, error);
}

gboolean loop_measure(Loop *loop, guint64 microseconds, guint64 *rate, GError **error)
{
    gint64 deadline = seconds_from_now(FLOW_SECONDS);

    /* On a busy machine an end can miss a whole slice; a loop that has run dry misses all. */
    while (console_measure(loop->front, loop->virtio_port, microseconds, rate, error) &&
           loop_check_alive(loop, error)) {
        if (*rate > 0)
            return TRUE;
        if (g_get_monotonic_time() > deadline)
            return blame_back_end(loop, "has stopped sending packets back", error);
    }
    return FALSE;
}

gboolean loop_count(Loop *loop, guint64 *packets, GError **error)
{
    struct console_totals totals;

    if (!loop_check_alive(loop, error) || !console_read_totals(loop->front, &totals, error))
        return FALSE;
    *packets = totals.rx_packets / (loop->virtio_port + 1); /* each port sees each packet */
    return TRUE;
}

gboolean loop_drain(Loop *loop, GError **error)
{
    gint64 deadline = seconds_from_now(FLOW_SECONDS);
    struct console_totals totals;

    if (!console_run(loop->front, error, "stop") ||
        !console_run(loop->front, error, "set fwd rxonly") ||
        !console_run(loop->front, error, "start"))
        return FALSE;
    do {
        g_usleep(2 * G_TIME_SPAN_MILLISECOND);
        if (!console_read_totals(loop->front, &totals, error))
            return FALSE;
        if (totals.rx_packets == totals.tx_packets && totals.rx_bytes == totals.tx_bytes)
            return loop_check_alive(loop, error);
    } while (g_get_monotonic_time() < deadline);

    g_autofree char *problem =
        g_strdup_printf("was sent %" G_GUINT64_FORMAT " packets of %" G_GUINT64_FORMAT
                        " bytes, but returned %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT,
                        totals.tx_packets, totals.tx_bytes, totals.rx_packets, totals.rx_bytes);
    return blame_back_end(loop, problem, error);
}

static void signal_both_ends(Loop *loop, int number)
{
    if (loop->front)
        process_signal(loop->front, number);
    if (loop->back)
        process_signal(loop->back, number);
}

void loop_pause(Loop *loop)
{
    signal_both_ends(loop, SIGSTOP);
}

void loop_resume(Loop *loop)
{
    signal_both_ends(loop, SIGCONT);
}

void loop_terminate(Loop *loop)
{
    process_stop(loop->front, EXIT_SECONDS);
    if (loop->back)
        process_stop(loop->back, EXIT_SECONDS);
}

void loop_free(Loop *loop)
{
    signal_both_ends(loop, SIGKILL);
    process_free(loop->front);
    process_free(loop->back);
    g_free(loop);
}
