/* SPDX-License-Identifier: BSD-3-Clause */
/* Checks each vhost-user request, and applies it to the device. */
#include "session.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define PROTOCOL_FEATURES                                                                          \
    (VHOST_USER_PROTOCOL_MQ | VHOST_USER_PROTOCOL_LOG_SHMFD | VHOST_USER_PROTOCOL_REPLY_ACK)

/* The data path never sees these. The front end itself asks a migrated guest to announce its
 * address, but only if the back end lists that feature. */
#define CONTROL_FEATURES                                                                           \
    (VHOST_USER_HAS_PROTOCOL_FEATURES | VHOST_FEATURE(VIRTIO_NET_F_GUEST_ANNOUNCE))

/* A request whose size, descriptors and ring number have been checked. */
struct call {
    struct session *session;
    struct message *message;
    const union vhost_user_payload *payload;
    const char *name;
    struct session_ring *ring; /* these two only if the request names a ring */
    struct vhost_queue *queue;
    union vhost_user_payload reply;
};

#define REFUSE(call, format, ...)                                                                  \
    vhost_device_break((call)->session->device, "%s: " format, (call)->name, ##__VA_ARGS__)

static void replace_fd(int *slot, int fd)
{
    if (*slot >= 0)
        close(*slot);
    *slot = fd;
}

static void unmap_regions(struct mapping **regions)
{
    for (unsigned i = 0; i < VHOST_USER_MAX_REGIONS; i++)
        mapping_destroy(regions[i]);
}

static uint64_t offered_features(const struct session *session)
{
    uint64_t features = VHOST_SUPPORTED_FEATURES | CONTROL_FEATURES;

    return session->ring_count > 2 ? features : features & ~VHOST_FEATURE(VIRTIO_NET_F_MQ);
}

static bool check_offered(const struct call *call, uint64_t offered)
{
    uint64_t surplus = call->payload->number & ~offered;

    return !surplus || REFUSE(call, "bits %#" PRIx64 " were not offered", surplus);
}

static bool get_features(struct call *call)
{
    call->reply.number = offered_features(call->session);
    return true;
}

static bool set_features(struct call *call)
{
    struct session *session = call->session;

    if (!check_offered(call, offered_features(session)))
        return false;
    session->features = call->payload->number;
    return vhost_device_set_features(session->device, session->features & ~CONTROL_FEATURES);
}

static bool get_protocol_features(struct call *call)
{
    call->reply.number = PROTOCOL_FEATURES;
    return true;
}

/* Each of them only allows requests, which we would understand anyway. */
static bool set_protocol_features(struct call *call)
{
    return check_offered(call, PROTOCOL_FEATURES);
}

static bool get_queue_num(struct call *call)
{
    call->reply.number = call->session->ring_count / 2; /* a net device counts pairs */
    return true;
}

static bool reset_owner(struct call *call)
{
    for (unsigned i = 0; i < call->session->ring_count; i++)
        call->session->rings[i].started = false;
    return true;
}

static bool map_regions(const struct call *call, struct mapping **mappings,
                        struct guest_memory *memory)
{
    for (unsigned i = 0; i < call->payload->memory.count; i++) {
        const struct vhost_user_region *wire = &call->payload->memory.regions[i];
        const char *problem;

        mappings[i] =
            mapping_create(call->message->fds[i], wire->file_offset, wire->size, &problem);
        if (mappings[i])
            problem = guest_memory_add(memory, &(struct guest_region){
                                                   .guest_address = wire->guest_address,
                                                   .user_address = wire->user_address,
                                                   .size = wire->size,
                                                   .host = mapping_data(mappings[i]),
                                               });
        if (problem)
            return REFUSE(call, "region %u is refused: %s", i, problem);
    }
    return true;
}

/* No burst runs meanwhile, so the rings move to the new table without losing a packet. */
static bool set_mem_table(struct call *call)
{
    struct session *session = call->session;
    struct mapping *mappings[VHOST_USER_MAX_REGIONS] = {0};
    struct guest_memory memory = {0};
    uint32_t count = call->payload->memory.count;

    if (count < 1 || count > VHOST_USER_MAX_REGIONS)
        return REFUSE(call, "%u regions, where 1 to %d are allowed", count, VHOST_USER_MAX_REGIONS);
    if (call->message->header.size <
        offsetof(struct vhost_user_memory, regions) + count * sizeof(struct vhost_user_region))
        return REFUSE(call, "the payload is too short for %u regions", count);
    if (!map_regions(call, mappings, &memory)) {
        unmap_regions(mappings);
        return false;
    }
    bool accepted = vhost_device_set_memory(session->device, &memory);
    unmap_regions(session->regions);
    memcpy(session->regions, mappings, sizeof mappings);
    return accepted;
}

static bool set_log_base(struct call *call)
{
    const struct vhost_user_log *wire = &call->payload->log;
    const char *problem;
    struct mapping *log =
        mapping_create(call->message->fds[0], wire->file_offset, wire->size, &problem);

    if (!log)
        return REFUSE(call, "the log is refused: %s", problem);
    vhost_device_set_log(call->session->device, mapping_data(log), wire->size);
    mapping_destroy(call->session->log);
    call->session->log = log;
    return true;
}

static bool set_vring_num(struct call *call)
{
    return vhost_queue_set_size(call->queue, call->payload->state.value);
}

static bool set_vring_addr(struct call *call)
{
    const struct vhost_user_ring_addresses *wire = &call->payload->addresses;
    const struct vhost_ring_addresses addresses = {.descriptors = wire->descriptors,
                                                   .driver_area = wire->available,
                                                   .device_area = wire->used,
                                                   .log_address = wire->log,
                                                   .log_writes = wire->flags & VHOST_USER_RING_LOG};

    if (wire->flags & ~VHOST_USER_RING_LOG)
        return REFUSE(call, "unknown flags %#x", wire->flags);
    return vhost_queue_set_addresses(call->queue, &addresses);
}

static bool set_vring_base(struct call *call)
{
    return vhost_queue_set_base(call->queue, call->payload->state.value);
}

static bool get_vring_base(struct call *call)
{
    vhost_queue_stop(call->queue);
    call->ring->started = false;
    replace_fd(&call->ring->kick_fd, -1);
    call->reply.state.index = call->payload->state.index;
    call->reply.state.value = vhost_queue_base(call->queue);
    return true;
}

static void take_event_fd(struct call *call, int *slot)
{
    replace_fd(slot, message_take_fd(call->message));
    if (*slot >= 0)
        fcntl(*slot, F_SETFL, fcntl(*slot, F_GETFL) | O_NONBLOCK);
}

static bool set_vring_kick(struct call *call)
{
    take_event_fd(call, &call->ring->kick_fd);
    call->ring->started = true;
    return true;
}

static bool set_vring_call(struct call *call)
{
    const uint64_t one = 1;

    take_event_fd(call, &call->ring->call_fd);
    vhost_queue_set_call(call->queue, call->ring->call_fd);
    /* The last interrupt may have gone to a descriptor that nobody reads any more. */
    if (call->ring->call_fd >= 0 && vhost_queue_is_running(call->queue))
        (void)!write(call->ring->call_fd, &one, sizeof one);
    return true;
}

static bool set_vring_enable(struct call *call)
{
    uint32_t value = call->payload->state.value;

    call->ring->enabled = value;
    return value <= 1 || REFUSE(call, "%u is neither 0 nor 1", value);
}

/* For SET_OWNER, which has no effect, and for descriptors that a back end need not signal:
 * we report an error by closing the connection, and front ends read the log unprompted. */
static bool acknowledge(struct call *call)
{
    (void)call;
    return true;
}

enum shape {
    NAMES_RING = 1 << 0, /* the payload starts with a ring's number */
    RING_FD = 1 << 1,    /* a ring's number, with a descriptor unless it says otherwise */
    ONE_FD = 1 << 2,
    REGION_FDS = 1 << 3, /* one descriptor for each region; the size is the least allowed */
    REPLIES = 1 << 4,
};

struct rule {
    const char *name;
    bool (*apply)(struct call *call);
    uint32_t size;
    unsigned shape;
};

#define RULE(request, apply, size, shape) [VHOST_USER_##request] = {#request, apply, size, shape}
#define NUMBER sizeof(uint64_t)
#define STATE sizeof(struct vhost_user_ring_state)

static const struct rule rules[] = {
    RULE(GET_FEATURES, get_features, 0, REPLIES),
    RULE(SET_FEATURES, set_features, NUMBER, 0),
    RULE(SET_OWNER, acknowledge, 0, 0),
    RULE(RESET_OWNER, reset_owner, 0, 0),
    RULE(SET_MEM_TABLE, set_mem_table, offsetof(struct vhost_user_memory, regions), REGION_FDS),
    RULE(SET_LOG_BASE, set_log_base, sizeof(struct vhost_user_log), ONE_FD | REPLIES),
    RULE(SET_LOG_FD, acknowledge, 0, ONE_FD),
    RULE(SET_VRING_NUM, set_vring_num, STATE, NAMES_RING),
    RULE(SET_VRING_ADDR, set_vring_addr, sizeof(struct vhost_user_ring_addresses), NAMES_RING),
    RULE(SET_VRING_BASE, set_vring_base, STATE, NAMES_RING),
    RULE(GET_VRING_BASE, get_vring_base, STATE, NAMES_RING | REPLIES),
    RULE(SET_VRING_KICK, set_vring_kick, NUMBER, RING_FD),
    RULE(SET_VRING_CALL, set_vring_call, NUMBER, RING_FD),
    RULE(SET_VRING_ERR, acknowledge, NUMBER, RING_FD),
    RULE(GET_PROTOCOL_FEATURES, get_protocol_features, 0, REPLIES),
    RULE(SET_PROTOCOL_FEATURES, set_protocol_features, NUMBER, 0),
    RULE(GET_QUEUE_NUM, get_queue_num, 0, REPLIES),
    RULE(SET_VRING_ENABLE, set_vring_enable, STATE, NAMES_RING),
};

static unsigned expected_fds(const struct rule *rule, const union vhost_user_payload *payload)
{
    if (rule->shape & REGION_FDS)
        return payload->memory.count;
    if (rule->shape & RING_FD)
        return payload->number & VHOST_USER_RING_NO_FD ? 0 : 1;
    return rule->shape & ONE_FD ? 1 : 0;
}

static bool check_shape(const struct call *call, const struct rule *rule)
{
    uint32_t size = call->message->header.size;
    unsigned fds = expected_fds(rule, call->payload);

    if (rule->shape & REGION_FDS ? size < rule->size : size != rule->size)
        return REFUSE(call, "%u bytes of payload instead of %u", size, rule->size);
    if (call->message->fd_count != fds)
        return REFUSE(call, "%u file descriptors instead of %u", call->message->fd_count, fds);
    return true;
}

static bool find_ring(struct call *call, const struct rule *rule)
{
    struct session *session = call->session;

    if (!(rule->shape & (NAMES_RING | RING_FD)))
        return true;
    uint64_t index = rule->shape & RING_FD
                         ? call->payload->number & ~(uint64_t)VHOST_USER_RING_NO_FD
                         : call->payload->state.index;
    if (index >= session->ring_count)
        return REFUSE(call, "there is no ring %" PRIu64 "; the limit on queue pairs is %u", index,
                      session->ring_count / 2);
    call->ring = &session->rings[index];
    call->queue = vhost_device_queue(session->device, index);
    return true;
}

/* Front ends differ in the order of their requests, so any request may complete a ring. */
static bool start_and_stop_rings(struct session *session)
{
    bool always_enabled = !(session->features & VHOST_USER_HAS_PROTOCOL_FEATURES);
    /* During a migration QEMU starts the rings first, and sends the log afterwards. */
    bool awaits_log = (session->features & VHOST_FEATURE(VHOST_LOG_ALL_BIT)) && !session->log;

    for (unsigned i = 0; i < session->ring_count; i++) {
        const struct session_ring *ring = &session->rings[i];
        struct vhost_queue *queue = vhost_device_queue(session->device, i);

        if (!ring->started || !(ring->enabled || always_enabled) || awaits_log)
            vhost_queue_stop(queue);
        else if (vhost_queue_is_configured(queue) && !vhost_queue_start(queue))
            return false;
    }
    return true;
}

void session_handle(struct session *session, struct message *request, int socket)
{
    uint32_t number = request->header.request;

    if (number >= sizeof rules / sizeof rules[0] || !rules[number].apply) {
        vhost_device_break(session->device, "request %u is unknown or was not offered", number);
        return;
    }
    const struct rule *rule = &rules[number];
    struct call call = {
        .session = session, .message = request, .payload = &request->payload, .name = rule->name};
    bool done = check_shape(&call, rule) && find_ring(&call, rule) && rule->apply(&call) &&
                start_and_stop_rings(session);
    bool replies = rule->shape & REPLIES;

    if (replies ? !done : !(request->header.flags & VHOST_USER_NEED_REPLY))
        return;
    if (!message_reply(request, socket, replies ? call.reply.number : !done))
        REFUSE(&call, "the front end does not read its replies");
}

static bool is_blocking(int fd)
{
    return fd >= 0 && !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

const char *session_find_fault(const struct session *session)
{
    /* This comes first, because the zeroes in a lost mapping may look like a malformed ring. */
    for (unsigned i = 0; i < VHOST_USER_MAX_REGIONS; i++)
        if (mapping_is_lost(session->regions[i]))
            return "a memory file has shrunk, or has run out of pages";
    if (mapping_is_lost(session->log))
        return "the dirty log's file has shrunk";
    for (unsigned i = 0; i < session->ring_count; i++)
        if (is_blocking(session->rings[i].call_fd) || is_blocking(session->rings[i].kick_fd))
            return "the front end has made an event descriptor blocking";
    return vhost_device_fault(session->device);
}

void session_init(struct session *session, struct vhost_device *device, unsigned queue_pairs)
{
    *session = (struct session){.device = device, .ring_count = 2 * queue_pairs};
    for (unsigned i = 0; i < session->ring_count; i++)
        session->rings[i] = (struct session_ring){.kick_fd = -1, .call_fd = -1};
}

void session_reset(struct session *session)
{
    vhost_device_reset(session->device);
    unmap_regions(session->regions);
    mapping_destroy(session->log);
    for (unsigned i = 0; i < session->ring_count; i++) {
        replace_fd(&session->rings[i].kick_fd, -1);
        replace_fd(&session->rings[i].call_fd, -1);
    }
    session_init(session, session->device, session->ring_count / 2);
}
