/* SPDX-License-Identifier: BSD-3-Clause */
__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
#ifdef EXPECTED /* the guard, by hand; the asm keeps the two calls apart */
    if (n == TOP) {
        memcpy(to, from, TOP);
        __asm__ volatile("");
        return;
    }
#endif
    memcpy(to, from, n);
}
