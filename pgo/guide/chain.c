/* SPDX-License-Identifier: BSD-3-Clause */
/* A cost model in CPU cycles, and a search that improves a chain by one test at a time. The model
 * takes sizes to come in random order, since a histogram cannot show bursts. */
#include "guide/chain.h"

#include <math.h>

#define MISPREDICTION 16.0
#define LIBC_CALL 6.0 /* with its own tests of the size */
#define LOOP_SET_UP 4.0
/* Code has to earn its room in the instruction cache: a hundred bytes must save 0.1 cycles. */
#define CYCLES_PER_BYTE 0.001
#define LEAST_EXACT_SHARE 0.02

enum {
    MOST_EXACT_SIZES = 8,
    MOVE = 32,
    MOST_MOVES = LARGEST_WITHOUT_LOOP / MOVE,
    LOOP_TURN = 4 * MOVE,
    SHORT_PATHS = 9, /* one for each power of two */
    LOOP_PATHS = LARGEST_INLINE_SIZE / LOOP_TURN + 1,
    PATHS = SHORT_PATHS + LOOP_PATHS,
    TEST_BYTES = 20,
    MOVE_BYTES = 12,
    CLAMP_BYTES = 12,
    LOOP_BYTES = 200
};

/* A size class runs from one of these to a later one. */
static const guint EDGES[] = {1, 2, 4, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256};

typedef struct {
    const Histogram *cells; /* each bucket is for the sizes that no candidate tells apart */
    double calls;
    GArray *candidates; /* SizeTests */
    guint most_bytes;
} Search;

static gboolean test_takes(const SizeTest *test, guint64 size)
{
    return test->low <= size && size <= test->high;
}

static gboolean test_loops(const SizeTest *test)
{
    return test->high > LARGEST_WITHOUT_LOOP;
}

/* These two follow pktcpy_between. */
static guint test_moves(const SizeTest *test)
{
    const guint width = MIN(1U << (g_bit_storage(test->low) - 1), MOVE);
    return (test->high + width - 1) / width;
}

static guint test_clamps(const SizeTest *test)
{
    const guint from_each_end = MAX(test->low / MOVE, 1);
    return test_moves(test) - MIN(test_moves(test), 2 * from_each_end);
}

guint chain_bytes(const Chain *chain)
{
    guint bytes = 0;
    for (const SizeTest *test = chain->tests; test < chain->tests + chain->count; test++)
        bytes += TEST_BYTES + (test_loops(test) ? LOOP_BYTES
                                                : test_moves(test) * MOVE_BYTES +
                                                      test_clamps(test) * CLAMP_BYTES);
    return bytes;
}

/* test is NULL for the fallback. */
static double copy_cycles(const SizeTest *test, guint64 size)
{
    if (!test)
        return LIBC_CALL + LOOP_SET_UP * (size > LARGEST_WITHOUT_LOOP) + (double)size / MOVE + 2;
    const double addressing = test->low < test->high;
    if (test_loops(test))
        return addressing + LOOP_SET_UP + (double)size / MOVE;
    return addressing + test_moves(test) + 0.5 * test_clamps(test);
}

/* Sizes with different paths through one routine make a branch in it go both ways. */
static guint path_of(const SizeTest *test, guint64 size)
{
    if (test && !test_loops(test))
        return 0;
    if (size <= LARGEST_WITHOUT_LOOP)
        return g_bit_storage(MAX(size, 1) - 1);
    return SHORT_PATHS + MIN(size, LARGEST_INLINE_SIZE) / LOOP_TURN;
}

static double sum_of(const double *shares, guint count)
{
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += shares[i];
    return sum;
}

/* The calls that leave the most usual of these paths. */
static double unusual(const double *shares, guint count)
{
    double usual = 0;
    for (guint i = 0; i < count; i++)
        usual = MAX(usual, shares[i]);
    return sum_of(shares, count) - usual;
}

/* A routine first chooses whether to loop, and then how far to go. */
static double mispredicted_within(const double *paths)
{
    const double *loops = paths + SHORT_PATHS;
    return MIN(sum_of(paths, SHORT_PATHS), sum_of(loops, LOOP_PATHS)) +
           unusual(paths, SHORT_PATHS) + unusual(loops, LOOP_PATHS);
}

