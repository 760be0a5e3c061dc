/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-vhostd with front ends that behave. */
#include "fixture.h"
#include "guest.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static void one_socket_loops_back_and_reports(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a --interval 1");
    struct guest *guest = guest_connect("a");
    struct pollfd interrupt = {.fd = guest->rings[VHOST_RX_QUEUE(0)].call, .events = POLLIN};

    guest_pass_frames(guest, guest, 1000);
    assert_int_equal(poll(&interrupt, 1, PATIENCE_SECONDS * 1000), 1);
    expect_output(daemon, "a: in 0\\.0*[1-9]\\d* Mpps .* out 0\\.0*[1-9]\\d* Mpps .* 0 dropped");
    stop_daemon(daemon, "a: total in 1000 packets, out 1000 packets, 0 dropped");
    assert_false(g_file_test("a", G_FILE_TEST_EXISTS));
    guest_free(guest);
}

static void bridge_joins_unequal_numbers_of_queues(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a --socket b --queues 2");
    struct guest *narrow = guest_connect("b");
    struct guest *wide = guest_start(wire_connect("a"), 2);

    assert_int_equal(guest_request(wide, VHOST_USER_GET_QUEUE_NUM, NULL, 0, -1), 2);
    guest_pass_frames(narrow, wide, 100);
    guest_pass_frames(wide, narrow, 200);
    guest_send(wide, 1, 7);
    guest_receive(narrow, 0, 7);
    stop_daemon(daemon, "a: total in 201 packets, out 100 packets, 0 dropped");
    guest_free(narrow);
    guest_free(wide);
}

static void multi_queue_is_offered_only_with_several_pairs(void **state G_GNUC_UNUSED)
{
    for (int pairs = 1; pairs <= 2; pairs++) {
        Process *daemon = start_daemon(pairs == 1 ? "--socket a --queues 1" : "--socket a");
        struct guest *guest = guest_connect("a");
        uint64_t features = guest_request(guest, VHOST_USER_GET_FEATURES, NULL, 0, -1);

        assert_int_equal(!!(features & VHOST_FEATURE(VIRTIO_NET_F_MQ)), pairs > 1);
        stop_daemon(daemon, "total");
        guest_free(guest);
    }
}

static void client_waits_and_reconnects(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--client --socket a");

    expect_output(daemon, "a: waiting for the front end");
    int listener = wire_listen("a");
    for (int round = 0; round < 3; round++) {
        struct guest *guest = guest_start(accept(listener, NULL, NULL), 1);

        guest_pass_frames(guest, guest, 100);
        guest_free(guest);
    }
    stop_daemon(daemon, "total in 300 packets, out 300 packets, 0 dropped");
    assert_true(g_file_test("a", G_FILE_TEST_EXISTS));
    close(listener);
}

static void memory_table_is_replaced_under_traffic(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a");
    struct guest *guest = guest_connect("a");

    for (int round = 0; round < 50; round++) {
        for (int i = 0; i < GUEST_RING_SIZE; i++) {
            guest_send(guest, 0, round + i);
            if (i % 16 == 8)
                guest_send_memory_table(guest);
        }
        for (int i = 0; i < GUEST_RING_SIZE; i++)
            guest_receive(guest, 0, round + i);
    }
    /* As virtio-user does it: frames wait on a disabled ring, here while the memory moves. */
    for (int enabled = 0; enabled <= 1; enabled++) {
        guest_set_state(guest, VHOST_USER_SET_VRING_ENABLE, VHOST_TX_QUEUE(0), enabled);
        guest_set_state(guest, VHOST_USER_SET_VRING_ENABLE, VHOST_RX_QUEUE(0), enabled);
        if (!enabled) {
            guest_send(guest, 0, 99);
            guest_move_memory(guest);
        }
    }
    guest_receive(guest, 0, 99);
    stop_daemon(daemon, "total in 3201 packets, out 3201 packets, 0 dropped");
    guest_free(guest);
}

static void ring_base_is_reported_even_for_unseen_rings(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a");
    struct guest *guest = guest_connect("a");

    guest_pass_frames(guest, guest, 70);
    union vhost_user_payload reply = {guest_set_state(guest, VHOST_USER_GET_VRING_BASE, 1, 0)};
    assert_int_equal(reply.state.index, 1);
    assert_int_equal(reply.state.value, 70);
    reply.number = guest_set_state(guest, VHOST_USER_GET_VRING_BASE, 5, 0);
    assert_int_equal(reply.state.index, 5);
    assert_int_equal(reply.state.value, 0);
    stop_daemon(daemon, "total");
    guest_free(guest);
}

