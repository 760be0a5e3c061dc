/* SPDX-License-Identifier: BSD-3-Clause */
/* Usage: app [SIZE[:WEIGHT]]... Copies packets of those sizes in turn, and checks every byte. */
#include <rte_memcpy.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MACHINE_FILE
#define MACHINE_FILE 0
#endif

enum {
    PACKETS = 4000
};

unsigned forward(char *to, const char *from, size_t size, unsigned sum);

int main(int argc, char **argv)
{
    static char from[2048], to[2048];
    unsigned sum = 0;
    rte_memcpy(to, from, (size_t)argc);
    for (int i = 0; i < PACKETS; i++) {
        const size_t size = argc > 1 ? strtoul(argv[1 + i % (argc - 1)], NULL, 10) : 64;
        memset(from, i % 100 + 1, size + 1);
        to[size] = 0;
        sum = forward(to, from, size, sum);
        if (memcmp(to, from, size) != 0 || to[size] != 0)
            return 1;
    }
    printf("%s, machine file %d\npackets %d\n", GREETING, MACHINE_FILE, PACKETS);
    return 0;
}
