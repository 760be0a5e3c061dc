/* SPDX-License-Identifier: BSD-3-Clause */
__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
    if (n == TOP) {
        memcpy(to, from, TOP);
#ifdef EXPECTED /* keeps the two calls apart */
        __asm__ volatile("");
#endif
    } else {
        memcpy(to, from, n);
    }
}
