/* SPDX-License-Identifier: BSD-3-Clause */
/* A linked program or library: its functions, and the source of its instructions. */
#pragma once

#include "sites/debug.h"

typedef struct {
    guint64 address, size;
    const char *function; /* kept; without the suffix of a clone or a part, such as ".isra.0" */
    gboolean is_cold;     /* the part that the compiler moved away from the rest */
} Symbol;

typedef struct {
    const char *path;
    GArray *symbols; /* by address */
    GArray *segments;
    Debug *debug; /* NULL unless its user opens it; freed with the image */
} Image;

/* Fails if the file is stripped. */
Image *image_open(const char *path, GError **error);
void image_free(void *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

/* NULL if no function holds the address. */
const Symbol *image_symbol_at(const Image *image, guint64 address);

/* The address of what lies at an offset in the file, or 0. */
guint64 image_address_of(const Image *image, guint64 offset);

/* objdump's listing, with further options. target is the compiler's. */
char *image_disassemble(const Image *image, const char *target, const char *const *options,
                        GError **error);