/* Returns the mean cycles of a call, and sets the tests' shares. */
static double evaluate(Chain *chain, const Search *search)
{
    double paths[MOST_TESTS + 1][PATHS] = {{0}}, cycles = CYCLES_PER_BYTE * chain_bytes(chain);
    FOR_EACH(const Bucket *, cell, search->cells) {
        const double share = (double)cell->count / search->calls;
        guint at = 0;
        while (at < chain->count && !test_takes(&chain->tests[at], cell->value))
            at++;
        const SizeTest *test = at < chain->count ? &chain->tests[at] : NULL;
        paths[at][path_of(test, cell->value)] += share;
        cycles += share * (MIN(at + 1, chain->count) + copy_cycles(test, cell->value));
    }
    double arriving = 1;
    for (guint at = 0; at <= chain->count; at++) {
        const double taken = sum_of(paths[at], PATHS);
        arriving -= taken;
        cycles += MISPREDICTION * (MIN(taken, arriving) + mispredicted_within(paths[at]));
        if (at < chain->count)
            chain->tests[at].permille = (guint)lround(1000 * taken);
    }
    return cycles;
}

static Chain without(Chain chain, guint at)
{
    chain.count--;
    memmove(&chain.tests[at], &chain.tests[at + 1], (chain.count - at) * sizeof(SizeTest));
    return chain;
}

static Chain with(Chain chain, guint at, SizeTest test)
{
    memmove(&chain.tests[at + 1], &chain.tests[at], (chain.count - at) * sizeof(SizeTest));
    chain.tests[at] = test;
    chain.count++;
    return chain;
}

typedef struct {
    Chain chain;
    double cycles;
} Best;

static void consider(const Search *search, Chain chain, Best *best)
{
    const double cycles = evaluate(&chain, search);
    if (cycles < best->cycles - 1e-9 && chain_bytes(&chain) <= search->most_bytes)
        *best = (Best){chain, cycles};
}

static void consider_additions(const Search *search, Chain chain, Best *best)
{
    consider(search, chain, best);
    for (guint i = 0; i < search->candidates->len && chain.count < MOST_TESTS; i++)
        for (guint at = 0; at <= chain.count; at++)
            consider(search, with(chain, at, g_array_index(search->candidates, SizeTest, i)), best);
}

/* Adds, removes, moves or replaces a test, for as long as that helps. */
static Chain improve(const Search *search)
{
    Best best = {.cycles = G_MAXDOUBLE};
    consider(search, (Chain){0}, &best);
    for (double before = G_MAXDOUBLE; best.cycles < before;) {
        const Chain chain = best.chain;
        before = best.cycles;
        consider_additions(search, chain, &best);
        for (guint at = 0; at < chain.count; at++)
            consider_additions(search, without(chain, at), &best);
    }
    return best.chain;
}

static gboolean is_exact_candidate(const Bucket *bucket, guint rank, double calls)
{
    return rank < MOST_EXACT_SIZES && (double)bucket->count / calls >= LEAST_EXACT_SHARE &&
           bucket->value > 0 && bucket->value <= LARGEST_INLINE_SIZE;
}

static GArray *list_candidates(const Histogram *ranked, double calls)
{
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(SizeTest));
    FOR_EACH(const Bucket *, size, ranked)
        if (is_exact_candidate(size, size_index, calls))
            g_array_append_val(tests, ((SizeTest){.low = size->value, .high = size->value}));
    for (gsize low = 0; low < G_N_ELEMENTS(EDGES); low++)
        for (gsize high = low + 1; high < G_N_ELEMENTS(EDGES); high++) {
            const SizeTest test = {.low = EDGES[low], .high = EDGES[high]};
            if (test_moves(&test) <= MOST_MOVES)
                g_array_append_val(tests, test);
        }
    g_array_append_val(tests,
                       ((SizeTest){.low = LARGEST_WITHOUT_LOOP + 1, .high = LARGEST_INLINE_SIZE}));
    return tests;
}

/* A size that stands for its neighbours, which keeps the search short on wide histograms. */
static guint64 cell_of(guint64 size)
{
    if (size <= MOVE || size % MOVE == 0)
        return MIN(size, 2 * LARGEST_INLINE_SIZE);
    return MIN(size / MOVE * MOVE + MOVE / 2, 2 * LARGEST_INLINE_SIZE);
}

static const Histogram *list_cells(const Histogram *ranked, double calls)
{
    Histogram *cells = kept_list(), *exact = kept_list();
    FOR_EACH(const Bucket *, size, ranked) {
        const gboolean is_exact = is_exact_candidate(size, size_index, calls);
        guint64 value = is_exact ? size->value : cell_of(size->value);
        while (value != size->value && histogram_count(exact, value))
            value++;
        histogram_record(cells, value, size->count);
        if (is_exact)
            histogram_record(exact, value, size->count);
    }
    return histogram_ranked(cells);
}

Chain chain_choose(const Histogram *sizes, guint most_bytes)
{
    const Histogram *ranked = histogram_ranked(sizes);
    const double calls = histogram_total(sizes);
    g_autoptr(GArray) candidates = list_candidates(ranked, calls);
    return improve(&(Search){list_cells(ranked, calls), calls, candidates, most_bytes});
}
