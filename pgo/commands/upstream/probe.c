/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/probe.h"

#define MOSTLY_60 {{60, 99}, {1500, 1}}
#define MOSTLY_64 {{64, 99}, {1500, 1}}

#define SINKING_CAUSE                                                                              \
    "In Clang 22, -mllvm -print-changed shows SimplifyCFG sinking the two llvm.memcpy calls into " \
    "one whose length is a select, and InstCombine folding that select to n."

const Probe PROBES[] = {
    {
        .name = "fast-path-folded",
        .copy = "fast-path",
        .sizes = MOSTLY_60,
        .title = "A fast path for memcpy of {top} bytes is folded into the libc call",
        .problem = "The source tests for n == {top} so that this size is copied by inline moves. "
                   "The compiler merges the two arms, and every size calls memcpy. No profile is "
                   "needed to see it.",
        .wish = "The constant-size copy stays apart, as it does when an empty asm follows it.",
        .clang = {"llvm:transforms", SINKING_CAUSE},
    },
    {
        .name = "own-guard-folded",
        .copy = "nonzero",
        .sizes = MOSTLY_64,
        .title = "PGO's guard on a memcpy of {top} bytes is lost under if (n != 0)",
        .problem = "The profile makes the compiler specialise the copy for {top} bytes. If the "
                   "copy stands under a test for zero, that guard is missing from the final code.",
        .wish = "The guard survives, as it does without the test.",
        .clang = {"llvm:transforms",
                  "-Rpass=pgo-memop-opt still reports the specialisation. " SINKING_CAUSE},
    },
    {
        .name = "odd-size",
        .copy = "one-guard",
        .check = "dominant-size",
        .sizes = MOSTLY_60,
        .kind = PROBE_REQUEST,
        .title = "Specialise memcpy for a dominant size that is no power of two, such as {top}",
        .problem = "A dominant size of 64 gets a guard and inline moves from the profile, and one "
                   "of {top} gets neither. Such sizes are common in networking: the smallest "
                   "Ethernet frame has 60 bytes without its checksum.",
        .wish = "Could the most frequent exact sizes be recorded and used, perhaps under an "
                "option?",
        .clang = {"PGO", "InstrProfGetRangeRepValue in InstrProfData.inc keeps only 0 to 8 and "
                         "the powers of two up to 512 exactly, and PGOMemOPSizeOpt skips every "
                         "value that stands for a range."},
    },
    {
        .name = "context-sizes",
        .copy = "contexts",
        .sizes = MOSTLY_64,
        .only = &CLANG_FAMILY,
        .title = "memcpy sizes in a context-sensitive profile are recorded and not used",
        .problem = "A helper is inlined three times, and each copy has its own dominant size. "
                   "-fcs-profile-generate records the three histograms, as llvm-profdata shows "
                   "below, but the build that uses them guards none.",
        .wish = "Each copy gets a guard on its own size, as it does if the helper is "
                "always_inline.",
        .clang = {"PGO", "PGOMemOPSizeOpt is part of the function simplification pipeline, which "
                         "appears to be over by the time that the context-sensitive profile is "
                         "read."},
    },
    {
        .name = "fortify",
        .copy = "plain",
        .sizes = MOSTLY_64,
        .title = "memcpy loses its size profile under _FORTIFY_SOURCE",
        .problem = "With _FORTIFY_SOURCE, a dominant size of {top} gets no guard, and nothing "
                   "says so. The size of the destination is unknown here, so the final code has "
                   "no check either: the optimisation is lost for no gain in safety.",
        .wish = "The same code as without _FORTIFY_SOURCE.",
        .gcc = {"gcov-profile", "interesting_stringop_to_profile_p in value-prof.cc does not list "
                                "BUILT_IN_MEMCPY_CHK, which glibc's header turns the call into."},
        .clang = {"PGO", "PGOMemOPSizeOpt visits the memory intrinsics, memcmp and bcmp. glibc's "
                         "header makes this a call of __memcpy_chk, which is none of them."},
    },
    {
        .name = "fallback-mean",
        .copy = "one-guard",
        .sizes = {{60, 99}, {9000, 1}},
        .only = &GCC_FAMILY,
        .title = "The fallback of a profiled memcpy is chosen from a mean that includes the "
                 "guarded size",
        .problem = "The profile gives {top} bytes a guard, so only copies of {second} bytes reach "
                   "the other arm. That arm is still expanded for the mean of all calls.",
        .wish = "The fallback suits the sizes that reach it. With the same guard written by hand "
                "it has its own histogram, and calls memcpy.",
        .gcc = {"gcov-profile",
                "gimple_stringops_transform in value-prof.cc leaves the HIST_TYPE_AVERAGE "
                "histogram of the remaining call as it was, and stringop_block_profile later "
                "takes the expected size from it. Subtracting the guarded calls from its sum and "
                "count should be enough."},
    },
    {
        .name = "top-size-only",
        .copy = "two-guards",
        .sizes = {{64, 55}, {32, 44}, {1500, 1}},
        .kind = PROBE_REQUEST,
        .title = "Specialise a profiled memcpy for more than its most frequent size",
        .problem = "Two sizes, {top} and {second}, make up nearly all calls. Only the first gets "
                   "a guard, though the second dominates what is left.",
        .wish = "Could the next size be tried on the calls that remain?",
        .gcc = {"gcov-profile", "The TOPN histogram has both sizes, and gimple_stringops_transform "
                                "in value-prof.cc asks it only for the most common one."},
    },
    {
        .name = "rep-movs",
        .copy = "plain",
        .sizes = {{1500, 99}, {60, 1}},
        .kind = PROBE_REQUEST,
        .title = "Keep the libc call, not rep movs, for a profiled memcpy of {top} bytes",
        .problem = "Without a profile this copy calls memcpy, which picks its method for the CPU "
                   "at run time. With a profile it becomes rep movs on every CPU.",
        .wish = "Could this tuning leave such sizes to libc?",
        .gcc = {"target", "The profile supplies an expected size, from which the tuning chooses a "
                          "strategy. -mstringop-strategy=libcall avoids it."},
    },
    {
        .name = "cold-fallback",
        .copy = "plain",
        .sizes = {{60, 1}},
        .kind = PROBE_REQUEST,
        .title = "Keep the libc call, not rep movs, for memcpy sizes that training never saw",
        .problem = "Without a profile this copy calls memcpy. Trained on {top} bytes alone, it "
                   "gets a guard, and every other size goes to rep movs. The cost below is that "
                   "of 1500 bytes after such a training.",
        .wish = "Could the fallback stay a call, which is hardly larger?",
        .gcc = {"target", "The fallback never ran, so it is optimised for size. "
                          "-mstringop-strategy=libcall avoids it."},
    },
    {
        .name = "weighted-merge",
        .copy = "plain",
        .sizes = MOSTLY_64,
        .only = &GCC_FAMILY,
        .kind = PROBE_CRASH,
        .untimed = "this is a crash, and has no cost in time",
        .title = "gcov-tool crashes on a weighted merge of value profiles",
        .problem = "gcov-tool merge -w 2,1 crashes if the profiles hold a TOPN counter, here that "
                   "of a memcpy size. The same merge works without weights.",
        .wish = "A merged profile in which the first input counts twice.",
        .gcc = {"gcov-profile", "gcov_profile_merge in libgcov-util.c applies a weight by merging "
                                "a profile with itself, which TOPN counters appear not to "
                                "survive. Profiles made with -fno-profile-values merge well."},
    },
    {
        .name = "dominant-size",
        .copy = "one-guard",
        .kind = PROBE_REQUEST,
        .title = "Specialise a profiled memcpy for a dominant size of {top}",
        .problem = "A dominant size of 64 gets a guard and inline moves from the profile. One of "
                   "{top} does not, though the compiler copies a constant {top} bytes inline.",
        .wish = "Could the limit on the size be raised?",
        .gcc = {"gcov-profile", NULL},
        .clang = {"PGO", "PGOMemOPSizeOpt skips sizes above MemOpMaxOptSize."},
    },
    {
        .name = "inline-fallback",
        .copy = "plain",
        .only = &GCC_FAMILY,
        .kind = PROBE_REQUEST,
        .needs_cost = TRUE,
        .title = "Call libc where the inline expansion of a profiled memcpy is slower",
        .problem = "With a profile of the sizes below, the copy of a variable size is expanded "
                   "inline, which measures slower than a call of memcpy.",
        .wish = "Could this tuning leave such sizes to libc?",
        .gcc = {"target", NULL},
    },
    {
        .name = "version-loss",
        .copy = "nonzero",
        .needs_cost = TRUE,
        .title = "A profiled memcpy of mostly {top} bytes is slower than with an older version",
        .problem = "From the same source and sizes, this version makes another kind of code than "
                   "the older one named in the commands, and it measures slower.",
        .wish = "Code as fast as the older version's.",
    },
    {0},
};

const Probe *probe_named(const char *name)
{
    const Probe *probe = PROBES;
    while (probe->name && !g_str_equal(probe->name, name))
        probe++;
    return probe->name ? probe : NULL;
}
