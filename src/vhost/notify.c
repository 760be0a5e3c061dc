/* SPDX-License-Identifier: BSD-3-Clause */
/* Notifications in both directions, and their suppression (virtio 1.2, 2.7.7, 2.7.10, 2.8.10).
 * Each side writes what it has done, fences, and reads what the other wants, so that at least one
 * of them sees the other's write. */
#include "notify.h"

#include "virtqueue.h"

#include <sys/eventfd.h>

static bool split_event_passed(const struct vhost_queue *queue)
{
    uint16_t event = SHARED_LOAD(&queue->available->ring[queue->size]);

    return (uint16_t)(queue->position - event - 1) < queue->unsignalled;
}

/* Positions repeat after two laps of the ring. */
static uint32_t place_in_two_laps(const struct vhost_queue *queue, uint16_t position)
{
    return packed_index(position) % queue->size + (position & PACKED_WRAP_BIT ? 0 : queue->size);
}

static bool packed_event_passed(const struct vhost_queue *queue)
{
    uint16_t flags = SHARED_ACQUIRE(&queue->driver_event->flags);

    if (flags != VRING_PACKED_EVENT_FLAG_DESC)
        return flags != VRING_PACKED_EVENT_FLAG_DISABLE;

    uint32_t event = place_in_two_laps(queue, SHARED_LOAD(&queue->driver_event->off_wrap));
    uint32_t here = place_in_two_laps(queue, queue->position);
    uint32_t two_laps = 2 * queue->size;
    return (here + two_laps - event - 1) % two_laps < queue->unsignalled;
}

static bool guest_wants_interrupt(const struct vhost_queue *queue)
{
    if (!queue->event_index)
        return !guest_is_polling(queue);
    return queue->packed ? packed_event_passed(queue) : split_event_passed(queue);
}

void interrupt_guest(const struct vhost_queue *queue)
{
    /* It fails only if the counter is full, and then an interrupt is pending anyway. */
    if (queue->call_fd >= 0)
        (void)eventfd_write(queue->call_fd, 1);
}

void notify_guest(struct vhost_queue *queue)
{
    atomic_thread_fence(memory_order_seq_cst);
    if (guest_wants_interrupt(queue))
        interrupt_guest(queue);
    queue->unsignalled = 0;
}

static void write_device_field(struct vhost_queue *queue, uint16_t *field, uint16_t value)
{
    SHARED_STORE(field, value);
    log_device_area(queue, field, sizeof(*field));
}

static void ask_for_kicks(struct vhost_queue *queue, bool wanted)
{
    if (queue->packed) {
        write_device_field(queue, &queue->device_event->flags,
                           wanted ? VRING_PACKED_EVENT_FLAG_ENABLE
                                  : VRING_PACKED_EVENT_FLAG_DISABLE);
    } else if (queue->event_index) {
        /* There is no "off": an index just behind us comes round once in 65536 buffers. */
        write_device_field(queue, &queue->used->flags, 0);
        write_device_field(queue, (uint16_t *)&queue->used->ring[queue->size],
                           wanted ? queue->position : queue->position - 1);
    } else {
        write_device_field(queue, &queue->used->flags, wanted ? 0 : VRING_USED_F_NO_NOTIFY);
    }
}

bool vhost_queue_enable_kicks(struct vhost_queue *queue)
{
    enum layout layout = queue->packed ? PACKED : SPLIT;

    if (!queue_is_usable(queue))
        return true;
    queue_settle(queue);
    ask_for_kicks(queue, true);
    atomic_thread_fence(memory_order_seq_cst);
    return !queue_poll(queue, layout, 1) || !queue_has_buffer(queue, layout);
}

void vhost_queue_disable_kicks(struct vhost_queue *queue)
{
    if (queue_is_usable(queue))
        ask_for_kicks(queue, false);
}
