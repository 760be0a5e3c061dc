/* SPDX-License-Identifier: BSD-3-Clause */
/* The vhost-user messages that this back end knows, as they are on the wire, in host byte order. */
#ifndef VHOST_USER_PROTOCOL_H
#define VHOST_USER_PROTOCOL_H

#include <stdint.h>

enum vhost_user_request {
    VHOST_USER_GET_FEATURES = 1,
    VHOST_USER_SET_FEATURES = 2,
    VHOST_USER_SET_OWNER = 3,
    VHOST_USER_RESET_OWNER = 4,
    VHOST_USER_SET_MEM_TABLE = 5,
    VHOST_USER_SET_LOG_BASE = 6,
    VHOST_USER_SET_LOG_FD = 7,
    VHOST_USER_SET_VRING_NUM = 8,
    VHOST_USER_SET_VRING_ADDR = 9,
    VHOST_USER_SET_VRING_BASE = 10,
    VHOST_USER_GET_VRING_BASE = 11,
    VHOST_USER_SET_VRING_KICK = 12,
    VHOST_USER_SET_VRING_CALL = 13,
    VHOST_USER_SET_VRING_ERR = 14,
    VHOST_USER_GET_PROTOCOL_FEATURES = 15,
    VHOST_USER_SET_PROTOCOL_FEATURES = 16,
    VHOST_USER_GET_QUEUE_NUM = 17,
    VHOST_USER_SET_VRING_ENABLE = 18,
};

/* Header flags. */
#define VHOST_USER_VERSION_MASK 0x3u
#define VHOST_USER_VERSION 0x1u
#define VHOST_USER_REPLY 0x4u
#define VHOST_USER_NEED_REPLY 0x8u

/* Among the virtio features: protocol features exist, and rings start out disabled. */
#define VHOST_USER_HAS_PROTOCOL_FEATURES (UINT64_C(1) << 30)

#define VHOST_USER_PROTOCOL_MQ (UINT64_C(1) << 0)
#define VHOST_USER_PROTOCOL_LOG_SHMFD (UINT64_C(1) << 1)
#define VHOST_USER_PROTOCOL_REPLY_ACK (UINT64_C(1) << 3)

/* Set beside the ring number in SET_VRING_KICK, _CALL and _ERR. */
#define VHOST_USER_RING_NO_FD 0x100u

/* The one flag of SET_VRING_ADDR. */
#define VHOST_USER_RING_LOG 0x1u

#define VHOST_USER_MAX_REGIONS 8

struct vhost_user_header {
    uint32_t request;
    uint32_t flags;
    uint32_t size; /* of the payload */
};

struct vhost_user_ring_state {
    uint32_t index;
    uint32_t value;
};

struct vhost_user_ring_addresses {
    uint32_t index;
    uint32_t flags;
    uint64_t descriptors;
    uint64_t used;
    uint64_t available;
    uint64_t log;
};

struct vhost_user_region {
    uint64_t guest_address;
    uint64_t size;
    uint64_t user_address;
    uint64_t file_offset;
};

struct vhost_user_memory {
    uint32_t count;
    uint32_t padding;
    struct vhost_user_region regions[VHOST_USER_MAX_REGIONS];
};

struct vhost_user_log {
    uint64_t size;
    uint64_t file_offset;
};

union vhost_user_payload {
    uint64_t number;
    struct vhost_user_ring_state state;
    struct vhost_user_ring_addresses addresses;
    struct vhost_user_memory memory;
    struct vhost_user_log log;
};

#endif