static bool is_dirty(int log, uint64_t address)
{
    uint64_t page = address / VHOST_LOG_PAGE_SIZE;
    uint8_t byte;

    assert_int_equal(pread(log, &byte, 1, page / 8), 1);
    return byte >> page % 8 & 1;
}

static void written_pages_are_logged(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a");
    struct guest *guest = guest_connect("a");
    int log = guest_start_logging(guest, 4096);

    guest_pass_frames(guest, guest, 1);
    stop_daemon(daemon, "total in 1 packets");
    assert_true(is_dirty(log, guest_buffer_address(VHOST_RX_QUEUE(0), 0)));
    assert_true(is_dirty(log, GUEST_PHYSICAL_BASE + GUEST_RING_BYTES - 1)); /* the used ring */
    assert_false(is_dirty(log, guest_buffer_address(VHOST_RX_QUEUE(0), 2)));
    assert_false(is_dirty(log, guest_buffer_address(VHOST_TX_QUEUE(0), 0)));
    close(log);
    guest_free(guest);
}

static void message_may_arrive_byte_by_byte(void **state G_GNUC_UNUSED)
{
    const uint32_t words[] = {VHOST_USER_GET_VRING_BASE, VHOST_USER_VERSION, 8, 3, 0};
    Process *daemon = start_daemon("--socket a");
    struct guest *guest = guest_connect("a");

    for (size_t i = 0; i < sizeof words; i++) {
        assert_true(wire_send_bytes(guest->socket, (const char *)words + i, 1, NULL, 0));
        guest_pass_frames(guest, guest, 1);
    }
    union vhost_user_payload reply = {guest_read_reply(guest, VHOST_USER_GET_VRING_BASE)};
    assert_int_equal(reply.state.index, 3);
    stop_daemon(daemon, "total");
    guest_free(guest);
}

/* Each send would time out if the sender were held back for good. */
static void receiver_that_takes_nothing_causes_drops(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a --socket b");
    struct guest *sender = guest_connect("a"), *receiver = guest_connect("b");

    for (int number = 0; number < 500; number++)
        guest_send(sender, 0, number);
    AWAIT(__atomic_load_n(&sender->rings[1].vring.used->idx, __ATOMIC_ACQUIRE) == 500);
    stop_daemon(daemon, "b: total in 0 packets, out 64 packets, 436 dropped");
    guest_free(sender);
    guest_free(receiver);
}

static void frames_wait_for_a_new_front_end_to_start(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a --socket b --patience 60000");
    struct guest *sender = guest_connect("a");
    int socket = wire_connect("b");

    expect_output(daemon, "b: front end connected");
    guest_send(sender, 0, 7);
    AWAIT(__atomic_load_n(&sender->rings[1].vring.used->idx, __ATOMIC_ACQUIRE) == 1);
    struct guest *receiver = guest_start(socket, 1);
    guest_receive(receiver, 0, 7);
    stop_daemon(daemon, "b: total in 0 packets, out 1 packets, 0 dropped");
    guest_free(sender);
    guest_free(receiver);
}

/* The scheduler's totals for the process, which stand still only while it sleeps. */
static bool sleeps_for_a_while(const Process *daemon)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process_pid(daemon));
    g_autofree char *before = NULL, *after = NULL;

    assert_true(g_file_get_contents(path, &before, NULL, NULL));
    g_usleep(300 * G_TIME_SPAN_MILLISECOND);
    assert_true(g_file_get_contents(path, &after, NULL, NULL));
    return strstr(after, "(sleeping)") &&
           g_str_equal(strstr(before, "voluntary_ctxt"), strstr(after, "voluntary_ctxt"));
}

static void sleeps_when_idle_and_wakes_on_a_kick(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a");
    struct guest *guest = guest_connect("a");
    const struct vring_used *used = guest->rings[VHOST_TX_QUEUE(0)].vring.used;

    for (int round = 0; round < 2; round++) {
        AWAIT(!(__atomic_load_n(&used->flags, __ATOMIC_ACQUIRE) & VRING_USED_F_NO_NOTIFY));
        guest_pass_frames(guest, guest, 10);
    }
    guest_free(guest);
    AWAIT(sleeps_for_a_while(daemon));
    stop_daemon(daemon, "total in 20 packets");
}

