/* SPDX-License-Identifier: BSD-3-Clause */
/* A cost model in CPU cycles, and a search that improves a chain by one step at a time. The model
 * takes sizes to come in random order, since a histogram cannot show bursts. */
#include "guide/chain.h"

#include "sites/counts.h"

#include <string.h>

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
    GArray *cells;      /* Bins, each for the sizes that no candidate tells apart */
    GArray *candidates; /* Steps */
    guint most_bytes;
} Search;

static gboolean step_takes(const Step *step, guint64 size)
{
    return step->low <= size && size <= step->high;
}

static gboolean step_loops(const Step *step)
{
    return step->high > LARGEST_WITHOUT_LOOP;
}

/* These two follow pktcpy_between. */
static guint step_moves(const Step *step)
{
    const guint width = MIN(1U << (g_bit_storage(step->low) - 1), MOVE);
    return (step->high + width - 1) / width;
}

static guint step_clamps(const Step *step)
{
    const guint from_each_end = MAX(step->low / MOVE, 1);
    return step_moves(step) - MIN(step_moves(step), 2 * from_each_end);
}

guint chain_bytes(const Chain *chain)
{
    guint bytes = 0;
    for (const Step *step = chain->steps; step < chain->steps + chain->count; step++)
        bytes += TEST_BYTES + (step_loops(step) ? LOOP_BYTES
                                                : step_moves(step) * MOVE_BYTES +
                                                      step_clamps(step) * CLAMP_BYTES);
    return bytes;
}

/* step is NULL for the fallback. */
static double copy_cycles(const Step *step, guint64 size)
{
    if (!step)
        return LIBC_CALL + LOOP_SET_UP * (size > LARGEST_WITHOUT_LOOP) + (double)size / MOVE + 2;
    const double addressing = step->low < step->high;
    if (step_loops(step))
        return addressing + LOOP_SET_UP + (double)size / MOVE;
    return addressing + step_moves(step) + 0.5 * step_clamps(step);
}

/* Sizes with different paths through one routine make a branch in it go both ways. */
static guint path_of(const Step *step, guint64 size)
{
    if (step && !step_loops(step))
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

/* Returns the mean cycles of a call, and sets the steps' shares. */
static double evaluate(Chain *chain, const GArray *cells)
{
    double paths[MOST_STEPS + 1][PATHS] = {{0}}, cycles = CYCLES_PER_BYTE * chain_bytes(chain);
    for (guint i = 0; i < cells->len; i++) {
        const Bin *cell = &g_array_index(cells, Bin, i);
        guint at = 0;
        while (at < chain->count && !step_takes(&chain->steps[at], cell->value))
            at++;
        const Step *step = at < chain->count ? &chain->steps[at] : NULL;
        paths[at][path_of(step, cell->value)] += cell->share;
        cycles += cell->share * (MIN(at + 1, chain->count) + copy_cycles(step, cell->value));
    }
    double arriving = 1;
    for (guint at = 0; at <= chain->count; at++) {
        const double taken = sum_of(paths[at], PATHS);
        arriving -= taken;
        cycles += MISPREDICTION * (MIN(taken, arriving) + mispredicted_within(paths[at]));
        if (at < chain->count)
            chain->steps[at].share = taken;
    }
    return cycles;
}

static Chain without(Chain chain, guint at)
{
    chain.count--;
    memmove(&chain.steps[at], &chain.steps[at + 1], (chain.count - at) * sizeof(Step));
    return chain;
}

static Chain with(Chain chain, guint at, Step step)
{
    memmove(&chain.steps[at + 1], &chain.steps[at], (chain.count - at) * sizeof(Step));
    chain.steps[at] = step;
    chain.count++;
    return chain;
}

typedef struct {
    Chain chain;
    double cycles;
} Best;

static void consider(const Search *search, Chain chain, Best *best)
{
    const double cycles = evaluate(&chain, search->cells);
    if (cycles < best->cycles - 1e-9 && chain_bytes(&chain) <= search->most_bytes)
        *best = (Best){chain, cycles};
}

static void consider_additions(const Search *search, Chain chain, Best *best)
{
    consider(search, chain, best);
    for (guint i = 0; i < search->candidates->len && chain.count < MOST_STEPS; i++)
        for (guint at = 0; at <= chain.count; at++)
            consider(search, with(chain, at, g_array_index(search->candidates, Step, i)), best);
}

/* Adds, removes, moves or replaces a step, for as long as that helps. */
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

static gboolean is_exact_candidate(const GArray *bins, guint rank)
{
    const Bin *bin = &g_array_index(bins, Bin, rank);
    return rank < MOST_EXACT_SIZES && bin->share >= LEAST_EXACT_SHARE && bin->value > 0 &&
           bin->value <= LARGEST_INLINE_SIZE;
}

static GArray *list_candidates(const GArray *bins)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (guint i = 0; i < bins->len; i++) {
        const guint size = (guint)g_array_index(bins, Bin, i).value;
        if (is_exact_candidate(bins, i))
            g_array_append_val(steps, ((Step){size, size, 0}));
    }
    for (gsize low = 0; low < G_N_ELEMENTS(EDGES); low++)
        for (gsize high = low + 1; high < G_N_ELEMENTS(EDGES); high++) {
            const Step step = {EDGES[low], EDGES[high], 0};
            if (step_moves(&step) <= MOST_MOVES)
                g_array_append_val(steps, step);
        }
    g_array_append_val(steps, ((Step){LARGEST_WITHOUT_LOOP + 1, LARGEST_INLINE_SIZE, 0}));
    return steps;
}

/* A size that stands for its neighbours, which keeps the search short on wide histograms. */
static guint64 cell_of(guint64 size)
{
    if (size <= MOVE || size % MOVE == 0)
        return MIN(size, 2 * LARGEST_INLINE_SIZE);
    return MIN(size / MOVE * MOVE + MOVE / 2, 2 * LARGEST_INLINE_SIZE);
}

static GArray *list_cells(const GArray *bins)
{
    g_autoptr(json_t) cells = json_object();
    g_autoptr(json_t) exact = json_object();
    for (guint i = 0; i < bins->len; i++) {
        const Bin *bin = &g_array_index(bins, Bin, i);
        guint64 value = is_exact_candidate(bins, i) ? bin->value : cell_of(bin->value);
        while (value != bin->value && counts_have(exact, value))
            value++;
        counts_add(is_exact_candidate(bins, i) ? exact : cells, value, (json_int_t)bin->count);
    }
    json_object_update(cells, exact);
    return counts_bins(cells);
}

Chain chain_choose(const json_t *sizes, guint most_bytes)
{
    g_autoptr(GArray) bins = counts_bins(sizes);
    g_autoptr(GArray) cells = list_cells(bins);
    g_autoptr(GArray) candidates = list_candidates(bins);
    const Search search = {cells, candidates, most_bytes};
    return improve(&search);
}
