/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-vhostd with a front end that misbehaves on one port of a bridge. Each time it must log one
 * line, leak nothing, keep the other port's front end, and serve the next connection. */
#include "fixture.h"
#include "guest.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/wait.h>
#include <unistd.h>

struct scene {
    Process *daemon;
    struct guest *bystander, *culprit;
    unsigned resources; /* with both connected */
};

/* Open descriptors, and mappings of the guests' files. */
static unsigned count_resources(const Process *daemon)
{
    g_autofree char *fd_path = g_strdup_printf("/proc/%d/fd", process_pid(daemon));
    g_autofree char *maps_path = g_strdup_printf("/proc/%d/maps", process_pid(daemon));
    g_autoptr(GDir) fds = g_dir_open(fd_path, 0, NULL);
    g_autofree char *maps = NULL;
    unsigned count = 0;

    assert_true(g_file_get_contents(maps_path, &maps, NULL, NULL));
    for (const char *at = maps; (at = strstr(at, "memfd:guest")); at++)
        count++;
    while (g_dir_read_name(fds))
        count++;
    return count;
}

static void connect_culprit(struct scene *scene)
{
    scene->culprit = guest_connect("a");
    expect_output(scene->daemon, "a: front end connected\n");
    guest_pass_frames(scene->culprit, scene->bystander, 3);
    guest_pass_frames(scene->bystander, scene->culprit, 3);
}

static struct scene open_scene(void)
{
    struct scene scene = {.daemon = start_daemon("--socket a --socket b --queues 2")};

    scene.bystander = guest_connect("b");
    connect_culprit(&scene);
    scene.resources = count_resources(scene.daemon);
    return scene;
}

static void close_scene(struct scene *scene)
{
    stop_daemon(scene->daemon, "total");
    guest_free(scene->culprit);
    guest_free(scene->bystander);
}

static void expect_stop_and_recovery(struct scene *scene, const char *reason)
{
    g_autofree char *line = read_output(scene->daemon, "\n", ANSWER_SECONDS);
    g_autofree char *pattern = g_strconcat("^pktpgo-vhostd: a: device stopped: .*", reason, NULL);

    if (!g_regex_match_simple(pattern, line, 0, 0))
        fail_msg("expected \"%s\", but the log says: %s", reason, line);
    guest_free(scene->culprit);
    AWAIT(count_resources(scene->daemon) < scene->resources);
    scene->culprit = guest_connect("a");
    g_autofree char *next = read_output(scene->daemon, "\n", ANSWER_SECONDS);
    assert_string_equal(next, "pktpgo-vhostd: a: front end connected\n");
    guest_pass_frames(scene->culprit, scene->bystander, 3);
    guest_pass_frames(scene->bystander, scene->culprit, 3);
    assert_int_equal(count_resources(scene->daemon), scene->resources);
}

struct bad_message {
    const char *reason;
    struct vhost_user_header header;
    unsigned fd_count; /* copies of the memory file */
    union vhost_user_payload payload;
};

#define REQUEST(name, size) {VHOST_USER_##name, VHOST_USER_VERSION, size}
#define TABLE(regions) REQUEST(SET_MEM_TABLE, 8 + 32 * (regions))
#define ALL GUEST_MEMORY_BYTES
#define PHYSICAL GUEST_PHYSICAL_BASE
#define USER GUEST_USER_BASE

