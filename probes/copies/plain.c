/* SPDX-License-Identifier: BSD-3-Clause */
__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
    memcpy(to, from, n);
}
