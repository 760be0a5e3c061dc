/* SPDX-License-Identifier: BSD-3-Clause */
/* Reading mixes of frame sizes, and turning them into sequences. */
#include "sizes.h"

#include "fail.h"
#include "random.h"
#include "vhost_burst.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LINE_LIMIT 1024
#define SHARE_LIMIT (1 << 20)

static const char *add_share(struct size_mix *mix, uint64_t size, uint64_t count)
{
    if (size == 0)
        return "a frame has at least 1 byte";
    if (count > UINT64_MAX - mix->frames - mix->too_large)
        return "the counts add up to more than 2^64; scale them down";
    if (size > VHOST_MAX_FRAME) {
        mix->too_large += count;
        return NULL;
    }
    if (count == 0)
        return NULL;
    if (mix->share_count == SHARE_LIMIT)
        return "there are more than 2^20 entries; give each size once, with its count";
    /* The array doubles whenever its length reaches a power of two. */
    if ((mix->share_count & (mix->share_count - 1)) == 0) {
        mix->shares = reallocarray(mix->shares, 2 * mix->share_count + 1, sizeof(*mix->shares));
        if (!mix->shares)
            fail("out of memory");
    }
    mix->shares[mix->share_count++] = (struct size_share){size, count};
    mix->frames += count;
    if (size > mix->largest)
        mix->largest = size;
    return NULL;
}

static const char *add_entry(void *mix, const char *size_text, const char *count_text)
{
    uint64_t size, count;

    if (*size_text == '#')
        return NULL;
    if (!parse_number(size_text, &size) || !parse_number(count_text, &count))
        return "expected a size and a count, as whole numbers";
    return add_share(mix, size, count);
}

static const char *add_line(struct size_mix *mix, char *line)
{
    line += strspn(line, SPACE);
    const char *size = strsep(&line, SPACE);

    return *size ? add_entry(mix, size, line && line[strspn(line, SPACE)] ? line : "1") : NULL;
}

static void require_frames(const struct size_mix *mix, const char *source)
{
    if (mix->frames == 0 && mix->too_large > 0)
        fail_usage("%s: every frame is above the limit of %d bytes", source, VHOST_MAX_FRAME);
    if (mix->frames == 0)
        fail_usage("%s: there are no frames; give at least one size", source);
}

void size_mix_parse_list(struct size_mix *mix, const char *list)
{
    char *problem = size_list_parse(list, add_entry, mix);

    if (problem)
        fail_usage("--sizes: %s", problem);
    require_frames(mix, "--sizes");
}

void size_mix_read_file(struct size_mix *mix, const char *path)
{
    FILE *file = fopen(path, "r");
    char line[LINE_LIMIT + 2];

    if (!file)
        err(EXIT_USAGE, "cannot open %s", path);
    for (unsigned number = 1; fgets(line, sizeof(line), file); number++) {
        size_t mark = strlen(BYTE_ORDER_MARK);
        char *entry = strncmp(line, BYTE_ORDER_MARK, mark) == 0 ? line + mark : line;

        if (!strchr(line, '\n') && !feof(file))
            fail_usage("%s:%u: expected SIZE COUNT, as text of at most %d characters", path, number,
                       LINE_LIMIT);
        const char *problem = add_line(mix, entry);
        if (problem)
            fail_usage("%s:%u: %s", path, number, problem);
    }
    if (ferror(file))
        err(EXIT_USAGE, "cannot read %s", path);
    fclose(file);
    require_frames(mix, path);
}

void size_mix_free(struct size_mix *mix)
{
    free(mix->shares);
}

void size_mix_shuffle(const struct size_mix *mix, uint64_t seed, uint32_t *sequence)
{
    /* Evenly spaced samples from a random start give even a rare size its fair chance. */
    double spacing = (double)mix->frames / SEQUENCE_LENGTH;
    double start = (random_below(&seed, 1 << 20) + 0.5) / (1 << 20);
    const struct size_share *share = mix->shares;
    const struct size_share *last = &mix->shares[mix->share_count - 1];
    uint64_t share_end = share->count;

    for (uint32_t i = 0; i < SEQUENCE_LENGTH; i++) {
        uint32_t other = random_below(&seed, i + 1);

        while (share < last && (i + start) * spacing >= (double)share_end)
            share_end += (++share)->count;
        if (other != i)
            sequence[i] = sequence[other];
        sequence[other] = share->size;
    }
}

bool size_mix_print_too_large(const struct size_mix *mix, const char *before)
{
    if (mix->too_large > 0)
        printf("%s%" PRIu64 " of %" PRIu64 " frames are above %d bytes and were left out", before,
               mix->too_large, mix->too_large + mix->frames, VHOST_MAX_FRAME);
    return mix->too_large > 0;
}
