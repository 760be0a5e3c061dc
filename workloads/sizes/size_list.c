/* SPDX-License-Identifier: BSD-3-Clause */
#include "size_list.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n\f\v"
#define MOST_SIZES_FROM_RANGES 65536

struct reader {
    size_list_add add;
    void *context;
    uint64_t sizes_from_ranges;
};

bool parse_number(const char *text, uint64_t *number)
{
    char *end;

    text += strspn(text, SPACE);
    if (!isdigit((unsigned char)*text))
        return false;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno == 0 && end[strspn(end, SPACE)] == '\0';
}

static char *trim(char *text)
{
    text += strspn(text, SPACE);
    for (size_t length = strlen(text); length > 0 && strchr(SPACE, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Where commas separate the items, so do spaces between the end of one and a digit. */
static size_t item_length(const char *text, char separator)
{
    const bool spaces_too = separator == ',' && text[strspn(text, SPACE)] != '#';
    size_t length = 0;

    for (; text[length] && text[length] != separator; length++) {
        const size_t gap = strspn(text + length + 1, SPACE);

        if (spaces_too && gap > 0 && strchr("0123456789%Bs", text[length]) &&
            isdigit((unsigned char)text[length + 1 + gap]))
            return length + 1;
    }
    return length;
}

static const char *add_item(struct reader *reader, char *item)
{
    char *size = trim(strsep(&item, ":")), *dots = strstr(size, "..");
    const char *weight = item ? trim(item) : "1", *problem = NULL;
    uint64_t first, last;

    if (!dots || *size == '#')
        return reader->add(reader->context, size, weight);
    *dots = '\0';
    if (!parse_number(size, &first) || !parse_number(dots + 2, &last) || last < first ||
        last - first >= MOST_SIZES_FROM_RANGES - reader->sizes_from_ranges)
        return "it is not a rising range of up to 65536 sizes, such as 32..256";
    reader->sizes_from_ranges += last - first + 1;
    for (uint64_t i = 0; !problem && i <= last - first; i++) {
        char text[24];

        snprintf(text, sizeof text, "%" PRIu64, first + i);
        problem = reader->add(reader->context, text, weight);
    }
    return problem;
}

char *size_list_parse(const char *list, size_list_add add, void *context)
{
    /* With semicolons between the items, a comma is part of a number. */
    const char separator = list[strcspn(list, "#;")] == ';' ? ';' : ',';
    struct reader reader = {add, context, 0};
    const char *problem = NULL;
    unsigned number = 0;
    char *message = NULL;

    for (size_t length; *list && !problem; list += length + (list[length] != '\0')) {
        length = item_length(list, separator);
        if (strspn(list, SPACE) >= length)
            continue;
        char *item = strndup(list, length);
        if (!item)
            abort();
        number++;
        problem = add_item(&reader, item);
        free(item);
    }
    if (number == 0)
        return strdup("no sizes are given; write 64, or 60:7, 590:4, 1514:1");
    if (problem && asprintf(&message, "entry %u: %s", number, problem) < 0)
        abort();
    return message;
}