static const struct bad_message bad_messages[] = {
    {"version 1", {VHOST_USER_GET_FEATURES, 2, 0}, 1, {0}},
    {"a reply came", {VHOST_USER_GET_FEATURES, VHOST_USER_VERSION | VHOST_USER_REPLY, 0}, 0, {0}},
    {"longer than", REQUEST(SET_FEATURES, UINT32_MAX), 2, {0}},
    {"request 0 is unknown", {0, VHOST_USER_VERSION, 0}, 0, {0}},
    {"request 19 is unknown", {19, VHOST_USER_VERSION, 8}, 3, {0}},
    {"4 bytes of payload instead of 8", REQUEST(SET_FEATURES, 4), 0, {0}},
    {"SET_FEATURES: bits 0x800 ", REQUEST(SET_FEATURES, 8), 0, {GUEST_FEATURES | 0x800}},
    {"features", REQUEST(SET_FEATURES, 8), 0, {GUEST_FEATURES | VHOST_FEATURE(34)}},
    {"SET_PROTOCOL_FEATURES: bits 0x4 ", REQUEST(SET_PROTOCOL_FEATURES, 8), 0, {4}},

    {"1 file descriptors instead of 0", REQUEST(GET_FEATURES, 0), 1, {0}},
    {"0 file descriptors instead of 1", REQUEST(SET_VRING_KICK, 8), 0, {0}},
    {"2 file descriptors instead of 1", REQUEST(SET_VRING_CALL, 8), 2, {0}},
    {"1 file descriptors instead of 0", REQUEST(SET_VRING_ERR, 8), 1, {VHOST_USER_RING_NO_FD}},
    {"1 file descriptors instead of 2", TABLE(2), 1, {.memory.count = 2}},
    {"more file descriptors", TABLE(8), WIRE_MAX_FDS, {.memory.count = 8}},

    {"no ring 4", REQUEST(SET_VRING_NUM, 8), 0, {.state = {4, 64}}},
    {"no ring 4294967295", REQUEST(GET_VRING_BASE, 8), 0, {.state = {UINT32_MAX, 0}}},
    {"no ring 200", REQUEST(SET_VRING_KICK, 8), 1, {200}},
    {"size", REQUEST(SET_VRING_NUM, 8), 0, {.state = {2, 0}}},
    {"size", REQUEST(SET_VRING_NUM, 8), 0, {.state = {2, 65536}}},
    {"run", REQUEST(SET_VRING_NUM, 8), 0, {.state = {0, 128}}},
    {"run", REQUEST(SET_VRING_BASE, 8), 0, {.state = {0, 1}}},
    {"neither 0 nor 1", REQUEST(SET_VRING_ENABLE, 8), 0, {.state = {0, 2}}},
    {"unknown flags", REQUEST(SET_VRING_ADDR, 40), 0, {.addresses.flags = 2}},
    {"memory",
     REQUEST(SET_VRING_ADDR, 40),
     0,
     {.addresses = {0, 0, USER + ALL - 16, USER, USER, 0}}},

    {"0 regions", TABLE(0), 0, {0}},
    {"too short for 2 regions", TABLE(1), 2, {.memory.count = 2}},
    {"empty", TABLE(1), 1, {.memory = {1, 0, {{PHYSICAL, 0, USER, 0}}}}},
    {"past the end", TABLE(1), 1, {.memory = {1, 0, {{PHYSICAL, ALL + 1, USER, 0}}}}},
    {"past the end", TABLE(1), 1, {.memory = {1, 0, {{PHYSICAL, 8192, USER, -UINT64_C(4096)}}}}},
    {"region 0 .*wrap", TABLE(1), 1, {.memory = {1, 0, {{-UINT64_C(4096), ALL, USER, 0}}}}},
    {"region 1 .*overlap", TABLE(2), 2, {.memory = {2, 0, {{0, ALL, USER, 0}, {4096, ALL, 0, 0}}}}},
    /* The running rings are no longer in the table. */
    {"memory", TABLE(1), 1, {.memory = {1, 0, {{PHYSICAL, ALL, 2 * (uint64_t)USER, 0}}}}},

    {"log is refused", REQUEST(SET_LOG_BASE, 16), 1, {.log = {UINT64_MAX, 4096}}},
    {"0 file descriptors instead of 1", REQUEST(SET_LOG_BASE, 16), 0, {.log = {4096, 0}}},
};

static void malformed_messages(void **state G_GNUC_UNUSED)
{
    struct scene scene = open_scene();

    for (size_t i = 0; i < G_N_ELEMENTS(bad_messages); i++) {
        const struct bad_message *bad = &bad_messages[i];
        int fds[WIRE_MAX_FDS];

        for (unsigned n = 0; n < WIRE_MAX_FDS; n++)
            fds[n] = scene.culprit->memory_fd;
        assert_true(
            wire_send(scene.culprit->socket, bad->header, &bad->payload, fds, bad->fd_count));
        expect_stop_and_recovery(&scene, bad->reason);
    }
    close_scene(&scene);
}

static void descriptor_that_is_no_memory_file(void **state G_GNUC_UNUSED)
{
    const struct vhost_user_memory table = {1, 0, {{PHYSICAL, ALL, USER, 0}}};
    struct scene scene = open_scene();

    assert_int_not_equal(guest_request(scene.culprit, VHOST_USER_SET_MEM_TABLE, &table,
                                       sizeof table, scene.culprit->socket),
                         0);
    expect_stop_and_recovery(&scene, "not a memory file");
    close_scene(&scene);
}

#define SPARE_OFFSET (ALL - GUEST_BUFFER_BYTES) /* a buffer that no running ring uses */
#define SPARE (PHYSICAL + SPARE_OFFSET)
#define NEXT VRING_DESC_F_NEXT
#define INDIRECT VRING_DESC_F_INDIRECT

