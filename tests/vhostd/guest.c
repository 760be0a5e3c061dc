/* SPDX-License-Identifier: BSD-3-Clause */
/* The mock front end: its handshake, and a plain split-ring driver. */
#include "guest.h"

#include "fixture.h"

#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define PAGE 4096
#define NET_HEADER sizeof(struct virtio_net_hdr_mrg_rxbuf)

uint64_t guest_read_reply(struct guest *guest, enum vhost_user_request request)
{
    struct __attribute__((packed)) {
        struct vhost_user_header header;
        uint64_t payload;
    } reply;

    assert_int_equal(read(guest->socket, &reply, sizeof reply), sizeof reply);
    assert_int_equal(reply.header.request, request);
    assert_int_equal(reply.header.flags, VHOST_USER_VERSION | VHOST_USER_REPLY);
    assert_int_equal(reply.header.size, sizeof reply.payload);
    return reply.payload;
}

static uint64_t request_with_fds(struct guest *guest, enum vhost_user_request request,
                                 const void *payload, uint32_t size, const int *fds,
                                 unsigned fd_count)
{
    struct vhost_user_header header = {request, VHOST_USER_VERSION | VHOST_USER_NEED_REPLY, size};

    assert_true(wire_send(guest->socket, header, payload, fds, fd_count));
    return guest_read_reply(guest, request);
}

uint64_t guest_request(struct guest *guest, enum vhost_user_request request, const void *payload,
                       uint32_t size, int fd)
{
    return request_with_fds(guest, request, payload, size, &fd, fd >= 0);
}

static void set_number(struct guest *guest, enum vhost_user_request request, uint64_t number,
                       int fd)
{
    assert_int_equal(guest_request(guest, request, &number, sizeof number, fd), 0);
}

uint64_t guest_set_state(struct guest *guest, enum vhost_user_request request, uint32_t ring,
                         uint32_t value)
{
    const struct vhost_user_ring_state state = {ring, value};

    return guest_request(guest, request, &state, sizeof state, -1);
}

static struct vhost_user_region region_at(uint64_t offset, uint64_t end)
{
    return (struct vhost_user_region){.guest_address = GUEST_PHYSICAL_BASE + offset,
                                      .size = end - offset,
                                      .user_address = GUEST_USER_BASE + offset,
                                      .file_offset = offset};
}

void guest_send_memory_table(struct guest *guest)
{
    const int fds[] = {guest->memory_fd, guest->memory_fd};
    const struct vhost_user_memory table = {
        .count = 2,
        .regions = {region_at(0, GUEST_BUFFERS_OFFSET),
                    region_at(GUEST_BUFFERS_OFFSET, GUEST_MEMORY_BYTES)},
    };

    assert_int_equal(
        request_with_fds(guest, VHOST_USER_SET_MEM_TABLE, &table, sizeof table, fds, 2), 0);
}

static void map_memory(struct guest *guest, int fd)
{
    guest->memory_fd = fd;
    guest->memory = mmap(guest->memory, GUEST_MEMORY_BYTES, PROT_READ | PROT_WRITE,
                         MAP_SHARED | (guest->memory ? MAP_FIXED : 0), fd, 0);
    assert_true(guest->memory != MAP_FAILED);
}

void guest_move_memory(struct guest *guest)
{
    int fd = wire_memory_file(GUEST_MEMORY_BYTES);

    assert_int_equal(pwrite(fd, guest->memory, GUEST_MEMORY_BYTES, 0), GUEST_MEMORY_BYTES);
    close(guest->memory_fd);
    map_memory(guest, fd);
    guest_send_memory_table(guest);
}

static void send_ring_addresses(struct guest *guest, unsigned ring, uint32_t flags)
{
    uint64_t offset = ring * GUEST_RING_BYTES;
    const struct vhost_user_ring_addresses addresses = {
        .index = ring,
        .flags = flags,
        .descriptors = GUEST_USER_BASE + offset,
        .available = GUEST_USER_BASE + offset + PAGE,
        .used = GUEST_USER_BASE + offset + 2 * PAGE,
        .log = GUEST_PHYSICAL_BASE + offset + 2 * PAGE,
    };

    assert_int_equal(
        guest_request(guest, VHOST_USER_SET_VRING_ADDR, &addresses, sizeof addresses, -1), 0);
}

int guest_start_logging(struct guest *guest, uint64_t log_bytes)
{
    const struct vhost_user_log log = {.size = log_bytes};
    int fd = wire_memory_file(log_bytes);

    assert_int_equal(guest_request(guest, VHOST_USER_SET_LOG_BASE, &log, sizeof log, fd), 0);
    set_number(guest, VHOST_USER_SET_FEATURES, GUEST_FEATURES | VHOST_FEATURE(VHOST_LOG_ALL_BIT),
               -1);
    for (unsigned ring = 0; ring < 2 * guest->pairs; ring++)
        send_ring_addresses(guest, ring, VHOST_USER_RING_LOG);
    return fd;
}

uint64_t guest_buffer_address(unsigned ring, unsigned slot)
{
    return GUEST_PHYSICAL_BASE + GUEST_BUFFERS_OFFSET +
           (ring * GUEST_RING_SIZE + slot) * GUEST_BUFFER_BYTES;
}

static uint8_t *buffer_at(const struct guest *guest, unsigned ring, unsigned slot)
{
    return guest->memory + (guest_buffer_address(ring, slot) - GUEST_PHYSICAL_BASE);
}

