/* SPDX-License-Identifier: BSD-3-Clause */
/* One dpdk-testpmd sends a capture file through the bridge, and another records what arrives.
 * Frames above 2048 bytes leave the sender as chains. */
#include "console.h"
#include "fixture.h"

#include <pcap/pcap.h>

enum {
    FRAMES = 1500, /* for each queue pair: several times round the rings */
    LARGEST_FRAME = 9000,
    SKIPPED = 77,
};

struct features {
    int packed, mergeable, in_order;
    int pairs;
    int server;
};

/* Runs of small frames, for the batched paths, between stretches of every size. */
static uint32_t frame_size(uint32_t number)
{
    return number / 100 % 2 ? 60 + number * 613 % (LARGEST_FRAME - 59) : 60 + number % 70;
}

static void write_capture(int pair)
{
    g_autofree char *path = g_strdup_printf("in%d.pcap", pair);
    pcap_t *format = pcap_open_dead(DLT_EN10MB, LARGEST_FRAME);
    pcap_dumper_t *file = pcap_dump_open(format, path);
    uint8_t frame[LARGEST_FRAME];

    assert_non_null(file);
    for (uint32_t i = 0; i < FRAMES; i++) {
        struct pcap_pkthdr record = {.caplen = frame_size(i), .len = frame_size(i)};

        fill_frame(frame, record.len, pair * FRAMES + i);
        pcap_dump((u_char *)file, &record, frame);
    }
    pcap_dump_close(file);
    pcap_close(format);
}

static void compare_capture(int pair)
{
    g_autofree char *path = g_strdup_printf("out%d.pcap", pair);
    char problem[PCAP_ERRBUF_SIZE];
    pcap_t *file = pcap_open_offline(path, problem);
    uint8_t expected[LARGEST_FRAME];
    struct pcap_pkthdr *record;
    const u_char *frame;

    assert_non_null(file);
    for (uint32_t i = 0; i < FRAMES; i++) {
        assert_int_equal(pcap_next_ex(file, &record, &frame), 1);
        assert_int_equal(record->caplen, frame_size(i));
        fill_frame(expected, frame_size(i), pair * FRAMES + i);
        assert_memory_equal(frame, expected, frame_size(i));
    }
    assert_int_equal(pcap_next_ex(file, &record, &frame), PCAP_ERROR_BREAK);
    pcap_close(file);
}

/* Port 0 is virtio-user, and port 1 the capture files. */
static Process *start_testpmd(struct features features, gboolean sends)
{
    g_autoptr(GString) command = g_string_new(NULL);
    gboolean needs_large_buffers = !sends && !features.mergeable;

    g_string_printf(command,
                    "dpdk-testpmd --lcores '(0,1)@(0-%d)' --no-huge -m 192 --no-pci --no-shconf "
                    "--no-telemetry --vdev net_virtio_user0,path=%s,packed_vq=%d,mrg_rxbuf=%d,"
                    "in_order=%d,queues=%d,server=%d --vdev net_pcap0",
                    MIN(g_get_num_processors(), 64) - 1, sends ? "a" : "b", features.packed,
                    features.mergeable, features.in_order, features.pairs, features.server);
    for (int pair = 0; pair < features.pairs; pair++)
        g_string_append_printf(command, sends ? ",rx_pcap=in%d.pcap" : ",tx_pcap=out%d.pcap", pair);
    g_string_append_printf(command,
                           " -- -i --no-mlockall --no-flush-rx --disable-link-check --rxq=%d "
                           "--txq=%d --total-num-mbufs=6000 --mbuf-size=%d",
                           features.pairs, features.pairs, needs_large_buffers ? 9400 : 2176);
    return start_program(command->str);
}

static void run(Process *testpmd, const char *command)
{
    GError *error = NULL;

    console_run(testpmd, &error, "%s", command);
    assert_no_error(error);
}

static void await_prompt(Process *testpmd)
{
    GError *error = NULL;

    console_await_prompt(testpmd, &error);
    assert_no_error(error);
}

static gboolean has_sent(Process *testpmd, guint64 packets)
{
    struct console_totals totals = {0};
    GError *error = NULL;

    console_read_totals(testpmd, &totals, &error);
    assert_no_error(error);
    return totals.tx_packets >= packets;
}

