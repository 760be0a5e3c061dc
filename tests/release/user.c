/* SPDX-License-Identifier: BSD-3-Clause */
/* Uses all that the headers of release 0.1.0 offered, with the types that it had there. */
#include <guest_memory.h>
#include <packet.h>
#include <pktcpy.h>
#include <pktpgo.h>
#include <pool.h>
#include <vhost.h>
#include <vhost_burst.h>
#include <vhost_user.h>

#include <string.h>

#define HAS_TYPE(value, type)                                                                      \
    _Static_assert(__builtin_types_compatible_p(__typeof__(value), type), #value " has changed")
#define AT_LEAST(limit, value) _Static_assert((limit) >= (value), #limit " has shrunk")
#define MEMBER(tag, name, type) HAS_TYPE(((struct tag *)0)->name, type)
#define INLINE(result, name, ...) HAS_TYPE(name, result(__VA_ARGS__))
/* The pointer makes the linker look for it. */
#define LINKED(result, name, ...)                                                                  \
    INLINE(result, name, __VA_ARGS__);                                                             \
    __typeof__(name) *const kept_##name = name

typedef struct packet Packet;
typedef struct pool Pool;
typedef struct pool_cache Cache;
typedef struct guest_memory Memory;
typedef struct guest_region Region;
typedef struct vhost_device Device;
typedef struct vhost_queue Queue;
typedef struct vhost_user_port Port;

INLINE(void, pktpgo_profile_begin, void);
INLINE(void, pktpgo_profile_end, void);

MEMBER(packet, next, Packet *);
MEMBER(packet, length, uint32_t);
MEMBER(packet, frame_length, uint32_t);
MEMBER(packet, data, uint8_t[PACKET_DATA_SIZE]);
MEMBER(pool_cache, pool, Pool *);
MEMBER(pool_cache, count, size_t);
MEMBER(pool_cache, packets, Packet *[POOL_CACHE_SIZE]);
LINKED(Pool *, pool_create, uint32_t);
LINKED(void, pool_destroy, Pool *);
LINKED(uint32_t, pool_available, const Pool *);
LINKED(void, pool_cache_init, Cache *, Pool *);
LINKED(void, pool_cache_drain, Cache *);
LINKED(void, pool_put_frames, Cache *, Packet *const *, size_t);
LINKED(bool, pool_refill, Cache *, size_t);
LINKED(bool, pool_refill_and_get, Cache *, Packet **, size_t);
LINKED(void, pool_flush_and_put, Cache *, Packet *const *, size_t);
INLINE(bool, pool_get, Cache *, Packet **, size_t);
INLINE(bool, pool_stock, Cache *, size_t);
INLINE(Packet *const *, pool_peek, const Cache *, size_t);
INLINE(void, pool_take_peeked, Cache *, size_t);
INLINE(void, pool_put, Cache *, Packet *const *, size_t);

MEMBER(guest_region, guest_address, uint64_t);
MEMBER(guest_region, user_address, uint64_t);
MEMBER(guest_region, size, uint64_t);
MEMBER(guest_region, host, uint8_t *);
MEMBER(guest_memory, count, unsigned);
MEMBER(guest_memory, regions, Region[GUEST_MEMORY_MAX_REGIONS]);
LINKED(const char *, guest_memory_add, Memory *, const Region *);
LINKED(const Region *, guest_memory_find, const Memory *, uint64_t);
LINKED(void *, guest_memory_map_user, const Memory *, uint64_t, uint64_t);
LINKED(uint64_t, guest_memory_address_of, const Memory *, const void *);

MEMBER(vhost_ring_addresses, descriptors, uint64_t);
MEMBER(vhost_ring_addresses, driver_area, uint64_t);
MEMBER(vhost_ring_addresses, device_area, uint64_t);
MEMBER(vhost_ring_addresses, log_address, uint64_t);
MEMBER(vhost_ring_addresses, log_writes, bool);
LINKED(Device *, vhost_device_create, unsigned);
LINKED(void, vhost_device_destroy, Device *);
LINKED(void, vhost_device_reset, Device *);
LINKED(bool, vhost_device_set_features, Device *, uint64_t);
LINKED(bool, vhost_device_set_memory, Device *, const Memory *);
LINKED(void, vhost_device_set_log, Device *, uint8_t *, uint64_t);
LINKED(bool, vhost_device_break, Device *, const char *, ...);
LINKED(const char *, vhost_device_fault, const Device *);
LINKED(Queue *, vhost_device_queue, Device *, unsigned);
LINKED(bool, vhost_queue_set_size, Queue *, uint32_t);
LINKED(bool, vhost_queue_set_addresses, Queue *, const struct vhost_ring_addresses *);
LINKED(bool, vhost_queue_set_base, Queue *, uint32_t);
LINKED(uint32_t, vhost_queue_base, const Queue *);
LINKED(void, vhost_queue_set_call, Queue *, int);
LINKED(bool, vhost_queue_is_configured, const Queue *);
LINKED(bool, vhost_queue_is_running, const Queue *);
LINKED(bool, vhost_queue_start, Queue *);
LINKED(void, vhost_queue_stop, Queue *);
LINKED(bool, vhost_queue_enable_kicks, Queue *);
LINKED(void, vhost_queue_disable_kicks, Queue *);

MEMBER(vhost_counters, packets, uint64_t);
MEMBER(vhost_counters, bytes, uint64_t);
MEMBER(vhost_counters, drops, uint64_t);
MEMBER(vhost_link, from, Queue *);
MEMBER(vhost_link, to, Queue *);
MEMBER(vhost_link, held, unsigned);
MEMBER(vhost_link, halvings, unsigned);
MEMBER(vhost_link, frames, Packet *[VHOST_BURST]);
LINKED(unsigned, vhost_dequeue, Queue *, Cache *, Packet **, unsigned);
LINKED(unsigned, vhost_enqueue, Queue *, Packet *const *, unsigned);
LINKED(struct vhost_counters, vhost_queue_counters, const Queue *);
INLINE(unsigned, vhost_halvings, uint64_t, uint64_t);
LINKED(unsigned, vhost_forward, struct vhost_link *, Cache *);
LINKED(unsigned, vhost_link_discard, struct vhost_link *, Cache *);

MEMBER(vhost_user_config, path, const char *);
MEMBER(vhost_user_config, client, bool);
MEMBER(vhost_user_config, mode, mode_t);
MEMBER(vhost_user_config, queue_pairs, unsigned);
MEMBER(vhost_user_config, sigio, bool);
MEMBER(vhost_user_config, log, void (*)(const char *, const char *));
LINKED(Port *, vhost_user_open, const struct vhost_user_config *, const char **);
LINKED(void, vhost_user_close, Port *);
LINKED(bool, vhost_user_service, Port *);
LINKED(int, vhost_user_fd, const Port *);
LINKED(bool, vhost_user_is_connected, const Port *);
LINKED(Device *, vhost_user_device, const Port *);
LINKED(int, vhost_user_kick_fd, const Port *, unsigned);

AT_LEAST(PACKET_DATA_SIZE, 2048);
AT_LEAST(POOL_MAX_PACKETS, 16777216);
AT_LEAST(POOL_BATCH, 256);
AT_LEAST(GUEST_MEMORY_MAX_REGIONS, 32);
AT_LEAST(VHOST_MAX_QUEUE_PAIRS, 16);
AT_LEAST(VHOST_MAX_QUEUE_SIZE, 32768);
AT_LEAST(VHOST_BURST, 32);
AT_LEAST(VHOST_MAX_FRAME, 65550);
_Static_assert(VHOST_RX_QUEUE(1) == 2 && VHOST_TX_QUEUE(1) == 3 && VHOST_LOG_PAGE_SIZE == 4096 &&
                   (VHOST_SUPPORTED_FEATURES & VHOST_FEATURE(VHOST_LOG_ALL_BIT)) != 0,
               "a number of the protocol has changed");
const size_t settings[] = {CACHE_LINE,   VHOST_STEP_BYTES,  VHOST_USER_STALL_SECONDS,
                           PKTCPY_WIDTH, PKTCPY_INLINE_MAX, PKTCPY_FILL_INLINE_MAX};

int main(void)
{
    static char from[1600], to[1600];
    memset(from, 7, sizeof from);
    pktpgo_profile_begin();
    const bool returned = pktcpy(to, from, 60) == to &&
                          pktcpy_dispatch(to + 60, from, 70) == to + 60 &&
                          pktcpy_stream(to + 130, from, 270) == to + 130 &&
                          pktcpy_between(to + 400, from, 100, 65, 128) == to + 400 &&
                          pktcpy_unrolled(to + 500, from, 1000) == to + 500 &&
                          pktcpy_fill(to + 1500, 7, 100) == to + 1500;
    pktpgo_profile_end();
    return !returned || memcmp(to, from, sizeof to) != 0;
}