void guest_publish(struct guest *guest, unsigned ring, uint16_t head)
{
    struct vring *vring = &guest->rings[ring].vring;

    vring->avail->ring[vring->avail->idx % GUEST_RING_SIZE] = head;
    __atomic_store_n(&vring->avail->idx, vring->avail->idx + 1, __ATOMIC_SEQ_CST);
    if (!(__atomic_load_n(&vring->used->flags, __ATOMIC_SEQ_CST) & VRING_USED_F_NO_NOTIFY))
        eventfd_write(guest->rings[ring].kick, 1);
}

static void start_ring(struct guest *guest, unsigned index)
{
    struct guest_ring *ring = &guest->rings[index];
    uint8_t *pages = guest->memory + index * GUEST_RING_BYTES;
    bool receives = index == VHOST_RX_QUEUE(index / 2);

    ring->vring = (struct vring){GUEST_RING_SIZE, (void *)pages, (void *)(pages + PAGE),
                                 (void *)(pages + 2 * PAGE)};
    ring->kick = eventfd(0, EFD_CLOEXEC);
    ring->call = eventfd(0, EFD_CLOEXEC);
    for (unsigned slot = 0; receives && slot < GUEST_RING_SIZE; slot++) {
        ring->vring.desc[slot] = (struct vring_desc){.addr = guest_buffer_address(index, slot),
                                                     .len = GUEST_BUFFER_BYTES,
                                                     .flags = VRING_DESC_F_WRITE};
        guest_publish(guest, index, slot);
    }
    set_number(guest, VHOST_USER_SET_VRING_CALL, index, ring->call);
    assert_int_equal(guest_set_state(guest, VHOST_USER_SET_VRING_NUM, index, GUEST_RING_SIZE), 0);
    assert_int_equal(guest_set_state(guest, VHOST_USER_SET_VRING_BASE, index, 0), 0);
    send_ring_addresses(guest, index, 0);
    set_number(guest, VHOST_USER_SET_VRING_KICK, index, ring->kick);
    assert_int_equal(guest_set_state(guest, VHOST_USER_SET_VRING_ENABLE, index, 1), 0);
}

struct guest *guest_start(int socket, unsigned pairs)
{
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    struct guest *guest = g_new0(struct guest, 1);

    assert_true(socket >= 0);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    guest->socket = socket;
    guest->pairs = pairs;
    map_memory(guest, wire_memory_file(GUEST_MEMORY_BYTES));
    set_number(guest, VHOST_USER_SET_PROTOCOL_FEATURES,
               VHOST_USER_PROTOCOL_REPLY_ACK | VHOST_USER_PROTOCOL_LOG_SHMFD, -1);
    set_number(guest, VHOST_USER_SET_FEATURES, GUEST_FEATURES, -1);
    guest_send_memory_table(guest);
    for (unsigned ring = 0; ring < 2 * pairs; ring++)
        start_ring(guest, ring);
    return guest;
}

struct guest *guest_connect(const char *path)
{
    int socket;

    AWAIT((socket = wire_connect(path)) >= 0);
    return guest_start(socket, 1);
}

void guest_free(struct guest *guest)
{
    for (unsigned ring = 0; ring < 2 * guest->pairs; ring++) {
        close(guest->rings[ring].kick);
        close(guest->rings[ring].call);
    }
    munmap(guest->memory, GUEST_MEMORY_BYTES);
    close(guest->memory_fd);
    close(guest->socket);
    g_free(guest);
}

static uint32_t frame_size(uint32_t number)
{
    return 60 + number * 97 % 1455;
}

static uint16_t used_index(const struct vring *vring)
{
    return __atomic_load_n(&vring->used->idx, __ATOMIC_ACQUIRE);
}

void guest_send(struct guest *guest, unsigned pair, uint32_t number)
{
    unsigned ring = VHOST_TX_QUEUE(pair);
    struct vring *vring = &guest->rings[ring].vring;
    unsigned slot = vring->avail->idx % GUEST_RING_SIZE;

    AWAIT((uint16_t)(vring->avail->idx - used_index(vring)) < GUEST_RING_SIZE);
    fill_frame(buffer_at(guest, ring, slot) + NET_HEADER, frame_size(number), number);
    vring->desc[slot] = (struct vring_desc){.addr = guest_buffer_address(ring, slot),
                                            .len = NET_HEADER + frame_size(number)};
    guest_publish(guest, ring, slot);
}

void guest_receive(struct guest *guest, unsigned pair, uint32_t number)
{
    unsigned index = VHOST_RX_QUEUE(pair);
    struct guest_ring *ring = &guest->rings[index];
    uint8_t expected[GUEST_BUFFER_BYTES];

    AWAIT(used_index(&ring->vring) != ring->consumed);
    struct vring_used_elem used = ring->vring.used->ring[ring->consumed++ % GUEST_RING_SIZE];
    assert_in_range(used.id, 0, GUEST_RING_SIZE - 1);
    assert_int_equal(used.len, NET_HEADER + frame_size(number));
    fill_frame(expected, frame_size(number), number);
    assert_memory_equal(buffer_at(guest, index, used.id) + NET_HEADER, expected,
                        frame_size(number));
    guest_publish(guest, index, used.id);
}

void guest_pass_frames(struct guest *from, struct guest *to, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += GUEST_RING_SIZE) {
        uint32_t end = MIN(count, first + GUEST_RING_SIZE);

        for (uint32_t number = first; number < end; number++)
            guest_send(from, 0, number);
        for (uint32_t number = first; number < end; number++)
            guest_receive(to, 0, number);
    }
}
