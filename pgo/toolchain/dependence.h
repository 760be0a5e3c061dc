/* SPDX-License-Identifier: BSD-3-Clause */
/* What a compiler's output depends on, beside its command and the files that it says it read. */
#pragma once

#include "base/inputs.h"
#include "model/compiler.h"

/* Its own files and those of the tools that it runs, the variables that they read, and the folders
 * that they search. */
void compiler_add_inputs(const Compiler *compiler, Inputs *inputs);

/* Where its linker looks for a library, after the folders that a command names. */
const Strings *compiler_library_folders(const Compiler *compiler);
