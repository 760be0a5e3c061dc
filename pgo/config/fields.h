/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns a section's entries into the typed members of a structure, by a table. */
#pragma once

#include "config/ini.h"

typedef enum {
    FIELD_TEXT,      /* const char *; NULL if empty */
    FIELD_NUMBER,    /* double, from min to max */
    FIELD_COUNT,     /* guint, from min to max */
    FIELD_SWITCH,    /* gboolean: yes or no */
    FIELD_DIRECTION, /* gboolean: TRUE for "lower", FALSE for "higher" */
    FIELD_PATTERN,   /* GRegex * with at least min groups */
    FIELD_NAMES,     /* Strings *, separated by commas or spaces */
    FIELD_COMMAS,    /* Strings *, separated by commas */
    FIELD_WORDS,     /* Strings *, quoted as for a shell */
    FIELD_INPUTS,    /* the same: $NAME, or paths and patterns of what exists, made absolute */
    FIELD_PATHS,     /* Strings *, quoted so too, made absolute */
    FIELD_FAMILY,    /* Section * of all the entries named KEY.SOMETHING, keyed by SOMETHING */
    FIELD_FORMAT,    /* stored nowhere: the file's version, up to max */
    FIELD_ELSEWHERE, /* stored nowhere: the owner reads the entry itself */
} FieldType;

/* A table ends with a NULL key. */
typedef struct {
    const char *key;
    FieldType type;
    gsize offset;
    double min, max;
} Field;

/* What is read is in kept memory; a list or a family that has no entry is empty, not NULL.
 * Keys that also_known has (it may be NULL) are passed over; other unknown keys are errors. */
gboolean fields_read(const Field *fields, void *target, const Section *section,
                     const Section *also_known, GError **error);
