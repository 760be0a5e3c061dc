/* SPDX-License-Identifier: BSD-3-Clause */
/* Mapping and reaching the test guest's memory. */
#include "regions.h"

#include "check.h"

#include <string.h>
#include <sys/mman.h>

#define GUARD 0x10000

void memory_create(struct guest_memory *memory)
{
    const uint64_t addresses[REGION_COUNT] = {LOW_REGION, SEAM, RING_REGION};

    *memory = (struct guest_memory){0};
    for (unsigned i = 0; i < REGION_COUNT; i++) {
        uint8_t *mapping =
            mmap(NULL, REGION_SIZE + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        struct guest_region region = {addresses[i], USER_ADDRESS(addresses[i]), REGION_SIZE,
                                      mapping + GUARD};

        assert_int_equal(mprotect(region.host, REGION_SIZE, PROT_READ | PROT_WRITE), 0);
        assert_null(guest_memory_add(memory, &region));
    }
}

void memory_destroy(const struct guest_memory *memory)
{
    for (unsigned i = 0; i < REGION_COUNT; i++)
        munmap(memory->regions[i].host - GUARD, REGION_SIZE + 2 * GUARD);
}

void memory_move(struct guest_memory *memory)
{
    struct guest_memory old = *memory;

    memory_create(memory);
    for (unsigned i = 0; i < REGION_COUNT; i++)
        memcpy(memory->regions[i].host, old.regions[i].host, REGION_SIZE);
    memory_destroy(&old);
}

void *memory_at(const struct guest_memory *memory, uint64_t address)
{
    const struct guest_region *region =
        &memory->regions[(address >= SEAM) + (address >= RING_REGION)];

    return region->host + (address - region->guest_address);
}

static size_t before_seam(uint64_t address, size_t length)
{
    return address < SEAM && address + length > SEAM ? SEAM - address : length;
}

void memory_write(const struct guest_memory *memory, uint64_t address, const void *bytes,
                  size_t length)
{
    size_t first = before_seam(address, length);

    memcpy(memory_at(memory, address), bytes, first);
    memcpy(memory_at(memory, SEAM), (const uint8_t *)bytes + first, length - first);
}

void memory_read(const struct guest_memory *memory, uint64_t address, void *bytes, size_t length)
{
    size_t first = before_seam(address, length);

    memcpy(bytes, memory_at(memory, address), first);
    memcpy((uint8_t *)bytes + first, memory_at(memory, SEAM), length - first);
}