static void expect_refusal(const char *arguments, const char *message)
{
    Process *daemon = start_daemon(arguments);
    g_autoptr(GError) error = NULL;

    expect_output(daemon, message);
    AWAIT(!process_lives(daemon, &error));
    assert_non_null(error);
    assert_non_null(strstr(error->message, strstr(message, "--help") ? "status 2" : "status 1"));
    kill_program(daemon);
}

static mode_t mode_of(const char *path)
{
    struct stat file;

    assert_int_equal(lstat(path, &file), 0);
    return file.st_mode;
}

static void socket_is_private_by_default(void **state G_GNUC_UNUSED)
{
    mode_t mask = umask(0);
    Process *private = start_daemon("--socket a"), *shared = start_daemon("--socket b --mode 660");

    umask(mask);
    expect_output(private, "listening");
    expect_output(shared, "listening");
    assert_int_equal(mode_of("a"), S_IFSOCK | 0600);
    assert_int_equal(mode_of("b"), S_IFSOCK | 0660);
    stop_daemon(private, "total");
    stop_daemon(shared, "total");
}

static void only_a_stale_socket_is_removed(void **state G_GNUC_UNUSED)
{
    int live = wire_listen("live");

    close(wire_listen("stale"));
    assert_true(g_file_set_contents("file", "text", -1, NULL));
    assert_int_equal(symlink("stale", "link"), 0);
    expect_refusal("--socket new --socket file", "file: it exists and is not a socket");
    expect_refusal("--socket link", "link: it exists and is not a socket");
    expect_refusal("--socket live", "live: another program is using this socket");
    assert_true(S_ISREG(mode_of("file")) && S_ISLNK(mode_of("link")) && S_ISSOCK(mode_of("live")));
    assert_false(g_file_test("new", G_FILE_TEST_EXISTS));

    Process *daemon = start_daemon("--socket stale");
    guest_free(guest_connect("stale"));
    assert_int_equal(rename("live", "stale"), 0);
    stop_daemon(daemon, "total");
    assert_true(S_ISSOCK(mode_of("stale")));
    close(live);
}

static void wrong_usage_is_explained(void **state G_GNUC_UNUSED)
{
    g_autofree char *long_path = g_strdup_printf("--socket %0200d", 0);

    expect_refusal("", "give one --socket.*\n.*--help");
    expect_refusal("--socket", "--socket needs a value\n.*--help");
    expect_refusal("--socket a --socket a", "named twice.*\n.*--help");
    expect_refusal("--socket a --socket b --socket c", "at most 2.*\n.*--help");
    expect_refusal("--socket a --queues 17", "from 1 to 16.*\n.*--help");
    expect_refusal("--socket a --cpu -1", "--cpu takes a number.*\n.*--help");
    expect_refusal("--socket a --mode 9", "octal.*\n.*--help");
    expect_refusal("--socket a --fast", "unknown option --fast\n.*--help");
    expect_refusal("--socket a --cpu 1023", "CPU 1023 is not available");
    expect_refusal("--socket missing/a", "folder does not exist");
    expect_refusal(long_path, "1 to 107 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(one_socket_loops_back_and_reports),
        TEST_IN_FOLDER(bridge_joins_unequal_numbers_of_queues),
        TEST_IN_FOLDER(multi_queue_is_offered_only_with_several_pairs),
        TEST_IN_FOLDER(client_waits_and_reconnects),
        TEST_IN_FOLDER(memory_table_is_replaced_under_traffic),
        TEST_IN_FOLDER(ring_base_is_reported_even_for_unseen_rings),
        TEST_IN_FOLDER(written_pages_are_logged),
        TEST_IN_FOLDER(message_may_arrive_byte_by_byte),
        TEST_IN_FOLDER(receiver_that_takes_nothing_causes_drops),
        TEST_IN_FOLDER(frames_wait_for_a_new_front_end_to_start),
        TEST_IN_FOLDER(sleeps_when_idle_and_wakes_on_a_kick),
        TEST_IN_FOLDER(socket_is_private_by_default),
        TEST_IN_FOLDER(only_a_stale_socket_is_removed),
        TEST_IN_FOLDER(wrong_usage_is_explained),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
