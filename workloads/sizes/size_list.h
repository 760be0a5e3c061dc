/* SPDX-License-Identifier: BSD-3-Clause */
/* Lists of sizes, such as "60:7, 590:4, 1514:1" or "32..256", for pktpgo, pktpgo-bench and
 * pktpgo-testpmd. It needs only libc, since the built-in subject has nothing else. */
#ifndef SIZES_SIZE_LIST_H
#define SIZES_SIZE_LIST_H

#include <stdbool.h>
#include <stdint.h>

/* Takes one size and its weight, and returns NULL or what is wrong. Both are still text: each
 * program has its own limits, and pktpgo reads 1.234 by the list's other numbers. */
typedef const char *(*size_list_add)(void *context, const char *size, const char *weight);

/* Returns NULL, or what is wrong, to be freed. A missing weight is "1". An item that starts with
 * '#' is passed on, up to the next separator, for a program that allows comments. */
char *size_list_parse(const char *list, size_list_add add, void *context);

/* Reads a whole decimal number, with nothing but white space round it. */
bool parse_number(const char *text, uint64_t *number);

#endif
