/* SPDX-License-Identifier: BSD-3-Clause */
/* One line of objdump's output for x86-64 or AArch64, as far as a copy is concerned. */
#pragma once

#include "base/kept.h"

typedef enum {
    OP_OTHER,
    OP_PADDING,
    OP_LOAD,
    OP_STORE,
    OP_REP_MOVS,
    OP_COMPARE, /* with a constant */
    OP_TEST,    /* anything else that sets the flags */
    /* From here on, an instruction ends a straight run of code. */
    OP_IF_EQUAL,
    OP_IF_UNEQUAL,
    OP_IF_OTHER,
    OP_JUMP,
    OP_CALL,
    OP_RETURN,
} Operation;

typedef struct {
    guint64 address;
    const char *text;
    GArray *frames; /* what debug_frames gives; set by code_read */
    Operation operation;

    gint64 value;       /* the constant of a comparison, or the displacement of a move */
    guint bytes, width; /* of a move: in all, and for each register */
    guint base;         /* equal for moves whose displacements count from the same registers */
    gboolean is_local;  /* a move to or from the stack or a constant, which may be a spill */

    guint64 target;     /* of a jump or call; 0 if that is through a pointer */
    const char *callee; /* the function whose start it leads to, or NULL */
} Instruction;

/* NULL for a line that holds no instruction. Its texts are kept. */
Instruction *instruction_parse(const char *line, gboolean is_arm);
