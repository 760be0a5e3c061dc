/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns the command line into a checked description of the loop. */
#include "options.h"

#include "base/common.h"
#include "size_mix.h"

#include <sched.h>

enum {
    DEFAULT_SEGMENT = 2048,
    SMALLEST_SEGMENT = 128,
    MOST_SEGMENTS = 16, /* testpmd reads no word longer than 127 characters */
    MOST_QUEUE_PAIRS = 8,
};

/* Options as they were typed. */
typedef struct {
    char *back_end, *arguments, *sizes, *ring, *mergeable, *in_order;
    int cores, queue_pairs, segment_size;
    gint64 seed;
} Typed;

static void typed_clear(Typed *typed)
{
    g_free(typed->back_end);
    g_free(typed->arguments);
    g_free(typed->sizes);
    g_free(typed->ring);
    g_free(typed->mergeable);
    g_free(typed->in_order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

static gboolean read_words(Options *options, Typed *typed, int argc, char **argv, GError **error)
{
    /* FILENAME keeps the bytes as they are, whatever the locale. */
    const GOptionArg text = G_OPTION_ARG_FILENAME, number = G_OPTION_ARG_INT;
    const GOptionEntry entries[] = {
        {"testpmd", 0, 0, text, &options->testpmd, "The testpmd program (dpdk-testpmd)", "PATH"},
        {"back-end", 0, 0, text, &typed->back_end, "A program to replace net_vhost", "PATH"},
        {"arguments", 0, 0, text, &typed->arguments, "Its arguments, with $SOCKET and $CPU",
         "TEXT"},
        {"cores", 0, 0, number, &typed->cores, "1: both ends in one thread; 2: one each (2)", "N"},
        {"sizes", 0, 0, text, &typed->sizes, "Packet sizes (64)", "SIZE[:COUNT],..."},
        {"segment-size", 0, 0, number, &typed->segment_size, "Packet bytes in an mbuf (2048)", "N"},
        {"ring", 0, 0, text, &typed->ring, "Ring layout (split)", "split|packed"},
        {"mergeable", 0, 0, text, &typed->mergeable, "Mergeable buffers (yes)", "yes|no"},
        {"in-order", 0, 0, text, &typed->in_order, "In-order use of buffers (yes)", "yes|no"},
        {"queues", 0, 0, number, &typed->queue_pairs, "Queue pairs (1)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &typed->seed, "Orders the sizes in the loop", "N"},
        {"scratch", 0, 0, text, &options->scratch, "Where to make the socket ($TMPDIR)", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("serve|train|check");

    g_option_context_set_summary(
        context, "Circles packets between testpmd's virtio-user port and a vhost-user back end.\n\n"
                 "  serve   answer each line \"run MICROSECONDS\" with \"figure MPPS\"\n"
                 "  train   print \"forwarding\", and forward until SIGTERM\n"
                 "  check   succeed if packets flow and none is lost");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc != 2)
        return fail(error, "name one mode: serve, train or check");
    options->mode = argv[1];
    return TRUE;
}

/* *is_first is left alone if the option was not given. */
static gboolean choose(const char *option, const char *value, const char *first, const char *second,
                       gboolean *is_first, GError **error)
{
    if (!value)
        return TRUE;
    *is_first = g_ascii_strcasecmp(value, first) == 0;
    if (!*is_first && g_ascii_strcasecmp(value, second) != 0)
        return fail(error, "%s is %s or %s, not \"%s\"", option, first, second, value);
    return TRUE;
}

static gboolean set_back_end(struct loop_setup *loop, const Typed *typed, GError **error)
{
    if (!typed->back_end)
        return !typed->arguments || fail(error, "--arguments needs --back-end");
    if (*typed->back_end == '\0')
        return fail(error, "--back-end is empty; name the program that serves the socket");
    if (typed->cores == 1)
        return fail(error, "a back end of its own polls on a core of its own; use --cores 2");
    if (!typed->arguments || !strstr(typed->arguments, "$SOCKET"))
        return fail(error, "--arguments must pass $SOCKET, the path that the back end listens on");

    g_autofree char *program = g_shell_quote(typed->back_end);
    g_autofree char *command = g_strjoin(" ", program, typed->arguments, NULL);
    if (g_shell_parse_argv(command, NULL, &loop->back_end, error))
        return TRUE;
    g_prefix_error(error, "--arguments: ");
    return FALSE;
}

/* Takes the first CPUs that we may run on, so that taskset chooses them. */
static gboolean set_cpus(struct loop_setup *loop, int cores, GError **error)
{
    int chosen[2] = {0}, found = 0;
    cpu_set_t allowed;

    if (cores != 1 && cores != 2)
        return fail(error, "--cores is 1 or 2, not %d", cores);
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE && found < cores; cpu++)
        if (CPU_ISSET(cpu, &allowed))
            chosen[found++] = cpu;
    loop->one_core = cores == 1;
    loop->front_cpu = chosen[0];
    loop->back_cpu = found == 2 ? chosen[1] : chosen[0];
    return TRUE;
}

static gboolean set_segment_size(struct loop_setup *loop, int wanted, GError **error)
{
    int largest = size_mix_largest(loop->sizes);
    int least = MAX(SMALLEST_SEGMENT, (largest + MOST_SEGMENTS - 1) / MOST_SEGMENTS);

    if (!loop->mergeable) /* a packet must then fit one receive buffer */
        least = MAX(DEFAULT_SEGMENT, largest);
    loop->segment_size = wanted ? wanted : MAX(DEFAULT_SEGMENT, least);
    if (wanted && (wanted < least || wanted > LARGEST_PACKET))
        return fail(error, "--segment-size must be from %d to %d for %d-byte packets%s", least,
                    LARGEST_PACKET, largest, loop->mergeable ? "" : " without mergeable buffers");
    return TRUE;
}

gboolean options_parse(Options *options, int argc, char **argv, GError **error)
{
    g_auto(Typed) typed = {.cores = 2, .queue_pairs = 1};
    struct loop_setup *loop = &options->loop;

    if (!read_words(options, &typed, argc, argv, error))
        return FALSE;
    if (typed.queue_pairs < 1 || typed.queue_pairs > MOST_QUEUE_PAIRS)
        return fail(error, "--queues is from 1 to %d, not %d", MOST_QUEUE_PAIRS, typed.queue_pairs);
    options->sizes = size_mix_parse(typed.sizes ? typed.sizes : "64", error);
    *loop = (struct loop_setup){.testpmd = options->testpmd ? options->testpmd : "dpdk-testpmd",
                                .scratch = options->scratch ? options->scratch : g_get_tmp_dir(),
                                .mergeable = TRUE,
                                .in_order = TRUE,
                                .queue_pairs = typed.queue_pairs,
                                .sizes = options->sizes,
                                .seed = typed.seed};
    return options->sizes &&
           choose("--ring", typed.ring, "packed", "split", &loop->packed, error) &&
           choose("--mergeable", typed.mergeable, "yes", "no", &loop->mergeable, error) &&
           choose("--in-order", typed.in_order, "yes", "no", &loop->in_order, error) &&
           set_cpus(loop, typed.cores, error) && set_back_end(loop, &typed, error) &&
           set_segment_size(loop, typed.segment_size, error);
}

void options_clear(Options *options)
{
    g_free(options->testpmd);
    g_free(options->scratch);
    g_strfreev(options->loop.back_end);
    g_clear_pointer(&options->sizes, g_array_unref);
}
