/* SPDX-License-Identifier: BSD-3-Clause */
/* The table of guest memory regions. */
#include "guest_memory.h"

#include <stdbool.h>
#include <stddef.h>

static bool overlap(const struct guest_region *a, const struct guest_region *b)
{
    return a->guest_address < b->guest_address + b->size &&
           b->guest_address < a->guest_address + a->size;
}

const char *guest_memory_add(struct guest_memory *memory, const struct guest_region *region)
{
    if (memory->count == GUEST_MEMORY_MAX_REGIONS)
        return "there are too many memory regions";
    if (region->size == 0)
        return "a memory region is empty";
    if (region->size > UINT64_MAX - region->guest_address ||
        region->size > UINT64_MAX - region->user_address)
        return "a memory region wraps round the address space";
    for (unsigned i = 0; i < memory->count; i++)
        if (overlap(&memory->regions[i], region))
            return "two memory regions overlap";
    memory->regions[memory->count++] = *region;
    return NULL;
}

const struct guest_region *guest_memory_find(const struct guest_memory *memory, uint64_t address)
{
    for (unsigned i = 0; i < memory->count; i++)
        if (address - memory->regions[i].guest_address < memory->regions[i].size)
            return &memory->regions[i];
    return NULL;
}

void *guest_memory_map_user(const struct guest_memory *memory, uint64_t address, uint64_t size)
{
    for (unsigned i = 0; i < memory->count; i++) {
        const struct guest_region *region = &memory->regions[i];
        uint64_t offset = address - region->user_address;

        if (offset < region->size && size <= region->size - offset)
            return region->host + offset;
    }
    return NULL;
}

uint64_t guest_memory_address_of(const struct guest_memory *memory, const void *host)
{
    for (unsigned i = 0; i < memory->count; i++) {
        uint64_t offset = (uintptr_t)host - (uintptr_t)memory->regions[i].host;

        if (offset < memory->regions[i].size)
            return memory->regions[i].guest_address + offset;
    }
    return 0;
}