enum {
    BAD_HEAD = 9
};

struct bad_buffer {
    const char *reason;
    struct vring_desc descriptor;
    union {
        struct vring_desc entry;
        struct virtio_net_hdr header;
    } spare;
};

static const struct bad_buffer bad_buffers[] = {
    {"outside the guest's memory", {PHYSICAL + ALL - 8, 100, 0, 0}, {{0}}},
    {"outside the guest's memory", {USER, 100, 0, 0}, {{0}}},
    {"outside the guest's memory", {-UINT64_C(8), 100, 0, 0}, {{0}}},
    {"loops", {SPARE, 100, NEXT, BAD_HEAD}, {{0}}},
    {"loops", {SPARE, 0, NEXT, BAD_HEAD}, {{0}}},
    {"past a ring", {SPARE, 100, NEXT, GUEST_RING_SIZE}, {{0}}},
    {"no longer than the net header", {SPARE, 12, 0, 0}, {{0}}},
    {"writable", {SPARE, 100, VRING_DESC_F_WRITE, 0}, {{0}}},
    {"indirect table .*outside", {PHYSICAL + ALL - 16, 32, INDIRECT, 0}, {{0}}},
    {"indirect table .*loops", {SPARE, 16, INDIRECT, 0}, {{SPARE, 0, NEXT, 0}}},
    {"past an indirect table", {SPARE, 16, INDIRECT, 0}, {{SPARE, 0, NEXT, 1}}},
    {"holds an indirect", {SPARE, 16, INDIRECT, 0}, {{SPARE, 16, INDIRECT, 0}}},
    {"checksum",
     {SPARE, 100, 0, 0},
     {.header = {.flags = VIRTIO_NET_HDR_F_NEEDS_CSUM, .csum_start = 80, .csum_offset = 7}}},
};

static struct vring *tx_ring(const struct scene *scene)
{
    return &scene->culprit->rings[VHOST_TX_QUEUE(0)].vring;
}

static void malformed_rings(void **state G_GNUC_UNUSED)
{
    struct scene scene = open_scene();

    for (size_t i = 0; i < G_N_ELEMENTS(bad_buffers); i++) {
        const struct bad_buffer *bad = &bad_buffers[i];

        memcpy(scene.culprit->memory + SPARE_OFFSET, &bad->spare, sizeof bad->spare);
        tx_ring(&scene)->desc[BAD_HEAD] = bad->descriptor;
        guest_publish(scene.culprit, VHOST_TX_QUEUE(0), BAD_HEAD);
        expect_stop_and_recovery(&scene, bad->reason);
    }
    guest_publish(scene.culprit, VHOST_TX_QUEUE(0), GUEST_RING_SIZE);
    expect_stop_and_recovery(&scene, "past a ring");

    tx_ring(&scene)->avail->idx += 2 * GUEST_RING_SIZE;
    guest_publish(scene.culprit, VHOST_TX_QUEUE(0), 0);
    expect_stop_and_recovery(&scene, "available index");

    /* The culprit's ring is at fault here, although the frame is the bystander's. */
    scene.culprit->rings[VHOST_RX_QUEUE(0)].vring.desc[3].addr = PHYSICAL + ALL - 8;
    guest_send(scene.bystander, 0, 0);
    expect_stop_and_recovery(&scene, "queue 0: .*outside the guest's memory");
    close_scene(&scene);
}

/* The length flips between sound and huge while the daemon reads it. Whichever it sees, it must
 * keep to that: a second read would take the copy far past the guest's memory. */
static void descriptor_that_changes_while_it_is_read(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a --socket b");

    for (int round = 0; round < 5; round++) {
        struct guest *guest = guest_connect("a");
        struct vring *ring = &guest->rings[VHOST_TX_QUEUE(0)].vring;
        volatile uint32_t *length = &ring->desc[0].len;
        struct pollfd dropped = {.fd = guest->socket, .events = POLLIN};

        ring->desc[0] = (struct vring_desc){.addr = SPARE, .len = 100};
        while (poll(&dropped, 1, 0) == 0) {
            if (ring->avail->idx == __atomic_load_n(&ring->used->idx, __ATOMIC_ACQUIRE))
                guest_publish(guest, VHOST_TX_QUEUE(0), 0);
            for (int flip = 0; flip <= 1000; flip++)
                *length = flip % 2 ? INT32_MAX : 100;
        }
        expect_output(daemon, "a: device stopped: queue 1: .*outside the guest's memory");
        guest_free(guest);
    }
    stop_daemon(daemon, "total");
}

