/* SPDX-License-Identifier: BSD-3-Clause */
/* One compiler as several, which differ in -march, -mtune or a Meson option. */
#ifndef PGO_TOOLCHAIN_VARY_H
#define PGO_TOOLCHAIN_VARY_H

#include "toolchain/compiler.h"

/* Replaces each compiler by one for each value of a flag, such as "-march". With no values, by
 * itself. */
gboolean compilers_vary_flag(GPtrArray *compilers, const char *flag, const Strings *values,
                             GError **error);

/* Follows each compiler with one for each Meson option, given as NAME=VALUE. */
gboolean compilers_vary_options(GPtrArray *compilers, const Strings *options, GError **error);

#endif
