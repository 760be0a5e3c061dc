/* SPDX-License-Identifier: BSD-3-Clause */
__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
#ifdef EXPECTED /* both guards, by hand; the asms keep the calls apart */
    if (n == TOP) {
        memcpy(to, from, TOP);
        __asm__ volatile("# first");
        return;
    }
    if (n == SECOND) {
        memcpy(to, from, SECOND);
        __asm__ volatile("# second");
        return;
    }
#endif
    memcpy(to, from, n);
}
