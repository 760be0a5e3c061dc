/* SPDX-License-Identifier: BSD-3-Clause */
/* What pktpgo asks of Meson, and reads from its build folders. */
#ifndef PGO_BUILD_MESON_H
#define PGO_BUILD_MESON_H

#include "plan/plan.h"

/* The fingerprint of everything that configuring this variant depends on. */
char *meson_setup_key(const Plan *plan, const Variant *variant);

/* Configures the variant's folder, which must hold nothing but its rules. */
gboolean meson_setup(const Plan *plan, const Variant *variant, const char *log, GError **error);

/* Meson's arguments for the user's native and cross files. */
Strings *meson_machine_files(const Project *project);

/* The options that the variant is configured with, as NAME=VALUE. */
Strings *meson_given_options(const Plan *plan, const Variant *variant);

/* meson-info/intro-SUBJECT.json; NULL if it cannot be read. */
json_t *meson_introspect(const Variant *variant, const char *subject);

/* The options in effect that bear on the code: an object of names and texts. */
json_t *meson_options(const Variant *variant);

/* The flags that shape the code, from all of the project's targets together. */
Strings *meson_code_flags(const Variant *variant);

/* NULL if the project does not depend on it. */
char *meson_dependency_version(const Variant *variant, const char *name);

/* The files for Ninja to build; none stands for all. */
Strings *meson_target_files(const Plan *plan, const Variant *variant, GError **error);

/* What a build's own tools need in their environment. */
Strings *meson_environment(const Plan *plan, const Variant *variant);

#endif
