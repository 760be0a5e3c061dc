testpmd_programs = {}
