/* SPDX-License-Identifier: BSD-3-Clause */
#include "mark.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* FNV-1a, of the ASCII characters alone: the file's encoding then makes no difference. */
static uint32_t hash_line(const char *line)
{
    uint32_t hash = 0x811c9dc5;
    for (; *line && *line != '\n'; line++)
        if (*line > ' ' && *line <= '~')
            hash = (hash ^ (uint32_t)*line) * 0x1000193;
    return hash ? hash : 1;
}

static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

/* Takes one more line into the mark that a line with seen->text would have after it. */
static void pass_line(Mark *seen, const char *line)
{
    if (isalpha((unsigned char)*line) || *line == '_')
        *seen = (Mark){seen->text, hash_line(line), 0};
    else
        seen->twins += hash_line(line) == seen->text;
}

Mark mark_at(const char *source, uint32_t line)
{
    const char *marked = line > 0 ? source : NULL;
    for (uint32_t number = 1; marked && number < line; number++)
        marked = next_line(marked);
    if (!marked || !*marked)
        return (Mark){0};
    Mark mark = {hash_line(marked), 0, 0};
    for (; source != marked; source = next_line(source))
        pass_line(&mark, source);
    return mark;
}

uint32_t mark_find(const char *source, Mark mark, uint32_t old_line)
{
    Mark seen = {mark.text, 0, 0};
    uint32_t best = 0;
    int64_t best_score = INT64_MIN;
    for (uint32_t number = 1; source; source = next_line(source), number++) {
        const int64_t likeness = seen.heading == mark.heading ? 1 + (seen.twins == mark.twins) : 0;
        const int64_t score = likeness * UINT32_MAX - llabs((int64_t)number - old_line);
        if (hash_line(source) == mark.text && score > best_score) {
            best = number;
            best_score = score;
        }
        pass_line(&seen, source);
    }
    return best;
}