static void stall_or_exit_in_mid_message(void **state G_GNUC_UNUSED)
{
    const struct vhost_user_header header = REQUEST(SET_VRING_KICK, 8);
    struct scene scene = open_scene();

    assert_true(wire_send_bytes(scene.culprit->socket, &header, sizeof header,
                                &scene.culprit->memory_fd, 1));
    guest_request(scene.bystander, VHOST_USER_GET_FEATURES, NULL, 0, -1);
    expect_stop_and_recovery(&scene, "stalled in the middle of a message");

    assert_true(wire_send_bytes(scene.culprit->socket, &header, 5, &scene.culprit->memory_fd, 1));
    close(scene.culprit->socket);
    scene.culprit->socket = -1;
    expect_stop_and_recovery(&scene, "left in the middle of a message");
    close_scene(&scene);
}

static void replies_never_read(void **state G_GNUC_UNUSED)
{
    const struct vhost_user_header header = REQUEST(GET_FEATURES, 0);
    struct scene scene = open_scene();

    while (wire_send(scene.culprit->socket, header, NULL, NULL, 0))
        continue;
    expect_stop_and_recovery(&scene, "does not read its replies");
    close_scene(&scene);
}

static void files_that_shrink(void **state G_GNUC_UNUSED)
{
    struct scene scene = open_scene();

    /* The rings go, then only the buffers, then the log. */
    assert_int_equal(ftruncate(scene.culprit->memory_fd, 0), 0);
    expect_stop_and_recovery(&scene, "memory file has shrunk");

    assert_int_equal(ftruncate(scene.culprit->memory_fd, GUEST_BUFFERS_OFFSET), 0);
    guest_send(scene.bystander, 0, 0);
    expect_stop_and_recovery(&scene, "memory file has shrunk");

    int log = guest_start_logging(scene.culprit, 4096);
    assert_int_equal(ftruncate(log, 0), 0);
    guest_send(scene.bystander, 0, 0);
    expect_stop_and_recovery(&scene, "log's file has shrunk");
    close(log);
    close_scene(&scene);
}

static void interrupt_that_would_block(void **state G_GNUC_UNUSED)
{
    struct scene scene = open_scene();
    int call = scene.culprit->rings[VHOST_RX_QUEUE(0)].call;
    eventfd_t pending;

    guest_request(scene.culprit, VHOST_USER_GET_FEATURES, NULL, 0, -1); /* the burst is over */
    assert_int_equal(eventfd_read(call, &pending), 0);
    assert_int_equal(eventfd_write(call, UINT64_MAX - 1), 0);
    process_signal(scene.daemon, SIGSTOP);
    assert_int_equal(fcntl(call, F_SETFL, 0), 0);
    guest_send(scene.bystander, 0, 0);
    process_signal(scene.daemon, SIGCONT);
    expect_stop_and_recovery(&scene, "blocking");
    close_scene(&scene);
}

static _Noreturn void send_until_killed(struct guest *guest)
{
    for (uint32_t number = 1;; number++)
        guest_send(guest, 0, number);
}

static void killed_in_mid_burst(void **state G_GNUC_UNUSED)
{
    Process *daemon = start_daemon("--socket a");

    expect_output(daemon, "listening");
    unsigned resources = count_resources(daemon);
    for (int round = 0; round < 10; round++) {
        struct guest *guest = guest_connect("a");
        const struct vring_used *used = guest->rings[VHOST_RX_QUEUE(0)].vring.used;

        /* This would fail on a frame that was left over from the last front end. */
        guest_pass_frames(guest, guest, 5);
        pid_t sender = fork();
        assert_true(sender >= 0);
        if (sender == 0)
            send_until_killed(guest);
        AWAIT(__atomic_load_n(&used->idx, __ATOMIC_ACQUIRE) > 5 + 6 * round);
        guest_free(guest);
        kill(sender, SIGKILL);
        waitpid(sender, NULL, 0);
        expect_output(daemon, "a: front end disconnected");
    }
    AWAIT(count_resources(daemon) == resources);
    stop_daemon(daemon, "total");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(malformed_messages),
        TEST_IN_FOLDER(descriptor_that_is_no_memory_file),
        TEST_IN_FOLDER(malformed_rings),
        TEST_IN_FOLDER(descriptor_that_changes_while_it_is_read),
        TEST_IN_FOLDER(stall_or_exit_in_mid_message),
        TEST_IN_FOLDER(replies_never_read),
        TEST_IN_FOLDER(files_that_shrink),
        TEST_IN_FOLDER(interrupt_that_would_block),
        TEST_IN_FOLDER(killed_in_mid_burst),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