static gboolean is_asleep(const Process *daemon)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process_pid(daemon));
    g_autofree char *status = NULL;

    assert_true(g_file_get_contents(path, &status, NULL, NULL));
    return strstr(status, "(sleeping)") != NULL;
}

static void transfer(Process *sender, Process *receiver, int pairs)
{
    run(receiver, "clear port stats all");
    run(receiver, "start");
    run(sender, "set fwd io retry");
    run(sender, "set burst tx delay 10 retry 1000000");
    run(sender, "start");
    AWAIT(has_sent(receiver, (guint64)pairs * FRAMES));
    run(sender, "stop");
    run(receiver, "stop");
    for (int pair = 0; pair < pairs; pair++)
        compare_capture(pair);
}

static void transfer_once(const Process *daemon, struct features from, struct features to)
{
    Process *sender = start_testpmd(from, TRUE), *receiver = start_testpmd(to, FALSE);

    print_message("packed_vq=%d mrg_rxbuf=%d in_order=%d queues=%d\n", from.packed, from.mergeable,
                  from.in_order, from.pairs);
    await_prompt(sender);
    await_prompt(receiver);
    /* testpmd awaits no reply when it enables a pair. Until the daemon has read that request, it
     * rightly sends the pair's frames to the first. It sleeps only when it has read them all. */
    if (to.pairs > 1)
        AWAIT(is_asleep(daemon));
    transfer(sender, receiver, from.pairs);
    kill_program(sender);
    kill_program(receiver);
}

static Process *start_server(void)
{
    Process *daemon = start_daemon("--socket a --socket b");

    expect_output(daemon, "b: listening");
    write_capture(0);
    write_capture(1);
    return daemon;
}

static void every_combination_of_features(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_server();

    for (int bits = 0; bits < 8; bits++) {
        struct features features = {bits >> 2, bits >> 1 & 1, bits & 1, .pairs = 1};

        transfer_once(daemon, features, features);
    }
    stop_daemon(daemon, "b: total in 0 packets, out 12000 packets, 0 dropped");
}

static void two_queue_pairs_between_layouts(void **state G_GNUC_UNUSED)
{
    const struct features split = {.mergeable = 1, .pairs = 2};
    const struct features packed = {.packed = 1, .mergeable = 1, .in_order = 1, .pairs = 2};
    Process *daemon = start_server();

    transfer_once(daemon, split, packed);
    transfer_once(daemon, packed, split);
    stop_daemon(daemon, "b: total in 0 packets, out 6000 packets, 0 dropped");
}

static gboolean link_is(Process *testpmd, const char *status)
{
    g_autofree char *answer = console_ask(testpmd, "show port info 0", NULL);

    assert_non_null(answer);
    return strstr(answer, status) != NULL;
}

static void reconnect_with(struct features features)
{
    Process *ends[] = {start_testpmd(features, TRUE), start_testpmd(features, FALSE)};

    for (int life = 0; life < 2; life++) {
        Process *daemon = start_daemon("--client --socket a --socket b");

        for (int i = 0; i < 2; i++) {
            if (life == 0)
                await_prompt(ends[i]);
            AWAIT(link_is(ends[i], "Link status: up"));
            run(ends[i], "port stop 1"); /* rewinds the capture files */
            run(ends[i], "port start 1");
        }
        transfer(ends[0], ends[1], features.pairs);
        kill_program(daemon);
        for (int i = 0; i < 2; i++)
            AWAIT(link_is(ends[i], "Link status: down"));
    }
    kill_program(ends[0]);
    kill_program(ends[1]);
}

static void killed_client_reconnects(void **state G_GNUC_UNUSED)
{
    write_capture(0);
    for (int packed = 0; packed <= 1; packed++) {
        reconnect_with((struct features){packed, .mergeable = 1, .pairs = 1, .server = 1});
        assert_true(remove("a") == 0 && remove("b") == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(every_combination_of_features),
        TEST_IN_FOLDER(two_queue_pairs_between_layouts),
        TEST_IN_FOLDER(killed_client_reconnects),
    };
    g_autofree char *testpmd = g_find_program_in_path("dpdk-testpmd");

    if (!testpmd) {
        puts("skipped: dpdk-testpmd is not installed");
        return SKIPPED;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
