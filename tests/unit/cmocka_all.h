/* SPDX-License-Identifier: BSD-3-Clause */
/* cmocka, with the headers that it expects before it. */
#ifndef TESTS_UNIT_CMOCKA_ALL_H
#define TESTS_UNIT_CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#undef fail
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
